//! Times that are given by another event: "after my dentist", "the Monday after my vacation".

use chrono::{Datelike, TimeDelta};

use super::{Purpose, Search, one_of_each};
use crate::{
    action::Which,
    calendar::Occurrence,
    draft::Selector,
    handlers::{
        Missing,
        scene::{Scene, Stop, ask},
    },
    language::wording,
    when::{Amount, Anchor, Day, Side, Span, When, one_day},
};

/// The one event that `anchor` names: on `day`, unless it has a day of its own.
fn find(anchor: &Anchor, day: Day, scene: &Scene<'_>) -> Result<Option<Occurrence>, Stop> {
    let own = When::of(&anchor.times).unwrap_or_default();
    let when = if own.day.is_empty() { When { day, ..own } } else { own };
    let which = anchor.which.filter(|&which| which != Which::All && (which != Which::Last || !when.day.is_empty()));
    let target = Selector { title: Some(anchor.title.clone()), which, ..Selector::default() };
    let search = Search::at(when, &target, Purpose::Change, scene);
    let mut found = one_of_each(search.ordered(search.run()?));
    // "While I'm in London" is the trip, and not a meeting at the London office.
    let is_a_stay = |event: &Occurrence| matches!(event.span, Span::Days { .. });
    if anchor.side == Side::During && found.iter().any(is_a_stay) {
        found.retain(is_a_stay);
    }
    Ok(<[_; 1]>::try_from(found).ok().map(|[event]| event))
}

fn unknown<T>(anchor: &Anchor) -> Result<T, Stop> {
    ask(Missing::Time, wording!(which_anchor, title = format!("{:?}", anchor.title.to_lowercase())))
}

/// The event that a time is given by. The day of `when` says where to look for it.
pub(in crate::handlers) fn anchored(anchor: &Anchor, when: &When, scene: &Scene<'_>) -> Result<Occurrence, Stop> {
    let found = find(anchor, when.day, scene)?
        .filter(|event| matches!(event.span, Span::Timed { .. }) || anchor.side == Side::During);
    found.map_or_else(|| unknown(anchor), Ok)
}

/// Where another event gives only the day, puts that day in its place.
pub(in crate::handlers) fn with_anchor_day(when: When, scene: &Scene<'_>) -> Result<When, Stop> {
    let days_apart = when.anchor.as_ref().and_then(|anchor| anchor.gap).filter(|gap| gap.minutes == 0);
    let Some(anchor) = when.anchor.clone().filter(|_| days_apart.is_some() || when.clock.is_some()) else {
        return Ok(when);
    };
    let when = When { anchor: None, ..when };
    let beside = |event: &Occurrence, gap: Amount| {
        let own = event.span.window(scene.zone());
        let last = scene.zone().wall(own.start.max(own.end - TimeDelta::minutes(1))).date();
        if anchor.side == Side::After { gap.after(last) } else { (-gap).after(scene.day_of(event)) }
    };
    let day = match (find(&anchor, when.day, scene)?, days_apart) {
        (event, Some(gap)) => event.and_then(|event| beside(&event, gap)),
        (Some(_), _) if !when.day.is_empty() => return Ok(when),
        (Some(event), _) => matches!(event.span, Span::Timed { .. }).then(|| scene.day_of(&event)),
        (None, _) if !anchor.is_definite => return Ok(when),
        (None, _) if when.day.is_empty() => None,
        (None, _) => match find(&anchor, Day::default(), scene)?.filter(|_| when.day.is_bare_weekday()) {
            Some(event) => (1..=7)
                .filter_map(|days| beside(&event, Amount::days(days)))
                .find(|day| Some(day.weekday()) == when.day.weekday),
            None => return Ok(when),
        },
    };
    day.map_or_else(|| unknown(&anchor), |day| Ok(when.on(&one_day(day))))
}
