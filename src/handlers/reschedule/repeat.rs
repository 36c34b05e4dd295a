//! A change to how an event repeats, or to when its series ends.

use chrono::WeekdaySet;

use super::Moving;
use crate::{
    calendar::Occurrence,
    draft::{Move, Op},
    handlers::{
        Missing, Plan, describe, find,
        scene::{Stop, ask},
        series,
    },
    language::{Wording, wording},
    when::{Amount, Day, Lead, Repeat, Span, When},
};

/// Whether the words are about the rule. "Extend the lessons to June" is, and "extend the trip to June" is not.
pub(super) fn is_asked(input: &Move, when: &When, event: &Occurrence) -> bool {
    let gives_an_end = when.day.is_empty() && !when.last_day.is_empty();
    let is_a_series = event.rule.is_some() && matches!(event.span, Span::Timed { .. });
    !input.repeat.is_empty() || when.repeat.is_some() || when.count.is_some() || gives_an_end && is_a_series
}

impl Moving<'_> {
    pub(super) fn repeat(&self) -> Result<Plan, Stop> {
        let Self { input, event, scene, .. } = *self;
        let mut when = self.when.clone();
        // With no rule beside it, "until June" is read as a bound.
        if when.day_bound.take_if(|lead| *lead == Lead::Until).is_some() {
            when.last_day = std::mem::take(&mut when.day);
        }
        let old = event.rule.as_deref().and_then(Repeat::of_rule);
        let (new, doubt) = when.repeat.map(|new| keeping_the_unsaid(new, old)).unzip();
        let pattern = input.repeat.rule().or(new.map(|new| new.rule()));
        let first = self.first(&when)?;
        let zone = event.zone.as_ref().unwrap_or(scene.zone());
        let bounds = When { day: Day::default(), ..when };
        let rule = pattern.unwrap_or_default() + &series::end(&bounds, &first, zone, scene)?;
        if rule.is_empty() || rule.starts_with(';') && event.rule.is_none() {
            return ask(Missing::Command, wording!(how_to_repeat, title = describe::quoted(&event.title)));
        }
        let last = series::stops(&bounds, scene.day_of(event), scene)?.and_then(|stops| stops.pred_opt());
        let resolved = Op::Move(Move { event: find::resolved(&input.event, event, scene.zone()), ..input.clone() });
        if input.place.is_some() {
            return ask(Missing::Command, wording!(place_alone));
        }
        // "Starting in April" leaves the occurrences before it.
        let event = find::first_from(event, &first, scene)?.unwrap_or_else(|| event.clone());
        let plan = series::change(&event, rule.trim_start_matches(';'), (first, last), resolved, scene)?;
        Ok(Plan { doubt: doubt.flatten().map(|doubt| doubt.in_language(scene.language())), ..plan })
    }

    /// The event with its new hour and length, on the day from which the new rule holds.
    fn first(&self, when: &When) -> Result<Span, Stop> {
        let days = when.days(self.scene.context, None)?;
        let day = days.map(|days| Day::on(days.start.max(self.scene.context.today()))).unwrap_or_default();
        let When { clock, end, part, length, growth, shift, .. } = *when;
        let when = When { day, clock, end, part, length, growth, shift, zone: when.zone.clone(), ..When::default() };
        let event = Occurrence { span: series::regular(self.event), ..self.event.clone() };
        let moving = Moving { when: &when, event: &event, ..*self };
        moving.span(moving.length()?)?.map_or_else(|| ask(Missing::Time, wording!(at_what_time)), Ok)
    }
}

/// "Biweekly" keeps the weekdays, and "on Wednesdays" the interval. That may not be meant, which is the doubt.
fn keeping_the_unsaid(new: Repeat, old: Option<Repeat>) -> (Repeat, Option<Wording>) {
    let is_in_weeks = |repeat: &Repeat| repeat.every.months == 0 && repeat.every.days % 7 == 0;
    let names_only_days = new.every == Amount::days(7) && !new.weekdays.is_empty();
    match old {
        Some(old) if names_only_days && old.every.length() > new.every.length() => {
            let every = if is_in_weeks(&old) { old.every } else { new.every };
            (Repeat { every, ..new }, Some(wording!(how_often)))
        }
        Some(old)
            if new.weekdays == WeekdaySet::EMPTY
                && is_in_weeks(&new)
                && is_in_weeks(&old)
                && new.every != old.every =>
        {
            (Repeat { every: new.every, ..old }, None)
        }
        Some(old) if new.weekdays.is_empty() && new.every.months > 0 && old.nth.is_some() => {
            (Repeat { every: new.every, ..old }, None)
        }
        _ => (new, None),
    }
}
