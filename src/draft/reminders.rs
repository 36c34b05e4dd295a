//! How long before an event its reminders are.

use std::ops::Deref;

use super::Phrase;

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
fn lead_time(said: &str) -> Phrase {
    let ahead = ["before", "earlier", "ahead", "prior", "beforehand"];
    let amount = ahead.iter().find_map(|word| said.trim().strip_suffix(word)).map(Phrase::parse);
    amount.filter(|amount| amount.is_understood() && !amount.is_empty()).unwrap_or_else(|| Phrase::parse(said))
}

impl From<Option<String>> for Reminders {
    fn from(field: Option<String>) -> Self {
        let list = field.unwrap_or_default().replace("before and ", "before, ").replace("day and ", "day, ");
        Self(list.split([',', ';']).map(lead_time).filter(|phrase| !phrase.is_empty()).collect())
    }
}

impl From<Reminders> for Option<String> {
    fn from(reminders: Reminders) -> Self {
        (!reminders.is_empty()).then(|| reminders.iter().map(Phrase::words).collect::<Vec<_>>().join(", "))
    }
}
