//! The `VEVENT`s of one UID, read as a series: its rules, its extra and excluded dates, and its overrides.
//!
//! A single event is a series with one start.

use std::{
    collections::{BTreeMap, HashSet},
    ops::RangeInclusive,
};

use chrono::{DateTime, NaiveDate, NaiveDateTime, TimeDelta, Utc};

use super::{
    clock::Clocks,
    guests, invalid,
    rule::{Budget, Rule},
    text::{self, Property},
    time::{self, Time},
};
use crate::{
    Result,
    calendar::Person,
    when::{Span, Window},
};

/// More than any zone's distance from UTC.
pub const ZONE_MARGIN: TimeDelta = TimeDelta::days(1);

/// What placing and keeping one start costs of a [`Budget`].
const START_COST: usize = 10;

/// The properties of one `VEVENT`.
pub struct Fields<'a>(Vec<Property<'a>>);

impl<'a> Fields<'a> {
    /// Splits the text of a `VEVENT`.
    pub fn read(block: &'a [u8]) -> Self {
        let mut properties = Vec::with_capacity(16);
        properties.extend(text::properties(block));
        Self(properties)
    }

    /// The properties of this name that have a value.
    pub fn all(&self, name: &'static str) -> impl Iterator<Item = &Property<'a>> {
        self.0.iter().filter(move |property| property.is(name) && !property.value().is_empty())
    }

    /// The first of them.
    pub fn get(&self, name: &'static str) -> Option<&Property<'a>> {
        self.all(name).next()
    }

    /// Its value as free text.
    pub fn text(&self, name: &'static str) -> Option<String> {
        self.get(name).map(Property::text)
    }

    /// Whether it has this keyword for a value.
    pub fn says(&self, name: &'static str, keyword: &str) -> bool {
        self.get(name).is_some_and(|property| property.value().eq_ignore_ascii_case(keyword))
    }

    /// The guests other than the user, who has the address `own`. Knowing that, someone else's meeting also has
    /// its organizer.
    pub fn people(&self, own: Option<&str>) -> Vec<Person> {
        let mut people: Vec<_> = self.all("ATTENDEE").filter_map(guests::read).collect();
        let organizer = own.and_then(|_| guests::read(self.get("ORGANIZER")?));
        people.extend(organizer.filter(|organizer| !people.iter().any(|guest| guests::same(guest, organizer))));
        people.retain(|person| !guests::has_address(person, own));
        people
    }

    /// Whether the event takes up the time of the user with the address `own`.
    pub fn is_busy(&self, own: Option<&str>) -> bool {
        let declined = |guest: &Property| {
            guest.param("PARTSTAT").is_some_and(|answer| answer.eq_ignore_ascii_case("DECLINED"))
                && guests::read(guest).is_some_and(|guest| guests::has_address(&guest, own))
        };
        !self.says("TRANSP", "TRANSPARENT") && !self.all("ATTENDEE").any(declined)
    }

    fn sequence(&self) -> i64 {
        self.get("SEQUENCE").and_then(|property| property.value().parse().ok()).unwrap_or(0)
    }

    /// Its first property of this name as a time.
    pub fn time(&self, name: &'static str, clocks: &Clocks, like: Option<&Time>) -> Result<Option<Time>> {
        self.get(name).map(|property| Time::read(property, property.value(), clocks, like)).transpose()
    }

    /// Its start and length. An event with no start takes no time.
    pub fn timing(&self, clocks: &Clocks) -> Result<Option<(Time, TimeDelta)>> {
        let name = if self.get("DTSTART").is_some() { "DTSTART" } else { "RECURRENCE-ID" };
        let Some(start) = self.time(name, clocks, None)? else { return Ok(None) };
        let midnight = |day: &Time| {
            let clock = clocks.floating();
            Time { instant: clock.instant(day.wall), wall: day.wall, clock, form: time::Form::Floating }
        };
        let (start, end) = match (self.time("DTEND", clocks, Some(&start))?, self.get("DURATION")) {
            (Some(end), _) if start.is_date() && !end.is_date() => (end.at_wall(start.wall), end),
            (Some(end), _) if end.is_date() && !start.is_date() => (start.clone(), start.at_wall(end.wall)),
            (Some(end), _) => (start, end),
            (None, Some(length)) => {
                let (days, exact) = read_duration(length.value())?;
                let start = if start.is_date() && exact.num_seconds() % 86_400 != 0 { midnight(&start) } else { start };
                let base = if days.is_zero() { start.instant } else { start.clock.instant(start.wall + days) };
                (start.clone(), start.at(base + exact))
            }
            (None, None) => (start.clone(), start),
        };
        let length = (end.instant - start.instant).abs();
        let start = if end.instant < start.instant { end } else { start };
        let shortest = TimeDelta::days(start.is_date().into());
        Ok(Some((start, length.max(shortest))))
    }
}

fn read_duration(value: &str) -> Result<(TimeDelta, TimeDelta)> {
    time::duration(value).ok_or_else(|| invalid(format!("{value:?} is not a duration such as PT1H30M; correct it")))
}

/// The times that an `EXDATE` or `RDATE` lists, each with its length if it is a period.
pub fn listed(property: &Property, clocks: &Clocks, start: &Time) -> Result<Vec<(Time, Option<TimeDelta>)>> {
    let read = |value: &str| Time::read(property, value, clocks, Some(start));
    // A space at the end of a folded line ends up inside a date.
    let list = property.value().replace([' ', '\t'], "");
    let values = list.split(',').filter(|value| !value.is_empty());
    let period = |value: &str| {
        let Some((begin, end)) = value.split_once('/') else { return Ok((read(value)?, None)) };
        let begin = read(begin)?;
        let length = match time::duration(end) {
            Some((days, exact)) => days + exact,
            None => read(end)?.instant - begin.instant,
        };
        Ok((begin, Some(length.abs())))
    };
    values.map(period).collect()
}

/// One `VEVENT` with its time.
pub struct Part {
    /// Its place among the `VEVENT`s of the UID.
    pub index: usize,
    /// When it starts.
    pub start: Time,
    /// How long it lasts.
    pub length: TimeDelta,
    /// Whether it also changes the later occurrences (`RANGE=THISANDFUTURE`).
    pub and_future: bool,
}

/// One occurrence.
pub struct Instance {
    /// The place of the `VEVENT` that describes it.
    pub index: usize,
    /// The start that the series gave it.
    pub id: DateTime<Utc>,
    /// When it takes place.
    pub span: Span,
}

/// A series. Where a `VEVENT` is there twice, the higher `SEQUENCE` counts.
#[derive(Default)]
pub struct Series {
    /// The `VEVENT` with no `RECURRENCE-ID`. A guest who was invited to single occurrences has none.
    pub master: Option<Part>,
    /// The others, by the start that they replace.
    pub overrides: BTreeMap<DateTime<Utc>, Part>,
    /// The master's rules.
    pub rules: Vec<Rule>,
    extra: Vec<(Time, Option<TimeDelta>)>,
    excluded: HashSet<DateTime<Utc>>,
    excluded_days: HashSet<NaiveDate>,
}

impl Series {
    /// Reads the `VEVENT`s of one UID.
    pub fn read(events: &[Fields], clocks: &Clocks) -> Result<Self> {
        let mut series = Self::default();
        let mut order: Vec<_> = (0..events.len()).collect();
        order.sort_by_key(|&index| (events[index].get("RECURRENCE-ID").is_some(), -events[index].sequence().max(0)));
        for index in order {
            let event = &events[index];
            let Some((start, length)) = event.timing(clocks)? else { continue };
            let range = event.get("RECURRENCE-ID").and_then(|id| id.param("RANGE"));
            let and_future = range.is_some_and(|range| range.eq_ignore_ascii_case("THISANDFUTURE"));
            let part = Part { index, start, length, and_future };
            match series.id_of(event, clocks)? {
                Some(id) if series.is_leftover(event, &id, events)? => {}
                Some(id) => _ = series.overrides.entry(id.instant).or_insert(part),
                None if series.master.is_none() => series.read_master(event, part, clocks)?,
                None => {}
            }
        }
        Ok(series)
    }

    fn read_master(&mut self, event: &Fields, part: Part, clocks: &Clocks) -> Result<()> {
        for rule in event.all("RRULE") {
            self.rules.extend(Rule::parse(rule.value())?);
        }
        for property in event.all("RDATE") {
            let dates = listed(property, clocks, &part.start)?;
            self.extra.extend(dates.into_iter().map(|(date, length)| (part.start.align(&date), length)));
        }
        for property in event.all("EXDATE") {
            for (date, _) in listed(property, clocks, &part.start)? {
                self.excluded.insert(part.start.align(&date).instant);
                self.excluded_days.extend(date.is_date().then(|| date.wall.date()));
            }
        }
        self.master = Some(part);
        Ok(())
    }

    /// The start that `event` replaces, if it is an override.
    pub fn id_of(&self, event: &Fields, clocks: &Clocks) -> Result<Option<Time>> {
        let start = self.master.as_ref().map(|master| &master.start);
        let id = event.time("RECURRENCE-ID", clocks, start)?;
        Ok(id.map(|id| start.map_or_else(|| id.clone(), |start| start.align(&id))))
    }

    /// Some programs leave behind the overrides of a series' older version, with that version's rule in them.
    fn is_leftover(&self, event: &Fields, id: &Time, events: &[Fields]) -> Result<bool> {
        let older = self.master.as_ref().is_some_and(|master| event.sequence() < events[master.index].sequence());
        let has_rules = ["RRULE", "RDATE", "EXDATE"].iter().any(|name| event.get(name).is_some());
        Ok(older && has_rules && self.starts(id.wall..=id.wall, &mut Budget::default())?.is_empty())
    }

    /// Whether it is more than a single event.
    pub fn repeats(&self) -> bool {
        !(self.rules.is_empty() && self.extra.is_empty() && self.overrides.is_empty())
    }

    /// The starts that the master gives within a range of its clock, each with its length.
    pub fn starts(&self, range: RangeInclusive<NaiveDateTime>, budget: &mut Budget) -> Result<Vec<(Time, TimeDelta)>> {
        let Some(Part { start, length, .. }) = &self.master else { return Ok(Vec::new()) };
        let mut starts: Vec<_> = self.extra.iter().map(|(date, own)| (date.clone(), own.unwrap_or(*length))).collect();
        let until = |rule: &Rule| rule.until(|instant| start.clock.wall(instant));
        if self.rules.is_empty() || self.rules.iter().any(|rule| until(rule).is_none_or(|until| until >= start.wall)) {
            starts.push((start.clone(), *length));
        }
        for rule in &self.rules {
            let last = until(rule).map_or(*range.end(), |until| until.min(*range.end()));
            let walls = rule.expand(start.wall, *range.start()..=last, budget)?;
            budget.spend(walls.len() * START_COST)?;
            starts.extend(walls.into_iter().map(|wall| (start.at_wall(wall), *length)));
        }
        starts.retain(|(start, _)| range.contains(&start.wall) && !self.excludes(start));
        starts.sort_by_key(|(start, _)| start.instant);
        starts.dedup_by_key(|(start, _)| start.instant);
        Ok(starts)
    }

    fn excludes(&self, start: &Time) -> bool {
        self.excluded.contains(&start.instant) || self.excluded_days.contains(&start.wall.date())
    }

    /// The overrides of starts that are not excluded.
    pub fn live_overrides(&self) -> impl Iterator<Item = (&DateTime<Utc>, &Part)> {
        self.overrides.iter().filter(|(id, _)| !self.excluded.contains(id))
    }

    /// At least the occurrences that touch `window`, in no order. Cancelled ones are among them.
    pub fn instances(&self, window: &Window, budget: &mut Budget) -> Result<Vec<Instance>> {
        let instance =
            |id, part: &Part, start: &Time, length| Instance { index: part.index, id, span: span(start, length) };
        let mut found: Vec<_> =
            self.live_overrides().map(|(&id, part)| instance(id, part, &part.start, part.length)).collect();
        let Some(master) = &self.master else { return Ok(found) };
        let clock = &master.start.clock;
        let shifted = self.overrides.iter().filter(|(_, part)| part.and_future);
        let shifts: Vec<_> =
            shifted.map(|(&id, part)| (id, clock.wall(part.start.instant) - clock.wall(id), part)).collect();
        // A whole day begins at another instant for each reader, and a clock change moves a time by some hours.
        let margin = if master.start.is_date() { ZONE_MARGIN } else { TimeDelta::hours(2) };
        let longest = self.extra.iter().filter_map(|(_, length)| *length).fold(master.length, TimeDelta::max);
        let reach = shifts.iter().map(|(_, shift, part)| shift.abs() + part.length).max().unwrap_or_default() + margin;
        let range = clock.wall(window.start) - longest - reach..=clock.wall(window.end) + reach;
        for (start, length) in self.starts(range, budget)? {
            let id = start.instant;
            match shifts[..shifts.partition_point(|(from, ..)| *from < id)].last() {
                _ if self.overrides.contains_key(&id) => {}
                Some(&(_, shift, part)) => {
                    found.push(instance(id, part, &start.at_wall(start.wall + shift), part.length))
                }
                None => found.push(instance(id, master, &start, length)),
            }
        }
        Ok(found)
    }
}

/// The time that an event of this start and length takes up.
pub fn span(start: &Time, length: TimeDelta) -> Span {
    if start.is_date() {
        Span::Days { start: start.wall.date(), end: start.wall.date() + length.max(TimeDelta::days(1)) }
    } else {
        Span::Timed { start: start.instant, end: start.instant + length }
    }
}
