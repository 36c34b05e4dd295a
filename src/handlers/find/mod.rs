//! Finding the events that a target names. A stated day, time or name that does not match rules an event out.

mod anchor;
mod change;
mod described;
mod search;

pub(super) use anchor::{anchored, with_anchor_day};
pub(super) use change::{Found, to_change, which_one};

pub(super) use described::described;
use search::Search;

pub(super) use super::scene::exactly;

use super::{
    extent::{HORIZON, MARGIN},
    resemble::{Fit, Query},
    scene::{Scene, Stop},
};
use crate::{
    action::Which,
    calendar::{Occurrence, Person},
    draft::Selector,
    when::{Span, Zone},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// To change an event: a time is its start.
    Change,
    /// To see what is on: a time is any moment of it.
    Look,
    /// As `Look`, in the past.
    Recall,
}

/// The target of a change, with the event's own time in place of the words for it.
pub(super) fn resolved(target: &Selector, event: &Occurrence, zone: &Zone) -> Selector {
    Selector { people: target.people.clone(), title: target.title.clone(), scope: target.scope, ..exactly(event, zone) }
}

/// The events that answer a question.
pub(super) fn matching(target: &Selector, purpose: Purpose, scene: &Scene<'_>) -> Result<Vec<Occurrence>, Stop> {
    let recalls = target.which == Some(Which::Last) && target.when.is_empty();
    let search = Search::new(target, if recalls { Purpose::Recall } else { purpose }, scene)?;
    let found = search.run()?;
    Ok(search.ordered(if found.is_empty() && purpose == Purpose::Look { search.mentioned()? } else { found }))
}

/// The events that fit some of the words of a question which none fits wholly: those that most words fit.
pub(super) fn nearly_matching(target: &Selector, scene: &Scene<'_>) -> Result<Vec<Occurrence>, Stop> {
    let search = Search::new(target, Purpose::Look, scene)?;
    let mut found = search.in_part()?;
    let most = found.iter().map(|event| search.query.words_fitting(event)).max().filter(|&most| most > 0);
    found.retain(|event| Some(search.query.words_fitting(event)) == most);
    if found.is_empty() { Ok(one_of_each(search.mentioned()?)) } else { Ok(found) }
}

/// The first occurrence of the series of `event` on or after the day of `from`.
pub(super) fn first_from(event: &Occurrence, from: &Span, scene: &Scene<'_>) -> Result<Option<Occurrence>, Stop> {
    let day = scene.zone().wall(from.window(scene.zone()).start).date();
    let start = scene.zone().midnight(day).max(event.span.window(scene.zone()).start);
    let later = scene.search(&(start..start + HORIZON), &|title, _| title == event.title)?;
    Ok(later.into_iter().find(|other| (&other.uid, &other.calendar) == (&event.uid, &event.calendar)))
}

/// The next event that every word of `title` fits.
pub(super) fn titled(title: &str, scene: &Scene<'_>) -> Result<Option<Occurrence>, Stop> {
    let target = Selector { title: Some(title.into()), ..Selector::default() };
    let search = Search::new(&target, Purpose::Look, scene)?;
    let found = if search.query.is_generic() { Vec::new() } else { search.run()? };
    Ok(found.into_iter().find(|event| !event.read_only && search.fit(event) >= Fit::Full))
}

/// Whether a selector has words that tell events apart.
pub(super) fn is_named(target: &Selector, scene: &Scene<'_>) -> bool {
    !Query::new(target.title.as_deref(), &[], scene.cues.language).is_generic()
}

/// An event of the coming weeks, with no other guests than these, whose whole title is within `title`.
pub(super) fn named_within(title: &str, people: &[Person], scene: &Scene<'_>) -> Result<Option<Occurrence>, Stop> {
    let names: Vec<_> = people.iter().map(|person| person.label().to_owned()).collect();
    let (query, company) =
        (Query::new(Some(title), &[], scene.cues.language), Query::new(None, &names, scene.cues.language));
    let is_twin = |title: &str, guests: &[Person]| {
        query.holds(title) && company.fit(title, guests, None, &|_| false) >= Fit::Close
    };
    Ok(scene.agenda.search(&(scene.context.now..scene.context.now + MARGIN), &is_twin)?.into_iter().next())
}

/// Keeps the first occurrence of each series.
pub(super) fn one_of_each(mut events: Vec<Occurrence>) -> Vec<Occurrence> {
    let mut seen = std::collections::HashSet::new();
    events.retain(|event| seen.insert((event.uid.clone(), event.calendar.clone())));
    events
}
