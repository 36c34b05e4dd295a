//! `cancel_meeting`. A guest cannot cancel a meeting, and declines it.

use super::{
    Missing, Plan, describe,
    find::{self, Found},
    scene::{Handled, Scene, Stop, ask},
    series,
};
use crate::{
    action::{Response, Scope},
    calendar::{Edit, Occurrence, Patch, Role},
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
            Role::Guest(organizer) if !event.is_declined() => {
                let scope = declinable(&event, scope, scene)?;
                let decline =
                    Edit::Update(event.clone(), scope, Patch { answer: Some(Response::Declined), ..Patch::default() });
                let mut plan = scene.plan(decline, ["Decline", "Declined"], &theirs(scope, organizer), resolved)?;
                plan.report += match scene.agenda.sends_invitations(event.calendar.as_deref()) {
                    true => " The server sends your answer.",
                    false => " I send no answer, so let them know.",
                };
                plan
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

/// A guest answers for one occurrence or for all, and cannot split a series.
fn declinable(event: &Occurrence, scope: Scope, scene: &Scene<'_>) -> Result<Scope, Stop> {
    if scope != Scope::Following {
        return Ok(scope);
    }
    let (now, start) = (scene.context.now, event.span.window(scene.zone()).start);
    let earlier = scene.search(&(now..start.max(now)), &|_, _| true)?;
    if earlier.iter().any(|other| other.uid == event.uid && other.recurrence_id < event.recurrence_id) {
        return ask(
            Missing::Command,
            "As a guest you can decline single dates, or the whole series. Which do you mean?",
        );
    }
    Ok(Scope::Series)
}
