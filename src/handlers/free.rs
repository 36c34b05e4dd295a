//! Free time and clashes.

use chrono::{DateTime, Datelike, DurationRound, TimeDelta, Utc};

use super::{
    Missing, Plan,
    clash::{self, SERIES_REACH},
    find,
    scene::{Ask, Scene, Stop, same},
};
use crate::{
    calendar::Occurrence,
    draft::{Op, Phrase},
    language::{Wording, wording},
    when::{DAY, Days, Lead, Part, Side, Span, When, Window, at, minutes_of, one_day},
};

/// How far a search for free time reaches when no last day is named.
const REACH: TimeDelta = TimeDelta::days(31);
const OFFERS: usize = 3;

fn busy(window: &Window, except: Option<&Occurrence>, scene: &Scene<'_>) -> Result<Vec<Occurrence>, Stop> {
    let mut events = scene.search(window, &|_, _| true)?;
    let takes_time = |event: &Occurrence| event.busy && !event.span.window(scene.zone()).is_empty();
    events.retain(|event| takes_time(event) && !except.is_some_and(|except| same(event, except)));
    Ok(events)
}

/// The days in which to look for the time that `when` describes.
fn days(when: &When, scene: &Scene<'_>) -> Result<Days, Stop> {
    let today = scene.context.today();
    let Some(days) = when.days(scene.context, None)? else { return Ok(today..today + REACH) };
    let days = match when.day_bound.filter(|_| when.last_day.is_empty()) {
        Some(Lead::From) => days.start..days.start + REACH,
        Some(Lead::After) => days.end..days.end + REACH,
        Some(Lead::Before) => today..days.start,
        Some(_) => today..days.end,
        None => days,
    };
    let first = days.start.max(today);
    Ok(first..days.end.min(first + REACH))
}

/// The user's free stretches of at least `length`, in order: in working hours, unless `when` names others.
pub(super) fn gaps(
    when: &When,
    length: TimeDelta,
    except: Option<&Occurrence>,
    scene: &Scene<'_>,
) -> Result<Vec<Window>, Stop> {
    let frames = frames(when, length, scene)?;
    let Some(whole) = extent(&frames) else { return Ok(Vec::new()) };
    let taken: Vec<_> = busy(&whole, except, scene)?.iter().map(|event| event.span.window(scene.zone())).collect();
    Ok(without(&frames, &taken, length))
}

/// From the first start to the last end.
pub(super) fn extent(times: &[Window]) -> Option<Window> {
    times.first().zip(times.last()).map(|(first, last)| first.start..last.end)
}

/// The stretches of at least `length` that are left of `frames` without `taken`. Both are by start.
pub(super) fn without(frames: &[Window], taken: &[Window], length: TimeDelta) -> Vec<Window> {
    let (mut gaps, mut taken, mut reached) = (Vec::new(), taken.iter().peekable(), DateTime::<Utc>::MIN_UTC);
    for frame in frames {
        while let Some(time) = taken.next_if(|time| time.start < frame.end) {
            gaps.push(frame.start.max(reached)..time.start);
            reached = reached.max(time.end);
        }
        gaps.push(frame.start.max(reached)..frame.end);
    }
    gaps.retain(|gap| gap.end - gap.start >= length && !gap.is_empty());
    gaps
}

/// On each day, the hours in which to look for the time that `when` describes.
pub(super) fn frames(when: &When, length: TimeDelta, scene: &Scene<'_>) -> Result<Vec<Window>, Stop> {
    let (zone, preferences) = (scene.zone(), scene.context.preferences);
    let (opens, closes) = preferences.working_hours();
    let mut hours = match (when.times(None)?, when.part) {
        (Some((start, end)), _) => {
            start
                ..end
                    .or(when.onward.then_some(closes).filter(|&end| end > start))
                    .unwrap_or(start + length.num_minutes())
        }
        (_, Some(part)) => part.hours(opens, closes),
        _ => opens..closes,
    };
    if let Some(after) = when.after.map(|after| after.settle(when.part, None)) {
        hours = after..if after + length.num_minutes() > hours.end { DAY } else { hours.end };
    }
    let last = when.before.or(when.end.filter(|_| when.clock.is_none()));
    hours.end = last.map_or(hours.end, |last| last.settle(when.part, None));
    let mut days = days(when, scene)?;
    if let Some(anchor) = &when.anchor {
        let other = find::anchored(anchor, when, scene)?.span.window(zone);
        let [start, end] = [other.start, other.end].map(|instant| zone.wall(instant));
        (days, hours) = match anchor.side {
            Side::Before | Side::Around => (one_day(start.date()), hours.start..minutes_of(start.time())),
            Side::After => (one_day(end.date()), minutes_of(end.time())..hours.end),
            Side::During if start.date() == end.date() => {
                (one_day(start.date()), minutes_of(start.time())..minutes_of(end.time()))
            }
            Side::During => (start.date()..end.date(), hours),
        };
    }
    let any_day = when.day.weekend || days == one_day(days.start);
    // A zone alone only says how to show the user's own working day.
    let names_hours = [when.clock, when.end, when.before, when.after] != [None; 4] || when.part.is_some();
    let hours_zone = if names_hours { when.context(scene.context).zone } else { zone.clone() };
    let days = days.start.iter_days().take_while(|day| days.contains(day));
    let frame = |day| {
        let [from, until] = [hours.start, hours.end].map(|minutes| hours_zone.instant(at(day, minutes)));
        from.max(next_quarter(scene.context.now))..until
    };
    Ok(days
        .filter(|day| any_day || day.weekday().number_from_monday() <= 5)
        .map(frame)
        .filter(|frame| !frame.is_empty())
        .collect())
}

fn next_quarter(instant: DateTime<Utc>) -> DateTime<Utc> {
    instant.duration_round_up(TimeDelta::minutes(15)).unwrap_or(instant)
}

/// Every half hour at which `length` fits.
pub(super) fn starts(gaps: &[Window], length: TimeDelta) -> impl Iterator<Item = DateTime<Utc>> {
    gaps.iter().flat_map(move |gap| {
        std::iter::successors(Some(gap.start), |&start| Some(start + TimeDelta::minutes(30)))
            .take_while(move |&start| start + length <= gap.end)
    })
}

/// What a handler needs to offer other times for its event.
pub(super) struct Offer<'a> {
    pub length: TimeDelta,
    /// The event being moved.
    pub except: Option<&'a Occurrence>,
    /// The action as it would be at another time.
    pub at: &'a dyn Fn(Phrase) -> Op,
}

impl Offer<'_> {
    fn question(&self, message: Wording, starts: impl Iterator<Item = DateTime<Utc>>, scene: &Scene<'_>) -> Ask {
        let choice = |start| {
            let label = scene.audience().span(&Span::Timed { start, end: start + self.length });
            (label, (self.at)(Phrase::instant(start, scene.zone())))
        };
        Ask { missing: Missing::Time, message, choices: starts.take(OFFERS).map(choice).collect() }
    }

    /// Asks for a time, and offers free ones that fit what `when` does say.
    pub fn ask_when<T>(&self, message: Wording, when: &When, scene: &Scene<'_>) -> Result<T, Stop> {
        let gaps = gaps(when, self.length, self.except, scene)?;
        let spread: Vec<_> = starts(&gaps, self.length).take(16).collect();
        let step = (spread.len() / OFFERS).clamp(1, 4);
        Err(Stop::Ask(self.question(message, spread.into_iter().step_by(step), scene)))
    }

    /// Adds to the plan for one edit the events that it clashes with and, if that is at `span`, the nearest free times.
    pub fn checked(&self, mut plan: Plan, span: &Span, scene: &Scene<'_>) -> Result<(Plan, Option<Ask>), Stop> {
        let first = span.window(scene.zone());
        let series = plan.edits.first().filter(|edit| edit.places_a_series());
        let times = match series {
            Some(edit) => {
                let year = scene.context.now.min(first.start)..first.start + SERIES_REACH;
                plan.checked_until = Some(year.end);
                scene.agenda.gained(edit, &year)?
            }
            None => vec![first.clone()],
        };
        let Some((start, end)) = times.first().map(|time| time.start).zip(times.iter().map(|time| time.end).max())
        else {
            return Ok((plan, None));
        };
        let events = busy(&(start..end), self.except, scene)?;
        let [clash, unreadable] = clash::cautions(&times, &events, scene.agenda, scene.audience());
        let has_alternatives = clash.is_some() && series.is_none() && matches!(span, Span::Timed { .. });
        plan.report.extend(clash.iter().map(|clash| format!(" {clash}")));
        plan.cautions.extend(clash.into_iter().chain(unreadable));
        if !has_alternatives {
            return Ok((plan, None));
        }
        let day = scene.zone().wall(start).date();
        let mut nearest = Vec::new();
        let (that_day, next_days) =
            (When::default().on(&one_day(day)), day + TimeDelta::days(1)..day + TimeDelta::days(5));
        let that_evening = When { part: Some(Part::Evening), ..that_day.clone() };
        for when in [that_day, that_evening, When::default().on(&next_days)] {
            nearest.extend(starts(&gaps(&when, self.length, self.except, scene)?, self.length));
        }
        nearest.sort_by_key(|&other| ((other - start).abs(), other));
        nearest.dedup();
        let alternatives = self.question(wording!(times_are_free), nearest.into_iter(), scene);
        Ok((plan, Some(alternatives).filter(|offered| !offered.choices.is_empty())))
    }
}
