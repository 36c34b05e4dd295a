//! `list_meetings`. Questions are answered from the calendar, never by the model.

mod report;

use super::{
    Answer, Audience, describe,
    find::{self, Purpose},
    phrases,
    scene::{Handled, Scene, Stop},
};
use crate::{
    action::{Report, Which},
    calendar::{Occurrence, Role},
    draft::{List, Selector},
    language::say,
    when::Days,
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
    let days = days.filter(|_| !find::is_named(asked, scene) && asked.people.is_empty() && when.clock.is_none());
    let most = if asked.when.is_empty() && *report != Some(Report::Unanswered) { SHOWN } else { SHOWN_OF_NAMED_DAYS };
    let (audience, language) = (Audience { zone: &zone, ..scene.audience() }, scene.language());
    let message = match report {
        Some(Report::Unanswered) if events.is_empty() => say!(language, none_waits),
        Some(Report::Unanswered) => {
            format!("{}\n{}", say!(language, these_wait), listed(&events, most, None, audience))
        }
        _ if events.is_empty() && *remaining => say!(language, nothing_left),
        _ if events.is_empty() => nothing(asked, scene)?,
        Some(Report::Clashes) => report::clashes(&mut events, most, audience),
        Some(Report::Total) if events.len() > most => report::total(&events, asked.when.is_empty(), audience),
        Some(Report::Total) => {
            format!(
                "{}\n{}",
                report::total(&events, asked.when.is_empty(), audience),
                listed(&events, most, days, audience)
            )
        }
        None => listed(&events, most, days, audience),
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
fn listed(events: &[Occurrence], most: usize, days: Option<Days>, audience: Audience<'_>) -> String {
    let shown = &events[..events.len().min(most)];
    let mut message =
        days.map_or_else(|| report::sentences(shown, audience), |days| report::agenda(shown, days, audience));
    if events.len() > most {
        describe::append(&mut message, &say!(audience.language, more_in_a_week));
    }
    message
}

/// Says what was looked for, so that a misread question shows, and what else is on then.
fn nothing(asked: &Selector, scene: &Scene<'_>) -> Result<String, Stop> {
    let when = scene.with_that_day(asked.when.when()?)?;
    let language = scene.language();
    let reach = match when.days(scene.context, None)? {
        _ if when.day_bound.is_some() && when.last_day.is_empty() => None,
        Some(days) => Some(match days.end.pred_opt().filter(|&last| last != days.start) {
            Some(last) => say!(language, reach_days, first = language.day(days.start), last = language.day(last)),
            None => say!(language, reach_day, day = language.day(days.start)),
        }),
        None => asked.when.is_empty().then(|| say!(language, reach_two_years)),
    };
    let reach = describe::after(" ", reach);
    let Some(title) = asked.title.as_ref().filter(|_| find::is_named(asked, scene)) else {
        return Ok(say!(language, nothing_fits, reach));
    };
    let mut message = say!(language, none_is_called, title = describe::quoted(title), reach);
    let near = find::nearly_matching(asked, scene)?;
    if !near.is_empty() {
        message = format!("{message} {}", say!(language, these_come_nearest));
        describe::append(&mut message, &listed(&near, SHOWN, None, scene.audience()));
    } else if !asked.when.is_empty() {
        let others = find::matching(&Selector::at(asked.when.clone()), Purpose::Look, scene)?;
        for other in others.iter().take(SHOWN) {
            describe::append(&mut message, &say!(language, you_have, event = scene.audience().event(other)));
        }
    }
    Ok(message)
}
