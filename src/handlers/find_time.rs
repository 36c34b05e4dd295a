//! `find_time`.

use chrono::TimeDelta;

use super::{
    Answer, describe,
    find::{self, Purpose},
    free, phrases,
    scene::{Handled, Scene, Stop},
};
use crate::{
    action::{FindTime, Target},
    when::Span,
};

const SHOWN: usize = 6;

pub(super) fn handle(input: &FindTime, scene: &Scene<'_>) -> Result<Handled, Stop> {
    let when = phrases::with_duration(phrases::when(&[&input.datetime])?, &input.duration)?;
    let when = scene.with_that_day(when)?;
    let length = phrases::sensible(when.length.map_or(TimeDelta::minutes(30), |length| length.length()))?;
    let gaps = free::gaps(&when, length, None, scene)?;
    let mut message = match gaps.len() {
        0 => {
            let then = Target { datetime: input.datetime.clone(), ..Target::default() };
            let busy = find::matching(&then, Purpose::Look, scene)?;
            let named: Vec<_> = busy
                .iter()
                .filter(|event| event.busy)
                .take(3)
                .map(|event| describe::event(event, scene.zone()))
                .collect();
            let cause = if named.is_empty() {
                String::new()
            } else {
                format!(": you have {}", describe::list(named.iter().map(String::as_str)))
            };
            format!("You do not have {} free then{cause}.", describe::length(length))
        }
        _ => "You are free:".into(),
    };
    for gap in gaps.iter().take(SHOWN) {
        describe::append(&mut message, &describe::span(&Span::Timed { start: gap.start, end: gap.end }, scene.zone()));
    }
    Ok(Handled::Answer(Answer {
        message,
        days: phrases::days_asked(&input.datetime, scene.context),
        ..Answer::default()
    }))
}
