//! What a booking and an edit share: notes, link, marks and reminders.

use super::{
    Missing, describe, phrases,
    scene::{Stop, ask},
};
use crate::{
    action::{Cleared, Details, Firmness, ShowAs, Visibility},
    calendar::Patch,
    draft::{Names, Reminders},
    when::Amount,
};

/// The patch that sets them. Optional guests are left to [`guests`](super::guests).
pub(super) fn patch(details: &Details, reminders: &Reminders) -> Result<Patch, Stop> {
    let Details { description, link, visibility, show_as, status, optional_person: _ } = details.clone();
    if let Some(link) =
        link.as_ref().filter(|link| url::Url::parse(link).is_err() || link.contains(char::is_whitespace))
    {
        return ask(Missing::Command, format!("{} is not a link. What is its whole URL?", describe::quoted(link)));
    }
    Ok(Patch {
        notes: description,
        link,
        private: visibility.map(|visibility| visibility == Visibility::Private),
        busy: show_as.map(|shown| shown == ShowAs::Busy),
        tentative: status.map(|status| status == Firmness::Tentative),
        add_reminders: phrases::reminders(reminders)?,
        ..Patch::default()
    })
}

pub(super) fn optional(details: &Details) -> Names {
    details.optional_person.clone().into()
}

/// Each thing that a patch does to them, in words.
pub(super) fn changes(patch: &Patch) -> Vec<String> {
    let either = |set: Option<bool>, words: [&str; 2]| set.map(|set| words[usize::from(!set)].to_owned());
    let cleared = patch.cleared.map(|cleared| match cleared {
        Cleared::Reminders => "its reminders removed",
        Cleared::Description => "its notes removed",
        Cleared::Link => "its link removed",
        Cleared::Location => "its place removed",
    });
    let single = [
        cleared.map(String::from),
        patch.notes.as_ref().map(|notes| format!("the note {}", describe::quoted(notes))),
        patch.link.as_ref().map(|link| format!("the link {}", describe::plain(link))),
        either(patch.private, ["private", "not private"]),
        either(patch.busy, ["shown as busy", "shown as free"]),
        either(patch.tentative, ["tentative", "confirmed"]),
        (!patch.optional.is_empty()).then(|| format!("{} optional", describe::people(&patch.optional))),
    ];
    let removed = patch.remove_reminders.iter().map(|&before| format!("no reminder {} before", Amount::from(before)));
    let added = patch.add_reminders.iter().map(|&before| format!("a reminder {} before", Amount::from(before)));
    single.into_iter().flatten().chain(removed).chain(added).collect()
}
