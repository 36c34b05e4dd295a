//! The rule of a series: a new one's, and changes to it.

use chrono::{NaiveDate, TimeDelta, WeekdaySet};

use super::{
    Missing, Plan, describe,
    find::{self, Found},
    free::Offer,
    organizer,
    scene::{Scene, Stop, ask},
};
use crate::{
    action::Scope,
    calendar::{Edit, Occurrence, Patch, first_on_rule},
    draft::{Move, Op, Selector},
    language::{say, wording},
    when::{Amount, Piece, Repeat, Span, When, Zone, one_day},
};

/// The `RRULE` of a series that begins with `first`.
pub(super) fn rule(when: &When, first: &Span, zone: &Zone, scene: &Scene<'_>) -> Result<Option<String>, Stop> {
    when.repeat.map(|repeat| Ok(repeat.rule() + &end(when, first, zone, scene)?)).transpose()
}

/// The part of a rule that ends it, with its semicolon; or nothing.
pub(super) fn end(when: &When, first: &Span, zone: &Zone, scene: &Scene<'_>) -> Result<String, Stop> {
    let begins = zone.wall(first.window(zone).start).date();
    Ok(match (stops(when, begins, scene)?, when.count, first) {
        (Some(stops), ..) if stops <= begins => return ask(Missing::Command, wording!(series_ends_first)),
        (_, Some(0), _) | (Some(_), Some(_), _) => {
            return ask(Missing::Command, wording!(series_end_unclear));
        }
        (Some(stops), _, Span::Days { .. }) => (stops - TimeDelta::days(1)).format(";UNTIL=%Y%m%d").to_string(),
        (Some(stops), ..) => (zone.midnight(stops) - TimeDelta::seconds(1)).format(";UNTIL=%Y%m%dT%H%M%SZ").to_string(),
        (None, count, _) => count.map(|count| format!(";COUNT={count}")).unwrap_or_default(),
    })
}

/// `span` on the first day from its own on which a series with this rule can begin.
pub(super) fn first_of(rule: &str, span: Span, zone: &Zone) -> Result<Span, Stop> {
    let own = span.window(zone);
    let from = zone.wall(own.start);
    let first = first_on_rule(rule, from).map_err(|error| wording!(unusable_rule, cause = error.to_string()));
    match (first, span) {
        (Ok(Some(first)), Span::Days { start, end }) => {
            Ok(Span::Days { start: first.date(), end: first.date() + (end - start) })
        }
        (Ok(Some(first)), _) => {
            Ok(Span::Timed { start: zone.instant(first), end: zone.instant(first) + (own.end - own.start) })
        }
        (Ok(None), _) => ask(Missing::Command, wording!(rule_has_no_day)),
        (Err(cause), _) => ask(Missing::Command, cause),
    }
}

/// The plan that has `event`, from its own day on, follow `rule` at the hour of `span`. `last` is its last day.
pub(super) fn change(
    event: &Occurrence,
    rule: &str,
    (span, last): (Span, Option<NaiveDate>),
    resolved: Op,
    scene: &Scene<'_>,
) -> Result<Plan, Stop> {
    organizer::check_may(event, false)?;
    let zone = event.zone.as_ref().unwrap_or(scene.zone());
    let pattern = Some(rule).filter(|rule| rule.contains("FREQ=")).or(event.rule.as_deref()).unwrap_or_default();
    let span = first_of(pattern, span, zone)?;
    let (audience, language) = (scene.audience(), scene.language());
    let last = describe::after(", ", last.map(|last| say!(language, not_after, day = language.day(last))));
    let sentence = |_| {
        wording!(
            set_to_repeat,
            title = audience.title(event),
            how = audience.rule(pattern),
            first = format!("{}{last}.", audience.span(&span))
        )
    };
    let patch = Patch { span: Some(span), rule: Some(rule.to_owned()), ..Patch::default() };
    let plan = scene.plan(Edit::Update(event.clone(), Scope::Following, patch), sentence, resolved.clone())?;
    let leaving = [&[Edit::Cancel(event.clone(), Scope::Following)], scene.planned].concat();
    let offer = Offer { length: TimeDelta::zero(), except: Some(event), at: &|_| resolved.clone() };
    Ok(offer.checked(plan, &span, &Scene { planned: &leaving, ..*scene })?.0)
}

/// The occurrence's time as its rule has it, though it may have been moved.
pub(super) fn regular(event: &Occurrence) -> Span {
    match (event.span, event.recurrence_id) {
        (Span::Timed { start, end }, Some(id)) => Span::Timed { start: id, end: id + (end - start) },
        (span, _) => span,
    }
}

/// "Stop yoga on Thursdays": the plan that leaves a series its other weekdays, if it has any.
pub(super) fn without_weekdays(asked: &Selector, scene: &Scene<'_>) -> Result<Option<Plan>, Stop> {
    let Ok(when) = asked.when.when() else { return Ok(None) };
    let is_for_good = when.day.is_bare_weekday() && when.day_bound.is_none() && asked.scope == Some(Scope::Following);
    let days = match (when.repeat, when.day.weekday) {
        (Some(repeat), _) if repeat.nth.is_none() && repeat.every == Amount::days(7) => repeat.weekdays,
        (None, Some(weekday)) if is_for_good => WeekdaySet::single(weekday),
        _ => return Ok(None),
    };
    let has_an_end = !when.last_day.is_empty() || when.lasts.is_some() || when.count.is_some();
    if has_an_end || !when.day.is_empty() && when.day_bound.is_none() && !is_for_good {
        return Ok(None);
    }
    let any_day = asked.when.filtered(|time| !(matches!(time.piece, Piece::Repeat(_)) || is_for_good && time.is_day()));
    let series = Selector { when: any_day, which: None, scope: Some(Scope::Following), ..asked.clone() };
    let Ok(Found { events, doubt }) = find::to_change(&Op::Cancel(series), scene) else { return Ok(None) };
    let [(event, _)] = &events[..] else { return Ok(None) };
    let old = match event.rule.as_deref().and_then(Repeat::of_rule).filter(|old| old.nth.is_none()) {
        Some(old) if old.every == Amount::days(1) => {
            Repeat { weekdays: WeekdaySet::ALL, ..Repeat::every(Amount::days(7)) }
        }
        Some(old) => old,
        None => return Ok(None),
    };
    let new = Repeat { weekdays: old.weekdays.difference(days), ..old };
    if new.weekdays.is_empty() || new == old {
        return Ok(None);
    }
    let (rule, target) = (new.rule(), find::resolved(asked, event, scene.zone()));
    let resolved = Op::Move(Move { event: target, repeat: Some(rule.clone()).into(), ..Move::default() });
    Ok(Some(Plan { doubt, ..change(event, &rule, (regular(event), None), resolved, scene)? }))
}

/// The day after a series' last, if the words give one.
pub(super) fn stops(when: &When, begins: NaiveDate, scene: &Scene<'_>) -> Result<Option<NaiveDate>, Stop> {
    if !when.last_day.is_empty() {
        return Ok(Some(when.end_of(&when.last_day.resolve(scene.context, begins, None)?)));
    }
    // "Every Tuesday in April" ends with April, unlike "starting in April" and "every year in April".
    let recurs_within =
        |length| when.repeat.is_some_and(|repeat| repeat.every.length() < length || !repeat.weekdays.is_empty());
    let within = when.days(scene.context, None)?.filter(|days| {
        *days != one_day(days.start)
            && when.day_bound.is_none()
            && when.count.is_none()
            && recurs_within(days.end - days.start)
    });
    Ok(when.lasts.and_then(|lasts| lasts.after(begins)).or(within.map(|days| days.end)))
}
