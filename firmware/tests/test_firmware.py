"""The firmware in simavr, through its buttons and LEDs alone. firmware/check runs this."""

import ctypes
import os
import pickle
import traceback

import pytest

LINES = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124]
FULL = 0o777
# The Uno's boot loader takes 512 bytes of the flash.
FLASH, RAM = 32_768 - 512, 2048
# The tick could come at the deepest point of the search, though it may not have here.
TICK_STACK = 40


class Uno:
    def __init__(self):
        self.chip = ctypes.CDLL(os.environ["SIMULATOR"])
        assert self.chip.power_on(os.environ["FIRMWARE"].encode()) == 0
        self.ms = 0
        self.look(50)

    def bytes(self, name):
        return ctypes.c_uint.in_dll(self.chip, f"{name}_bytes").value

    def look(self, ms=4):
        """X's and O's cells, as an eye that watches for so long sees them."""
        leds = self.chip.run(ms)
        self.ms += ms
        assert leds >= 0, "the chip has crashed"
        return leds & FULL, leds >> 9

    def press(self, cell):
        """Bounces on the way down and on the way up."""
        for closed, ms in [(1, 1), (0, 2), (1, 3), (0, 1), (1, 25), (0, 2), (1, 2), (0, 0)]:
            self.chip.contact(cell, closed)
            self.look(ms)

    def answer(self, cell, marks):
        """Presses a button and waits for that many marks. Gives them, and the time from the first touch."""
        start = self.ms
        self.press(cell)
        while sum(cells.bit_count() for cells in self.look()) != marks:
            assert self.ms - start < 1000, "no answer within a second"
        ms = self.ms - start
        return self.look(25), ms

    def blinking(self):
        """The cells that go on and off."""
        return max(seen := [x | o for x, o in (self.look() for _ in range(200))]) ^ min(seen)


def line_of(cells):
    return sum({1 << cell for line in LINES if cells & line == line for cell in range(9) if line >> cell & 1})


def on_a_copy(work, *arguments):
    """Runs in a forked process, so that the chip here stays as it is."""
    reader, writer = os.pipe()
    if (child := os.fork()) == 0:
        with open(writer, "wb") as pipe:
            try:
                pickle.dump(work(*arguments), pipe)
            except BaseException:
                pickle.dump(traceback.format_exc(), pipe)
        os._exit(0)
    os.close(writer)
    with open(reader, "rb") as pipe:
        result = pickle.load(pipe)
    os.waitpid(child, 0)
    assert not isinstance(result, str), result
    return result


def every_game(uno, person, board, slowest):
    """Tries each move of the person's. Gives (whether the chip won, slowest answer, stack) for each game."""
    taken = board[0] | board[1]
    if (line := line_of(board[1 - person])) or taken == FULL:
        assert uno.blinking() == (line or FULL)
        return [(line != 0, slowest, uno.bytes("stack"))]

    def after(cell):
        own = board[person] | 1 << cell
        assert not line_of(own), "the chip has lost"
        shown, ms = uno.answer(cell, min(9, taken.bit_count() + 2))
        assert (
            shown[person] == own
            and shown[1 - person] & taken == board[1 - person]
            and not shown[0] & shown[1]
        )
        return every_game(uno, person, shown, max(slowest, ms))

    return [game for cell in range(9) if not taken >> cell & 1 for game in on_a_copy(after, cell)]


def finish_a_game(uno):
    x, o = 0, 0
    while not line_of(o) and x | o != FULL:
        free = next(cell for cell in range(9) if not (x | o) >> cell & 1)
        (x, o), _ = uno.answer(free, min(9, (x | o).bit_count() + 2))


@pytest.mark.parametrize("person", [0, 1], ids=["X", "O"])
def test_no_sequence_of_presses_beats_it_and_it_fits_the_chip(person):
    uno, board, ms = Uno(), (0, 0), 0
    assert uno.look() == board
    if person == 1:
        finish_a_game(uno)
        board, ms = uno.answer(0, 1)
        assert board[1] == 0
    wins, times, stacks = zip(*every_game(uno, person, board, ms), strict=True)
    flash, ram = uno.bytes("flash"), uno.bytes("static") + max(stacks)
    print(
        f"\n{len(wins)} games, {sum(wins)} won, none lost; slowest {max(times)} ms; flash {flash}, RAM {ram}"
    )
    assert 0 < sum(wins) < len(wins) and max(times) < 1000
    assert flash <= FLASH and ram + TICK_STACK <= RAM


def test_glitches_taken_cells_and_two_buttons_at_once_make_no_move():
    uno = Uno()
    for cells, ms in [([4], 10), ([0, 8], 100)]:
        for closed in [1, 0]:
            for cell in cells:
                uno.chip.contact(cell, closed)
            assert uno.look(ms) == (0, 0)
        assert uno.look(50) == (0, 0)
    board, _ = uno.answer(4, 2)
    for cells in board:
        uno.press(cells.bit_length() - 1)
        assert uno.look(1000) == board


def test_a_held_button_is_one_press():
    uno = Uno()
    finish_a_game(uno)
    uno.chip.contact(8, 1)
    uno.look(1500)
    x, o = uno.look(500)
    assert (x.bit_count(), o) == (1, 0)
