//! Someone else's meeting. A guest's change would alter only their own copy, while it stays for everyone else.

use super::{
    Missing, describe,
    scene::{Stop, ask},
};
use crate::calendar::{Occurrence, Role};

/// Refuses a change that only the organizer can make. `change` completes "Only they can".
pub(super) fn check_may(change: &str, event: &Occurrence) -> Result<(), Stop> {
    let (Role::Guest(organizer) | Role::Unlisted(organizer)) = &event.role else { return Ok(()) };
    let (organizer, title) = (describe::addressed(organizer), describe::quoted(&event.title));
    let message =
        format!("{organizer} organizes {title}, so only they can {change}. Propose another time, or decline it.");
    ask(Missing::Command, message)
}

/// Why a change waits if we cannot tell whose meeting it is.
pub(super) fn caution(event: &Occurrence) -> Option<String> {
    let Role::Unknown(organizer) = &event.role else { return None };
    let organizer = describe::addressed(organizer);
    Some(format!(
        "{organizer} organizes it. If that is not you, this changes only your copy; set --address so that I can tell."
    ))
}
