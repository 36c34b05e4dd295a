//! `cancel_meeting`.

use super::{
    Plan, describe, find,
    scene::{Handled, Scene, Stop},
};
use crate::{
    action::{Action, CancelMeeting},
    calendar::Edit,
};

pub(super) fn handle(input: &CancelMeeting, scene: &Scene<'_>) -> Result<Handled, Stop> {
    let mut plan = Plan::default();
    for (event, scope) in find::to_change(&Action::CancelMeeting(input.clone()), scene)? {
        let what = format!("{}{}", describe::event(&event, scene.zone()), describe::scope(&event, scope));
        let resolved =
            Action::CancelMeeting(CancelMeeting { target: find::resolved(&input.target, &event, scene.zone()) });
        plan.absorb(scene.plan(Edit::Cancel(event, scope), ["Cancel", "Cancelled"], &what, resolved)?);
    }
    Ok(Handled::Changes(Box::new(plan), None))
}
