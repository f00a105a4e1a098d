//! The transposition table, and the [`Memory`] built on it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::{Bound, Memory, Transposition};

const HISTORY_SLOTS: usize = 8192;
const MAX_HISTORY: i32 = 1024;

/// Search results by position. An entry is one atomic word, so threads share it without locks.
///
/// From the top: 32 bits of the key, 16 of score, 7 of depth, 7 of best move, 2 of bound.
#[derive(Debug)]
pub struct TranspositionTable(Box<[AtomicU64]>);

impl TranspositionTable {
    /// The size of one entry.
    pub const ENTRY_BYTES: usize = size_of::<AtomicU64>();

    /// An empty table of at most `bytes` bytes, but at least one entry.
    pub fn new(bytes: usize) -> TranspositionTable {
        let entries = 1 << (bytes / Self::ENTRY_BYTES).max(1).ilog2();
        TranspositionTable((0..entries).map(|_| AtomicU64::new(0)).collect())
    }

    /// The memory that the table takes.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.0)
    }

    /// The memory that its entries in use take.
    pub fn bytes_used(&self) -> usize {
        self.0.iter().filter(|word| word.load(Relaxed) != 0).count() * Self::ENTRY_BYTES
    }

    #[inline(always)]
    fn word(&self, key: u64) -> &AtomicU64 {
        &self.0[key as usize & (self.0.len() - 1)]
    }
}

/// One thread's memory: a table that it may share, and its own move statistics.
#[derive(Clone, Debug)]
pub struct SearchTables {
    table: Arc<TranspositionTable>,
    history: Box<[i16; HISTORY_SLOTS]>,
    /// EXPERIMENT
    pub buckets: bool,
    /// EXPERIMENT
    pub age: u64,
}

impl SearchTables {
    /// An empty memory with a table of at most `bytes` bytes. A clone shares the table.
    pub fn new(bytes: usize) -> SearchTables {
        SearchTables {
            table: Arc::new(TranspositionTable::new(bytes)),
            history: Box::new([0; HISTORY_SLOTS]),
            buckets: false,
            age: 0,
        }
    }

    /// The table.
    pub fn table(&self) -> &TranspositionTable {
        &self.table
    }

    /// Forgets everything.
    pub fn clear(&mut self) {
        self.table.0.iter().for_each(|word| word.store(0, Relaxed));
        self.history.fill(0);
    }
}

impl Memory for SearchTables {
    #[inline(always)]
    fn probe(&self, key: u64) -> Option<Transposition> {
        let mut word = self.table.word(key).load(Relaxed);
        if self.buckets && (word ^ key) >> 35 != 0 {
            word = self.table.word(key ^ 1).load(Relaxed);
        }
        if (word ^ key) >> 35 != 0 {
            return None;
        }
        let bound = [None, Some(Bound::Lower), Some(Bound::Upper), Some(Bound::Exact)][word as usize & 3]?;
        let depth = (word >> 9) as u8 & 127;
        let best = (word >> 2) as u8 & 127;
        Some(Transposition { score: ((word >> 16) as i16).into(), bound, depth, best })
    }

    #[inline(always)]
    fn store(&mut self, key: u64, entry: Transposition) {
        let word = key >> 35 << 35
            | (self.age & 7) << 32
            | u64::from(entry.score as u16) << 16
            | u64::from(entry.depth) << 9
            | u64::from(entry.best) << 2
            | entry.bound as u64;
        let mut slot = key;
        if self.buckets {
            let worth = |old: u64| {
                if (old ^ key) >> 35 == 0 {
                    -1000
                } else {
                    (old >> 9 & 127) as i32 - 4 * (self.age.wrapping_sub(old >> 32) & 7) as i32
                }
            };
            if worth(self.table.word(key ^ 1).load(Relaxed)) < worth(self.table.word(key).load(Relaxed)) {
                slot ^= 1;
            }
        }
        self.table.word(slot).store(word, Relaxed);
    }

    #[inline(always)]
    fn history(&self, slot: usize) -> i32 {
        self.history[slot % HISTORY_SLOTS].into()
    }

    #[inline(always)]
    fn reward(&mut self, slot: usize, bonus: i32) {
        // Each update also pulls towards zero, which bounds the score and lets old results fade.
        let history = self.history(slot);
        let bonus = bonus.clamp(-MAX_HISTORY / 4, MAX_HISTORY / 4);
        self.history[slot % HISTORY_SLOTS] = (history + bonus - history * bonus.abs() / MAX_HISTORY) as i16;
    }
}
