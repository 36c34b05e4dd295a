//! Someone else's meeting. A guest's change would alter only their own copy, while it stays for everyone else.

use super::{
    Missing, describe,
    scene::{Stop, ask},
};
use crate::{
    calendar::{Occurrence, Role},
    language::wording,
};

/// Refuses a change that only the organizer can make.
pub(super) fn check_may(event: &Occurrence, is_a_move: bool) -> Result<(), Stop> {
    let (Role::Guest(organizer) | Role::Unlisted(organizer)) = &event.role else { return Ok(()) };
    let (organizer, title) = (describe::addressed(organizer), describe::quoted(&event.title));
    let message = if is_a_move {
        wording!(only_organizer_moves, organizer, title)
    } else {
        wording!(only_organizer_changes, organizer, title)
    };
    ask(Missing::Command, message)
}
