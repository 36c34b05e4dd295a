//! The languages that calagent reads and answers in. Each is a folder under `languages/`.
//!
//! The time grammar and the guard are written once, over *senses*, which are named by English words. A language's word
//! list gives each of its words a sense (`gloss`), and a few shared rules settle those that have two (`settle`).

mod detect;
pub(crate) mod english;
mod gloss;
mod numeral;
mod settle;
mod wording;

use std::{borrow::Cow, fmt, str::FromStr};

pub(crate) use detect::{Spoken, abbreviates_a_day, names_a_day};
use serde::{Deserialize, Serialize};
pub use wording::Wording;
pub(crate) use wording::{Value, messages, say, wording};

use crate::{
    Error,
    error::usage,
    words::{Token, folded_words, lex},
};

/// A language, named by its ISO 639-1 code.
///
/// ```
/// let language: calagent::Language = "pt-BR".parse()?;
/// assert_eq!(language.to_string(), "pt");
/// # Ok::<(), calagent::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Language(u8);

/// A folder, as `build.rs` has read it.
struct Definition {
    code: &'static str,
    /// ISO 639-3.
    iso: &'static str,
    /// For the names of days and months in replies.
    locale: chrono::Locale,
    has_24_hours: bool,
    day_first: bool,
    /// Whether nouns are written together: "Arzttermin".
    has_compounds: bool,
    replies: &'static str,
    examples: &'static str,
    /// By first word.
    entries: &'static [Entry],
}

/// One way to say some senses.
struct Entry {
    /// In lower case and without accents.
    words: &'static [&'static str],
    /// The first of them with its accents.
    spelled: &'static str,
    senses: &'static str,
    /// What must stand before it and after it, if anything: a sense or a class of them.
    after: &'static str,
    before: &'static str,
    /// The word that must close its clause: the "ab" of "sag das Treffen ab".
    particle: &'static str,
    /// Whether it is an abbreviation.
    takes_a_dot: bool,
    /// Whether it may be a word of an event's title.
    names_things: bool,
}

/// English comes first.
static DEFINITIONS: &[Definition] = &include!(concat!(env!("OUT_DIR"), "/languages.rs"));

impl Language {
    /// The default.
    pub const ENGLISH: Self = Self(0);

    /// Every language, English first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..).take(DEFINITIONS.len()).map(Self)
    }

    fn definition(self) -> &'static Definition {
        &DEFINITIONS[usize::from(self.0)]
    }

    pub(crate) fn is_english(&self) -> bool {
        *self == Self::ENGLISH
    }

    pub(crate) fn has_24_hours(self) -> bool {
        self.definition().has_24_hours
    }

    pub(crate) fn writes_day_first(self) -> bool {
        self.definition().day_first
    }

    /// Messages and their replies, for a model.
    pub(crate) fn examples(self) -> &'static str {
        self.definition().examples
    }

    /// The entries that begin with a word, which is in lower case and without accents.
    fn entries(self, word: &str) -> &'static [Entry] {
        let entries = self.definition().entries;
        let from = &entries[entries.partition_point(|entry| entry.words[0] < word)..];
        &from[..from.iter().take_while(|entry| entry.words[0] == word).count()]
    }

    /// A text as tokens whose words are senses.
    pub(crate) fn tokens(self, text: &str) -> Vec<Token> {
        let tokens = lex(text, self);
        if self.is_english() { tokens } else { settle::settled(gloss::glossed(text, &tokens, self)) }
    }

    /// The words of a title, to compare with another's. Small words and kinds of event are given as their senses.
    pub(crate) fn title_words(self, title: &str) -> Vec<Cow<'_, str>> {
        if self.is_english() {
            return folded_words(title).collect();
        }
        let senses = |word: &str| {
            let is_a_name = |entry: &&Entry| entry.names_things && entry.words.len() == 1;
            let small = || self.entries(word).iter().find(|entry| entry.senses.starts_with("at_or_to")).map(|_| "at");
            self.entries(word).iter().find(is_a_name).map(|entry| entry.senses).or_else(small)
        };
        let mut words = Vec::new();
        for word in folded_words(title) {
            let heads = word.char_indices().skip(3).filter(|_| self.definition().has_compounds);
            let mut heads = heads.map(|(at, _)| word.split_at(at)).filter(|(_, head)| head.len() > 4);
            let parts = heads.find(|(_, head)| senses(head).is_some()).filter(|_| senses(&word).is_none());
            for part in parts.map_or(vec![&*word], |(first, head)| vec![first, head]) {
                words.extend(senses(part).unwrap_or(part).split(' ').map(|word| Cow::Owned(word.to_owned())));
            }
        }
        words
    }
}

impl FromStr for Language {
    type Err = Error;

    /// Takes a code with a region too, as chat services and `LANG` give it.
    fn from_str(name: &str) -> Result<Self, Error> {
        let code = name.trim().split(['-', '_', '.']).next().unwrap_or_default();
        Self::all().find(|language| language.definition().code.eq_ignore_ascii_case(code)).ok_or_else(|| {
            usage(format!(
                "unknown language {name:?}; use one of {}",
                Vec::from_iter(Self::all().map(String::from)).join(", ")
            ))
        })
    }
}

impl TryFrom<String> for Language {
    type Error = Error;

    fn try_from(name: String) -> Result<Self, Error> {
        name.parse()
    }
}

impl From<Language> for String {
    fn from(language: Language) -> Self {
        language.to_string()
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.definition().code)
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
