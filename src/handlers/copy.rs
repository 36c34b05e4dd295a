//! `copy_meeting`.

use super::{
    Missing, calendars, describe,
    find::{self, Found},
    free::Offer,
    guests, phrases,
    reschedule::Moving,
    scene::{Handled, Scene, Stop, ask},
};
use crate::{
    calendar::{Edit, NewEvent, Occurrence, Role},
    draft::{Duplicate, Move, Op, Phrase},
    language::{say, wording},
};

pub(super) fn handle(input: &Duplicate, scene: &Scene<'_>) -> Result<Handled, Stop> {
    let Found { events, doubt } = find::to_change(&Op::Copy(input.clone()), scene)?;
    let [(event, _)] = &events[..] else { return ask(Missing::Command, wording!(one_at_a_time)) };
    let when = find::with_anchor_day(input.to.when()?, scene)?;
    if when.repeat.is_some() || when.count.is_some() || when.hours_each_day {
        return ask(Missing::Time, wording!(copy_has_one_time));
    }
    let calendar = input.calendar.as_deref().map_or(event.calendar.clone(), calendars::of_event);
    let as_a_move = Move { event: input.event.clone(), to: input.to.clone(), ..Move::default() };
    let moving = Moving { input: &as_a_move, when: &when, event, scene };
    let length = moving.length()?;
    let at = |to| Op::Copy(Duplicate { event: find::resolved(&input.event, event, scene.zone()), to, ..input.clone() });
    // A copy on another calendar does not clash with its original.
    let offer = Offer { length, except: (calendar != event.calendar).then_some(event), at: &at };
    let Some(span) = moving.span(length)?.filter(|&span| span != event.span || calendar != event.calendar) else {
        return offer.ask_when(wording!(when_should_the_copy_be, title = describe::quoted(&event.title)), &when, scene);
    };
    phrases::still_ahead(&span, scene)?;
    // Nobody is invited to someone else's meeting, or twice to one time.
    let invites = matches!(event.role, Role::Organizer | Role::Unknown(_)) && span != event.span && !event.read_only;
    let (people, optional) = if invites { (event.people.clone(), event.optional.clone()) } else { Default::default() };
    let Occurrence { title, end_zone, location, notes, link, reminders, private, .. } = event.clone();
    let bare = Occurrence::new(uuid::Uuid::new_v4().to_string(), title, span);
    let busy = event.busy || event.is_declined();
    let first =
        Occurrence { end_zone, people, optional, location, notes, link, reminders, private, busy, calendar, ..bare };
    let audience = scene.audience();
    let what = audience.title(&first) + &audience.calendar(first.calendar.as_deref());
    let what = say!(audience.language, for_time, what, time = audience.span(&span)) + ".";
    let invitations = guests::invitations(&first.people, first.calendar.as_deref(), scene);
    let new = NewEvent { first, zone: event.zone.clone().unwrap_or_else(|| scene.zone().clone()) };
    let resolved = at(Phrase::start(&span, scene.zone()));
    let mut plan = scene.plan(Edit::Create(new), |done| wording!(book_a_copy, done, what = &what), resolved)?;
    plan.doubt = doubt;
    plan.report += &invitations;
    let (plan, alternatives) = offer.checked(plan, &span, scene)?;
    Ok(Handled::Changes(Box::new(plan), alternatives))
}
