//! How much of the calendar a command needs, so that a server is asked for no more.

use chrono::TimeDelta;

use super::{find::HORIZON, phrases};
use crate::{
    action::{Action, Step},
    when::{Context, Days, Window},
};

/// Room around a named day, for the search for free time and for near misses.
const MARGIN: TimeDelta = TimeDelta::days(32);

/// The stretch of the calendar that [`decide`](super::decide) may look at.
pub fn window(steps: &[Step], context: &Context) -> Window {
    let today = context.today();
    let named = |field: &Option<String>| phrases::when(&[field]).ok()?.days(context, None).ok()?;
    let (ahead, both_ways) = (today..today + HORIZON, today - HORIZON..today + HORIZON);
    let mut needed: Vec<Days> = Vec::new();
    for step in steps {
        if let Some(condition) = &step.only_if {
            needed.push(named(&condition.events.datetime).unwrap_or(both_ways.clone()));
        }
        match &step.action {
            Action::CreateMeeting(input) => {
                needed.push(named(&input.datetime).filter(|_| input.repeat.is_none()).unwrap_or(ahead.clone()))
            }
            Action::FindTime(input) => needed.push(named(&input.datetime).unwrap_or(today..today)),
            Action::ListMeetings(input) => needed.push(named(&input.target.datetime).unwrap_or(both_ways.clone())),
            Action::RescheduleMeeting(input) => {
                needed.extend(
                    [named(&input.target.datetime), named(&input.new_datetime), Some(ahead.clone())]
                        .into_iter()
                        .flatten(),
                );
            }
            action => needed.extend(action.target().map(|target| named(&target.datetime).unwrap_or(ahead.clone()))),
        }
    }
    let first = needed.iter().map(|days| days.start).min().unwrap_or(today);
    let last = needed.iter().map(|days| days.end).max().unwrap_or(today);
    context.zone.midnight(first - MARGIN)..context.zone.midnight(last + MARGIN)
}
