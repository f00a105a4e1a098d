//! The order of the help: the commands by task, and each command's common flags before its rare ones.

use std::fmt::Write;

use clap::builder::StyledStr;
use clap::{Arg, Command};

/// Each task with its commands.
const TASKS: [(&str, &[&str]); 6] = [
    ("Fit a model to a table", &["train", "classify", "predict", "report", "export", "experiment"]),
    ("Train a player", &["pipeline", "generate", "features", "tune"]),
    ("Play and analyse", &["serve", "play", "analyse", "search", "show", "uci"]),
    ("Measure players", &["match", "tournament", "grade"]),
    ("Solve and study a game", &["proof", "tables", "estimate", "tree", "perft"]),
    ("Makool itself", &["bench", "completions", "help"]),
];

/// The flags that most uses of a command need, in the order of its help. A command with few flags is not listed.
const COMMON_FLAGS: [(&str, &[&str]); 14] = [
    ("train", &["data", "target", "out", "inputs", "exclude", "categories", "method", "hidden", "seed"]),
    ("classify", &["data", "target", "out", "inputs", "exclude", "categories"]),
    ("predict", &["model", "data", "out", "level"]),
    ("report", &["model", "data", "matches", "out"]),
    ("pipeline", &["game", "preset", "minutes", "out"]),
    ("generate", &["game", "out", "kind", "rows", "agent", "seed"]),
    ("features", &["game", "position", "moves", "data", "out"]),
    ("play", &["game", "level", "side", "resume"]),
    ("match", &["game", "games", "out", "seed"]),
    ("tournament", &["game", "games", "out", "seed"]),
    ("proof build", &["game", "out", "position", "moves", "minutes", "memory"]),
    ("proof learn", &["game", "rounds", "out"]),
    ("estimate", &["game", "position", "moves", "depth", "ms"]),
    ("tree", &["game", "position", "moves", "depth", "draw", "out"]),
];

/// The heading of the other flags, unless they have their own.
const RARE: &str = "More options";

/// The program's command, with its help in that order.
pub fn arranged(command: Command) -> Command {
    let template = template(&command);
    command.help_template(template).mut_subcommands(|command| common_flags_first(command, ""))
}

/// The layout of the first page. clap itself can list commands only under one heading.
fn template(command: &Command) -> StyledStr {
    let (header, literal) = (command.get_styles().get_header(), command.get_styles().get_literal());
    let width = TASKS.iter().flat_map(|(_, names)| *names).map(|name| name.len()).max().unwrap_or(0);
    let mut template = StyledStr::from("{about-with-newline}\n{usage-heading} {usage}\n");
    for (task, names) in TASKS {
        let _ = writeln!(template, "\n{header}{task}:{header:#}");
        for name in names {
            // clap adds `help` only when it parses.
            let about = command.find_subcommand(name).and_then(Command::get_about);
            let about = about.map_or("Print the help of a command".into(), StyledStr::to_string);
            let _ = writeln!(template, "  {literal}{name:width$}{literal:#}  {about}");
        }
    }
    let _ = write!(template, "\n{header}Options:{header:#}\n{{options}}{{after-help}}");
    template
}

/// `parents` are the words that lead to the command.
fn common_flags_first(command: Command, parents: &str) -> Command {
    let name = format!("{parents} {}", command.get_name());
    let command = command.mut_subcommands(|command| common_flags_first(command, &name));
    let Some((_, common)) = COMMON_FLAGS.iter().find(|(own, _)| *own == name.trim()) else { return command };
    command.mut_args(|flag: Arg| match common.iter().position(|&long| flag.get_long() == Some(long)) {
        Some(place) => flag.help_heading(None).display_order(place),
        None if flag.is_positional() || flag.get_help_heading().is_some() => flag,
        None => flag.help_heading(RARE),
    })
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;
    use crate::cli::Cli;

    fn program() -> Command {
        let mut program = arranged(Cli::command());
        program.build();
        program
    }

    /// The first word of each line that stands under a heading.
    fn listed_under<'a>(help: &'a str, heading: &str) -> Vec<&'a str> {
        let section = help.lines().skip_while(|line| line.strip_suffix(':') != Some(heading)).skip(1);
        let section = section.take_while(|line| line.is_empty() || line.starts_with(' '));
        section.filter_map(|line| line.split_whitespace().next()).collect()
    }

    #[test]
    fn every_command_is_listed_under_one_task() {
        let mut program = program();
        let help = program.render_long_help().to_string();
        let mut listed: Vec<&str> = TASKS.iter().flat_map(|(task, _)| listed_under(&help, task)).collect();
        let mut commands: Vec<&str> = program.get_subcommands().map(Command::get_name).collect();
        listed.sort_unstable();
        commands.sort_unstable();
        assert_eq!(listed, commands);
        assert!(listed_under(&help, "Options").contains(&"--threads"), "{help}");
    }

    #[test]
    fn the_common_flags_come_first_and_hold_all_that_are_required() {
        let program = program();
        for (name, common) in COMMON_FLAGS {
            let command = name.split(' ').try_fold(&program, Command::find_subcommand).unwrap();
            let help = command.clone().render_help().to_string();
            let flags = help.lines().filter_map(|line| line.strip_prefix("      --")?.split(' ').next());
            assert_eq!(flags.take(common.len()).collect::<Vec<_>>(), common, "{help}");
            assert!(!listed_under(&help, RARE).is_empty(), "{help}");
            let required = command.get_arguments().filter(|flag| flag.is_required_set());
            assert!(required.filter_map(Arg::get_long).all(|long| common.contains(&long)), "{name}");
        }
    }
}
