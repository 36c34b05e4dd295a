//! `find_time`.

use chrono::TimeDelta;

use super::{
    Answer, describe,
    find::{self, Purpose},
    free, phrases,
    scene::{Handled, Scene, Stop},
};
use crate::{
    draft::{FindTime, Selector},
    when::{Amount, Span},
};

const SHOWN: usize = 6;

pub(super) fn handle(input: &FindTime, scene: &Scene<'_>) -> Result<Handled, Stop> {
    let when = phrases::with_length(input.when.when()?, &input.length)?;
    let when = scene.with_that_day(when)?;
    let length = phrases::sensible(when.length.map_or(TimeDelta::minutes(30), |length| length.length()))?;
    let gaps = free::gaps(&when, length, None, scene)?;
    // "Am I free from 12 to 3?" is no yes while anything is on then.
    let is_stretch = when.length.is_none() && !when.between && (when.clock.is_some() || when.all_day);
    let mut message = match gaps.len() {
        0 => {
            let cause = taken(input, scene)?.map(|events| format!(": you have {events}")).unwrap_or_default();
            format!("You do not have {} free then{cause}.", Amount::from(length))
        }
        _ => match is_stretch.then(|| taken(input, scene)).transpose()?.flatten() {
            Some(events) => format!("You have {events}. Apart from that, you are free:"),
            None => "You are free:".into(),
        },
    };
    let shown_in = when.context(scene.context).zone;
    for gap in gaps.iter().take(SHOWN) {
        describe::append(&mut message, &describe::span(&Span::Timed { start: gap.start, end: gap.end }, &shown_in));
    }
    if gaps.len() > SHOWN {
        describe::append(&mut message, "There are more; name a day to see them.");
    }
    Ok(Handled::Answer(Answer { message, days: phrases::days_asked(&input.when, scene.context), ..Answer::default() }))
}

/// The first few events that take up the time asked about.
fn taken(input: &FindTime, scene: &Scene<'_>) -> Result<Option<String>, Stop> {
    let then = Selector::at(input.when.clone());
    let events = find::matching(&then, Purpose::Look, scene)?;
    let busy = events.iter().filter(|event| event.busy).take(3);
    let named: Vec<_> = busy.map(|event| describe::event(event, scene.zone())).collect();
    Ok((!named.is_empty()).then(|| describe::list(named.iter().map(String::as_str))))
}
