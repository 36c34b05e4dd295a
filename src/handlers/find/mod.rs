//! Finding the events that a target names. A stated day, time or name that does not match rules an event out.

mod anchor;
mod change;
mod search;

pub(super) use anchor::{anchored, with_anchor_day};
pub(super) use change::{to_change, which_one};
use chrono::TimeDelta;
use search::Search;

use super::{
    describe,
    phrases::given,
    resemble::Fit,
    scene::{Scene, Stop},
};
use crate::{
    action::{Target, Which},
    calendar::Occurrence,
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
pub(crate) fn exactly(event: &Occurrence, zone: &Zone) -> Target {
    Target { uid: Some(event.uid.clone()), datetime: Some(describe::start(&event.span, zone)), ..Target::default() }
}

/// The target of a change, with the event's own time in place of the words for it.
pub(super) fn resolved(target: &Target, event: &Occurrence, zone: &Zone) -> Target {
    Target { person: target.person.clone(), reason: target.reason.clone(), scope: target.scope, ..exactly(event, zone) }
}

/// The events that answer a question.
pub(super) fn matching(target: &Target, purpose: Purpose, scene: &Scene<'_>) -> Result<Vec<Occurrence>, Stop> {
    let recalls = target.which == Some(Which::Last) && given(&target.datetime).is_none();
    let search = Search::new(target, if recalls { Purpose::Recall } else { purpose }, scene)?;
    Ok(search.ordered(search.run()?))
}

/// The next event that every word of `title` fits.
pub(super) fn titled(title: &str, scene: &Scene<'_>) -> Result<Option<Occurrence>, Stop> {
    let target = Target { reason: Some(title.into()), ..Target::default() };
    let search = Search::new(&target, Purpose::Look, scene)?;
    let found = if search.query.is_generic() { Vec::new() } else { search.run()? };
    Ok(found.into_iter().find(|event| !event.read_only && search.fit(event) >= Fit::Full))
}

/// Keeps the first occurrence of each series.
fn one_of_each(mut events: Vec<Occurrence>) -> Vec<Occurrence> {
    let mut seen = std::collections::HashSet::new();
    events.retain(|event| seen.insert(event.uid.clone()));
    events
}
