//! Dates, times and durations as iCalendar writes them (RFC 5545, 3.3.4 to 3.3.6).

use std::sync::Arc;

use chrono::{NaiveDate, NaiveDateTime, NaiveTime, TimeDelta};

/// No duration is longer than the years that a date can name, which keeps sums of them in range.
const MAX_SECONDS: i64 = 10_000 * 366 * 86_400;

/// How a time is written.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Form {
    /// A whole day.
    Date,
    /// A whole day as Outlook writes it: as its midnight, with this `TZID`.
    Midnight(Arc<str>),
    /// With no zone.
    Floating,
    /// With a `Z`.
    Utc,
    /// With this `TZID`.
    Zoned(Arc<str>),
}

fn number(digits: &[u8]) -> Option<u32> {
    digits.iter().try_fold(0, |sum, digit| digit.is_ascii_digit().then(|| sum * 10 + u32::from(digit - b'0')))
}

/// The date with which `value` begins.
pub fn date(value: &[u8]) -> Option<NaiveDate> {
    let all = number(value.get(..8)?)?;
    NaiveDate::from_ymd_opt((all / 10_000).cast_signed(), all / 100 % 100, all % 100)
}

/// A date or time, apart from any `TZID`.
pub fn stamp(value: &str) -> Option<(NaiveDateTime, Form)> {
    let value = value.trim_ascii().as_bytes();
    let day = date(value)?;
    let (clock, form) = match &value[8..] {
        [] => return Some((day.and_time(NaiveTime::MIN), Form::Date)),
        [b'T' | b't', clock @ .., b'Z' | b'z'] => (clock, Form::Utc),
        [b'T' | b't', clock @ ..] => (clock, Form::Floating),
        _ => return None,
    };
    let all = Some(clock).filter(|clock| clock.len() == 6).and_then(number)?;
    // Second 60 is a leap second.
    Some((day.and_hms_opt(all / 10_000, all / 100 % 100, (all % 100).min(59))?, form))
}

/// A duration as its days, which follow the wall clock, and the rest, which is exact.
pub fn duration(value: &str) -> Option<(TimeDelta, TimeDelta)> {
    let sign = if value.starts_with('-') { -1 } else { 1 };
    let parts = value.trim_start_matches(['+', '-']).strip_prefix(['P', 'p'])?.to_ascii_uppercase();
    let (days, exact) = parts.split_once('T').unwrap_or((&parts, ""));
    let sum = |text: &str, units: &[(char, i64)]| {
        let seconds = text.split_inclusive(char::is_alphabetic).try_fold(0, |sum: i64, part| {
            let (count, unit) = units.iter().find_map(|&(mark, unit)| Some((part.strip_suffix(mark)?, unit)))?;
            Some(sum + i64::from(count.parse::<u32>().ok()?) * unit).filter(|&sum| sum <= MAX_SECONDS)
        });
        seconds.map(|seconds| TimeDelta::seconds(sign * seconds))
    };
    Some((sum(days, &[('W', 604_800), ('D', 86_400)])?, sum(exact, &[('H', 3600), ('M', 60), ('S', 1)])?))
}
