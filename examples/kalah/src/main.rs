//! Kalah, with every command of Makool. It is learned from these rules alone.

use std::fmt;
use std::process::ExitCode;

use makool::Games;
use makool::game::{Game, Outcome, Side};

/// The pits of one side. Its store comes after them.
const PITS: usize = 6;
const STORE: usize = PITS;
/// The seeds in all.
const SEEDS: u8 = 48;

/// A pit, as its letter: `A` to `F` for South, and `a` to `f` for North.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Pit(u8);

impl Pit {
    /// Its place in its own row, from 0.
    fn place(self) -> usize {
        usize::from(self.0.to_ascii_uppercase() - b'A')
    }
}

impl fmt::Display for Pit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        char::from(self.0).fmt(f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Kalah {
    /// South's row and North's, each in the order of sowing.
    rows: [[u8; PITS + 1]; 2],
    to_move: Side,
}

impl Game for Kalah {
    const NAME: &'static str = "kalah";
    const SIDES: [&'static str; 2] = ["South", "North"];
    const RULES: &'static str = "Pick up the seeds of one of your six pits, and drop them one by one anticlockwise, \
        into your own store too but not into your opponent's. If the last seed falls into your store, you move again. \
        If it falls into an empty pit of yours that faces seeds, you store those and your seed. \
        When either row is empty, each side keeps the seeds of its own, and whoever has more wins.";
    const START: Kalah = Kalah { rows: [[4, 4, 4, 4, 4, 4, 0]; 2], to_move: Side::First };
    const DEPTH: u8 = 8;

    type Move = Pit;

    fn to_move(&self) -> Side {
        self.to_move
    }

    fn outcome(&self) -> Option<Outcome> {
        self.rows.iter().any(|row| row[..PITS] == [0; PITS]).then(|| match self.rows[0].iter().sum::<u8>() {
            south if 2 * south == SEEDS => Outcome::Draw,
            south if 2 * south > SEEDS => Outcome::Win(Side::First),
            _ => Outcome::Win(Side::Second),
        })
    }

    fn moves(&self) -> impl Iterator<Item = Pit> {
        let letters = (b"Aa"[self.to_move as usize]..).zip(self.pits()[self.to_move as usize]);
        letters.filter(|(_, seeds)| **seeds > 0).map(|(letter, _)| Pit(letter))
    }

    fn play(&self, pit: Pit) -> Kalah {
        let [own, other] = [self.to_move, !self.to_move].map(|side| side as usize);
        let mut rows = self.rows;
        // The mover's pits, its store, and then the opponent's pits.
        let mut place = pit.place();
        for _ in 0..std::mem::take(&mut rows[own][place]) {
            place = if place == 2 * PITS { 0 } else { place + 1 };
            if place <= STORE { rows[own][place] += 1 } else { rows[other][place - STORE - 1] += 1 }
        }
        if place < PITS && rows[own][place] == 1 && rows[other][PITS - 1 - place] > 0 {
            rows[own][place] = 0;
            rows[own][STORE] += 1 + std::mem::take(&mut rows[other][PITS - 1 - place]);
        }
        Kalah { rows, to_move: if place == STORE { self.to_move } else { !self.to_move } }
    }

    /// As in Awale: the pits from `A` to `f`, South's store, North's, and `S` or `N` for the side to move.
    fn text(&self) -> String {
        let [south, north] = &self.rows;
        let mut text = String::with_capacity(40);
        for &seeds in south[..PITS].iter().chain(&north[..PITS]).chain([&south[STORE], &north[STORE]]) {
            text.extend((seeds >= 10).then_some(char::from(b'0' + seeds / 10)));
            text.extend([char::from(b'0' + seeds % 10), '-']);
        }
        text + ["S", "N"][self.to_move as usize]
    }

    fn parse(text: &str) -> Result<Kalah, String> {
        let (counts, to_move) = match text.rsplit_once('-') {
            Some((counts, "S")) => (counts, Side::First),
            Some((counts, "N")) => (counts, Side::Second),
            _ => return Err("it must end with -S or -N, the side to move".into()),
        };
        let counts: Vec<u8> = counts.split('-').map(str::parse).collect::<Result<_, _>>().unwrap_or_default();
        if counts.len() != 2 * PITS + 2
            || counts.iter().map(|&seeds| u32::from(seeds)).sum::<u32>() != u32::from(SEEDS)
        {
            return Err("it must have twelve pits and two stores, with 48 seeds in all".into());
        }
        let count = |side: usize, place: usize| {
            counts[if place < PITS { side * PITS + place } else { 2 * PITS + side }]
        };
        Ok(Kalah { rows: [0, 1].map(|side| std::array::from_fn(|place| count(side, place))), to_move })
    }

    fn pits(&self) -> [&[u8]; 2] {
        [&self.rows[0][..PITS], &self.rows[1][..PITS]]
    }

    fn stores(&self) -> Option<[u8; 2]> {
        Some(self.rows.map(|row| row[STORE]))
    }

    fn from_seeds(pits: [&[u8]; 2], stores: [u8; 2]) -> Option<Kalah> {
        let row = |side: usize| std::array::from_fn(|place| *pits[side].get(place).unwrap_or(&stores[side]));
        Some(Kalah { rows: [row(0), row(1)], to_move: Side::First })
    }

    /// No seed ever leaves a store.
    fn sure_winner(&self) -> Option<Side> {
        [Side::First, Side::Second].into_iter().find(|&side| 2 * self.rows[side as usize][STORE] > SEEDS)
    }
}

fn main() -> ExitCode {
    makool::main(Games::default().with::<Kalah>())
}
