//! What a `TZID` means.

use std::sync::{Arc, PoisonError};

use calcard::common::timezone::Tz;
use chrono::{DateTime, NaiveDate, NaiveTime, TimeDelta, Utc};
use strum::IntoEnumIterator;
use windows_timezones::WindowsTimezone;

use super::{
    clock::Clock,
    document::Document,
    invalid,
    vtimezone::{Transitions, read_offset},
};
use crate::{Result, when::Zone};

/// The clocks of a document, for a reader in some zone.
#[derive(Clone, Copy)]
pub struct Clocks<'a> {
    /// The document.
    pub document: &'a Document,
    /// The reader's zone.
    pub zone: &'a Zone,
}

impl Clocks<'_> {
    /// The zone of `X-WR-TIMEZONE`. Google's exports mean times in UTC to repeat on this clock.
    pub fn home(&self) -> Option<Clock> {
        self.named(self.document.home_zone.as_deref()?).ok()
    }

    /// The clock of a time with no zone.
    pub fn floating(&self) -> Clock {
        self.home().unwrap_or_else(|| Clock::Known(self.zone.clone()))
    }

    /// The clock of a `TZID`.
    pub fn named(&self, name: &str) -> Result<Clock> {
        let mut cache = self.document.clocks.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(clock) = cache.get(name) {
            return clock.clone();
        }
        let clock = self.look_up(name);
        cache.insert(name.to_owned(), clock.clone());
        clock
    }

    /// The day that a time in UTC stands for among whole days. Exchange writes its zone's midnight, which east of
    /// Greenwich falls on the day before. `zone` is the series' own, if it has one.
    pub fn day_meant(&self, instant: DateTime<Utc>, zone: Option<&str>) -> NaiveDate {
        let names = zone.into_iter().chain(self.document.zones.iter().map(|(name, _)| name.as_str()));
        let clocks = names.filter_map(|name| self.named(name).ok()).chain([self.floating()]);
        let midnight = clocks.map(|clock| clock.wall(instant)).find(|wall| wall.time() == NaiveTime::MIN);
        midnight.map_or(instant.date_naive(), |wall| wall.date())
    }

    /// IANA's region and city outranks a `VTIMEZONE`, which is often stale or covers only the year of its export.
    /// What any other name means is a guess, so there the `VTIMEZONE` counts.
    fn look_up(&self, name: &str) -> Result<Clock> {
        if let Some(zone) = Some(name).filter(|name| name.contains('/')).and_then(|name| name.parse().ok()) {
            return Ok(Clock::Known(zone));
        }
        let unknown = || invalid(format!("its time zone {name:?} is unknown; use an IANA name, or add a VTIMEZONE"));
        let embedded = self.document.zone(name).map(|span| Transitions::read(&self.document.bytes[span], name));
        match embedded.unwrap_or_else(|| Err(unknown())) {
            Ok(transitions) => Ok(Clock::Embedded(Arc::new(transitions))),
            Err(error) => guess(name).map(Clock::Known).ok_or(error),
        }
    }
}

/// The zone that a name most likely means.
fn guess(name: &str) -> Option<Zone> {
    if name.starts_with('(') {
        return displayed(name)?.tzdb_id().parse().ok();
    }
    let windows = || name.parse::<WindowsTimezone>().ok()?.tzdb_id().parse().ok();
    // As in "/mozilla.org/20070129_1/Europe/Berlin".
    let suffix = || name.match_indices('/').find_map(|(at, _)| name[at + 1..].parse().ok());
    let fixed = || Zone::fixed(offset_in(name)?.num_seconds().try_into().ok()?);
    let alias = || match name.parse() {
        Ok(Tz::Tz(zone)) => zone.name().parse().ok(),
        _ => None,
    };
    name.parse().ok().or_else(windows).or_else(suffix).or_else(fixed).or_else(alias)
}

/// The offset of a name such as "UTC+01" or "GMT".
fn offset_in(name: &str) -> Option<TimeDelta> {
    read_offset(name.strip_prefix("UTC").or(name.strip_prefix("GMT"))?)
}

/// The zone that Windows shows as "(UTC+01:00) Amsterdam, Berlin". Its places differ by version and language, so
/// one is enough. The offset alone is not, since it says nothing of summer time.
fn displayed(name: &str) -> Option<WindowsTimezone> {
    fn parts(name: &str) -> Option<(TimeDelta, Vec<&str>)> {
        let (offset, places) = name.strip_prefix('(')?.split_once(')')?;
        Some((offset_in(offset)?, places.split([',', '/', ':', ';']).map(str::trim).collect()))
    }
    let (offset, places) = parts(name)?;
    WindowsTimezone::iter().find(|zone| {
        parts(zone.description())
            .is_some_and(|(own, known)| own == offset && known.iter().any(|place| places.contains(place)))
    })
}
