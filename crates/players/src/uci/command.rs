//! The arguments of UCI's `position` and `go`.

use makool_engine::MAX_DEPTH;
use makool_engine::time::GameClock;
use makool_rules::{History, Notation, Side};

use crate::Limits;

/// The time that a move may take to reach the controller.
const LAG_MS: f64 = 10.0;

/// Reads `startpos|fen POSITION [moves MOVES]`.
pub fn position<G: Notation>(game: G, words: &[&str]) -> Result<History<G>, String> {
    let (from, moves) = words.split_at(words.iter().position(|&word| word == "moves").unwrap_or(words.len()));
    let first = match from {
        ["startpos"] => None,
        ["fen", text @ ..] => Some(text.join(" ")),
        _ => return Err("write position startpos|fen POSITION [moves MOVES]".into()),
    };
    History::parse(game, first.as_deref(), &moves.get(1..).unwrap_or_default().join(" "))
        .map_err(|error| error.to_string())
}

/// What a `go` asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Go {
    /// While pondering, the time counts from the `ponderhit`.
    pub limits: Limits,
    /// Whether the answer must wait for a `stop` or a `ponderhit`.
    pub open_ended: bool,
}

impl Go {
    /// Reads the words after `go`, for the side to move. Without any limit, `own` apply.
    pub fn parse(words: &[&str], side: Side, own: Limits) -> Result<Go, String> {
        let mut go = Go::default();
        let mut words = words.iter();
        let mut infinite = false;
        let mut left = None;
        let mut increment = 0.0;
        let mut moves_to_go = None;
        while let Some(&word) = words.next() {
            if matches!(word, "infinite" | "ponder") {
                go.open_ended = true;
                infinite = infinite || word == "infinite";
                continue;
            }
            let number =
                words.next().and_then(|text| text.parse::<f64>().ok()).filter(|number| number.is_finite());
            let number = || number.ok_or_else(|| format!("go {word} needs a number"));
            match (word, side) {
                ("depth", _) => go.limits.depth = Some((number()? as u8).clamp(1, MAX_DEPTH)),
                ("nodes", _) => go.limits.nodes = Some(number()? as u64),
                ("movetime", _) => go.limits.ms = Some(number()?.max(0.0)),
                ("movestogo", _) => moves_to_go = Some(number()?.max(1.0)),
                ("wtime", Side::First) | ("btime", Side::Second) => left = Some(number()?),
                ("winc", Side::First) | ("binc", Side::Second) => increment = number()?.max(0.0),
                ("wtime" | "btime" | "winc" | "binc", _) => _ = number()?,
                _ => return Err(format!("go does not know {word:?}")),
            }
        }
        go.limits.clock = left.map(|left: f64| GameClock {
            left: (left - LAG_MS).max(left / 2.0).max(0.1),
            increment,
            moves_to_go,
        });
        go.limits = if infinite { Limits { ms: None, clock: None, ..go.limits } } else { go.limits.or(own) };
        Ok(go)
    }
}
