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
    language::{say, wording},
};

pub(super) fn handle(asked: &Selector, scene: &Scene<'_>) -> Result<Handled, Stop> {
    if let Some(plan) = series::without_weekdays(asked, scene)? {
        return Ok(Handled::Changes(Box::new(plan), None));
    }
    let Found { events, doubt } = find::to_change(&Op::Cancel(asked.clone()), scene)?;
    let mut whole = Plan { doubt, ..Plan::default() };
    for (event, scope) in events {
        let resolved = Op::Cancel(find::resolved(asked, &event, scene.zone()));
        let what = scene.audience().event(&event) + &scene.audience().scope(&event, scope);
        let cancel = Edit::Cancel(event.clone(), scope);
        whole.absorb(match &event.role {
            Role::Organizer | Role::Unknown(_) => {
                scene.plan(cancel, |done| wording!(cancel, done, what = &what), resolved)?
            }
            Role::Guest(_) if !event.is_declined() => {
                let patch = Patch { answer: Some(Response::Declined), ..Patch::default() };
                respond::plan(&event, scope, patch, resolved, scene)?
            }
            Role::Guest(organizer) | Role::Unlisted(organizer) => {
                let what = format!(
                    "{what} {}",
                    say!(scene.language(), stays_for_others, organizer = describe::addressed(organizer))
                );
                scene.plan(cancel, |done| wording!(remove_own_copy, done, what = &what), resolved)?
            }
        });
    }
    Ok(Handled::Changes(Box::new(whole), None))
}
