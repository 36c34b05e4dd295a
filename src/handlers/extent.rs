//! How much of the calendar a command needs, so that a server is asked for no more.

use chrono::TimeDelta;

use crate::{
    draft::{Draft, Duplicate, FindTime, Move, Offer, Op, Phrase, Respond},
    when::{Context, Days, Hop, When, Window},
};

/// How far a search with no day reaches.
pub(super) const HORIZON: TimeDelta = TimeDelta::days(731);
/// Room around a named day, for the search for free time and for near misses.
pub(super) const MARGIN: TimeDelta = TimeDelta::days(32);

/// The stretch of the calendar that [`decide`](super::decide) may look at.
pub fn window(steps: &[Draft], context: &Context) -> Window {
    let today = context.today();
    let (soon, ahead, both_ways) = (today..today, today..today + HORIZON, today - HORIZON..today + HORIZON);
    let mut needed: Vec<Days> = Vec::new();
    // A field that cannot be read ends in a question, for which no events are needed.
    let mut need = |phrase: &Phrase, undated: &Days| {
        let Ok(when) = phrase.when() else { return };
        let named = when.days(context, None).ok().flatten();
        needed.push(named.unwrap_or_else(|| undated.clone()));
        needed.extend(reaches_further(&when).then(|| ahead.clone()));
    };
    for Draft { op, only_if, cues } in steps {
        if !cues.days.is_empty() || cues.is_known || cues.follows_on || cues.is_pasted {
            need(&cues.days, &ahead);
        }
        if cues.may_exist {
            need(&Phrase::default(), &soon);
        }
        if let Some(condition) = only_if {
            need(&condition.events.when, &both_ways);
        }
        match op {
            Op::Create(input) if input.repeat.rule().is_some() => need(&input.when, &soon),
            Op::Create(input) => need(&input.when.and(&input.repeat), &soon),
            Op::FindTime(FindTime { when, .. }) | Op::Offer(Offer { when, .. }) => need(when, &soon),
            // Its other holds may be on any day.
            Op::Take(_) => need(&Phrase::default(), &ahead),
            Op::List(asked) => need(&asked.events.when, &both_ways),
            Op::Move(Move { event, to, .. })
            | Op::Copy(Duplicate { event, to, .. })
            | Op::Respond(Respond { event, proposal: to, .. }) => {
                need(&event.when, &ahead);
                need(to, &soon);
            }
            _ => op.selectors().for_each(|event| need(&event.when, &ahead)),
        }
    }
    let first = needed.iter().map(|days| days.start).min().unwrap_or(today);
    let last = needed.iter().map(|days| days.end).max().unwrap_or(today);
    context.zone.midnight(first - MARGIN)..context.zone.midnight(last + MARGIN)
}

/// Whether a phrase leads away from the days that it names: "before June", "after my dentist", "a month later".
fn reaches_further(when: &When) -> bool {
    let is_far = [when.shift, when.day.offset].into_iter().flatten().any(|amount| amount.length().abs() > MARGIN / 2);
    let hops_far = matches!(when.day.hop, Some(Hop::Workdays(count)) if count.abs() > 10);
    is_far
        || hops_far
        || when.day_bound.is_some()
        || when.anchor.is_some()
        || when.repeat.is_some()
        || when.length.is_some_and(|length| length.length() > MARGIN / 2)
}

/// Whether a step names guests, whose addresses other events may know.
pub(crate) fn names_guests(step: &Draft) -> bool {
    match &step.op {
        op if op.details().is_some_and(|details| details.optional_person.is_some()) => true,
        Op::Create(input) => !input.people.is_empty(),
        Op::Update(input) => !input.add.is_empty(),
        Op::FindTime(input) => !input.people.is_empty(),
        Op::Offer(_) | Op::Take(_) => true,
        _ => false,
    }
}
