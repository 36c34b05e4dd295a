//! Which events a change is for, and how much of their series; or the question to ask instead.

use chrono::{Datelike, TimeDelta};

use super::{Purpose, Search, exactly, one_of_each};
use crate::{
    action::{Scope, Which},
    calendar::{Occurrence, Role},
    draft::{Bearing, Op, Selector},
    handlers::{
        Missing, describe,
        resemble::{Fit, Query},
        scene::{Ask, Scene, Stop, ask, same},
    },
    language::{Wording, say, wording},
    when::{Lead, Side, When},
};

const MOST_CHOICES: usize = 6;
/// Nobody can check a longer list before saying yes.
const MOST_CHANGES: usize = 1000;

/// What a change is for.
pub(in crate::handlers) struct Found {
    /// Each with how much of its series.
    pub events: Vec<(Occurrence, Scope)>,
    /// Set if the words only nearly name them.
    pub doubt: Option<String>,
}

/// The events that `action` is to change.
pub(in crate::handlers) fn to_change(action: &Op, scene: &Scene<'_>) -> Result<Found, Stop> {
    let target = action.selector().cloned().unwrap_or_default();
    let search = on_the_days_in_mind(Search::new(&target, Purpose::Change, scene)?, action, scene)?;
    let all = target.which == Some(Which::All);
    let is_unnamed = search.query.is_generic() && target.uid.is_none();
    if all && is_unnamed && search.is_open_ended() && !matches!(action, Op::Respond(_)) && search.when.anchor.is_none()
    {
        return ask(Missing::Event, wording!(every_event));
    }
    // "My last meeting" is one that is over, and "the first one" is of nothing.
    let is_one = target.title.as_deref() == Some("one") && target.people.is_empty();
    let says_nothing = target == Selector { scope: target.scope, ..Selector::default() }
        || !search.is_dated() && (target.which == Some(Which::Last) || is_one && search.when == When::default());
    let found = candidates(&search, action, says_nothing, scene)?;
    if says_nothing && target.which.is_some() && found.iter().any(|event| event.recurrence_id.is_some()) {
        return ask(Missing::Event, wording!(which_one_by_day));
    }
    match found.len() {
        0 if all && is_unnamed => ask(Missing::Command, wording!(found_nothing_to_change)),
        0 => match (listed(action, &target, scene), nearest(&search)?) {
            (Some(events), _) => Ok(Found { events, doubt: None }),
            (_, Some(event)) => {
                let doubt = say!(
                    scene.language(),
                    no_event_called,
                    title = describe::quoted(target.title.as_deref().unwrap_or_default())
                );
                Ok(Found { events: vec![(event.clone(), reach(&event, &search, scene)?)], doubt: Some(doubt) })
            }
            _ => not_found(action, &search, scene),
        },
        count if count > MOST_CHANGES => ask(Missing::Command, wording!(too_many_changes, most = MOST_CHANGES)),
        count if target.count.is_some_and(|wanted| wanted as usize > count) => {
            ask(Missing::Command, wording!(found_only, count))
        }
        count
            if !says_nothing
                && (count == 1
                    || all
                    || is_a_stretch_of_one_series(&found, action, &search)
                    || target.count == Some(count as u32)) =>
        {
            let events = found.into_iter().map(|event| Ok((event.clone(), reach(&event, &search, scene)?)));
            Ok(Found { events: events.collect::<Result<_, Stop>>()?, doubt: None })
        }
        _ => which_one(wording!(which_one), &found, action, scene),
    }
}

/// "Cancel the standup from March 16 to 18", or "during my trip", is about each of those days.
fn is_a_stretch_of_one_series(found: &[Occurrence], action: &Op, search: &Search<'_>) -> bool {
    let is_during = search.when.anchor.as_ref().is_some_and(|anchor| anchor.side == Side::During);
    matches!(action, Op::Cancel(_))
        && (is_during || search.is_dated() && !search.when.last_day.is_empty())
        && !search.query.is_generic()
        && search.target.which.is_none()
        && found.iter().all(|event| event.uid == found[0].uid)
}

/// The only event that the words name with one to spare, or else by its notes or place.
fn nearest(search: &Search<'_>) -> Result<Option<Occurrence>, Stop> {
    if let Some(event) = search.with_a_word_to_spare()? {
        return Ok(Some(event));
    }
    let mut events = if search.target.which.is_some() { Vec::new() } else { one_of_each(search.mentioned()?) };
    // One that its title or guests name has been ruled out.
    events.retain(|event| search.query.fit(&event.title, &event.people, None, &|_| false) < Fit::Close);
    Ok(<[_; 1]>::try_from(events).ok().map(|[event]| event))
}

/// In "I'm away on Friday, cancel the standup" it is Friday's. A single event is found whatever its day.
fn on_the_days_in_mind<'a>(search: Search<'a>, action: &Op, scene: &'a Scene<'a>) -> Result<Search<'a>, Stop> {
    let Selector { which, uid, scope, .. } = search.target;
    let is_settled = search.is_dated() || uid.is_some() || scope.is_some() || *which == Some(Which::Next);
    if is_settled || scene.cues.days.is_empty() {
        return Ok(search);
    }
    let anyhow = one_of_each(search.run()?);
    let needs_a_day = which.is_some() || anyhow.iter().any(|event| event.recurrence_id.is_some());
    let bearing = scene.cues.bearing.unwrap_or(Bearing::Meant);
    let Some(days) = scene.days_in_mind() else {
        return if needs_a_day && bearing == Bearing::Meant {
            ask(Missing::Event, wording!(which_days))
        } else {
            Ok(search)
        };
    };
    // "I'm out on Friday afternoon, so cancel everything".
    let part = scene.time_in_mind().and_then(|when| when.part);
    let part = search.when.part.or(part.filter(|_| which.is_some() && search.when.clock.is_none()));
    let dated = Search::at(When { part, ..search.when.clone() }.on(&days), search.target, Purpose::Change, scene);
    let then = dated.run()?;
    match (bearing, then.first(), anyhow.first()) {
        (Bearing::Meant, then, _) if needs_a_day || then.is_some() => Ok(dated),
        // "The second one" is of that day, and "all my calls with Sam" of any.
        (Bearing::Asked, ..) if which.is_some() => Ok(if search.query.is_generic() { dated } else { search }),
        (Bearing::Asked, Some(_), _) => Ok(dated),
        (Bearing::InPassing, Some(_), _) if which.is_some() => ask(Missing::Event, wording!(which_days)),
        (Bearing::InPassing, Some(then), Some(next)) if needs_a_day && !same(then, next) => {
            which_one(wording!(which_one), &[next.clone(), then.clone()], action, scene)
        }
        _ => Ok(search),
    }
}

fn candidates(
    search: &Search<'_>,
    action: &Op,
    says_nothing: bool,
    scene: &Scene<'_>,
) -> Result<Vec<Occurrence>, Stop> {
    let Selector { which, scope, .. } = *search.target;
    let all = which == Some(Which::All);
    let mut found = search.run()?;
    if all && found.iter().any(|event| !event.read_only) {
        found.retain(|event| !event.read_only);
    }
    // "Clear Friday" is about the main calendar, and so is "every class" if that has any.
    let is_on_main = |event: &Occurrence| event.calendar.is_none();
    if which.is_some()
        && search.target.calendar.is_none()
        && (search.query.is_generic() || found.iter().any(is_on_main))
    {
        found.retain(is_on_main);
    }
    // Only a hold can be taken, and only an invitation answered.
    let is_of_its_kind = |event: &Occurrence| match action {
        Op::Take(_) => event.tentative,
        Op::Respond(_) => matches!(event.role, Role::Guest(_)),
        _ => true,
    };
    if matches!(action, Op::Take(_)) || found.iter().any(is_of_its_kind) {
        found.retain(is_of_its_kind);
    }
    // "Accept Bo's invitation" is the one that waits.
    if matches!(action, Op::Respond(_))
        && !search.is_dated()
        && found.iter().any(|event| is_of_its_kind(event) && event.answer.is_none())
    {
        found.retain(|event| event.answer.is_none());
    }
    if let Some(except) = &scene.cues.except {
        spare(except, &mut found, search, scene)?;
    }
    let with_them = Query::new(None, &scene.cues.person, scene.cues.language);
    let is_with_them = |event: &Occurrence| with_them.fit(&event.title, &event.people, None, &|_| false) >= Fit::Close;
    if found.iter().any(is_with_them) {
        found.retain(is_with_them);
    }
    if !says_nothing {
        found = search.ordered(found);
    }
    if search.is_open_ended() && search.target.count.is_none() || scope.unwrap_or_default() != Scope::This {
        found = one_of_each(found);
    }
    // "The trip starting on April 1" is no later one.
    if !all && search.when.day_bound == Some(Lead::From) && search.when.last_day.is_empty() {
        let days = search.when.days(scene.context, None)?.unwrap_or_default();
        found.retain(|event| event.recurrence_id.is_some() || days.contains(&scene.day_of(event)));
    }
    Ok(match search.query.only_one_of_its_kind(&found).filter(|_| !all) {
        Some(event) => vec![event.clone()],
        None => found,
    })
}

/// Takes out of `found` what follows "except". Unless that is plain, nothing is changed.
fn spare(except: &Selector, found: &mut Vec<Occurrence>, search: &Search<'_>, scene: &Scene<'_>) -> Result<(), Stop> {
    let own = Search::new(except, Purpose::Change, scene)?;
    let When { day, last_day, day_bound, .. } = search.when;
    let (when, weekday) = match own.when.day {
        own_day if own_day.is_empty() || own_day.is_bare_weekday() => {
            (When { day, last_day, day_bound, ..own.when }, own_day.weekday)
        }
        _ => (own.when, None),
    };
    let own = Search::at(when, except, Purpose::Change, scene);
    let mut spared = own.run()?;
    spared.retain(|event| found.iter().any(|other| same(event, other)));
    spared.retain(|event| weekday.is_none_or(|weekday| scene.day_of(event).weekday() == weekday));
    let spared = own.ordered(spared);
    // One occurrence cannot be kept from a series that is ended.
    let ends_a_series = search.is_open_ended() || search.target.scope.is_some();
    let splits_a_series = |event: &Occurrence| {
        let count = |events: &[Occurrence]| events.iter().filter(|other| other.uid == event.uid).count();
        ends_a_series && count(&spared) < count(found)
    };
    if spared.is_empty() || one_of_each(spared.clone()).iter().any(splits_a_series) {
        return ask(Missing::Command, wording!(which_stay));
    }
    found.retain(|event| !spared.iter().any(|other| same(event, other)));
    Ok(())
}

/// How much of an event's series is meant.
fn reach(event: &Occurrence, search: &Search<'_>, scene: &Scene<'_>) -> Result<Scope, Stop> {
    let When { repeat, day, day_bound, .. } = search.when;
    let is_every = search.target.which == Some(Which::All)
        || repeat.is_some_and(|repeat| !repeat.weekdays.is_empty())
        || day_bound == Some(Lead::After) && search.target.which.is_none();
    let scope = match search.target.scope {
        _ if event.recurrence_id.is_none() => return Ok(Scope::This),
        // "The series after March" keeps what comes before.
        Some(Scope::Series) if matches!(day_bound, Some(Lead::After | Lead::From)) => Scope::Following,
        None if is_every && search.is_open_ended() => Scope::Following,
        scope => scope.unwrap_or_default(),
    };
    // "Tuesday's yoga, from now on" must not reach Thursday's.
    let weekday = day.weekday.filter(|_| day.is_bare_weekday() && day_bound.is_none());
    if scope != Scope::This && (weekday.is_some() || repeat.is_some()) {
        let is_unnamed = |other: &Occurrence| {
            let own = scene.day_of(other);
            weekday.is_some_and(|day| day != own.weekday()) || repeat.is_some_and(|repeat| !repeat.falls_on(own))
        };
        let start = search.start(event);
        let coming = search.graded(&(start..start + TimeDelta::weeks(5)))?;
        // An occurrence that was moved on its own says nothing of the rule.
        let follows_the_rule = |other: &Occurrence| other.recurrence_id == Some(search.start(other));
        if coming.iter().any(|(_, other)| other.uid == event.uid && follows_the_rule(other) && is_unnamed(other)) {
            return ask(Missing::Event, wording!(series_on_other_days));
        }
    }
    Ok(scope)
}

/// The events of "standup and yoga", if each part plainly names one and no title has them all.
fn listed(action: &Op, target: &Selector, scene: &Scene<'_>) -> Option<Vec<(Occurrence, Scope)>> {
    let list = target.title.as_ref().filter(|list| list.contains(" and ") && !list.contains(" or "))?;
    let parts = list.split(',').flat_map(|part| part.split(" and "));
    let parts: Vec<_> = parts.filter(|part| !part.trim().is_empty()).collect();
    if parts.len() < 2 || target.which.is_some() {
        return None;
    }
    let mut events: Vec<(Occurrence, Scope)> = Vec::new();
    for part in parts {
        let mut action = action.clone();
        action.selector_mut()?.title = Some(part.trim().into());
        let [(event, scope)] =
            <[_; 1]>::try_from(to_change(&action, scene).ok().filter(|found| found.doubt.is_none())?.events).ok()?;
        let target = action.selector()?;
        let is_named = !Search::new(target, Purpose::Change, scene).ok()?.query.is_generic();
        if !is_named || events.iter().any(|(other, _)| same(other, &event)) {
            return None;
        }
        events.push((event, scope));
    }
    Some(events)
}

fn not_found<T>(action: &Op, search: &Search<'_>, scene: &Scene<'_>) -> Result<T, Stop> {
    let near = search.near_misses()?;
    if near.is_empty() {
        let message = if search.is_open_ended() { wording!(no_such_event_ahead) } else { wording!(no_such_event) };
        return ask(Missing::Command, message);
    }
    let verb = match action {
        Op::Cancel(_) => "cancel",
        Op::Move(_) => "move",
        Op::Copy(_) => "copy",
        Op::Respond(_) => "answer",
        Op::Take(_) => "book",
        _ => "change",
    };
    which_one(wording!(one_of_these, verb), &near, action, scene)
}

/// Asks which of `events` the `action` is for.
pub(in crate::handlers) fn which_one<T>(
    message: Wording,
    events: &[Occurrence],
    action: &Op,
    scene: &Scene<'_>,
) -> Result<T, Stop> {
    let choice = |event: &Occurrence| {
        let mut action = action.clone();
        if let Some(target) = action.selector_mut() {
            *target = Selector { scope: target.scope, ..exactly(event, scene.zone()) };
        }
        (scene.audience().event(event), action)
    };
    let choices = events.iter().take(MOST_CHOICES).map(choice).collect();
    Err(Stop::Ask(Ask { missing: Missing::Event, message, choices }))
}
