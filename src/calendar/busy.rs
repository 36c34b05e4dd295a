//! Other people's time. Of their calendars nothing but that leaves this file.

use std::sync::Arc;

use super::{Agenda, Availability, Contents, Occurrence, Person, Snapshot};
use crate::when::{Window, Zone};

impl Availability {
    /// What the `contents` of the calendar of `person` say of `window`. Their whole days are on their own clock, or
    /// else on that of `fallback`. If any event then cannot be read, nothing is known.
    pub(crate) fn of(
        person: &Person,
        mut contents: Contents,
        zone: Option<Zone>,
        fallback: &Zone,
        window: &Window,
    ) -> Self {
        let zone =
            zone.or_else(|| contents.documents().find_map(|document| document.home_zone.as_deref()?.parse().ok()));
        // What they have declined leaves them free.
        contents.owner.addresses = person.address.iter().cloned().collect();
        let clock = zone.as_ref().unwrap_or(fallback);
        let snapshot = Snapshot::new(contents, Vec::new(), Arc::default(), clock.clone());
        let events =
            snapshot.between(window).ok().filter(|_| snapshot.unreadable(std::slice::from_ref(window)).is_none());
        let times = |events: Vec<Occurrence>| {
            events
                .into_iter()
                .filter_map(|event| event.busy.then(|| event.span.window(clock)))
                .filter(|time| !time.is_empty())
                .collect()
        };
        Self { busy: events.map(times), zone, hours: None }
    }
}
