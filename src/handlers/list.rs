//! `list_meetings`. Questions are answered from the calendar, never by the model.

use super::{
    Answer, describe,
    find::{self, Purpose},
    phrases,
    scene::{Handled, Scene, Stop},
};
use crate::{calendar::Occurrence, draft::Selector, when::Span};

const SHOWN_OF_NAMED_DAYS: usize = 50;
const SHOWN: usize = 10;

pub(super) fn handle(asked: &Selector, scene: &Scene<'_>) -> Result<Handled, Stop> {
    let events = find::matching(asked, Purpose::Look, scene)?;
    let shown = &events[..events.len().min(if asked.when.is_empty() { SHOWN } else { SHOWN_OF_NAMED_DAYS })];
    let mut message = if events.is_empty() { nothing(asked, scene)? } else { String::new() };
    for (index, event) in shown.iter().enumerate() {
        let place = event.location.as_ref().map(|place| format!(", at {}", describe::plain(place))).unwrap_or_default();
        let declined = if event.declined { ", declined" } else { "" };
        let clash = shown[..index].iter().rfind(|earlier| clash(earlier, event));
        let clash =
            clash.map(|earlier| format!(" It clashes with {}.", describe::quoted(&earlier.title))).unwrap_or_default();
        describe::append(&mut message, &format!("{}{place}{declined}.{clash}", describe::event(event, scene.zone())));
    }
    if events.len() > shown.len() {
        describe::append(&mut message, "There are more; name a day or a week to see them.");
    }
    let subject = match events.as_slice() {
        [] => None,
        [event] => Some(find::exactly(event, scene.zone())),
        _ => Some(asked.clone()),
    };
    let events = shown.iter().map(|event| event.to_event(scene.zone())).collect();
    Ok(Handled::Answer(Answer { message, events, subject, days: phrases::days_asked(&asked.when, scene.context) }))
}

fn clash(one: &Occurrence, other: &Occurrence) -> bool {
    match (one.span, other.span) {
        (Span::Timed { start, end }, Span::Timed { start: from, end: until }) => {
            one.busy && other.busy && start.max(from) < end.min(until)
        }
        _ => false,
    }
}

/// Says what was looked for, so that a misread question shows, and what else is on then.
fn nothing(asked: &Selector, scene: &Scene<'_>) -> Result<String, Stop> {
    let when = scene.with_that_day(asked.when.when()?)?;
    let days =
        when.days(scene.context, None)?.map(|days| match days.end.pred_opt().filter(|&last| last != days.start) {
            Some(last) => format!(" from {} to {}", describe::day(days.start), describe::day(last)),
            None => format!(" on {}", describe::day(days.start)),
        });
    let reach = match days {
        _ if when.day_bound.is_some() && when.last_day.is_empty() => String::new(),
        Some(days) => days,
        None if asked.when.is_empty() => " within two years".into(),
        None => String::new(),
    };
    let Some(title) = asked.title.as_ref().filter(|_| find::is_named(asked)) else {
        return Ok(format!("I found nothing that fits{reach}."));
    };
    let mut message = format!("No event is called {}{reach}.", describe::quoted(title));
    if !asked.when.is_empty() {
        let others = find::matching(&Selector::at(asked.when.clone()), Purpose::Look, scene)?;
        for other in others.iter().take(SHOWN) {
            describe::append(&mut message, &format!("You have {}.", describe::event(other, scene.zone())));
        }
    }
    Ok(message)
}
