//! `list_meetings`. Questions are answered from the calendar, never by the model.

mod report;

use super::{
    Answer, describe,
    find::{self, Purpose},
    phrases,
    scene::{Handled, Scene, Stop},
};
use crate::{
    action::{Report, Which},
    calendar::{Occurrence, Role},
    draft::{List, Selector},
    when::{Days, Zone},
};

const SHOWN_OF_NAMED_DAYS: usize = 50;
const SHOWN: usize = 10;

pub(super) fn handle(List { events: asked, report, remaining }: &List, scene: &Scene<'_>) -> Result<Handled, Stop> {
    let mut events = find::matching(asked, Purpose::Look, scene)?;
    if *report == Some(Report::Unanswered) {
        events.retain(|event| matches!(event.role, Role::Guest(_)) && event.answer.is_none() && !event.read_only);
        events = find::one_of_each(events);
    }
    events.retain(|event| !remaining || event.span.window(scene.zone()).end > scene.context.now);
    let when = scene.with_that_day(asked.when.when()?)?;
    let zone = when.context(scene.context).zone;
    let days = when
        .days(scene.context, None)?
        .filter(|_| when.day_bound.is_none() && asked.which.is_none_or(|which| which == Which::All));
    let days = days.filter(|_| !find::is_named(asked) && asked.people.is_empty() && when.clock.is_none());
    let most = if asked.when.is_empty() && *report != Some(Report::Unanswered) { SHOWN } else { SHOWN_OF_NAMED_DAYS };
    let message = match report {
        Some(Report::Unanswered) if events.is_empty() => "No invitation waits for your answer.".to_owned(),
        Some(Report::Unanswered) => format!("These wait for your answer:\n{}", listed(&events, most, None, &zone)),
        _ if events.is_empty() && *remaining => "Nothing is left then.".to_owned(),
        _ if events.is_empty() => nothing(asked, scene)?,
        Some(Report::Clashes) => report::clashes(&mut events, most, &zone),
        Some(Report::Total) if events.len() > most => report::total(&events, asked.when.is_empty()),
        Some(Report::Total) => {
            format!("{}\n{}", report::total(&events, asked.when.is_empty()), listed(&events, most, days, &zone))
        }
        None => listed(&events, most, days, &zone),
    };
    let subject = match events.as_slice() {
        [] => None,
        [event] => Some(find::exactly(event, scene.zone())),
        _ => Some(asked.clone()),
    };
    let events = events.iter().take(most).map(|event| event.to_event(scene.zone())).collect();
    Ok(Handled::Answer(Answer {
        message,
        events,
        subject,
        days: phrases::days_asked(&asked.when, scene.context),
        ..Answer::default()
    }))
}

/// The `most` first events: as an agenda if they are all that some `days` hold, and else a sentence each.
fn listed(events: &[Occurrence], most: usize, days: Option<Days>, zone: &Zone) -> String {
    let shown = &events[..events.len().min(most)];
    let mut message = days.map_or_else(|| report::sentences(shown, zone), |days| report::agenda(shown, days, zone));
    if events.len() > most {
        describe::append(&mut message, "There are more; name a day or a week to see them.");
    }
    message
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
    let near = find::nearly_matching(asked, scene)?;
    if !near.is_empty() {
        message += " These come nearest:";
        describe::append(&mut message, &listed(&near, SHOWN, None, scene.zone()));
    } else if !asked.when.is_empty() {
        let others = find::matching(&Selector::at(asked.when.clone()), Purpose::Look, scene)?;
        for other in others.iter().take(SHOWN) {
            describe::append(&mut message, &format!("You have {}.", describe::event(other, scene.zone())));
        }
    }
    Ok(message)
}
