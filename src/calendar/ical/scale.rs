//! Rules in other calendars than the Gregorian, and days that a month lacks (RFC 7529).

use std::ops::RangeInclusive;

use chrono::{Datelike, NaiveDate, TimeDelta};
use icu_calendar::{AnyCalendar, AnyCalendarKind, Date};

use super::budget::Budget;
use crate::Result;

/// What working out one month costs of a [`Budget`].
const MONTH_COST: usize = 50;

/// A rule's `RSCALE` and `SKIP`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Scale {
    calendar: AnyCalendarKind,
    skip: Skip,
}

/// What stands in for a day or a leap month that does not exist.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Skip {
    Omit,
    Backward,
    Forward,
}

/// A month's name. A leap month has the number of the one before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Month {
    pub number: i64,
    pub is_leap: bool,
}

/// The days that a rule names. What it leaves out is taken from its first day.
pub struct Pattern<'a> {
    pub is_yearly: bool,
    pub interval: i64,
    pub months: Vec<Month>,
    pub days: &'a [i64],
}

/// One month of one year.
#[derive(Clone, Copy)]
struct Page {
    year: i32,
    month: Month,
    first: NaiveDate,
    length: i64,
}

impl Page {
    fn holding(day: NaiveDate, calendar: &AnyCalendar) -> Option<Self> {
        let iso = Date::try_new_iso(day.year(), day.month().try_into().ok()?, day.day().try_into().ok()?).ok()?;
        let date = iso.to_calendar(icu_calendar::Ref(calendar));
        let month = date.month().to_input();
        Some(Self {
            year: date.year().extended_year(),
            month: Month { number: month.number().into(), is_leap: month.is_leap() },
            first: day - TimeDelta::days(i64::from(date.day_of_month().0) - 1),
            length: date.days_in_month().into(),
        })
    }

    fn day(&self, number: i64) -> NaiveDate {
        self.first + TimeDelta::days(number - 1)
    }
}

impl Default for Scale {
    fn default() -> Self {
        Self { calendar: AnyCalendarKind::Gregorian, skip: Skip::Omit }
    }
}

impl Scale {
    /// Takes a calendar's name in CLDR. Those that only number their years differently are Gregorian here.
    pub fn set_calendar(&mut self, name: &str) -> Option<()> {
        self.calendar = match name {
            "GREGORIAN" | "GREGORY" | "ISO8601" | "BUDDHIST" | "JAPANESE" | "ROC" => AnyCalendarKind::Gregorian,
            "CHINESE" => AnyCalendarKind::Chinese,
            "DANGI" => AnyCalendarKind::Dangi,
            "COPTIC" => AnyCalendarKind::Coptic,
            "ETHIOPIC" | "ETHIOAA" | "ETHIOPIC-AMETE-ALEM" => AnyCalendarKind::Ethiopian,
            "HEBREW" => AnyCalendarKind::Hebrew,
            "INDIAN" => AnyCalendarKind::Indian,
            "ISLAMIC-CIVIL" | "ISLAMICC" => AnyCalendarKind::HijriTabularTypeIIFriday,
            "ISLAMIC-TBLA" => AnyCalendarKind::HijriTabularTypeIIThursday,
            "ISLAMIC" | "ISLAMIC-UMALQURA" => AnyCalendarKind::HijriUmmAlQura,
            "PERSIAN" => AnyCalendarKind::Persian,
            _ => return None,
        };
        Some(())
    }

    pub fn set_skip(&mut self, name: &str) -> Option<()> {
        self.skip = match name {
            "OMIT" => Skip::Omit,
            "BACKWARD" => Skip::Backward,
            "FORWARD" => Skip::Forward,
            _ => return None,
        };
        Some(())
    }

    pub fn is_gregorian(&self) -> bool {
        self.calendar == AnyCalendarKind::Gregorian
    }

    /// The days of `pattern` in the months that `range` touches, in order. The series begins where the range does.
    pub fn days(
        &self,
        pattern: &Pattern,
        range: RangeInclusive<NaiveDate>,
        budget: &mut Budget,
    ) -> Result<Vec<NaiveDate>> {
        let calendar = AnyCalendar::new(self.calendar);
        let Some(first) = Page::holding(*range.start(), &calendar) else { return Ok(Vec::new()) };
        let (own_month, own_day) = ([first.month], [(*range.start() - first.first).num_days() + 1]);
        let keeps_its_month = pattern.is_yearly && pattern.months.is_empty() && pattern.days.is_empty();
        let months = if keeps_its_month { &own_month } else { pattern.months.as_slice() };
        let numbers = if pattern.days.is_empty() { &own_day } else { pattern.days };
        let (mut days, mut page, mut count) = (Vec::new(), first, 0);
        while page.first <= *range.end()
            && let Some(next) = Page::holding(page.day(page.length + 1), &calendar)
        {
            budget.spend(MONTH_COST)?;
            let period = if pattern.is_yearly { (page.year - first.year).into() } else { count };
            if period % pattern.interval == 0 {
                let is_named = months.is_empty() || months.contains(&page.month);
                let lacks_leap = !next.month.is_leap && months.contains(&Month { is_leap: true, ..page.month });
                let stand_in = match self.skip {
                    Skip::Backward if lacks_leap => Some(page),
                    Skip::Forward if lacks_leap && !page.month.is_leap => Some(next),
                    _ => None,
                };
                for page in is_named.then_some(page).into_iter().chain(stand_in) {
                    days.extend(numbers.iter().filter_map(|&number| self.day_of(&page, number)));
                }
            }
            (page, count) = (next, count + 1);
        }
        days.sort_unstable();
        days.dedup();
        Ok(days)
    }

    fn day_of(&self, page: &Page, number: i64) -> Option<NaiveDate> {
        let number = if number < 0 { page.length + 1 + number } else { number };
        match self.skip {
            _ if number <= page.length => (number > 0).then(|| page.day(number)),
            Skip::Omit => None,
            Skip::Backward => Some(page.day(page.length)),
            Skip::Forward => Some(page.day(page.length + 1)),
        }
    }
}
