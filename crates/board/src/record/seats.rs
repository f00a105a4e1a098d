//! Who has each side of a record.

use makool_rules::{Notation, Side};
use serde::{Deserialize, Deserializer};

use super::Record;

/// The tag that says which side the person has.
const PERSON_TAG: &str = "Person";
/// The tag that names the opponent: a level, or an agent of the page's list. It never holds a spec, which can name a command.
const OPPONENT_TAG: &str = "Level";
/// PlayStrategy's tags for the two sides.
const SITE_TAGS: [&str; 2] = ["P1", "P2"];
const PERSON: &str = "Player";
const FRIEND: &str = "Friend";

/// A person's place in a game.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Seats {
    /// Their side.
    #[serde(deserialize_with = "numbered_side")]
    pub side: Side,
    /// What Makool plays as, unless people have both sides.
    pub opponent: Option<String>,
}

/// The page calls the sides 0 and 1.
fn numbered_side<'de, D: Deserializer<'de>>(number: D) -> Result<Side, D::Error> {
    Ok(if u8::deserialize(number)? == 0 { Side::First } else { Side::Second })
}

/// The opponent in a name that Makool has given itself.
fn opponent_in(name: &str) -> Option<&str> {
    name.strip_prefix("Makool (")?.strip_suffix(')')
}

impl Record {
    /// The names of the first and the second player, where it has them.
    pub fn players<G: Notation>(&self) -> [Option<String>; 2] {
        [0, 1].map(|side| self.tag(G::SIDES[side]).or(self.tag(SITE_TAGS[side])).map(String::from))
    }

    /// The seats of a game that was saved while it was played. Without their tags, the players' names tell them.
    pub(crate) fn seats<G: Notation>(&self) -> Option<Seats> {
        let players = self.players::<G>();
        let is_person = |side: &Side| players[*side as usize].as_deref() == Some(PERSON);
        let side = self
            .tag(PERSON_TAG)
            .and_then(G::side_named)
            .or([Side::First, Side::Second].into_iter().find(is_person))?;
        let opponent = self.tag(OPPONENT_TAG).or(players[!side as usize].as_deref().and_then(opponent_in));
        Some(Seats { side, opponent: opponent.map(String::from) })
    }

    /// Writes the seats into the tags of a new record.
    pub(crate) fn seat<G: Notation>(&mut self, Seats { side, opponent }: &Seats) {
        let other = opponent.as_ref().map_or(FRIEND.into(), |opponent| format!("Makool ({opponent})"));
        self.set_tag(G::SIDES[*side as usize], PERSON);
        self.set_tag(G::SIDES[!*side as usize], &other);
        self.set_tag(PERSON_TAG, G::SIDES[*side as usize]);
        if let Some(opponent) = opponent.as_ref().filter(|name| name.chars().all(char::is_alphabetic)) {
            self.set_tag(OPPONENT_TAG, opponent);
        }
    }
}
