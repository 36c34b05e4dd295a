//! Where a move takes its event, and how long it then lasts.

use chrono::{DateTime, Datelike, NaiveDate, NaiveDateTime, TimeDelta, Timelike, Utc, Weekday};

use super::Moving;
use crate::{
    draft::{Phrase, Selector},
    handlers::{
        Missing, describe, find, free,
        group::Group,
        phrases,
        scene::{Ask, Stop, ask},
    },
    language::wording,
    when::{Amount, Clock, Day, Lead, Minutes, Part, Pick, Side, Span, When, WhenError, instant, minutes_of, one_day},
};

/// Of an event that is further off than this, "Sunday" may be the one beside it. For "the 5th" it is twice as far.
const FAR_OFF: TimeDelta = TimeDelta::weeks(2);
/// "Push it to 9" is the evening's 9 only for an event that is no further from it than this.
const LONGEST_DELAY: Minutes = 5 * 60;

impl Moving<'_> {
    pub(super) fn old_length(&self) -> TimeDelta {
        match self.event.span {
            Span::Timed { start, end } => end - start,
            Span::Days { start, end } => end - start,
        }
    }

    pub fn length(&self) -> Result<TimeDelta, Stop> {
        match (self.when.length, self.when.growth, self.event.span) {
            (Some(length), ..) => phrases::sensible(length.length()),
            // "Extend the lessons by four weeks" is about their series.
            (_, Some(growth), Span::Timed { .. }) if growth.minutes == 0 && self.old_length() < TimeDelta::days(1) => {
                ask(Missing::Command, wording!(series_or_event))
            }
            (_, Some(growth), _) => phrases::sensible(self.old_length() + growth.length()),
            (.., Span::Days { .. })
                if self.when.clock.is_some() && self.when.end.is_none() && self.old_length() > TimeDelta::days(1) =>
            {
                ask(Missing::Command, wording!(lasts_several_days, title = describe::quoted(&self.event.title)))
            }
            (.., Span::Days { .. }) if self.when.clock.is_some() => Ok(self.scene.context.preferences.length),
            _ => Ok(self.old_length()),
        }
    }

    /// What the words say of the day, read with the event's own day in mind.
    fn day(&self, own: NaiveDate) -> Result<Day, Stop> {
        let (day, context) = (self.when.day, self.scene.context);
        let is_a_week = matches!(day.pick, Some(Pick::Week(_))) && day == (Day { pick: day.pick, ..Day::default() });
        let day = Day { weekday: day.weekday.or(is_a_week.then(|| own.weekday())), ..day };
        let coming = When { day, ..self.when.clone() }.days(context, Some(own))?.map_or(own, |days| days.start);
        let is_that_day = |other: &NaiveDate| match day.number {
            Some(number) => other.day() == number,
            None => Some(other.weekday()) == day.weekday,
        };
        let is_open = day.is_bare_number() || day.weekday.is_some() && day.number.is_none() && day.base.is_none();
        if self.scene.cues.postpones && coming < own && is_open {
            return Ok(own.iter_days().skip(1).take(62).find(is_that_day).map_or(day, Day::on));
        }
        let Selector { when: dated, uid, scope, .. } = &self.input.event;
        let (away, is_dated) = (own - context.today(), !dated.is_empty() && uid.is_none());
        // Few call today by its weekday, or pull a series or the event just spoken of into this week.
        let may_stay_in_its_week = away > FAR_OFF || coming == context.today() || uid.is_some() || scope.is_some();
        let beside_it = match day.number {
            Some(number) if day.is_bare_number() && (away > FAR_OFF * 2 || is_dated) => own.with_day(number),
            _ if day.is_bare_weekday() && may_stay_in_its_week => {
                own.week(Weekday::Mon).first_day().iter_days().find(is_that_day)
            }
            _ => None,
        };
        let Some(other) = beside_it.filter(|&other| other > coming) else { return Ok(day) };
        let time = self.when.times(None)?.map(|(start, _)| Phrase::clock(start)).unwrap_or_default();
        let length = self.length()?;
        let choices = [coming, other]
            .map(|day| (context.language.day(day), self.action(Phrase::day(day).and(&time), length)))
            .into();
        Err(Stop::Ask(Ask { missing: Missing::Time, message: wording!(which_day), choices }))
    }

    /// The event's new time, if the words give one.
    pub fn span(&self, length: TimeDelta) -> Result<Option<Span>, Stop> {
        let (when, scene) = (self.when, self.scene);
        let own = self.event.span.window(scene.zone());
        let own_day = scene.zone().wall(own.start).date();
        let from = |start: DateTime<Utc>| Span::Timed { start, end: start + length };
        if when.free_slot {
            let gaps = free::gaps(when, length, Some(self.event), scene)?;
            return Ok(Group::of(&self.event.people, &gaps, scene)
                .within(gaps, length)
                .first()
                .map(|gap| from(gap.start)));
        }
        if when.before.is_some()
            || when.after.is_some()
            || when.anchor.as_ref().is_some_and(|anchor| matches!(anchor.side, Side::During | Side::Around))
            || matches!(when.day_bound, Some(Lead::Before | Lead::After | Lead::By))
        {
            return Ok(None);
        }
        if let Some(anchor) = when.anchor.as_ref().filter(|_| when.clock.is_none()) {
            let other = find::anchored(anchor, when, scene)?;
            return Ok(Some(from(anchor.start(&other.span.window(scene.zone()), length))));
        }
        if when.day.is_empty() && !when.last_day.is_empty() {
            return self.until(when.last_day);
        }
        let when = When { day: self.day(own_day)?, ..when.clone() };
        let shift = when.shift.unwrap_or_default();
        if when.clock.is_none() && (when.all_day || matches!(self.event.span, Span::Days { .. })) {
            let days = when.days(scene.context, Some(own_day))?.unwrap_or_else(|| one_day(own_day));
            let length = if when.last_day.is_empty() {
                TimeDelta::days(length.num_days().max(1))
            } else {
                days.end - days.start
            };
            let fits = shift.minutes == 0
                && when.length.or(when.growth).is_none_or(|length| length.minutes == 0)
                && (days == one_day(days.start) || !when.last_day.is_empty());
            return Ok(shift.after(days.start).filter(|_| fits).map(|start| Span::Days { start, end: start + length }));
        }
        self.timed(when, own.start, length, shift)
    }

    /// `span` with the event's own end, if the words keep that.
    pub(super) fn with_its_end(&self, span: Span) -> Span {
        match (span, self.event.span) {
            (Span::Timed { start, .. }, Span::Timed { end, .. }) if self.when.same_end => Span::Timed { start, end },
            (Span::Days { start, .. }, Span::Days { end, .. }) if self.when.same_end => Span::Days { start, end },
            _ => span,
        }
    }

    /// Whole days with a new last one. "Until Monday" may be the Monday within them or the one after.
    fn until(&self, last: Day) -> Result<Option<Span>, Stop> {
        let Span::Days { start, end: old_end } = self.event.span else { return Ok(None) };
        let end = last.resolve(self.scene.context, start, None)?.end;
        Ok((end >= old_end || !last.is_bare_weekday()).then_some(Span::Days { start, end }))
    }

    /// The part of the day in which a bare hour is meant, for an event that starts at `own`.
    pub(super) fn suggested_part(&self, own: NaiveDateTime) -> Option<Part> {
        let would_go_back = |clock: Clock| {
            let [am, pm] = clock.readings().map(|reading| reading - minutes_of(own.time()));
            am < 0 && pm <= LONGEST_DELAY
        };
        if self.scene.cues.postpones && self.when.day.is_empty() && self.when.clock.is_some_and(would_go_back) {
            return Some(Part::Evening);
        }
        Part::suggested_by(&self.scene.cues.language.tokens(&self.event.title)).or(match own.hour() {
            0..=8 => Some(Part::Morning),
            18.. => Some(Part::Evening),
            _ => None,
        })
    }

    fn timed(
        &self,
        mut when: When,
        own: DateTime<Utc>,
        length: TimeDelta,
        shift: Amount,
    ) -> Result<Option<Span>, Stop> {
        let there = when.context(self.scene.context);
        // An hour with no zone is on the clock of the place where the event is. "Tomorrow" stays the user's.
        let is_bare_time = when.zone.is_none() && (when.clock.is_some() || when.end.is_some());
        let place = self.event.zone.as_ref().filter(|_| is_bare_time);
        let zone = place.unwrap_or(&there.zone);
        let (mine, theirs) = (place.unwrap_or(self.scene.zone()).wall(own), zone.wall(own));
        let keeps_clock =
            when.clock.is_none() && when.day.offset.is_none_or(|offset| offset.minutes == 0 && offset != Amount::ZERO);
        if keeps_clock {
            if when.part.take().is_some_and(|part| !part.minutes().contains(&minutes_of(mine.time()))) {
                return Ok(None);
            }
            when.clock = Some(Clock::exact(theirs.hour().into(), theirs.minute().into()));
        }
        // A late event that moves to the small hours stays in its night.
        let is_small_hour = |clock: Clock| if clock.exact { clock.hour < 5 } else { clock.hour == 12 };
        if !keeps_clock && mine.hour() >= 21 && when.day.is_empty() && when.clock.is_some_and(is_small_hour) {
            when.part = when.part.or(Some(Part::Night));
        }
        let Some(wall) = when.wall(&there, self.suggested_part(mine), Some(theirs.date()))? else { return Ok(None) };
        let shifted = |wall: NaiveDateTime| -> Result<_, Stop> {
            let day = shift
                .after(wall.date())
                .filter(|day| day.year() < 2200)
                .ok_or(WhenError::Unclear(wording!(too_far_away)))?;
            let wall = day.and_time(wall.time());
            Ok(if wall == theirs { own } else { instant(wall, zone)? } + TimeDelta::minutes(shift.minutes))
        };
        let start = shifted(wall.start)?;
        let end = wall.end.map(shifted).transpose()?.unwrap_or(start + length);
        // An end before the start would otherwise wrap round to the next day.
        if keeps_clock && wall.end.is_some() && end - start > TimeDelta::hours(12).max(self.old_length())
            || when.length.is_some() && end != start + length
        {
            return ask(Missing::Command, wording!(start_and_end_disagree));
        }
        Ok(Some(Span::Timed { start, end }))
    }
}
