//! How an event repeats.

use chrono::{Datelike, NaiveDate, Weekday, WeekdaySet};

use super::Amount;

pub(super) const WEEKEND: WeekdaySet = WeekdaySet::from_array([Weekday::Sat, Weekday::Sun]);
pub(super) const WORKDAYS: WeekdaySet = WeekdaySet::ALL.difference(WEEKEND);

/// The `nth` day in the month of `day` that falls on one of `weekdays`, or the last if `nth` is negative.
pub(super) fn nth_in_month(day: NaiveDate, nth: i8, weekdays: WeekdaySet) -> Option<NaiveDate> {
    let month = (1..=31).filter_map(|number| day.with_day(number));
    let mut days = month.filter(|day| weekdays.contains(day.weekday()));
    match usize::try_from(nth) {
        Ok(nth) => days.nth(nth.checked_sub(1)?),
        Err(_) => days.next_back(),
    }
}

/// A repetition, without its end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Repeat {
    /// A whole number of days or of months.
    pub every: Amount,
    pub weekdays: WeekdaySet,
    /// Which of the month's days on those weekdays; -1 is the last.
    pub nth: Option<i8>,
}

impl Repeat {
    pub fn every(every: Amount) -> Self {
        Self { every, weekdays: WeekdaySet::EMPTY, nth: None }
    }

    /// "Every two weeks" and "on Mondays" as one.
    pub fn merged(self, other: Self) -> Option<Self> {
        let (plain, on_days) = if self.weekdays.is_empty() { (self, other) } else { (other, self) };
        let fits =
            plain.weekdays.is_empty() && plain.every.days % 7 == 0 && (plain.every.months > 0) == on_days.nth.is_some();
        fits.then_some(Self { every: plain.every, ..on_days })
    }

    /// Whether a series can begin on `day`.
    pub fn falls_on(&self, day: NaiveDate) -> bool {
        let nth_fits = |nth| nth_in_month(day, nth, self.weekdays) == Some(day);
        self.weekdays.is_empty() || self.weekdays.contains(day.weekday()) && self.nth.is_none_or(nth_fits)
    }

    /// The first day from `day` on that a series can begin on.
    pub fn first_from(&self, day: NaiveDate) -> Option<NaiveDate> {
        day.iter_days().take(400).find(|&day| self.falls_on(day))
    }

    /// The value of an `RRULE` (RFC 5545, 3.3.10).
    pub fn rule(&self) -> String {
        let (frequency, interval) = match self.every {
            Amount { months: 0, days, .. } if days % 7 == 0 => ("WEEKLY", days / 7),
            Amount { months: 0, days, .. } => ("DAILY", days),
            Amount { months, .. } if months % 12 == 0 => ("YEARLY", months / 12),
            Amount { months, .. } => ("MONTHLY", months),
        };
        let mut rule = format!("FREQ={frequency}");
        if interval > 1 {
            rule += &format!(";INTERVAL={interval}");
        }
        if !self.weekdays.is_empty() {
            // "-1MO,-1TU" would be the last of each.
            let position = self.nth.filter(|_| self.weekdays.len() > 1);
            let nth = self.nth.filter(|_| position.is_none()).map(|nth| nth.to_string()).unwrap_or_default();
            let code = |weekday: Weekday| format!("{nth}{}", weekday.to_string()[..2].to_uppercase());
            rule += &format!(";BYDAY={}", self.weekdays.iter(Weekday::Mon).map(code).collect::<Vec<_>>().join(","));
            rule.extend(position.map(|position| format!(";BYSETPOS={position}")));
        }
        rule
    }
}
