//! What stands in the way of new times.

use chrono::TimeDelta;

use super::Audience;
use crate::{
    calendar::{Agenda, Occurrence},
    language::say,
    when::Window,
};

/// How far a series is checked.
pub(crate) const SERIES_REACH: TimeDelta = TimeDelta::days(366);
const MOST_NAMED: usize = 3;

/// A sentence on the `events` that overlap any of `times`, and one on what may do so but cannot be read.
///
/// `times` are in order, and `agenda` has been searched for them.
pub(crate) fn cautions(
    times: &[Window],
    events: &[Occurrence],
    agenda: &dyn Agenda,
    audience: Audience<'_>,
) -> [Option<String>; 2] {
    let Audience { zone, language } = audience;
    let latest_ends: Vec<_> = times
        .iter()
        .scan(None, |latest, time| Some(*latest.insert(latest.unwrap_or(time.end).max(time.end))))
        .collect();
    let overlaps = |event: &&Occurrence| {
        let taken = event.span.window(zone);
        let begun = times.partition_point(|time| time.start < taken.end);
        event.busy && !taken.is_empty() && latest_ends[..begun].last().is_some_and(|&end| end > taken.start)
    };
    let clashes: Vec<_> = events.iter().filter(overlaps).collect();
    // The sentence is kept in the history, where another calendar's secrets do not belong.
    let name = |event: &&Occurrence| audience.event(&if event.read_only { event.veiled() } else { (*event).clone() });
    let mut named: Vec<_> = clashes.iter().take(MOST_NAMED).map(name).collect();
    named.extend((clashes.len() > MOST_NAMED).then(|| say!(language, more, count = clashes.len() - MOST_NAMED)));
    [
        (!named.is_empty()).then(|| say!(language, clashes_with, events = language.list(&named))),
        agenda.unreadable(times).map(|cause| say!(language, may_clash, cause)),
    ]
}
