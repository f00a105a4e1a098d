//! The defaults in the help of `train`, taken from the settings that training starts from.

use clap::Arg;
use makool_data::Kind;
use makool_data::text::significant;
use makool_selfplay::learned;
use makool_train::{Curvature, Method, Setup, Training};

/// Each sort of data, by the kind that stands for it.
const DATA: [(&str, Option<Kind>); 3] = [
    ("", None),
    ("for positions ", Some(Kind::Positions)),
    ("for other generated rows ", Some(Kind::Resources)),
];
/// The methods whose defaults may differ from those of plain `lm`.
const METHODS: [(&str, Method, Option<Curvature>); 4] = [
    ("exact or full-batch lm", Method::Lm, Some(Curvature::Exact)),
    ("br", Method::Br, None),
    ("adam and sgd", Method::Adam, None),
    ("gd", Method::Gd, None),
];

/// The flag, with its defaults at the end of its help if they depend on the method or the data.
pub fn with_defaults(flag: Arg) -> Arg {
    let setting: fn(&Setup) -> String = match flag.get_id().as_str() {
        "hidden" => |setup| setup.hidden().iter().map(usize::to_string).collect::<Vec<_>>().join(","),
        "activation" => |setup| setup.activation().name().into(),
        "decay" => |setup| setup.decay().to_string(),
        "epochs" => |setup| setup.stopping().epochs.to_string(),
        "max_fail" => |setup| setup.stopping().max_fail.unwrap_or(0).to_string(),
        "mu" => |setup| setup.lm().mu.to_string(),
        "mu_dec" => |setup| significant(setup.lm().mu_decrease),
        "mu_inc" => |setup| setup.lm().mu_increase.to_string(),
        "line_search" => |setup| if setup.lm().line_search { "on" } else { "off" }.into(),
        "learning_rate" => |setup| setup.learning_rate().to_string(),
        "rate_decay" => |setup| setup.rate_decay().to_string(),
        "batch" => |setup| setup.batch().to_string(),
        _ => return flag,
    };
    let help = format!("{} [default: {}]", flag.get_help().cloned().unwrap_or_default(), defaults(setting));
    flag.help(help)
}

/// A setting's default for each sort of data and each method that has one of its own.
fn defaults(setting: fn(&Setup) -> String) -> String {
    let described = |kind: Option<Kind>| {
        let value = |method, curvature| {
            setting(&Setup::new(
                &Training { method: Some(method), curvature, ..Training::default() },
                kind.map(learned),
            ))
        };
        let usual = value(Method::Lm, None);
        let values = METHODS.iter().map(|&(name, method, curvature)| (name, value(method, curvature)));
        let others = values.filter(|(_, value)| *value != usual);
        let others: String = others.map(|(name, value)| format!(", with {name} {value}")).collect();
        usual + &others
    };
    let own = DATA.iter().filter(|(_, kind)| kind.is_none() || described(*kind) != described(None));
    own.map(|(name, kind)| format!("{name}{}", described(*kind))).collect::<Vec<_>>().join("; ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_defaults_that_differ_are_listed() {
        let help = |id, help| with_defaults(Arg::new(id).help(help)).get_help().unwrap().to_string();
        assert_eq!(help("mu", "Damping"), "Damping [default: 0.001, with br 0.005]");
        assert_eq!(
            help("decay", "Decay"),
            "Decay [default: 0; for positions 3; for other generated rows 0.1]"
        );
    }
}
