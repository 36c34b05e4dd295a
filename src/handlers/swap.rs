//! `swap_meetings`. Each event keeps its length.

use super::{
    Missing, Plan,
    find::{self, Found},
    reschedule::Moving,
    scene::{Handled, Scene, Stop, ask, same},
};
use crate::{
    action::Scope,
    calendar::{Edit, Occurrence},
    draft::{Move, Op, Phrase, Selector},
    language::wording,
    when::Span,
};

pub(super) fn handle([one, other]: [&Selector; 2], scene: &Scene<'_>) -> Result<Handled, Stop> {
    let (first, doubt) = only(one, other, scene)?;
    let (second, other_doubt) = only(other, one, scene)?;
    let mut events = [first, second];
    events.sort_by_key(|event| event.span.window(scene.zone()).start);
    let [Span::Timed { start, end }, Span::Timed { start: next, end: last }] = [events[0].span, events[1].span] else {
        return ask(Missing::Command, wording!(swap_timed));
    };
    if same(&events[0], &events[1]) || start == next {
        return ask(Missing::Command, wording!(swap_same_start));
    }
    // Events that are back to back stay so.
    let starts = [if end == next { start + (last - next) } else { next }, start];
    let leaving = events.iter().map(|event| Edit::Cancel(event.clone(), Scope::This));
    let mut planned: Vec<_> = scene.planned.iter().cloned().chain(leaving).collect();
    let mut whole = Plan { doubt: doubt.or(other_doubt), ..Plan::default() };
    for (event, start) in events.iter().zip(starts) {
        let to = Phrase::instant(start, scene.zone());
        let input = Move { event: find::exactly(event, scene.zone()), to, ..Move::default() };
        let moving = Moving { input: &input, when: &input.to.when()?, event, scene };
        let (plan, _) = moving.plan(Scope::This, &Scene { planned: &planned, ..*scene })?;
        planned.extend(plan.edits.iter().cloned());
        whole.absorb(plan);
    }
    let [first, second] = events.map(|event| find::exactly(&event, scene.zone()));
    whole.steps = vec![Op::Swap(first, second).into()];
    Ok(Handled::Changes(Box::new(whole), None))
}

/// The one event that `own` names.
fn only(own: &Selector, other: &Selector, scene: &Scene<'_>) -> Result<(Occurrence, Option<String>), Stop> {
    let Found { events, doubt } = find::to_change(&Op::Swap(own.clone(), other.clone()), scene)?;
    match <[_; 1]>::try_from(events) {
        Ok([(event, Scope::This)]) => Ok((event, doubt)),
        _ => ask(Missing::Command, wording!(swap_two)),
    }
}
