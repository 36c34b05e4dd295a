//! Other people's text has its own names for the user's events, and its writer cannot know what is on the calendar.
//! So the calendar settles which event it describes, and whether that one moves or is new.

use super::{
    find,
    scene::{Scene, Stop},
};
use crate::draft::{Create, Move, Op};

/// The step with its event found, or as a booking if a move finds none.
pub(super) fn on_this_calendar(op: &Op, scene: &Scene<'_>) -> Result<Op, Stop> {
    Ok(match op.clone() {
        Op::Cancel(event) => match &find::described(&event, None, scene)?[..] {
            [found] => Op::Cancel(find::exactly(found, scene.zone())),
            _ => op.clone(),
        },
        Op::Move(Move { event, to, length, place, .. }) => match &find::described(&event, Some(&to), scene)?[..] {
            [found] => Op::Move(Move { event: find::exactly(found, scene.zone()), to, length, ..Move::default() }),
            [] if to.when().is_ok_and(|to| !to.day.is_empty() && to.clock.is_some()) => {
                Op::Create(Create { title: event.title, when: to, length, place, ..Create::default() })
            }
            _ => op.clone(),
        },
        other => other,
    })
}
