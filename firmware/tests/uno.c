/* A simulated Uno, wired as docs/guides/arduino.md says. test_firmware.py loads this as a library. */

#include <sim_avr.h>
#include <sim_elf.h>

enum { HZ = 16000000 };
enum { PINB = 0x23, DDRB, PORTB, PINC, DDRC, PORTC, PIND, DDRD, PORTD };

static avr_t *chip;
static int contacts;
unsigned flash_bytes, static_bytes, stack_bytes;

static void skip_sleep(avr_t *avr, avr_cycle_count_t cycles) { (void)avr, (void)cycles; }

void contact(int cell, int closed) { contacts = (contacts & ~(1 << cell)) | closed << cell; }

/* A button's pin is high only while the firmware pulls it up and the contact is open. */
static void drive_inputs(void) {
    uint8_t *io = chip->data;
    io[PIND] = io[PORTD] & ~io[DDRD] & ~(contacts << 2);
    io[PINB] = io[PORTB] & ~io[DDRB] & ~(contacts >> 6);
}

/* Starts a fresh chip. Gives 0 on success. */
int power_on(const char *path) {
    elf_firmware_t firmware = {0};
    if (elf_read_firmware(path, &firmware) != 0 || !(chip = avr_make_mcu_by_name("atmega328p"))) return 1;
    avr_init(chip);
    firmware.frequency = HZ;
    avr_load_firmware(chip, &firmware);
    chip->sleep = skip_sleep, contacts = 0;
    flash_bytes = firmware.flashsize, static_bytes = firmware.datasize + firmware.bsssize, stack_bytes = 0;
    return 0;
}

/* The LEDs with a high anode and a low cathode: X's nine cells from bit 0, O's from bit 9.
   As on an older Uno, D13's own LED pulls the bottom row low while it floats. */
static int lit(void) {
    const uint8_t *io = chip->data;
    int anodes = io[DDRC] & io[PORTC], cathodes = ((io[DDRB] & ~io[PORTB]) | (~io[DDRB] & 1 << 5)) >> 3, leds = 0;
    for (int row = 0; row < 3; row++)
        if (cathodes >> row & 1) leds |= ((anodes & 7) | (anodes >> 3 & 7) << 9) << 3 * row;
    return leds;
}

/* Runs for some milliseconds. Gives every LED that was on at any time, or -1 after a crash. */
int run(int ms) {
    avr_cycle_count_t end = chip->cycle + (avr_cycle_count_t)ms * (HZ / 1000);
    int leds = 0;
    while (chip->cycle < end) {
        drive_inputs();
        int state = avr_run(chip);
        if (state == cpu_Done || state == cpu_Crashed) return -1;
        leds |= lit();
        /* The halves of the stack pointer are set two instructions apart, so a depth must last. */
        static int steady;
        static unsigned last;
        unsigned depth = chip->ramend - (chip->data[R_SPH] << 8 | chip->data[R_SPL]);
        steady = depth == last ? steady + 1 : 0, last = depth;
        if (steady >= 2 && depth > stack_bytes) stack_bytes = depth;
    }
    return leds;
}
