//! How much of the calendar a command needs, so that a server is asked for no more.

use chrono::TimeDelta;

use super::{
    find::HORIZON,
    phrases::{self, given},
};
use crate::{
    action::{Action, Step},
    when::{Context, Days, When, Window},
};

/// Room around a named day, for the search for free time and for near misses.
const MARGIN: TimeDelta = TimeDelta::days(32);

/// The stretch of the calendar that [`decide`](super::decide) may look at.
pub fn window(steps: &[Step], context: &Context) -> Window {
    let today = context.today();
    let (soon, ahead, both_ways) = (today..today, today..today + HORIZON, today - HORIZON..today + HORIZON);
    let mut needed: Vec<Days> = Vec::new();
    // A field that cannot be read ends in a question, for which no events are needed.
    let mut need = |fields: &[&Option<String>], undated: &Days| {
        let Ok(when) = phrases::when(fields) else { return };
        let named = when.days(context, None).ok().flatten();
        needed.push(named.unwrap_or_else(|| undated.clone()));
        needed.extend(reaches_further(&when).then(|| ahead.clone()));
    };
    for Step { action, only_if, cues } in steps {
        if cues.days.is_some() || cues.is_known || cues.follows_on {
            need(&[&cues.days], &ahead);
        }
        if let Some(condition) = only_if {
            need(&[&condition.events.datetime], &both_ways);
        }
        match action {
            Action::CreateMeeting(input) => need(&[&input.datetime, &input.repeat], &soon),
            Action::FindTime(input) => need(&[&input.datetime], &soon),
            Action::ListMeetings(input) => need(&[&input.target.datetime], &both_ways),
            Action::RescheduleMeeting(input) => {
                need(&[&input.target.datetime], &ahead);
                need(&[&input.new_datetime], &soon);
            }
            _ => action.target().into_iter().for_each(|target| need(&[&target.datetime], &ahead)),
        }
    }
    let first = needed.iter().map(|days| days.start).min().unwrap_or(today);
    let last = needed.iter().map(|days| days.end).max().unwrap_or(today);
    context.zone.midnight(first - MARGIN)..context.zone.midnight(last + MARGIN)
}

/// Whether a phrase leads away from the days that it names: "before June", "after my dentist", "a month later".
fn reaches_further(when: &When) -> bool {
    let is_far = [when.shift, when.day.offset].into_iter().flatten().any(|amount| amount.length().abs() > MARGIN / 2);
    is_far || when.day_bound.is_some() || when.anchor.is_some() || when.repeat.is_some()
}

/// Whether a step names guests, whose addresses other events may know.
pub(crate) fn names_guests(step: &Step) -> bool {
    match &step.action {
        Action::CreateMeeting(input) => given(&input.person).is_some(),
        Action::UpdateMeeting(input) => given(&input.add_person).is_some(),
        _ => false,
    }
}
