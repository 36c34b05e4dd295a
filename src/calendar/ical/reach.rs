//! Where an event that cannot be read could fall, from what of its text is still legible.

use std::ops::RangeInclusive;

use chrono::{Months, NaiveDate, NaiveTime, TimeDelta};

use super::{
    budget::Budget,
    rule::Rule,
    series::ZONE_MARGIN,
    stamp,
    text::{self, Property},
};
use crate::when::Window;

/// How long an event with an illegible end is taken to last.
const UNKNOWN_LENGTH: TimeDelta = TimeDelta::days(31);

/// More events than this could be at any time.
const MAX_SKETCHES: usize = 10_000;

type Days = RangeInclusive<NaiveDate>;

/// The events of some damaged text.
#[derive(Debug, Clone, Default)]
pub struct Reach(Vec<Sketch>);

/// One event. With no start, it could be at any time.
#[derive(Debug, Clone, Default)]
struct Sketch {
    start: Option<Days>,
    end: Option<NaiveDate>,
    length: TimeDelta,
    /// Each rule, or if it is illegible its last day.
    rules: Vec<Result<Rule, NaiveDate>>,
    extra: Vec<Option<Days>>,
    is_free: bool,
}

impl Reach {
    /// Reads components that may be cut off.
    pub fn of<'a>(blocks: impl Iterator<Item = &'a [u8]>) -> Self {
        let (mut events, mut is_inside, mut holds_others) = (Vec::<Sketch>::new(), false, false);
        for property in blocks.flat_map(text::lines).map(|line| line.property()) {
            let names = |kinds: &[&str]| kinds.iter().any(|kind| property.value().eq_ignore_ascii_case(kind));
            if events.len() > MAX_SKETCHES {
                return Self(vec![Sketch::default()]);
            } else if property.is("BEGIN") && names(&["VEVENT"]) {
                events.push(Sketch::default());
                is_inside = true;
            } else if property.is("END") && names(&["VEVENT"]) {
                is_inside = false;
            } else if let Some(event) = events.last_mut().filter(|_| is_inside) {
                event.note(&property);
            } else {
                holds_others |= property.is("BEGIN") && names(&["VTODO", "VJOURNAL", "VCARD"]);
            }
        }
        if events.is_empty() && !holds_others {
            events.push(Sketch::default());
        }
        Self(events)
    }

    /// Whether any could fall on the days of `window`.
    pub fn could_touch(&self, window: &Window) -> bool {
        self.0.iter().any(|event| event.could_touch(window))
    }

    /// Whether any could take up time on those days.
    pub fn could_fill(&self, window: &Window) -> bool {
        self.0.iter().any(|event| !event.is_free && event.could_touch(window))
    }
}

impl Sketch {
    fn note(&mut self, property: &Property) {
        let value = property.value();
        if property.is("DTSTART") {
            self.start = days(value);
        } else if property.is("DTEND") {
            self.end = days(value).map(|days| *days.end());
            self.length = if self.end.is_some() { TimeDelta::zero() } else { UNKNOWN_LENGTH };
        } else if property.is("DURATION") {
            self.length = self.length.max(stamp::duration(value).map_or(UNKNOWN_LENGTH, |(days, exact)| days + exact));
        } else if property.is("RRULE") {
            let until = || days(value.to_ascii_uppercase().split_once("UNTIL=")?.1);
            let last_day = |_| until().map_or(NaiveDate::MAX, |days| *days.end());
            self.rules.extend(Rule::parse(value).map_err(last_day).transpose());
        } else if property.is("RDATE") {
            self.extra.extend(value.split(',').map(days));
        } else if property.is("TRANSP") {
            self.is_free = value.eq_ignore_ascii_case("TRANSPARENT");
        }
    }

    fn could_touch(&self, window: &Window) -> bool {
        let Some(start) = &self.start else { return true };
        let length = self.end.map_or(self.length, |end| (end - *start.end()).max(TimeDelta::zero()));
        let (first, last) =
            ((window.start - ZONE_MARGIN - length).date_naive(), (window.end + ZONE_MARGIN).date_naive());
        let overlaps = |days: &Days| *days.start() <= last && *days.end() >= first;
        let repeats_then = |rule: &Result<Rule, NaiveDate>| match rule {
            Ok(rule) => {
                let last = rule.until(|until| until.naive_utc()).map_or(last, |until| until.date().min(last));
                let [begin, from, to] = [*start.start(), first, last].map(|day| day.and_time(NaiveTime::MIN));
                let starts = || rule.expand(begin, from..=to + TimeDelta::days(1), &mut Budget::default());
                let is_exact = start.start() == start.end();
                overlaps(&(*start.start()..=last)) && !(is_exact && starts().is_ok_and(|starts| starts.is_empty()))
            }
            Err(last_day) => overlaps(&(*start.start()..=*last_day)),
        };
        overlaps(start)
            || self.extra.iter().any(|days| days.as_ref().is_none_or(overlaps))
            || self.rules.iter().any(repeats_then)
    }
}

/// The day that a value begins with or, if that does not exist, its month or year.
fn days(value: &str) -> Option<Days> {
    let digits: Vec<_> = value.trim_start().bytes().filter(|&byte| byte != b'-').take(8).collect();
    let within = |known: usize, months| {
        let first = stamp::date(&[digits.get(..known)?, &b"00000101"[known..]].concat())?;
        Some(first..=first + Months::new(months))
    };
    within(8, 0).or_else(|| within(6, 1)).or_else(|| within(4, 12))
}
