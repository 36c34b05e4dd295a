//! `cancel_meeting`. A guest cannot cancel a meeting, and declines it.

use super::{
    Plan, describe,
    find::{self, Found},
    respond,
    scene::{Handled, Scene, Stop},
    series,
};
use crate::{
    action::Response,
    calendar::{Edit, Patch, Role},
    draft::{Op, Selector},
};

pub(super) fn handle(asked: &Selector, scene: &Scene<'_>) -> Result<Handled, Stop> {
    if let Some(plan) = series::without_weekdays(asked, scene)? {
        return Ok(Handled::Changes(Box::new(plan), None));
    }
    let Found { events, doubt } = find::to_change(&Op::Cancel(asked.clone()), scene)?;
    let mut whole = Plan { doubt, ..Plan::default() };
    for (event, scope) in events {
        let resolved = Op::Cancel(find::resolved(asked, &event, scene.zone()));
        let what = |scope| format!("{}{}", describe::event(&event, scene.zone()), describe::scope(&event, scope));
        let theirs = |scope, organizer| {
            format!("{} {} organizes it, so it stays for the others.", what(scope), describe::addressed(organizer))
        };
        let cancel = Edit::Cancel(event.clone(), scope);
        whole.absorb(match &event.role {
            Role::Organizer | Role::Unknown(_) => {
                scene.plan(cancel, ["Cancel", "Cancelled"], &what(scope), resolved)?
            }
            Role::Guest(_) if !event.is_declined() => {
                let patch = Patch { answer: Some(Response::Declined), ..Patch::default() };
                respond::plan(&event, scope, patch, resolved, scene)?
            }
            Role::Guest(organizer) | Role::Unlisted(organizer) => scene.plan(
                cancel,
                ["Remove your copy of", "Removed your copy of"],
                &theirs(scope, organizer),
                resolved,
            )?,
        });
    }
    Ok(Handled::Changes(Box::new(whole), None))
}
