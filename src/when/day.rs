//! Days as they were said, and the dates that they mean.

use std::ops::Range;

use chrono::{Datelike, NaiveDate, TimeDelta, Weekday, WeekdaySet};

use super::{
    Amount, Context, WhenError,
    holiday::Holiday,
    repeat::{WORKDAYS, nth_in_month},
};
use crate::{language::Value, language::wording};

/// A run of days; the end is exclusive.
pub(crate) type Days = Range<NaiveDate>;

/// Words that name days by themselves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Base {
    /// Days from today.
    Today(i64),
    /// Days from the event's own day: "the next day".
    Event(i64),
    /// "4/5", whose order is a local custom.
    Numeric(u32, u32),
    Holiday(Holiday),
    /// Up to today or from it: "the last 4 days", "the next two weeks".
    Stretch(Amount),
}

/// Which week's weekday.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pick {
    /// This many weeks from the present one.
    Week(i64),
    Previous,
    /// The first after today.
    Coming,
    /// The week that the date is in, or that begins after it if it is a Sunday.
    WeekOfTheDate,
    /// Of its month; -1 is the last.
    Nth(i8),
    /// As `Nth`, among all the month's days from Monday to Friday.
    NthWorkday(i8),
}

/// A month or year, by number or counted from the present one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Count {
    Named(i32),
    Ahead(i32),
}

/// Everything that was said about a day. Each part may be said once.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Day {
    pub base: Option<Base>,
    pub weekday: Option<Weekday>,
    pub pick: Option<Pick>,
    pub weekend: bool,
    /// Of the month; [`Day::LAST`] is its last.
    pub number: Option<u32>,
    pub month: Option<Count>,
    pub year: Option<Count>,
    /// "Two days after …"; alone, it counts from today.
    pub offset: Option<Amount>,
    /// A last step from the day that the rest names.
    pub hop: Option<Hop>,
}

/// A step whose length depends on the day that it starts from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Hop {
    /// "The Monday before …".
    Before(Weekday),
    After(Weekday),
    /// So many days from Monday to Friday. Holidays count as working days.
    Workdays(i16),
}

impl Hop {
    pub fn from(self, day: NaiveDate) -> Option<NaiveDate> {
        let (days, count) = match self {
            Self::Before(weekday) => (WeekdaySet::single(weekday), -1),
            Self::After(weekday) => (WeekdaySet::single(weekday), 1),
            Self::Workdays(count) => (WORKDAYS, count),
        };
        let step = |day: &NaiveDate| if count < 0 { day.pred_opt() } else { day.succ_opt() };
        let passed = std::iter::successors(step(&day), step).filter(|day| days.contains(day.weekday()));
        [day].into_iter().chain(passed).nth(count.unsigned_abs().into())
    }
}

/// Fills a slot, unless it holds something else.
pub(super) fn fill<T: PartialEq>(slot: &mut Option<T>, value: Option<T>) -> Option<()> {
    match (slot.as_ref(), value) {
        (Some(held), Some(value)) if *held != value => return None,
        (None, value) => *slot = value,
        _ => {}
    }
    Some(())
}

pub(crate) fn one_day(day: NaiveDate) -> Days {
    day..day + TimeDelta::days(1)
}

fn monday_of(day: NaiveDate) -> NaiveDate {
    day - TimeDelta::days(day.weekday().num_days_from_monday().into())
}

fn on_or_after(day: NaiveDate, weekday: Weekday) -> NaiveDate {
    day + TimeDelta::days(weekday.days_since(day.weekday()).into())
}

impl Day {
    pub const LAST: u32 = 99;

    /// A date in full.
    pub fn on(date: NaiveDate) -> Self {
        let [month, year] = [date.month().cast_signed(), date.year()].map(|value| Some(Count::Named(value)));
        Self { number: Some(date.day()), month, year, ..Self::default() }
    }

    /// The date, if it is given in full.
    pub fn date(&self) -> Option<NaiveDate> {
        let (Some(Count::Named(year)), Some(Count::Named(month))) = (self.year, self.month) else { return None };
        NaiveDate::from_ymd_opt(year, month.cast_unsigned(), self.number?)
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether it is only a weekday, which might be in any week.
    pub fn is_bare_weekday(&self) -> bool {
        self.weekday.is_some() && *self == Self { weekday: self.weekday, ..Self::default() }
    }

    /// Whether it is only "the 5th", which might be in any month.
    pub fn is_bare_number(&self) -> bool {
        self.number.is_some() && *self == Self { number: self.number, ..Self::default() }
    }

    /// Both descriptions as one, if they do not say the same part differently.
    pub fn merged(mut self, other: Self) -> Option<Self> {
        // "Next Friday" and "this Friday" are two days.
        let is_relative = |day: &Self| day.weekday.is_some() && day.number.is_none() && day.base.is_none();
        if is_relative(&self) && is_relative(&other) && self.pick != other.pick {
            return None;
        }
        fill(&mut self.base, other.base)?;
        fill(&mut self.weekday, other.weekday)?;
        fill(&mut self.pick, other.pick)?;
        fill(&mut self.number, other.number)?;
        fill(&mut self.month, other.month)?;
        fill(&mut self.year, other.year)?;
        fill(&mut self.offset, other.offset)?;
        fill(&mut self.hop, other.hop)?;
        self.weekend |= other.weekend;
        Some(self)
    }

    /// The days meant. A weekday or date is the first such from `earliest` on; `event` is the day of an
    /// event being moved.
    pub fn resolve(&self, context: &Context, earliest: NaiveDate, event: Option<NaiveDate>) -> Result<Days, WhenError> {
        let today = context.today();
        if self.pick == Some(Pick::WeekOfTheDate) {
            let date =
                Self { pick: None, weekday: None, ..*self }.resolve(context, earliest - TimeDelta::days(6), event)?;
            let monday = monday_of(date.start + TimeDelta::days(1));
            return Ok(self
                .weekday
                .map_or(monday..monday + TimeDelta::weeks(1), |day| one_day(on_or_after(monday, day))));
        }
        let dated = self.dated(context, earliest)?;
        let counted = match self.base {
            Some(Base::Today(days)) => Some(one_day(today + TimeDelta::days(days))),
            Some(Base::Event(days)) => Some(one_day(event.unwrap_or(today) + TimeDelta::days(days))),
            Some(Base::Stretch(amount)) => amount.after(today).map(|far| far.min(today)..one_day(far.max(today)).end),
            _ => None,
        };
        let days = match (dated, counted) {
            (Some(dated), Some(counted)) if !dated.contains(&counted.start) => {
                return Err(WhenError::Unclear(wording!(two_days)));
            }
            (dated, counted) => counted.or(dated),
        };
        let days = match days {
            Some(days) => self.narrowed(days, today)?,
            None => self.in_week(today, earliest),
        };
        let hopped = |day| self.hop.map_or(Some(day), |hop| hop.from(day));
        let moved =
            |day| hopped(self.offset.unwrap_or_default().after(day)?).filter(|day| (1900..=2200).contains(&day.year()));
        let start = moved(days.start).ok_or_else(|| WhenError::Unclear(wording!(too_far_away)))?;
        Ok(start..start + (days.end - days.start))
    }

    /// The days that a weekday, week or weekend names.
    fn in_week(&self, today: NaiveDate, earliest: NaiveDate) -> Days {
        let week = |ahead| monday_of(today) + TimeDelta::weeks(ahead);
        let weekday = self.weekday.or(self.weekend.then_some(Weekday::Sat));
        let first = match (weekday, self.pick) {
            (None, Some(Pick::Week(ahead))) => return week(ahead)..week(ahead + 1),
            (None, _) => today,
            (Some(weekday), Some(Pick::Week(ahead))) => on_or_after(week(ahead), weekday),
            (Some(weekday), Some(Pick::Coming)) => on_or_after(today + TimeDelta::days(1), weekday),
            (Some(weekday), Some(Pick::Previous)) => on_or_after(today - TimeDelta::weeks(1), weekday),
            (Some(_), _) if self.weekday.is_none() => on_or_after(week(0), Weekday::Sat),
            (Some(weekday), _) => on_or_after(earliest, weekday),
        };
        first..first + TimeDelta::days(if self.weekend && self.weekday.is_none() { 2 } else { 1 })
    }

    /// Checks a named date against the weekday or week that was said with it.
    fn narrowed(&self, days: Days, today: NaiveDate) -> Result<Days, WhenError> {
        let unclear = |cause| Err(WhenError::Unclear(cause));
        let (date, name) =
            (Value::day(days.start, wording!(pattern_date)), |day| Value::day(day, wording!(pattern_weekday)));
        match (self.weekday, self.pick) {
            (Some(_), _) if days != one_day(days.start) => unclear(wording!(several_days)),
            (Some(weekday), _) if weekday != days.start.weekday() => unclear(wording!(
                other_weekday,
                date,
                weekday = name(days.start),
                said = name(on_or_after(today, weekday))
            )),
            (None, Some(Pick::Week(ahead))) if monday_of(days.start) != monday_of(today) + TimeDelta::weeks(ahead) => {
                unclear(wording!(other_week, date))
            }
            _ if self.weekend && days.start.weekday().number_from_monday() < 6 => unclear(wording!(no_weekend, date)),
            _ => Ok(days),
        }
    }

    /// The days that a date, holiday, month or year names.
    fn dated(&self, context: &Context, earliest: NaiveDate) -> Result<Option<Days>, WhenError> {
        let today = context.today();
        let (mut month, mut number) = (self.month, self.number);
        if let Some(Base::Numeric(first, second)) = self.base {
            let day_first = first > 12 || second <= 12 && context.day_first();
            let (day, named) = if day_first { (first, second) } else { (second, first) };
            (month, number) = (Some(Count::Named(named.cast_signed())), Some(day));
        }
        let holiday = if let Some(Base::Holiday(holiday)) = self.base { Some(holiday) } else { None };
        let nth = match self.pick {
            Some(Pick::Nth(nth)) => self.weekday.map(|weekday| (nth, WeekdaySet::single(weekday))),
            Some(Pick::NthWorkday(nth)) => Some((nth, WORKDAYS)),
            _ => None,
        };
        if holiday.is_none() && nth.is_none() && (month, number, self.year) == (None, None, None) {
            return Ok(None);
        }
        let year = self.year.map(|year| match year {
            Count::Named(year) => year,
            Count::Ahead(years) => today.year() + years,
        });
        let in_month = |year: i32, month: u32| {
            let first = NaiveDate::from_ymd_opt(year, month, 1)?;
            match (number, nth) {
                (Some(Self::LAST), _) => first.with_day(first.num_days_in_month().into()).map(one_day),
                (Some(number), _) => first.with_day(number).map(one_day),
                (None, Some((nth, weekdays))) => nth_in_month(first, nth, weekdays).map(one_day),
                (None, None) => Some(first..Amount::months(1).after(first)?),
            }
        };
        let months_from = |day: NaiveDate, ahead: i32| {
            let day = Amount::months(ahead.into()).after(day)?;
            in_month(day.year(), day.month())
        };
        // Eight years reach the next leap day.
        let mut years = year.map_or(earliest.year()..=earliest.year() + 8, |year| year..=year);
        let ahead = |days: &Days| year.is_some() || days.end > earliest;
        let found = match (holiday, month, year) {
            (Some(holiday), ..) => years.find_map(|year| holiday.date(year, &context.zone).map(one_day).filter(ahead)),
            (_, Some(Count::Named(month)), _) => {
                years.find_map(|year| in_month(year, month.cast_unsigned()).filter(ahead))
            }
            (_, Some(Count::Ahead(months)), _) => months_from(today, months),
            (_, None, None) => (0..12).find_map(|months| months_from(earliest, months).filter(ahead)),
            (_, None, Some(year)) if number.is_none() && nth.is_none() => {
                NaiveDate::from_yo_opt(year, 1).zip(NaiveDate::from_yo_opt(year + 1, 1)).map(|(from, to)| from..to)
            }
            (_, None, Some(_)) => return Err(WhenError::Unclear(wording!(no_month))),
        };
        found.map(Some).ok_or_else(|| WhenError::Unclear(wording!(no_such_day)))
    }
}
