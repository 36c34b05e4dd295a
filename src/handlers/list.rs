//! `list_meetings`. Questions are answered from the calendar, never by the model.

use super::{
    Answer, describe,
    find::{self, Purpose},
    phrases::{self, given},
    scene::{Handled, Scene, Stop},
};
use crate::action::ListMeetings;

pub(super) fn handle(ListMeetings { target }: &ListMeetings, scene: &Scene<'_>) -> Result<Handled, Stop> {
    let events = find::matching(target, Purpose::Look, scene)?;
    let shown = if given(&target.datetime).is_some() { 50 } else { 10 };
    let mut message = String::new();
    for event in events.iter().take(shown) {
        let place = event.location.as_ref().map(|place| format!(", at {place}")).unwrap_or_default();
        describe::append(&mut message, &format!("{}{place}.", describe::event(event, scene.zone())));
    }
    if events.len() > shown {
        describe::append(&mut message, "There are more; name a day or a week to see them.");
    }
    if events.is_empty() {
        let when = scene.with_that_day(phrases::when(&[&target.datetime])?)?;
        let days = when.days(scene.context, None)?;
        let days = days.map(|days| match days.end.pred_opt().filter(|&last| last != days.start) {
            Some(last) => format!(" from {} to {}", describe::day(days.start), describe::day(last)),
            None => format!(" on {}", describe::day(days.start)),
        });
        let reach = match days {
            _ if when.day_bound.is_some() && when.last_day.is_empty() => String::new(),
            Some(days) => days,
            None if given(&target.datetime).is_some() => String::new(),
            None => " within two years".into(),
        };
        message = format!("I found nothing that fits{reach}.");
    }
    let subject = if let [event] = events.as_slice() {
        Some(find::exactly(event, scene.zone()))
    } else {
        Some(target.clone()).filter(|_| !events.is_empty())
    };
    let events = events.iter().take(shown).map(|event| event.to_event(scene.zone())).collect();
    Ok(Handled::Answer(Answer { message, events, subject, days: phrases::days_asked(&target.datetime, scene.context) }))
}
