//! `reschedule_meeting`. A move keeps whatever it does not name.

use chrono::{DateTime, Datelike, NaiveDate, NaiveDateTime, TimeDelta, Timelike, Utc, Weekday};

use super::{
    Missing, Plan, describe, find,
    free::{self, Offer},
    phrases::{self, given},
    scene::{Ask, Handled, Scene, Stop, ask, same},
};
use crate::{
    action::{Action, RescheduleMeeting, Scope, Target},
    calendar::{Edit, Occurrence, Patch},
    when::{Amount, Clock, Day, Lead, Part, Pick, Span, When, WhenError, instant, minutes_of, one_day},
    words::tokenize,
};

const FAR_OFF: TimeDelta = TimeDelta::weeks(2);

pub(super) fn handle(input: &RescheduleMeeting, scene: &Scene<'_>) -> Result<Handled, Stop> {
    let events = events(input, scene)?;
    let when = phrases::when(&[&input.new_datetime])?;
    if when.length.is_some() && when == (When { length: when.length, ..When::default() }) {
        return ask(Missing::Command, "Should it start earlier, start later, or last that long?");
    }
    let when = find::with_anchor_day(phrases::with_duration(when, &input.duration)?, scene)?;
    if when.repeat.is_some() || when.count.is_some() || when.hours_each_day {
        return ask(Missing::Command, "I cannot change how an event repeats. Cancel the series and book a new one.");
    }
    if events.len() > 1
        && (when.clock.is_some() || when.free_slot || when.anchor.is_some())
        && events.iter().any(|(event, _)| event.uid != events[0].0.uid)
    {
        return ask(Missing::Command, "That would put several events at the same time. Please move them one by one.");
    }
    // Events that move together do not clash with each other's old times.
    let leaving: Vec<_> = events
        .iter()
        .filter(|(_, scope)| events.len() > 1 || *scope != Scope::This)
        .map(|(event, scope)| Edit::Cancel(event.clone(), *scope))
        .chain(scene.planned.iter().cloned())
        .collect();
    let others = Scene { planned: &leaving, ..*scene };
    let (mut whole, mut alternatives) = (Plan::default(), None);
    for (event, scope) in &events {
        let (plan, offered) = Move { input, when: &when, event, scene }.plan(*scope, &others)?;
        whole.absorb(plan);
        alternatives = offered.filter(|_| events.len() == 1);
    }
    Ok(Handled::Changes(Box::new(whole), alternatives))
}

/// In "from 6 to 7 tonight" the day may belong to both times, so it settles a choice between events at 6.
fn events(input: &RescheduleMeeting, scene: &Scene<'_>) -> Result<Vec<(Occurrence, Scope)>, Stop> {
    let find = |input: RescheduleMeeting| find::to_change(&Action::RescheduleMeeting(input), scene);
    let on_the_new_day = || {
        let (old, new) = (phrases::when(&[&input.target.datetime]).ok()?, phrases::when(&[&input.new_datetime]).ok()?);
        let day = new
            .days(scene.context, None)
            .ok()?
            .filter(|_| old.day.is_empty() && old.clock.is_some() && new.clock.is_some())?;
        let datetime = Some(format!("{}, {}", day.start, given(&input.target.datetime)?));
        find(RescheduleMeeting { target: Target { datetime, ..input.target.clone() }, ..input.clone() }).ok()
    };
    find(input.clone()).or_else(|question| on_the_new_day().ok_or(question))
}

struct Move<'a> {
    input: &'a RescheduleMeeting,
    when: &'a When,
    event: &'a Occurrence,
    scene: &'a Scene<'a>,
}

impl Move<'_> {
    fn plan(&self, scope: Scope, others: &Scene<'_>) -> Result<(Plan, Option<Ask>), Stop> {
        let Self { input, event, scene, .. } = *self;
        let zone = scene.zone();
        let length = self.length()?;
        let at = |time| self.action(time, length);
        let offer = Offer { length, except: Some(event), at: &at };
        let location = given(&input.location).map(String::from);
        let span = match self.span(length)? {
            Some(span) if span != event.span || location.is_some() => span,
            found => {
                let message = format!("When should {} move to?", describe::event(event, zone));
                let wanted = if found.is_some() { When::default() } else { self.when.clone() };
                return offer.ask_when(message, &wanted, scene);
            }
        };
        let (old, new) = (event.span.window(zone), span.window(zone));
        let length = phrases::sensible(new.end - new.start)
            .or_else(|stop| if old.is_empty() && new.is_empty() { Ok(TimeDelta::zero()) } else { Err(stop) })?;
        if new.start != old.start {
            phrases::still_ahead(&span, scene)?;
        }
        self.check_occurrence(&span, scope, others)?;
        let place = location.as_ref().map(|place| format!(" at {place}")).unwrap_or_default();
        let (from, to) = (describe::span(&event.span, zone), describe::span(&span, zone));
        let what = format!("{} from {from} to {to}{place}{}", describe::title(event), describe::scope(event, scope));
        let verbs = if new.start == old.start { ["Change", "Changed"] } else { ["Move", "Moved"] };
        let edit = Edit::Update(event.clone(), scope, Patch { span: Some(span), location, ..Patch::default() });
        let plan = scene.plan(edit, verbs, &what, self.action(describe::start(&span, zone), length))?;
        let at = |time| self.action(time, length);
        Offer { length, except: Some(event), at: &at }.checked(plan, &span, others)
    }

    /// "Move the standup to 10 on Friday" may mean Friday's own, and no series takes place twice at once.
    fn check_occurrence(&self, span: &Span, scope: Scope, others: &Scene<'_>) -> Result<(), Stop> {
        let Self { input, event, scene, .. } = *self;
        let zone = scene.zone();
        let day = one_day(zone.wall(span.window(zone).start).date());
        if scope != Scope::This || event.recurrence_id.is_none() {
            return Ok(());
        }
        let mut there = others.search(&(zone.midnight(day.start)..zone.midnight(day.end)), &|_, _| true)?;
        there.retain(|other| other.uid == event.uid && !same(other, event));
        if there.iter().any(|other| other.span == *span) {
            let message = format!("“{}” already takes place then. Which one should move, and to when?", event.title);
            return ask(Missing::Command, message);
        }
        let is_picked = input.target.which.is_some() || !phrases::when(&[&input.target.datetime])?.day.is_empty();
        if there.is_empty() || is_picked || day.start == scene.day_of(event) {
            return Ok(());
        }
        there.push(event.clone());
        find::which_one("Which one do you mean?", &there, &Action::RescheduleMeeting(input.clone()), scene)
    }

    /// The action for just this event, at a known time.
    fn action(&self, time: String, length: TimeDelta) -> Action {
        let target: Target = find::resolved(&self.input.target, self.event, self.scene.zone());
        let duration = Some(describe::length(length)).filter(|_| length != self.old_length());
        Action::RescheduleMeeting(RescheduleMeeting {
            target,
            new_datetime: Some(time),
            duration,
            ..self.input.clone()
        })
    }

    fn old_length(&self) -> TimeDelta {
        match self.event.span {
            Span::Timed { start, end } => end - start,
            Span::Days { start, end } => end - start,
        }
    }

    fn length(&self) -> Result<TimeDelta, Stop> {
        match (self.when.length, self.when.growth, self.event.span) {
            (Some(length), ..) => phrases::sensible(length.length()),
            // "Extend the lessons by four weeks" is about their series.
            (_, Some(growth), Span::Timed { .. }) if growth.minutes == 0 && self.old_length() < TimeDelta::days(1) => {
                ask(Missing::Command, "I cannot change when a series ends. How long should this event be?")
            }
            (_, Some(growth), _) => phrases::sensible(self.old_length() + growth.length()),
            (.., Span::Days { .. })
                if self.when.clock.is_some() && self.when.end.is_none() && self.old_length() > TimeDelta::days(1) =>
            {
                ask(
                    Missing::Command,
                    format!("“{}” lasts several days. When should it start and end?", self.event.title),
                )
            }
            (.., Span::Days { .. }) if self.when.clock.is_some() => Ok(self.scene.context.preferences.length),
            _ => Ok(self.old_length()),
        }
    }

    /// What the words say of the day, read with the event's own day in mind.
    fn day(&self, own: NaiveDate) -> Result<Day, Stop> {
        let (day, context) = (self.when.day, self.scene.context);
        if matches!(day.pick, Some(Pick::Week(_))) && day == (Day { pick: day.pick, ..Day::default() }) {
            return Ok(Day { weekday: Some(own.weekday()), ..day });
        }
        let coming = self.when.days(context, Some(own))?.map_or(own, |days| days.start);
        let is_that_weekday = |other: &NaiveDate| Some(other.weekday()) == day.weekday;
        if self.scene.cues.postpones && coming < own && day.number.is_none() && day.base.is_none() {
            return Ok(own.iter_days().skip(1).take(7).find(is_that_weekday).map_or(day, Day::on));
        }
        // Of an event that is far off, "Sunday" and "the 5th" may be those beside it.
        let (away, is_dated) = (own - context.today(), given(&self.input.target.datetime).is_some());
        let beside_it = match day.number {
            Some(number)
                if day.is_bare_number() && (away > FAR_OFF * 2 || is_dated && self.input.target.uid.is_none()) =>
            {
                own.with_day(number)
            }
            _ if day.is_bare_weekday() && away > FAR_OFF => {
                own.week(Weekday::Mon).first_day().iter_days().find(is_that_weekday)
            }
            _ => None,
        };
        let Some(other) = beside_it.filter(|&other| other > coming) else { return Ok(day) };
        let time = self
            .when
            .times(None)?
            .map(|(start, _)| format!(" {:02}:{:02}", start / 60 % 24, start % 60))
            .unwrap_or_default();
        let length = self.length()?;
        let choices =
            [coming, other].map(|day| (describe::day(day), self.action(format!("{day}{time}"), length))).into();
        Err(Stop::Ask(Ask { missing: Missing::Time, message: "Which day do you mean?".into(), choices }))
    }

    /// The event's new time, if the words give one.
    fn span(&self, length: TimeDelta) -> Result<Option<Span>, Stop> {
        let (when, scene) = (self.when, self.scene);
        let own = self.event.span.window(scene.zone());
        let own_day = scene.zone().wall(own.start).date();
        let from = |start: DateTime<Utc>| Span::Timed { start, end: start + length };
        if when.free_slot {
            return Ok(free::gaps(when, length, Some(self.event), scene)?.first().map(|gap| from(gap.start)));
        }
        if when.before.is_some()
            || when.after.is_some()
            || matches!(when.day_bound, Some(Lead::Before | Lead::After | Lead::By))
        {
            return Ok(None);
        }
        if let Some(anchor) = when.anchor.as_ref().filter(|_| when.clock.is_none()) {
            let other = find::anchored(anchor, when, scene)?;
            return Ok(Some(from(anchor.start(&other.span.window(scene.zone()), length))));
        }
        if when.day.is_empty() && !when.last_day.is_empty() {
            let end = when.last_day.resolve(scene.context, own_day, None)?.end;
            // "Until Monday" may be the Monday within it or the one after.
            let is_plain = |old_end| end >= old_end || !when.last_day.is_bare_weekday();
            let is_whole_days = matches!(self.event.span, Span::Days { end, .. } if is_plain(end));
            return Ok(is_whole_days.then_some(Span::Days { start: own_day, end }));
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

    /// The part of the day in which a bare hour is meant, for an event that starts at `own`.
    fn suggested_part(&self, own: NaiveDateTime) -> Option<Part> {
        let would_go_back = |clock: Clock| clock.readings()[0] < minutes_of(own.time());
        if self.scene.cues.postpones && self.when.day.is_empty() && self.when.clock.is_some_and(would_go_back) {
            return Some(Part::Evening);
        }
        Part::suggested_by(&tokenize(&self.event.title)).or(match own.hour() {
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
        let (mine, theirs) = (self.scene.zone().wall(own), there.zone.wall(own));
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
                .ok_or(WhenError::Unclear("that is too far away".into()))?;
            let wall = day.and_time(wall.time());
            Ok(if wall == theirs { own } else { instant(wall, &there.zone)? } + TimeDelta::minutes(shift.minutes))
        };
        let start = shifted(wall.start)?;
        let end = wall.end.map(shifted).transpose()?.unwrap_or(start + length);
        // An end before the start would otherwise wrap round to the next day.
        if keeps_clock && wall.end.is_some() && end - start > TimeDelta::hours(12).max(self.old_length())
            || when.length.is_some() && end != start + length
        {
            return ask(Missing::Command, "Its start, end and length disagree. When should it start and end?");
        }
        Ok(Some(Span::Timed { start, end }))
    }
}
