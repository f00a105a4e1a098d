//! How work tells of its progress.

use crate::Note;

/// Is told how many more units of some work are done, from any thread.
pub type Progress<'a> = &'a (dyn Fn(usize) + Sync);

/// Is kept informed of long work, from any thread. Every method does nothing by default.
pub trait Observer: Sync {
    /// Something that the user should know.
    fn note(&self, _note: Note) {}

    /// A piece of work of up to `total` units begins; 0 stands for an unknown number.
    fn begin(&self, _name: &str, _total: usize) {}

    /// That many more units are done.
    fn advance(&self, _units: usize) {}

    /// How the piece in hand stands, in a few words.
    fn status(&self, _text: &str) {}

    /// Whether the user has asked the work to stop.
    fn interrupted(&self) -> bool {
        false
    }
}

/// Lets work go on in silence.
#[derive(Clone, Copy, Debug)]
pub struct Unobserved;

impl Observer for Unobserved {}
