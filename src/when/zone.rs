//! Time zones. All conversion between local time and UTC happens here, on jiff's bundled rules.

use std::{fmt, str::FromStr, sync::LazyLock};

use chrono::{DateTime, FixedOffset, NaiveDate, NaiveDateTime, NaiveTime, Offset, TimeDelta, Utc};
use jiff::{
    Timestamp,
    tz::{AmbiguousOffset, TimeZone, TimeZoneDatabase},
};

use crate::{Error, ErrorKind};

/// The system's database may be stale, and so is chrono-tz's.
static DATABASE: LazyLock<TimeZoneDatabase> = LazyLock::new(TimeZoneDatabase::bundled);

/// An IANA time zone, such as `Europe/Lisbon`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Zone(TimeZone);

/// What a wall-clock time means in a zone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Local {
    /// It happens once.
    Once(DateTime<Utc>),
    /// A clock change skips it. Holds the reading of RFC 5545, 3.3.5: the offset before the change.
    Skipped(DateTime<Utc>),
    /// A clock change repeats it.
    Twice(DateTime<Utc>, DateTime<Utc>),
}

impl Zone {
    /// Coordinated Universal Time.
    pub const UTC: Self = Self(TimeZone::UTC);

    /// This machine's zone, honouring `TZ`. For the outer edge only.
    pub fn system() -> Result<Self, Error> {
        let zone = TimeZone::try_system().ok();
        let unknown = || Error::new(ErrorKind::Usage, "cannot tell this machine's time zone; pass --timezone");
        zone.as_ref().and_then(TimeZone::iana_name).ok_or_else(unknown)?.parse()
    }

    /// A zone that is always this many seconds east of UTC.
    pub fn fixed(seconds: i32) -> Option<Self> {
        jiff::tz::Offset::from_seconds(seconds).ok().map(|offset| Self(TimeZone::fixed(offset)))
    }

    /// The IANA name. A fixed offset has none.
    pub fn name(&self) -> Option<&str> {
        self.0.iana_name()
    }

    /// The zone's rules.
    pub fn rules(&self) -> &TimeZone {
        &self.0
    }

    /// The instant as this zone's clocks show it.
    pub fn show(&self, instant: DateTime<Utc>) -> DateTime<FixedOffset> {
        let seconds = self.0.to_offset(timestamp(instant)).seconds();
        instant.with_timezone(&FixedOffset::east_opt(seconds).unwrap_or(Utc.fix()))
    }

    /// The wall-clock time at an instant.
    pub fn wall(&self, instant: DateTime<Utc>) -> NaiveDateTime {
        self.show(instant).naive_local()
    }

    /// The short name in force at an instant, such as `PDT`.
    pub fn abbreviation(&self, instant: DateTime<Utc>) -> String {
        let info = self.0.to_offset_info(timestamp(instant));
        let name = info.abbreviation();
        if name.starts_with(['+', '-']) { format!("UTC{name}") } else { name.to_owned() }
    }

    /// The instants at which this zone's clocks show `wall`.
    pub fn local(&self, wall: NaiveDateTime) -> Local {
        let at = |offset: jiff::tz::Offset| wall.and_utc() - TimeDelta::seconds(offset.seconds().into());
        let civil = TimeZone::UTC.to_datetime(timestamp(wall.and_utc()));
        match self.0.to_ambiguous_timestamp(civil).offset() {
            AmbiguousOffset::Unambiguous { offset } => Local::Once(at(offset)),
            AmbiguousOffset::Gap { before, .. } => Local::Skipped(at(before)),
            AmbiguousOffset::Fold { before, after } => Local::Twice(at(before), at(after)),
        }
    }

    /// The instant of a stored wall-clock time, settled as RFC 5545, 3.3.5 says.
    pub fn instant(&self, wall: NaiveDateTime) -> DateTime<Utc> {
        let (Local::Once(instant) | Local::Skipped(instant) | Local::Twice(instant, _)) = self.local(wall);
        instant
    }

    /// The instant at which a day begins.
    pub fn midnight(&self, day: NaiveDate) -> DateTime<Utc> {
        self.instant(day.and_time(NaiveTime::MIN))
    }
}

fn timestamp(instant: DateTime<Utc>) -> Timestamp {
    let seconds = instant.timestamp();
    Timestamp::from_second(seconds).unwrap_or(if seconds < 0 { Timestamp::MIN } else { Timestamp::MAX })
}

impl FromStr for Zone {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let unknown = || format!("unknown time zone {name:?}; use an IANA name such as Europe/Lisbon");
        let zone = DATABASE.get(name.trim()).ok().filter(|zone| !zone.is_unknown());
        zone.map(Self).ok_or_else(|| Error::new(ErrorKind::Usage, unknown()))
    }
}

impl fmt::Display for Zone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name() {
            Some(name) => f.write_str(name),
            None => f.write_str(&self.abbreviation(DateTime::UNIX_EPOCH)),
        }
    }
}
