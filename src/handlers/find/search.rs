//! One search of the calendar: where it looks, and which events it takes.

use std::{cell::RefCell, collections::HashMap};

use chrono::{DateTime, TimeDelta, Utc};

use super::{HORIZON, Purpose, anchored, one_of_each};
use crate::{
    action::{Scope, Which},
    calendar::Occurrence,
    draft::Selector,
    handlers::{
        Missing, calendars,
        resemble::{Fit, Query},
        scene::{Ask, Scene, Stop, ask, same},
    },
    language::wording,
    when::{
        Amount, Base, Context, Lead, Minutes, Part, Side, Span, When, Window, grammar::frequency_word, minutes_of,
        one_day,
    },
    words::classes,
};

/// Each word that names an event is compared with every event in reach.
const MOST_WORDS: usize = 64;

classes! {
    /// Words that an event's marks can answer for, in place of its title.
    fn is_a_mark { recurring tentative private }
}

pub(super) struct Search<'a> {
    pub target: &'a Selector,
    pub query: Query,
    pub when: When,
    purpose: Purpose,
    /// The context in the zone that the phrase names.
    context: Context,
    scene: &'a Scene<'a>,
    /// Whether a series, by its UID, has a round of some length.
    rhythms: RefCell<HashMap<(String, TimeDelta), bool>>,
}

impl<'a> Search<'a> {
    pub fn new(target: &'a Selector, purpose: Purpose, scene: &'a Scene<'a>) -> Result<Self, Stop> {
        let when = target.when.when().map_err(Stop::from).and_then(|when| scene.with_that_day(when));
        Ok(Self::at(when.map_err(about_the_event)?, target, purpose, scene))
    }

    /// A search at a time other than the target's own.
    pub fn at(when: When, target: &'a Selector, purpose: Purpose, scene: &'a Scene<'a>) -> Self {
        let query = Query::new(target.title.as_deref(), &target.people, scene.cues.language);
        // "Every lesson, for two weeks".
        let weeks = when.length.filter(|length| length.minutes == 0 && target.which == Some(Which::All));
        let first = when.days(scene.context, None).ok().flatten().map_or(scene.context.today(), |days| days.start);
        let when = match weeks.and_then(|weeks| weeks.after(first)) {
            Some(end) => When { length: None, day_bound: None, ..when }.on(&(first..end)),
            None => when,
        };
        Self { target, query, context: when.context(scene.context), when, purpose, scene, rhythms: RefCell::default() }
    }

    /// Whether a range of clock times selects many events, rather than describing one.
    fn is_many(&self) -> bool {
        self.target.which.is_some() || self.when.between
    }

    pub fn start(&self, event: &Occurrence) -> DateTime<Utc> {
        event.span.window(self.scene.zone()).start
    }

    fn is_over(&self, event: &Occurrence) -> bool {
        event.span.window(self.scene.zone()).end <= self.context.now && self.start(event) < self.context.now
    }

    pub fn is_dated(&self) -> bool {
        !self.when.day.is_empty()
    }

    /// How the day bounds the search, if it does. For one event, "from Monday" is only Monday.
    fn bound(&self) -> Option<Lead> {
        let is_open = self.is_many() || self.purpose != Purpose::Change || self.target.scope == Some(Scope::Following);
        self.when.day_bound.filter(|&lead| self.when.last_day.is_empty() && (is_open || lead != Lead::From))
    }

    /// Whether it has no last day.
    pub fn is_open_ended(&self) -> bool {
        !self.is_dated() && self.when.anchor.is_none() || matches!(self.bound(), Some(Lead::After | Lead::From))
    }

    fn window(&self) -> Result<Window, Stop> {
        let Context { now, zone, .. } = &self.context;
        let days = self.when.days(&self.context, None).map_err(|error| about_the_event(error.into()))?;
        let asks_about_a_time =
            self.purpose == Purpose::Look && (self.when.clock.is_some() || self.when.part.is_some());
        let until = days.as_ref().map_or(*now, |days| zone.midnight(self.when.end_of(days)));
        let mut window = match days.or(asks_about_a_time.then(|| one_day(self.context.today()))) {
            Some(days) => zone.midnight(days.start)..zone.midnight(days.end),
            None if self.purpose == Purpose::Recall => *now - HORIZON..*now,
            None => *now..*now + HORIZON,
        };
        window = match self.bound() {
            Some(Lead::Before) if self.purpose == Purpose::Recall => *now - HORIZON..window.start,
            Some(Lead::Before) => *now..window.start,
            Some(Lead::Until | Lead::By) => *now..until,
            Some(Lead::After) => window.end..*now + HORIZON,
            Some(_) => window.start..*now + HORIZON,
            None => window,
        };
        if self.purpose == Purpose::Recall
            || matches!(self.when.day.base, Some(Base::Stretch(back)) if back.length() < TimeDelta::zero())
        {
            window.end = window.end.min(*now);
        }
        if let Some(anchor) = &self.when.anchor {
            let other = anchored(anchor, &self.when, self.scene)?.span.window(zone);
            let day = one_day(zone.wall(other.start).date());
            window = match anchor.side {
                Side::Before => zone.midnight(day.start)..other.start,
                Side::Around => zone.midnight(day.start)..zone.midnight(day.end),
                Side::During if self.is_dated() => window.start.max(other.start)..window.end.min(other.end),
                Side::During => other,
                Side::After => other.end..zone.midnight(day.end),
            };
        }
        Ok(window)
    }

    fn minutes(&self, instant: DateTime<Utc>) -> Minutes {
        minutes_of(self.context.zone.wall(instant).time())
    }

    fn is_on_time(&self, event: &Occurrence) -> bool {
        let When { clock, end, part, before, after, length, repeat, .. } = self.when;
        let Span::Timed { start, end: finish } = event.span else {
            return self.purpose != Purpose::Change || [clock, end, before, after] == [None; 4] && part.is_none();
        };
        let (from, lasts) = (self.minutes(start), finish - start);
        let ends_then = end.is_none_or(|end| end.readings().contains(&self.minutes(finish)));
        let (looks, is_many) = (self.purpose != Purpose::Change, self.is_many());
        let at_the_time = match (clock, self.when.times(None).ok().flatten()) {
            (_, Some((first, None))) if self.when.onward && (looks || is_many) => from >= first,
            (_, Some((first, last))) if looks => {
                from < last.unwrap_or(first + length.map_or(1, |length| length.length().num_minutes()))
                    && first < from + lasts.num_minutes().max(1)
            }
            (_, Some((first, Some(last)))) if is_many => (first..last).contains(&from),
            (Some(clock), _) => clock.readings().contains(&from) && ends_then,
            // "Until 3".
            (None, _) if looks || is_many => end.is_none_or(|end| from < end.settle(part, None)),
            (None, _) => ends_then,
        };
        at_the_time
            && repeat.is_none_or(|repeat| repeat.falls_on(self.context.zone.wall(start).date()))
            && repeat.is_none_or(|repeat| !repeat.weekdays.is_empty() || self.recurs(event, repeat.every))
            && part.is_none_or(|part| {
                part.minutes().contains(&from) || clock.is_some_and(|clock| clock.settle(Some(part), None) == from)
            })
            && before.is_none_or(|bound| from < bound.settle(part, None))
            && after.is_none_or(|bound| from > bound.settle(part, None))
            && (looks && clock.is_some() || length.is_none_or(|length| length.length() == lasts))
    }

    pub fn fit(&self, event: &Occurrence) -> Fit {
        let from = self.minutes(self.start(event));
        let answered = |word: &str| {
            Part::named(word).is_some_and(|part| part.minutes().contains(&from))
                || word == "recurring" && event.recurrence_id.is_some()
                || word == "tentative" && event.tentative
                || word == "private" && event.private
                || frequency_word(word).is_some_and(|every| self.recurs(event, every))
        };
        self.query.fit(&event.title, &event.people, event.location.as_deref(), &answered)
    }

    /// Whether an event is one of a series that takes place this often.
    fn recurs(&self, event: &Occurrence, every: Amount) -> bool {
        /// A weekly series may have several days, and a daily one may skip a weekend.
        const MOST_IN_A_ROUND: usize = 3;
        const SLACK: TimeDelta = TimeDelta::days(3);
        if event.recurrence_id.is_none() {
            return false;
        }
        let (start, round) = (self.start(event), every.length());
        let slack = if every.months > 0 {
            SLACK * 2
        } else if every.days == 1 {
            SLACK
        } else {
            TimeDelta::hours(2)
        };
        *self.rhythms.borrow_mut().entry((event.uid.clone(), round)).or_insert_with(|| {
            let near =
                self.scene.search(&(start - round - slack..start + round + slack), &|title, _| title == event.title);
            let others =
                near.unwrap_or_default().into_iter().filter(|other| other.uid == event.uid && !same(other, event));
            let gaps: Vec<_> = others.map(|other| (self.start(&other) - start).abs()).collect();
            let within = gaps.iter().filter(|&&gap| gap < round - slack).count();
            gaps.iter().any(|&gap| (gap - round).abs() <= slack) && within < 2 * MOST_IN_A_ROUND - 1
        })
    }

    /// The events in `window` that the words fit at all, whatever their time.
    pub fn graded(&self, window: &Window) -> Result<Vec<(Fit, Occurrence)>, Stop> {
        if self.query.size() > MOST_WORDS {
            return ask(Missing::Command, wording!(too_many_words, most = MOST_WORDS));
        }
        let might_fit = |title: &str, people: &[_]| {
            self.query.fit(title, people, None, &|word| Part::named(word).is_some() || is_a_mark(word)) > Fit::None
        };
        let mut found = self.scene.search(window, &might_fit)?;
        found.retain(|event| self.is_in_reach(event));
        Ok(found.into_iter().map(|event| (self.fit(&event), event)).collect())
    }

    /// Whether it has the target's UID and calendar, if that names them.
    fn is_in_reach(&self, event: &Occurrence) -> bool {
        let is_on = |name: &str| calendars::of_event(name) == event.calendar && !event.read_only;
        self.target.uid.as_ref().is_none_or(|uid| *uid == event.uid)
            && self.target.calendar.as_deref().is_none_or(is_on)
    }

    /// The events at the right time that have all the words somewhere: in their notes, place, link or addresses too.
    pub fn mentioned(&self) -> Result<Vec<Occurrence>, Stop> {
        if self.query.is_generic() {
            return Ok(Vec::new());
        }
        let mut found = self.scene.agenda.mentioning(&self.window()?, &|text| self.query.is_within(text))?;
        found.retain(|event| self.is_in_reach(event) && self.is_on_time(event));
        Ok(found)
    }

    /// The events that fit best, by start.
    fn best(&self, window: &Window) -> Result<Vec<Occurrence>, Stop> {
        let mut graded = self.graded(window)?;
        graded.retain(|(fit, event)| *fit >= Fit::Close && self.is_on_time(event));
        // "The board meeting" is the event of just that name, and not "Board prep".
        let is_called_so =
            |(fit, event): &(Fit, Occurrence)| *fit == Fit::Same && self.query.has_the_kind_of(&event.title);
        if graded.iter().any(is_called_so) {
            graded.retain(|(_, event)| self.query.has_the_kind_of(&event.title));
        }
        // A vacation is not among the events during it.
        if let Some(anchor) = &self.when.anchor {
            let other = anchored(anchor, &self.when, self.scene)?;
            graded.retain(|(_, event)| !same(event, &other));
        }
        if self.purpose == Purpose::Change {
            self.keep_changeable(&mut graded, window);
        }
        Ok(graded.into_iter().map(|(_, event)| event).collect())
    }

    /// A change needs a surer match than a question.
    fn keep_changeable(&self, graded: &mut Vec<(Fit, Occurrence)>, window: &Window) {
        // What is over is meant only where a day says so, and nothing still to come fits.
        if !self.is_dated()
            || graded.iter().any(|(_, event)| !self.is_over(event))
            || window.contains(&self.context.now) && (self.is_many() || self.when.day.is_bare_weekday())
        {
            graded.retain(|(_, event)| !self.is_over(event));
        }
        graded.retain(|(_, event)| !self.names_a_part_of(event, window));
        if graded.iter().all(|(_, event)| self.query.names_one_guest_of(event)) {
            graded.clear();
        }
        if !self.query.is_generic() && graded.iter().any(|(_, event)| !self.query.is_other_kind(&event.title)) {
            graded.retain(|(_, event)| !self.query.is_other_kind(&event.title));
        }
        // "Lunch" may be either "Lunch" or "Team lunch", but "every lunch" does not sweep up the other.
        let best = graded.iter().map(|(fit, _)| *fit).max().unwrap_or(Fit::None);
        graded.retain(|(fit, _)| *fit >= if self.is_many() { best } else { best.min(Fit::Full) });
    }

    /// "Clear Wednesday" does not cancel a week's holiday. Its first day names it, but does not sweep it up.
    fn names_a_part_of(&self, event: &Occurrence, window: &Window) -> bool {
        let own = event.span.window(self.scene.zone());
        let is_long = own.end - own.start > TimeDelta::hours(25);
        let sticks_out = own.start < window.start || own.end > window.end && self.query.is_generic();
        (is_long && sticks_out || own.start < window.start && self.query.is_generic())
            && (self.is_dated() || self.when.anchor.is_some())
            && self.target.uid.is_none()
            || is_long && self.when.repeat.is_some() && event.recurrence_id.is_none()
    }

    pub fn run(&self) -> Result<Vec<Occurrence>, Stop> {
        let window = self.window()?;
        if let Some(found) = self.holding_the_next(&window)? {
            return Ok(found);
        }
        let found = self.best(&window)?;
        // Said on a Monday, "Monday" may be a week away.
        if found.is_empty()
            && self.purpose == Purpose::Change
            && !self.is_many()
            && self.when.day.is_bare_weekday()
            && window.contains(&self.context.now)
        {
            return self.best(&(window.start + TimeDelta::weeks(1)..window.end + TimeDelta::weeks(1)));
        }
        Ok(found)
    }

    /// The events of the coming days, if the one that is asked about as the next is surely among them.
    fn holding_the_next(&self, window: &Window) -> Result<Option<Vec<Occurrence>>, Stop> {
        let is_for_one = self.target.which == Some(Which::Next) && self.target.count.is_none_or(|count| count <= 1);
        if !is_for_one || self.purpose != Purpose::Look || !self.query.is_generic() || !self.target.people.is_empty() {
            return Ok(None);
        }
        let found = self.best(&(window.start..window.end.min(window.start + TimeDelta::days(4))))?;
        let is_ahead =
            |event: &Occurrence| matches!(event.span, Span::Timed { .. }) && self.start(event) >= self.context.now;
        Ok(found.iter().any(is_ahead).then_some(found))
    }

    /// Those of `events` that the target's word of order picks.
    pub fn ordered(&self, mut events: Vec<Occurrence>) -> Vec<Occurrence> {
        let place = match self.target.which {
            None | Some(Which::All) => return events,
            Some(Which::First | Which::Next | Which::Last) => 0,
            Some(Which::Second) => 1,
            Some(Which::Third) => 2,
        };
        // A day-long event is no one's "first meeting", and one under way is not the next.
        let is_timed = |event: &Occurrence| matches!(event.span, Span::Timed { .. });
        let has_begun = |event: &Occurrence| self.start(event) < self.context.now;
        if events.iter().any(is_timed) {
            events.retain(|event| is_timed(event) && !(self.target.which == Some(Which::Next) && has_begun(event)));
        }
        if self.target.which == Some(Which::Last) {
            events.reverse();
        }
        if let Some(count) = self.target.count.filter(|&count| count > 1) {
            events.truncate(count as usize);
            events.sort_by_key(|event| self.start(event));
            return events;
        }
        // Two that start together are still a choice.
        let chosen = events.get(place).map(|event| self.start(event));
        events.retain(|event| Some(self.start(event)) == chosen);
        events
    }

    /// The coming events at the right time that the words fit in part, a series counting once.
    pub fn in_part(&self) -> Result<Vec<Occurrence>, Stop> {
        let graded = self.graded(&self.window()?)?.into_iter();
        let fitting = graded.filter(|(fit, event)| *fit > Fit::None && self.is_on_time(event) && !self.is_over(event));
        Ok(one_of_each(fitting.map(|(_, event)| event).collect()))
    }

    /// The only event that all the words but one name: "Eye test" for "the annual eye test".
    pub fn with_a_word_to_spare(&self) -> Result<Option<Occurrence>, Stop> {
        let mut events = if self.is_many() { Vec::new() } else { self.in_part()? };
        events.retain(|event| self.query.has_a_word_to_spare(event));
        Ok(<[_; 1]>::try_from(events).ok().map(|[event]| event))
    }

    /// Coming events that the words nearly name, best first.
    pub fn near_misses(&self) -> Result<Vec<Occurrence>, Stop> {
        let now = self.context.now;
        let window = if self.query.is_generic() { self.window()? } else { now..now + HORIZON };
        let mut graded = self.graded(&window)?;
        graded.retain(|(fit, event)| *fit > Fit::None && !self.is_over(event));
        graded.sort_by_key(|(fit, _)| std::cmp::Reverse(*fit));
        Ok(one_of_each(graded.into_iter().map(|(_, event)| event).collect()))
    }
}

/// A question about a target's time is a question about which event is meant.
fn about_the_event(stop: Stop) -> Stop {
    match stop {
        Stop::Ask(ask) => Stop::Ask(Ask { missing: Missing::Event, ..ask }),
        failed => failed,
    }
}
