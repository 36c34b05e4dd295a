//! `find_time`.

use chrono::TimeDelta;

use super::{
    Answer, describe, free, phrases,
    scene::{Handled, Scene, Stop},
};
use crate::{action::FindTime, when::Span};

const SHOWN: usize = 6;

pub(super) fn handle(input: &FindTime, scene: &Scene<'_>) -> Result<Handled, Stop> {
    let when = phrases::with_duration(phrases::when(&[&input.datetime])?, &input.duration)?;
    let length = phrases::sensible(when.length.map_or(TimeDelta::minutes(30), |length| length.length()))?;
    let gaps = free::gaps(&when, length, None, scene)?;
    let mut message = match gaps.len() {
        0 => format!("You do not have {} free then.", describe::length(length)),
        _ => "You are free:".into(),
    };
    for gap in gaps.iter().take(SHOWN) {
        describe::append(&mut message, &describe::span(&Span::Timed { start: gap.start, end: gap.end }, scene.zone()));
    }
    Ok(Handled::Answer(Answer { message, ..Answer::default() }))
}
