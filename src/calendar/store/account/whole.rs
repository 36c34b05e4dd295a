//! An event with all its exceptions: as a provider holds it, and as iCalendar text.

use std::collections::{BTreeMap, BTreeSet};

use chrono::{DateTime, Utc};
use serde_json::Value;

use super::entry::{Entry, cannot_hold};
use crate::{
    Result,
    calendar::ical::{
        budget::Budget,
        clocks::Clocks,
        document::{Document, HEAD, TAIL},
        fields::Fields,
        series::Series,
        time::Time,
    },
    when::Zone,
};

/// The start that its series gives an occurrence.
pub type Start = DateTime<Utc>;

/// One of a provider's events.
#[derive(Clone)]
pub struct Item {
    pub id: String,
    pub version: Option<String>,
    pub entry: Entry,
    /// The link of the provider's own video call.
    pub conference: Option<String>,
    /// The guests as the provider has them, since one cannot be changed without sending all.
    pub attendees: Vec<Value>,
}

/// What a provider holds of one UID.
#[derive(Clone, Default)]
pub struct Stored {
    pub uid: String,
    /// The provider's id of the event or series.
    pub href: String,
    /// A guest of single occurrences has none.
    pub master: Option<Item>,
    pub exceptions: BTreeMap<Start, Item>,
    pub cancelled: BTreeSet<Start>,
}

#[derive(Clone, Default)]
pub struct Whole {
    pub master: Option<Entry>,
    pub overrides: BTreeMap<Start, Entry>,
    pub excluded: BTreeSet<Start>,
}

impl Stored {
    pub fn whole(&self) -> Whole {
        let overrides = self.exceptions.iter().map(|(&start, item)| (start, item.entry.clone())).collect();
        Whole {
            master: self.master.as_ref().map(|item| item.entry.clone()),
            overrides,
            excluded: self.cancelled.clone(),
        }
        .tidy()
    }

    pub fn ics(&self) -> String {
        self.whole().ics(&self.uid)
    }
}

/// The clocks that need no document: those of IANA's and of Windows' names.
pub fn with_clocks<T>(job: impl FnOnce(&Clocks) -> T) -> T {
    job(&Clocks { document: &Document::default(), zone: &Zone::UTC })
}

impl Whole {
    pub fn read(document: &Document, uid: &str, provider: &str) -> Result<Self> {
        let (events, clocks) = (document.components(uid), Clocks { document, zone: &Zone::UTC });
        let fields: Vec<_> = events.iter().map(|event| Fields::read(event.as_str().as_bytes())).collect();
        let series = Series::read(&fields, &clocks)?;
        let master = series.master.as_ref().map(|part| Entry::read(&events[part.index], part, &clocks)).transpose()?;
        let mut whole = Self { master, excluded: series.exclusions().collect(), ..Self::default() };
        for (&start, part) in series.live_overrides() {
            if part.and_future {
                return Err(cannot_hold(provider, "an exception with RANGE=THISANDFUTURE"));
            } else if fields[part.index].says("STATUS", "CANCELLED") {
                whole.excluded.insert(start);
            } else {
                whole
                    .overrides
                    .insert(start, Entry { rules: Vec::new(), ..Entry::read(&events[part.index], part, &clocks)? });
            }
        }
        Ok(whole.tidy())
    }

    pub fn is_empty(&self) -> bool {
        self.master.is_none() && self.overrides.is_empty()
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.master.iter().chain(self.overrides.values())
    }

    /// Those of `starts` that its rules give.
    pub fn on_its_rules(&self, starts: impl IntoIterator<Item = Start>) -> BTreeSet<Start> {
        let mut starts = starts.into_iter().peekable();
        let Some(master) = self.master.as_ref().filter(|_| starts.peek().is_some()) else { return BTreeSet::new() };
        let event =
            Entry { rules: master.rules.clone(), ..Entry::at(master.start.clone(), master.end.clone()) }.component([]);
        let series = with_clocks(|clocks| Series::read(&[Fields::read(event.as_str().as_bytes())], clocks));
        let is_given = |&start: &Start| {
            let wall = master.start.clock.wall(start);
            let given = series.as_ref().ok().and_then(|series| series.starts(wall..=wall, &mut Budget::default()).ok());
            given.is_none_or(|given| !given.is_empty())
        };
        starts.filter(is_given).collect()
    }

    /// Without what providers leave behind, so that an undone change reads as if it had never been.
    fn tidy(mut self) -> Self {
        self.excluded = self.on_its_rules(self.excluded.iter().copied());
        let Some(master) = &self.master else { return self };
        self.overrides.retain(|&start, entry| {
            if !entry.start.is_date() && !master.start.is_date() {
                (entry.start, entry.end) = (master.start.at(entry.start.instant), master.end.at(entry.end.instant));
            }
            entry.without_kept().component([]) != master.occurrence(start).without_kept().component([])
        });
        self
    }

    pub fn ics(&self, uid: &str) -> String {
        let uid = format!("UID:{}", uid.replace(char::is_control, ""));
        let time =
            |start: Start| self.master.as_ref().map_or_else(|| Time::utc(start), |master| master.start.at(start));
        let exclusions = self.excluded.iter().map(|&start| time(start).line("EXDATE"));
        let master = self.master.as_ref().map(|master| master.component([uid.clone()].into_iter().chain(exclusions)));
        let overrides = self
            .overrides
            .iter()
            .map(|(&start, entry)| entry.component([uid.clone(), time(start).line("RECURRENCE-ID")]));
        let events: String = master.into_iter().chain(overrides).map(|event| event.as_str().to_owned()).collect();
        [HEAD, &events, TAIL].concat()
    }
}
