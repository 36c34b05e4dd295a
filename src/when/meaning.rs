//! The dates and times that a phrase means, here and now.

use chrono::{NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, Timelike};

use super::{
    Amount, Base, Context, DAY, Day, Days, Local, Minutes, Part, Pick, When, WhenError, Zone, minutes_of, one_day,
};
use crate::{language::Value, language::wording};

/// A start and an end on the wall clock of the phrase's zone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Wall {
    pub start: NaiveDateTime,
    pub end: Option<NaiveDateTime>,
}

pub(crate) fn at(day: NaiveDate, minutes: Minutes) -> NaiveDateTime {
    day.and_time(NaiveTime::MIN) + TimeDelta::minutes(minutes)
}

impl When {
    /// The context as it is in the phrase's own zone.
    pub fn context(&self, context: &Context) -> Context {
        let day_first = Some(context.day_first());
        let preferences = super::Preferences { day_first, ..context.preferences };
        // In Dublin "IST" is Irish, and in Phoenix "MST" has no summer time.
        let is_own = |said: &String| {
            let seasons = [context.now, context.now + TimeDelta::weeks(26)];
            said != "gmt" && seasons.iter().any(|&then| context.zone.abbreviation(then).eq_ignore_ascii_case(said))
        };
        let other =
            self.zone.clone().filter(|zone| zone.name().is_none() || !self.abbreviation.as_ref().is_some_and(is_own));
        Context { zone: other.unwrap_or_else(|| context.zone.clone()), preferences, ..*context }
    }

    /// The start and the end as times of day. `suggest` is what other words say about a bare hour.
    pub fn times(&self, suggest: Option<Part>) -> Result<Option<(Minutes, Option<Minutes>)>, WhenError> {
        let Some(clock) = self.clock else { return Ok(None) };
        let start = match self.end {
            Some(_) if self.part_of_start => clock.settle(self.part, None),
            // "4 to 5:30pm" and "11-1 in the afternoon" share the end's half of the day.
            Some(end)
                if !clock.exact
                    && (self.last_day.is_empty() || self.hours_each_day)
                    && (end.exact || self.part == Some(Part::Afternoon)) =>
            {
                clock.last_before(end.settle(self.part, None))
            }
            // "7 to 9" ends in the evening, and "7 to 3" is a working day.
            Some(end)
                if !clock.exact
                    && self.part.is_none()
                    && (5..8).contains(&clock.hour)
                    && end.hour <= 5
                    && end.readings()[0] <= clock.readings()[0] =>
            {
                clock.readings()[0]
            }
            _ => clock.settle(self.part, suggest),
        };
        let contradicts = match self.part {
            Some(Part::Morning) => start > DAY / 2 && self.end.is_none(),
            Some(Part::Afternoon | Part::Evening) => start < DAY / 2 && self.end.is_none(),
            Some(Part::Night) => (5 * 60..DAY / 2).contains(&start),
            _ => false,
        };
        if contradicts {
            return Err(WhenError::Unclear(wording!(other_part_of_day)));
        }
        Ok(Some((start, self.end.map(|end| end.next_after(start)))))
    }

    /// Where `last` days end. "Until June 8" and "through June" include them, and "until June" ends as June begins.
    pub fn end_of(&self, last: &Days) -> NaiveDate {
        if last.end - last.start > TimeDelta::weeks(1) && !self.through { last.start } else { last.end }
    }

    /// The days that the phrase covers, if it names any.
    pub fn days(&self, context: &Context, event: Option<NaiveDate>) -> Result<Option<Days>, WhenError> {
        self.days_from(context, context.today(), event)
    }

    fn days_from(
        &self,
        context: &Context,
        earliest: NaiveDate,
        event: Option<NaiveDate>,
    ) -> Result<Option<Days>, WhenError> {
        if self.day.is_empty() {
            return Ok(None);
        }
        // "The 3rd to the 5th of May".
        let shared = Day { month: self.last_day.month, year: self.last_day.year, ..Day::default() };
        let first =
            self.day.merged(shared).filter(|_| self.day.is_bare_number() && self.repeat.is_none()).unwrap_or(self.day);
        // "Friday to Sunday next week" is in one week, and "Friday to Monday next week" is not.
        let is_in_one_week = matches!(self.last_day.pick, Some(Pick::Week(_)))
            && first
                .weekday
                .zip(self.last_day.weekday)
                .is_some_and(|(first, last)| first.number_from_monday() < last.number_from_monday());
        let first =
            if first.is_bare_weekday() && is_in_one_week { Day { pick: self.last_day.pick, ..first } } else { first };
        let days = first.resolve(context, earliest, event)?;
        if self.last_day.is_empty() || self.repeat.is_some() {
            return Ok(Some(days));
        }
        let mut end = self.last_day.resolve(context, days.start, event)?.end;
        // The Monday of "next Thursday to the following Monday" counts from that Thursday.
        let weekday = Day { pick: None, ..self.last_day };
        if end <= days.start && weekday.is_bare_weekday() && self.last_day.pick != Some(Pick::Previous) {
            end = weekday.resolve(context, days.start, event)?.end;
        }
        if end <= days.start {
            return Err(WhenError::Unclear(wording!(ends_before_start)));
        }
        Ok(Some(days.start..end))
    }

    /// The one start that the phrase names, on the clock of `context`; none if it lacks a time or a single day.
    pub fn wall(
        &self,
        context: &Context,
        suggest: Option<Part>,
        event: Option<NaiveDate>,
    ) -> Result<Option<Wall>, WhenError> {
        let (now, today) = (context.wall(), context.today());
        if let Some(offset) = self.day.offset.filter(|offset| offset.minutes != 0 || *offset == Amount::ZERO) {
            // "In half an hour on Friday" is no time.
            let is_dated = offset.minutes != 0 && (self.day.weekday.is_some() || self.day.number.is_some());
            let days = self.days(context, event)?.filter(|_| self.clock.is_none() && !is_dated);
            let from = days.map(|days| context.zone.instant(at(days.start, minutes_of(now.time()))));
            return Ok(from
                .map(|from| Wall { start: context.zone.wall(from + TimeDelta::minutes(offset.minutes)), end: None }));
        }
        let Some((start, end)) = self.times(suggest)? else { return Ok(None) };
        let is_today = self.day.is_empty() || self.day.base == Some(Base::Today(0));
        if start == DAY && self.part.is_none() && self.end.is_none() && !is_today {
            return Err(WhenError::Unclear(wording!(which_midnight)));
        }
        let passed =
            at(today, start) < now.with_second(0).unwrap_or(now) - TimeDelta::nanoseconds(now.nanosecond().into());
        let next = if passed { today + TimeDelta::days(1) } else { today };
        let earliest = if self.day.is_bare_weekday() { next } else { today };
        let mut days = self.days_from(context, earliest, event)?.unwrap_or_else(|| one_day(event.unwrap_or(next)));
        if let Some(repeat) = self.repeat {
            let from =
                if self.day.is_empty() || days != one_day(days.start) { days.start.max(next) } else { days.start };
            days = one_day(repeat.first_from(from).unwrap_or(from));
        }
        let last = days.end - TimeDelta::days(1);
        let end = match (self.end, end) {
            _ if last == days.start => end.map(|end| at(last, end)),
            (Some(clock), _) if !self.last_day.is_empty() => Some(at(last, clock.settle(None, None))),
            _ => return Ok(None),
        };
        let start = at(days.start, start);
        Ok(Some(Wall { start, end: end.map(|end| self.on_the_clock_of_the_start(start, end, &context.zone)) }))
    }

    /// An end that was said in a zone of its own. With no day of its own, it is the first such time after the start.
    fn on_the_clock_of_the_start(&self, start: NaiveDateTime, end: NaiveDateTime, zone: &Zone) -> NaiveDateTime {
        let Some(there) = &self.end_zone else { return end };
        let moved = |days| zone.wall(there.instant(end + TimeDelta::days(days)));
        (-1..=1).map(moved).find(|&end| end > start && self.last_day.is_empty()).unwrap_or_else(|| moved(0))
    }
}

/// The instant of a time that someone asked for. One that a clock change skips or repeats is a question.
pub(crate) fn instant(wall: NaiveDateTime, zone: &Zone) -> Result<chrono::DateTime<chrono::Utc>, WhenError> {
    let [time, date] = [wording!(pattern_time), wording!(pattern_date)].map(|pattern| Value::Moment(wall, pattern));
    match zone.local(wall) {
        Local::Once(instant) => Ok(instant),
        Local::Skipped(_) => Err(WhenError::Unclear(wording!(skipped_time, time, date, zone = zone.to_string()))),
        Local::Twice(..) => Err(WhenError::Unclear(wording!(repeated_time, time, date, zone = zone.to_string()))),
    }
}
