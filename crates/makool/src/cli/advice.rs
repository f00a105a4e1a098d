//! Remedies in the words of the command line.

use clap::{ArgMatches, Command};
use makool_data::{Note, Remedy};

/// Knows the flags of the command that is running, and suggests no others.
#[derive(Clone, Debug)]
pub struct Adviser {
    flags: Vec<String>,
}

impl Adviser {
    pub fn new(command: &Command, matches: &ArgMatches) -> Adviser {
        match matches.subcommand().and_then(|(name, matches)| Some((command.find_subcommand(name)?, matches)))
        {
            Some((command, matches)) => Adviser::new(command, matches),
            None => Adviser {
                flags: command.get_arguments().filter_map(|flag| flag.get_long()).map(String::from).collect(),
            },
        }
    }

    /// A note, with each way out that this command has.
    pub fn spell(&self, note: &Note) -> String {
        let is_open = |way: &&str| {
            let flag = way.split("--").nth(1).and_then(|rest| rest.split([' ', '=']).next());
            flag.is_none_or(|flag| self.flags.iter().any(|own| own == flag))
        };
        let open: Vec<&str> = note.remedy.into_iter().flat_map(ways).copied().filter(is_open).collect();
        if open.is_empty() { note.text.clone() } else { format!("{note}; {}", open.join(", or ")) }
    }
}

/// The ways to a remedy. Each needs the first flag that it names.
fn ways(remedy: Remedy) -> &'static [&'static str] {
    match remedy {
        Remedy::Decimal => &["give --decimal comma or --decimal point"],
        Remedy::Layout => &["or it needs --delimiter or --range"],
        Remedy::Range => &["--range overrules that"],
        Remedy::Header => &["--header yes overrules that"],
        Remedy::UnitsAsData => &["--range overrules that", "--header yes reads the units as data"],
        Remedy::StrayWord => &[
            "--missing WORD marks a word as missing",
            "--categories COLUMN reads the column as names",
            "--exclude COLUMN leaves it out",
        ],
        Remedy::BelowLimit => &[
            "--below-limit 0.5 reads a cell such as <0.01 as half its limit",
            "--missing WORD marks a word as missing",
            "--exclude COLUMN leaves the column out",
        ],
        Remedy::Exclude => &["--exclude leaves it out"],
        Remedy::Categories => &["--categories keeps it"],
        Remedy::KeepApart => &["--categories keeps them apart"],
        Remedy::Classes => &["--categories COLUMN makes classes of it"],
        Remedy::Inputs => &["--inputs keeps it"],
        Remedy::Transpose => &["--transpose reads a sample from each column", "--transpose=no from each row"],
        Remedy::Sheet => &["--sheet names one"],
        Remedy::Variable => &["--variable names them"],
        Remedy::DoublePrecision => &["give --precision f64"],
        Remedy::Target => &["--target names another"],
        Remedy::Validation => &["give --split a second share"],
        Remedy::SmallerLayers => &["use smaller --hidden layers"],
        Remedy::SmallerLayersOrAdam => {
            &["use smaller --hidden layers", "--method adam, which needs no such matrix"]
        }
        Remedy::FewerColumns => &["use fewer --inputs or categories"],
        Remedy::FewerRows => &["give fewer --rows"],
        Remedy::OtherOut => &["give another --out"],
        Remedy::ChangeSettings => &["give another --out", "--change to go on with the new ones"],
        Remedy::StartFromModel => &[
            "give --model with its value.safetensors to go on from it",
            "another --out",
            "--change to replace it",
        ],
        Remedy::OpeningPlies => &["give fewer --games", "another --opening-plies"],
        Remedy::MoreOpenings => &["give a longer file or fewer --games"],
        Remedy::Data => &["--data names them"],
        Remedy::Pipeline => &["make one with the command `pipeline` for this game, and name its file"],
        Remedy::FarOut => &["--missing NUMBER marks it as missing", "--keep-extremes COLUMN keeps it"],
        Remedy::Sparse => {
            &["--exclude COLUMN leaves that column out", "--fill-missing keeps rows that lack an input"]
        }
    }
}
