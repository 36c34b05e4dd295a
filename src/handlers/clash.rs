//! What stands in the way of new times.

use chrono::TimeDelta;

use super::describe;
use crate::{
    calendar::{Agenda, Occurrence},
    when::{Window, Zone},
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
    zone: &Zone,
) -> [Option<String>; 2] {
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
    let name =
        |event: &&Occurrence| describe::event(&if event.read_only { event.veiled() } else { (*event).clone() }, zone);
    let mut named: Vec<_> = clashes.iter().take(MOST_NAMED).map(name).collect();
    named.extend((clashes.len() > MOST_NAMED).then(|| format!("{} more", clashes.len() - MOST_NAMED)));
    [
        (!named.is_empty()).then(|| format!("It clashes with {}.", describe::list(named.iter().map(String::as_str)))),
        agenda.unreadable(times).map(|cause| format!("It may clash with something that cannot be read: {cause}.")),
    ]
}
