//! Games by name. Any game can be listed, and each is handed out in one common form.

use std::sync::Arc;

use crate::spec::{Spec, SpecError};
use crate::{Awale, Hawalees, Loa, Notation, TicTacToe};

type Reader<T> = Arc<dyn Fn(&mut Spec) -> Result<T, SpecError> + Send + Sync>;

#[derive(Clone)]
struct Listed<T> {
    name: &'static str,
    aliases: &'static [&'static str],
    read: Reader<T>,
}

/// The games that a program knows. `T` is whatever it can turn each of them into.
#[derive(Clone)]
pub struct Catalogue<T>(Vec<Listed<T>>);

impl<T: 'static> Catalogue<T> {
    /// Makool's own games.
    pub fn built_in() -> Self
    where
        T: From<Hawalees> + From<Awale> + From<Loa> + From<TicTacToe>,
    {
        Catalogue(Vec::new()).with::<Hawalees>().with::<Awale>().with::<Loa>().with::<TicTacToe>()
    }

    /// These games and one more.
    pub fn with<G: Notation + Into<T>>(mut self) -> Self {
        let read = Arc::new(|spec: &mut Spec| G::from_spec(spec).map(G::into));
        self.0.push(Listed { name: G::NAME, aliases: G::ALIASES, read });
        self
    }

    /// The same games in another form.
    pub fn map<U: 'static>(&self, convert: fn(T) -> U) -> Catalogue<U> {
        let converted = |listed: &Listed<T>| {
            let read = listed.read.clone();
            Listed {
                name: listed.name,
                aliases: listed.aliases,
                read: Arc::new(move |spec| read(spec).map(convert)),
            }
        };
        Catalogue(self.0.iter().map(converted).collect())
    }

    /// The games' names, without aliases.
    pub fn names(&self) -> Vec<&'static str> {
        self.0.iter().map(|listed| listed.name).collect()
    }

    /// The game that a spec names, with its options.
    pub fn parse(&self, text: &str) -> Result<T, SpecError> {
        let mut spec: Spec = text.parse()?;
        let is_named =
            |listed: &&Listed<T>| listed.name == spec.name() || listed.aliases.contains(&spec.name());
        let listed = self.0.iter().find(is_named).ok_or_else(|| spec.unknown("game", &self.names()))?;
        let game = (listed.read)(&mut spec)?;
        spec.finish()?;
        Ok(game)
    }

    /// Every game, by its standard rules.
    pub fn all(&self) -> impl Iterator<Item = T> {
        self.0.iter().filter_map(|listed| self.parse(listed.name).ok())
    }
}
