//! Finding the events that a target names. A stated day, time or name that does not match rules an event out.

mod anchor;
mod change;
mod described;
mod search;

pub(super) use anchor::{anchored, with_anchor_day};
pub(super) use change::{Found, to_change, which_one};
use chrono::TimeDelta;
pub(super) use described::described;
use search::Search;

use super::{
    reach::MARGIN,
    resemble::{Fit, Query},
    scene::{Scene, Stop},
};
use crate::{
    action::Which,
    calendar::{Occurrence, Person},
    draft::{Phrase, Selector},
    when::Zone,
};

/// How far a search with no day reaches.
pub(super) const HORIZON: TimeDelta = TimeDelta::days(731);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// To change an event: a time is its start.
    Change,
    /// To see what is on: a time is any moment of it.
    Look,
    /// As `Look`, in the past.
    Recall,
}

/// The target that names just this event.
pub(crate) fn exactly(event: &Occurrence, zone: &Zone) -> Selector {
    Selector { uid: Some(event.uid.clone()), when: Phrase::start(&event.span, zone), ..Selector::default() }
}

/// The target of a change, with the event's own time in place of the words for it.
pub(super) fn resolved(target: &Selector, event: &Occurrence, zone: &Zone) -> Selector {
    Selector { people: target.people.clone(), title: target.title.clone(), scope: target.scope, ..exactly(event, zone) }
}

/// The events that answer a question.
pub(super) fn matching(target: &Selector, purpose: Purpose, scene: &Scene<'_>) -> Result<Vec<Occurrence>, Stop> {
    let recalls = target.which == Some(Which::Last) && target.when.is_empty();
    let search = Search::new(target, if recalls { Purpose::Recall } else { purpose }, scene)?;
    Ok(search.ordered(search.run()?))
}

/// The next event that every word of `title` fits.
pub(super) fn titled(title: &str, scene: &Scene<'_>) -> Result<Option<Occurrence>, Stop> {
    let target = Selector { title: Some(title.into()), ..Selector::default() };
    let search = Search::new(&target, Purpose::Look, scene)?;
    let found = if search.query.is_generic() { Vec::new() } else { search.run()? };
    Ok(found.into_iter().find(|event| !event.read_only && search.fit(event) >= Fit::Full))
}

/// Whether a selector has words that tell events apart.
pub(super) fn is_named(target: &Selector) -> bool {
    !Query::new(target.title.as_deref(), &[]).is_generic()
}

/// An event of the coming weeks, with no other guests than these, whose whole title is within `title`.
pub(super) fn named_within(title: &str, people: &[Person], scene: &Scene<'_>) -> Result<Option<Occurrence>, Stop> {
    let names: Vec<_> = people.iter().map(|person| person.label().to_owned()).collect();
    let (query, company) = (Query::new(Some(title), &[]), Query::new(None, &names));
    let is_twin = |title: &str, guests: &[Person]| {
        query.holds(title) && company.fit(title, guests, None, &|_| false) >= Fit::Close
    };
    Ok(scene.search(&(scene.context.now..scene.context.now + MARGIN), &is_twin)?.into_iter().next())
}

/// Keeps the first occurrence of each series.
fn one_of_each(mut events: Vec<Occurrence>) -> Vec<Occurrence> {
    let mut seen = std::collections::HashSet::new();
    events.retain(|event| seen.insert(event.uid.clone()));
    events
}
