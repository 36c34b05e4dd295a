//! What a booking and an edit share: notes, link, marks and reminders.

use super::{
    Audience, Missing, describe, phrases,
    scene::{Stop, ask},
};
use crate::{
    action::{Cleared, Details, Firmness, ShowAs, Visibility},
    calendar::Patch,
    draft::{Names, Reminders},
    language::{Wording, wording},
};

/// The patch that sets them. Optional guests are left to [`guests`](super::guests).
pub(super) fn patch(details: &Details, reminders: &Reminders) -> Result<Patch, Stop> {
    let Details { description, link, visibility, show_as, status, optional_person: _ } = details.clone();
    if let Some(link) =
        link.as_ref().filter(|link| url::Url::parse(link).is_err() || link.contains(char::is_whitespace))
    {
        return ask(Missing::Command, wording!(not_a_link, link = describe::quoted(link)));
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
pub(super) fn changes(patch: &Patch, audience: Audience<'_>) -> Vec<String> {
    let either = |set: Option<bool>, yes: Wording, no: Wording| set.map(|set| if set { yes } else { no });
    let cleared = patch.cleared.map(|cleared| match cleared {
        Cleared::Reminders => wording!(reminders_removed),
        Cleared::Description => wording!(notes_removed),
        Cleared::Link => wording!(link_removed),
        Cleared::Location => wording!(place_removed),
    });
    let single = [
        cleared,
        patch.notes.as_ref().map(|notes| wording!(the_note, note = describe::quoted(notes))),
        patch.link.as_ref().map(|link| wording!(the_link, link = describe::plain(link))),
        either(patch.private, wording!(private), wording!(not_private)),
        either(patch.busy, wording!(shown_as_busy), wording!(shown_as_free)),
        either(patch.tentative, wording!(tentative), wording!(confirmed)),
        (!patch.optional.is_empty()).then(|| wording!(people_optional, people = audience.people(&patch.optional))),
    ];
    let removed = patch.remove_reminders.iter().map(|&before| wording!(no_reminder, before = audience.length(before)));
    let added = patch.add_reminders.iter().map(|&before| wording!(a_reminder, before = audience.length(before)));
    single
        .into_iter()
        .flatten()
        .chain(removed)
        .chain(added)
        .map(|change| change.in_language(audience.language))
        .collect()
}
