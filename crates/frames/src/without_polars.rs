//! What a build without polars answers where it would be needed.

const ABSENT: &str = "this build reads no Parquet, and writes neither Parquet nor CSV";

pub mod parquet {
    use makool_data::Column;
    use makool_work::Note;

    pub fn read<F>(_: &mut F, _: &mut dyn FnMut(Vec<Column>) -> Result<(), Note>) -> Result<(), Note> {
        Err(super::ABSENT.into())
    }
}

pub mod encoder {
    use std::io;

    use makool_data::DataSet;

    use crate::writing::Format;

    /// There is never one.
    pub enum Encoder {}

    impl Encoder {
        pub fn start(_: impl io::Write, _: Format, _: &DataSet) -> io::Result<Encoder> {
            Err(io::Error::other(super::ABSENT))
        }

        pub fn add(&mut self, _: &DataSet) -> io::Result<()> {
            match *self {}
        }

        pub fn finish(self) -> io::Result<()> {
            match self {}
        }
    }
}
