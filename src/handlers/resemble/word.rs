//! How well one word fits the words of an event.

use std::borrow::Cow;

use super::{Fit, without_ending};
use crate::{
    calendar::Person,
    language::Language,
    words::{among, classes, is_calendar, is_function_word, is_generic_event, one_edit_apart, stem},
};

classes! {
    fn is_aside {
        s w time scheduled booked planned upcoming future existing whole entire series up got go going
    }
}

/// Words that are the same to someone naming an event.
const SYNONYMS: &[&[&str]] = &[
    &["dentist", "dental"],
    &["doctor", "docter", "dr", "doc", "gp", "physician", "medical"],
    &["hair", "haircut", "barber", "hairdresser"],
    &["retro", "retrospective"],
    &["birthday", "bday"],
    &["gym", "workout"],
    &["physio", "physiotherapy"],
    &["vet", "veterinarian"],
    &["mom", "mum", "mother"],
    &["dad", "father"],
    &["dinner", "supper"],
    &["game", "match"],
    &["class", "lesson"],
    &["movie", "film", "cinema"],
    &["call", "phone"],
    &["bbq", "barbecue"],
    &["flight", "fly", "land"],
    &["vacation", "holiday", "pto"],
];

pub(super) fn tells_apart(word: &str) -> bool {
    !(is_function_word(word) || is_generic_event(word) || is_calendar(word) || is_aside(word))
}

/// A slip inside a long word. A different ending or one changed letter more often makes another word or name:
/// Daniel and Daniela, hiking and hiring.
fn is_typo(said: &str, known: &str) -> bool {
    let swapped = || said.bytes().map(u32::from).sum::<u32>() == known.bytes().map(u32::from).sum::<u32>();
    said.len().min(known.len()) >= 5
        && !(among!(said, lunch launch) && among!(known, lunch launch))
        && one_edit_apart(said, known)
        && if said.len() == known.len() {
            swapped() || said.len() > 6
        } else {
            said.bytes().last() == known.bytes().last() || said.len() > 7
        }
}

/// Whether it is in a script that puts no spaces between words: Chinese, Japanese, Thai, Lao, Khmer or Burmese.
fn is_unspaced(word: &str) -> bool {
    word.starts_with(
        |first| matches!(first, '\u{e00}'..='\u{109f}' | '\u{1780}'..='\u{17ff}' | '\u{3040}'..='\u{9fff}'),
    )
}

/// The words of one event.
pub(super) struct Known<'a> {
    pub title: Vec<Cow<'a, str>>,
    /// Its guests and its place.
    pub others: Vec<Cow<'a, str>>,
}

impl<'a> Known<'a> {
    pub fn of(title: &'a str, guests: &'a [Person], place: Option<&'a str>, language: Language) -> Self {
        let addresses = guests.iter().filter_map(|guest| guest.address.as_deref().map(without_ending));
        let names = guests.iter().filter_map(|guest| guest.name.as_deref()).chain(addresses);
        Self {
            title: language.title_words(title),
            others: names.chain(place).flat_map(|text| language.title_words(text)).collect(),
        }
    }

    pub fn title_has(&self, class: fn(&str) -> bool) -> bool {
        self.title.iter().any(|word| class(word))
    }
}

/// A word that someone said. It is compared with every event, so what does not depend on the event is kept here.
#[derive(Debug)]
pub(super) struct Said {
    pub word: String,
    /// Its stem. A name has none: James is not Jam.
    root: Option<String>,
    /// The stems of the words that mean the same.
    synonyms: Vec<&'static str>,
}

impl Said {
    pub fn word(word: &str) -> Self {
        let root = stem(word);
        let group = SYNONYMS.iter().find(|group| group.iter().any(|word| stem(word) == root));
        let synonyms = group.into_iter().flat_map(|group| group.iter().map(|word| stem(word))).collect();
        Self { word: word.into(), root: Some(root.into()), synonyms }
    }

    pub fn name(word: &str) -> Self {
        Self { root: None, ..Self::word(word) }
    }

    pub fn fit(&self, known: &Known<'_>) -> Fit {
        // "Standup" for "Stand-up".
        let is_joined =
            |pair: &[Cow<'_, str>]| self.word.strip_prefix(&*pair[0]).is_some_and(|rest| stem(rest) == stem(&pair[1]));
        if known.title.windows(2).any(is_joined) {
            return Fit::Full;
        }
        known.title.iter().chain(&known.others).map(|word| self.fit_word(word)).max().unwrap_or(Fit::None)
    }

    fn fit_word(&self, known: &str) -> Fit {
        let said = self.word.as_str();
        let is_inflected = |root: &str| known.starts_with(root) && stem(known) == root;
        let is_shortened = said.len().min(known.len()) >= 3 && (known.starts_with(said) || said.starts_with(known));
        if known == said || is_unspaced(said) && known.contains(said) || self.root.as_deref().is_some_and(is_inflected)
        {
            Fit::Full
        } else if self.synonyms.iter().any(|root| is_inflected(root)) || is_typo(said, known) {
            Fit::Close
        } else if is_shortened && tells_apart(known) {
            Fit::Partial
        } else {
            Fit::None
        }
    }
}
