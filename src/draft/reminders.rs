//! How long before an event its reminders are.

use std::ops::Deref;

use super::Phrase;
use crate::{language::Language, words::among};

/// On the wire it is one text: "a day, 10 minutes".
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Reminders(pub Vec<Phrase>);

impl Deref for Reminders {
    type Target = [Phrase];

    fn deref(&self) -> &[Phrase] {
        &self.0
    }
}

/// A reminder is always before the start, so the word for that adds nothing.
fn lead_time(said: &str, language: Language) -> Phrase {
    let ahead = language.tokens(said).pop().filter(|last| among!(&*last.word, before earlier ahead prior beforehand));
    let amount = ahead.map(|last| Phrase::parse(&said[..last.bytes.start], language));
    amount
        .filter(|amount| amount.is_understood() && !amount.is_empty())
        .unwrap_or_else(|| Phrase::parse(said, language))
}

impl Reminders {
    pub(super) fn parse(field: Option<String>, language: Language) -> Self {
        let list = field.unwrap_or_default().replace("before and ", "before, ").replace("day and ", "day, ");
        Self(list.split([',', ';']).map(|said| lead_time(said, language)).filter(|phrase| !phrase.is_empty()).collect())
    }
}

impl From<Reminders> for Option<String> {
    fn from(reminders: Reminders) -> Self {
        (!reminders.is_empty()).then(|| reminders.iter().map(Phrase::words).collect::<Vec<_>>().join(", "))
    }
}
