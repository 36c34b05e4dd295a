//! Calendars as they were read, answering the handlers' questions.

use std::{
    collections::HashSet,
    sync::{Arc, OnceLock},
};

use chrono::{DateTime, Utc};

use super::{
    Agenda, Contacts, Contents, Edit, Occurrence, Person, Write, contacts, edit,
    ical::{
        clock::Clocks,
        document::Item,
        guests,
        rule::Budget,
        series::{Fields, Series, ZONE_MARGIN},
    },
};
use crate::{
    Result,
    when::{Window, Zone},
};

/// Each occurrence of a series copies its event's text, which costs a step of the [`Budget`] for this many bytes.
const BYTES_PER_STEP: usize = 32;
/// The timestamps of the years 1 and 9999, between which iCalendar's dates lie.
const ALL_TIME: [i64; 2] = [-62_135_596_800, 253_370_764_800];

type Wanted<'a> = &'a dyn Fn(&str, &[Person]) -> bool;

/// The user's calendar, and those that only count as busy time, as they were read. It does no I/O.
#[derive(Debug, Clone)]
pub struct Snapshot {
    own: Contents,
    busy: Vec<Contents>,
    contacts: Arc<Contacts>,
    zone: Zone,
    /// The people of the user's events, those with a name first.
    met: OnceLock<Vec<Person>>,
}

impl Snapshot {
    /// Floating times are read in `zone`.
    pub fn new(own: Contents, busy: Vec<Contents>, contacts: Arc<Contacts>, zone: Zone) -> Self {
        Self { own, busy, contacts, zone, met: OnceLock::new() }
    }

    /// The writes that carry out `edits`, one for each UID.
    ///
    /// # Errors
    ///
    /// If an event is read-only or gone, or its series cannot be changed as asked without a guess.
    pub fn prepare(&self, edits: &[Edit], now: DateTime<Utc>) -> Result<Vec<Write>> {
        edit::prepare(&self.own, &self.zone, edits, now)
    }
}

/// One search, as it goes through the events.
struct Search<'a> {
    window: Window,
    wanted: Wanted<'a>,
    /// The user's address.
    own: Option<&'a str>,
    budget: Budget,
    found: Vec<Occurrence>,
}

impl Search<'_> {
    fn visit(&mut self, item: &Item, clocks: &Clocks, read_only: bool) -> Result<()> {
        let events: Vec<_> = clocks.document.blocks(item).map(Fields::read).collect();
        let label = |event: &Fields| {
            let (title, people) = (event.text("SUMMARY").unwrap_or_default(), event.people(self.own));
            (!event.says("STATUS", "CANCELLED") && (self.wanted)(&title, &people)).then_some((title, people))
        };
        let labels: Vec<_> = events.iter().map(label).collect();
        if labels.iter().all(Option::is_none) {
            return Ok(());
        }
        let series = Series::read(&events, clocks)?;
        for instance in series.instances(&self.window, &mut self.budget)? {
            let event = &events[instance.index];
            let Some((title, people)) = &labels[instance.index] else { continue };
            if !instance.span.touches(&self.window, clocks.zone) {
                continue;
            }
            if series.repeats() {
                self.budget.spend(item.blocks[instance.index].len() / BYTES_PER_STEP)?;
            }
            self.found.push(Occurrence {
                uid: item.uid.to_string(),
                title: title.clone(),
                span: instance.span,
                people: people.clone(),
                location: event.text("LOCATION"),
                notes: event.text("DESCRIPTION"),
                recurrence_id: series.repeats().then_some(instance.id),
                busy: event.is_busy(self.own),
                read_only,
            });
        }
        Ok(())
    }
}

/// The part of `window` that iCalendar can name, which leaves room for arithmetic on both sides.
pub(super) fn nameable(window: &Window) -> Window {
    let [first, last] = ALL_TIME.map(|seconds| DateTime::from_timestamp(seconds, 0).unwrap_or_default());
    window.start.clamp(first, last)..window.end.clamp(first, last)
}

impl Agenda for Snapshot {
    fn between(&self, window: &Window) -> Result<Vec<Occurrence>> {
        self.search(window, &|_, _| true)
    }

    fn search(&self, window: &Window, wanted: Wanted) -> Result<Vec<Occurrence>> {
        let window = nameable(window);
        let (first, last) = ((window.start - ZONE_MARGIN * 2).date_naive(), (window.end + ZONE_MARGIN).date_naive());
        let own = self.own.address.as_deref();
        let mut search = Search { window, wanted, own, budget: Budget::default(), found: Vec::new() };
        for (place, contents) in [&self.own].into_iter().chain(&self.busy).enumerate() {
            for document in contents.documents() {
                let clocks = Clocks { document, zone: &self.zone };
                for item in document.items.iter().filter(|item| *item.days.start() <= last && *item.days.end() >= first)
                {
                    search.visit(item, &clocks, place > 0).map_err(|error| document.blame(item, error))?;
                }
            }
        }
        search.found.sort_by_cached_key(|occurrence| occurrence.span.window(&self.zone).start);
        Ok(search.found)
    }

    fn contacts(&self, name: &str) -> Vec<Person> {
        let wanted = contacts::words(name);
        let met = self.met.get_or_init(|| {
            let documents = self.own.documents().chain(self.own.past.iter().map(|document| &**document));
            let mut met = guests::addressed(documents.map(|document| document.bytes.as_slice()));
            met.sort_by_key(|person| person.name.is_none());
            met
        });
        let met = met.iter().filter(|person| contacts::holds(&contacts::name_words(person), &wanted));
        let mut addresses = HashSet::new();
        let people = self.contacts.named(&wanted).chain(met);
        let people = people.filter(|person| !guests::has_address(person, self.own.address.as_deref()));
        people.filter(|person| addresses.insert(person.address.as_deref().map(str::to_lowercase))).cloned().collect()
    }

    fn sends_invitations(&self) -> bool {
        self.own.sends_invitations
    }
}
