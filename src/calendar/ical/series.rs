//! The `VEVENT`s of one UID, read as a series: its rules, its extra and excluded dates, and its overrides.
//!
//! A single event is a series with one start.

use std::{
    collections::{BTreeMap, HashSet},
    ops::RangeInclusive,
};

use chrono::{DateTime, NaiveDate, NaiveDateTime, TimeDelta, Utc};

use super::{budget::Budget, clocks::Clocks, fields::Fields, rule::Rule, time::Time, timing::listed};
use crate::{
    Result,
    when::{Span, Window, Zone},
};

/// More than any zone's distance from UTC.
pub const ZONE_MARGIN: TimeDelta = TimeDelta::days(1);

/// What placing and keeping one start costs of a [`Budget`].
const START_COST: usize = 10;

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
    nominal_length: Option<(TimeDelta, TimeDelta)>,
}

impl Part {
    /// How long it lasts from another start. A day has 23 or 25 hours when the clocks change.
    pub fn length_from(&self, start: &Time) -> TimeDelta {
        let nominal = |(days, exact)| start.clock.instant(start.wall + days) + exact - start.instant;
        self.nominal_length.map_or(self.length, nominal)
    }
}

/// One occurrence.
pub struct Instance {
    /// The place of the `VEVENT` that describes it.
    pub index: usize,
    /// The start that the series gave it.
    pub id: DateTime<Utc>,
    /// When it takes place.
    pub span: Span,
    /// The named zone that its start is stored in.
    pub zone: Option<Zone>,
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
    excluding_rules: Vec<Rule>,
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
            let and_future = event.get("RECURRENCE-ID").is_some_and(|id| id.param_is("RANGE", "THISANDFUTURE"));
            let part = Part { index, start, length, and_future, nominal_length: event.nominal_length() };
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
            self.rules.extend(event.rule(rule.value(), &part.start, clocks)?);
        }
        for rule in event.all("EXRULE") {
            self.excluding_rules.extend(event.rule(rule.value(), &part.start, clocks)?);
        }
        for property in event.lists("RDATE")? {
            let dates = listed(property, clocks, Some(&part.start))?;
            self.extra.extend(dates.into_iter().map(|(date, length)| (part.start.align(&date, clocks), length)));
        }
        for property in event.lists("EXDATE")? {
            for (date, _) in listed(property, clocks, Some(&part.start))? {
                let readings = [part.start.align(&date, clocks), part.start.referred_to(&date, clocks)];
                self.excluded.extend(readings.map(|start| start.instant));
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
        Ok(id.map(|id| start.map_or_else(|| id.clone(), |start| start.referred_to(&id, clocks))))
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
        let Some(master @ Part { start, length, .. }) = &self.master else { return Ok(Vec::new()) };
        let mut starts: Vec<_> = self.extra.iter().map(|(date, own)| (date.clone(), own.unwrap_or(*length))).collect();
        let until = |rule: &Rule| rule.until(|instant| start.clock.wall(instant));
        if self.rules.is_empty() || self.rules.iter().any(|rule| until(rule).is_none_or(|until| until >= start.wall)) {
            starts.push((start.clone(), *length));
        }
        for rule in &self.rules {
            let last = until(rule).map_or(*range.end(), |until| until.min(*range.end()));
            let walls = rule.expand(start.wall, *range.start()..=last, budget)?;
            budget.spend(walls.len() * START_COST)?;
            for start in walls.into_iter().map(|wall| start.at_wall(wall)) {
                let length = master.length_from(&start);
                starts.push((start, length));
            }
        }
        starts.retain(|(start, _)| range.contains(&start.wall) && !self.excludes(start));
        starts.sort_by_key(|(start, _)| start.instant);
        starts.dedup_by_key(|(start, _)| start.instant);
        for rule in &self.excluding_rules {
            let (Some((first, _)), Some((last, _))) = (starts.first(), starts.last()) else { break };
            let last = until(rule).map_or(last.wall, |until| until.min(last.wall));
            let excluded = rule.expand(start.wall, first.wall..=last, budget)?;
            starts.retain(|(start, _)| excluded.binary_search(&start.wall).is_err());
        }
        Ok(starts)
    }

    fn excludes(&self, start: &Time) -> bool {
        self.excluded.contains(&start.instant) || self.excluded_days.contains(&start.wall.date())
    }

    /// The starts that its `EXDATE`s may mean.
    pub fn exclusions(&self) -> impl Iterator<Item = DateTime<Utc>> {
        self.excluded.iter().copied()
    }

    /// The overrides of starts that are not excluded.
    pub fn live_overrides(&self) -> impl Iterator<Item = (&DateTime<Utc>, &Part)> {
        self.overrides.iter().filter(|(id, _)| !self.excluded.contains(id))
    }

    /// At least the occurrences that touch `window`, in no order. Cancelled ones are among them.
    pub fn instances(&self, window: &Window, budget: &mut Budget) -> Result<Vec<Instance>> {
        let instance = |id, part: &Part, start: &Time, length| Instance {
            index: part.index,
            id,
            span: span(start, length),
            zone: start.place().cloned(),
        };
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
