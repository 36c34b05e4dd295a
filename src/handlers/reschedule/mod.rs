//! `reschedule_meeting`. A move keeps whatever it does not name.

mod goal;
mod repeat;

use chrono::TimeDelta;

use super::{
    Missing, Plan, describe,
    find::{self, Found},
    free::Offer,
    organizer, phrases,
    scene::{Ask, Handled, Scene, Stop, ask, same},
};
use crate::{
    action::Scope,
    calendar::{Edit, Occurrence, Patch},
    draft::{Move, Op, Phrase, Selector},
    language::{say, wording},
    when::{Part, Side, Span, When, one_day},
};

pub(super) fn handle(input: &Move, scene: &Scene<'_>) -> Result<Handled, Stop> {
    let Found { events, doubt } = events(input, scene)?;
    let when = input.to.and(&input.repeat.rule().map_or(input.repeat.clone(), |_| Phrase::default())).when()?;
    if when.length.is_some() && when == (When { length: when.length, ..When::default() }) {
        return ask(Missing::Command, wording!(shift_or_length));
    }
    let when = find::with_anchor_day(phrases::with_length(when, &input.length)?, scene)?;
    if events.iter().any(|(event, _)| repeat::is_asked(input, &when, event)) {
        let [(event, _)] = &events[..] else {
            return ask(Missing::Command, wording!(repeat_one_at_a_time));
        };
        let plan = Moving { input, when: &when, event, scene }.repeat()?;
        return Ok(Handled::Changes(Box::new(Plan { doubt: doubt.or(plan.doubt.clone()), ..plan }), None));
    }
    if when.hours_each_day || when.anchor.as_ref().is_some_and(|anchor| anchor.side == Side::Around) {
        return ask(Missing::Time, wording!(cannot_tell_when));
    }
    if events.len() > 1
        && (when.clock.is_some() || when.free_slot || when.anchor.is_some())
        && events.iter().any(|(event, _)| event.uid != events[0].0.uid)
    {
        return ask(Missing::Command, wording!(move_one_by_one));
    }
    // Events that move together do not clash with each other's old times.
    let leaving: Vec<_> = events
        .iter()
        .filter(|(_, scope)| events.len() > 1 || *scope != Scope::This)
        .map(|(event, scope)| Edit::Cancel(event.clone(), *scope))
        .chain(scene.planned.iter().cloned())
        .collect();
    let others = Scene { planned: &leaving, ..*scene };
    let (mut whole, mut alternatives) = (Plan { doubt, ..Plan::default() }, None);
    for (event, scope) in &events {
        let (plan, offered) = Moving { input, when: &when, event, scene }.plan(*scope, &others)?;
        whole.absorb(plan);
        alternatives = offered.filter(|_| events.len() == 1);
    }
    Ok(Handled::Changes(Box::new(whole), alternatives))
}

/// In "from 6 to 7 tonight" the day may belong to both times, so it settles a choice between events at 6.
fn events(input: &Move, scene: &Scene<'_>) -> Result<Found, Stop> {
    let find = |event: Selector| find::to_change(&Op::Move(Move { event, ..input.clone() }), scene);
    let on_the_new_day = || {
        let (old, new) = (input.event.when.when().ok()?, input.to.when().ok()?);
        let is_shared = old.day.is_empty() && old.clock.is_some() && new.clock.is_some();
        let day = new.days(scene.context, None).ok()?.filter(|_| is_shared)?;
        find(Selector { when: Phrase::day(day.start).and(&input.event.when), ..input.event.clone() }).ok()
    };
    find(input.event.clone()).or_else(|question| on_the_new_day().ok_or(question))
}

/// The move of one event.
pub(super) struct Moving<'a> {
    pub input: &'a Move,
    pub when: &'a When,
    pub event: &'a Occurrence,
    pub scene: &'a Scene<'a>,
}

impl Moving<'_> {
    pub fn plan(&self, scope: Scope, others: &Scene<'_>) -> Result<(Plan, Option<Ask>), Stop> {
        let Self { input, event, scene, .. } = *self;
        let zone = scene.zone();
        organizer::check_may(event, true)?;
        let length = self.length()?;
        let at = |time| self.action(time, length);
        let offer = Offer { length, except: Some(event), at: &at };
        let location = input.place.clone();
        let span = match self.span(length)?.map(|span| self.with_its_end(span)) {
            Some(span) if span != event.span || location.is_some() => span,
            found => {
                let message = wording!(when_should_it_move, event = scene.audience().event(event));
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
        let audience = scene.audience();
        let to = audience.span(&span)
            + &audience.abroad(&Occurrence { span, ..event.clone() })
            + &audience.place(location.as_deref());
        let what =
            say!(audience.language, from_to, title = audience.title(event), old = audience.span(&event.span), new = to)
                + &audience.scope(event, scope);
        let sentence = |done| {
            if new.start == old.start {
                wording!(change, done, what = &what)
            } else {
                wording!(move_event, done, what = &what)
            }
        };
        let edit = Edit::Update(event.clone(), scope, Patch { span: Some(span), location, ..Patch::default() });
        let mut plan = scene.plan(edit, sentence, self.action(Phrase::start(&span, zone), length))?;
        if scene.cues.assumes_morning
            && matches!(self.suggested_part(zone.wall(old.start)), Some(Part::Evening | Part::Night))
        {
            plan.doubt = Some(say!(scene.language(), am_or_pm));
        }
        let at = |time| self.action(time, length);
        Offer { length, except: Some(event), at: &at }.checked(plan, &span, others)
    }

    /// "Move the standup to 10 on Friday" may mean Friday's own, and no series takes place twice at once.
    fn check_occurrence(&self, span: &Span, scope: Scope, others: &Scene<'_>) -> Result<(), Stop> {
        let Self { input, event, scene, .. } = *self;
        if scope != Scope::This || event.recurrence_id.is_none() {
            return Ok(());
        }
        let zone = scene.zone();
        let day = one_day(zone.wall(span.window(zone).start).date());
        let mut there = others.search(&(zone.midnight(day.start)..zone.midnight(day.end)), &|_, _| true)?;
        there.retain(|other| other.uid == event.uid && !same(other, event));
        if there.iter().any(|other| other.span == *span) {
            let message = wording!(already_then, title = describe::quoted(&event.title));
            return ask(Missing::Command, message);
        }
        let is_picked = input.event.which.is_some() || !input.event.when.when()?.day.is_empty();
        if there.is_empty() || is_picked || day.start == scene.day_of(event) {
            return Ok(());
        }
        there.push(event.clone());
        find::which_one(wording!(which_one), &there, &Op::Move(input.clone()), scene)
    }

    /// The action for just this event, at a known time.
    fn action(&self, to: Phrase, length: TimeDelta) -> Op {
        let event = find::resolved(&self.input.event, self.event, self.scene.zone());
        let length = if length == self.old_length() { Phrase::default() } else { Phrase::length(length) };
        Op::Move(Move { event, to, length, place: self.input.place.clone(), ..Move::default() })
    }
}
