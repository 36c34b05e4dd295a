//! Finding the events that a target names. A stated day, time or name that does not match rules an event out.

use chrono::{DateTime, TimeDelta, Utc};

use super::{
    Missing, describe, guests,
    phrases::{self, given},
    resemble::{Fit, Query},
    scene::{Ask, Scene, Stop, ask},
};
use crate::{
    action::{Action, Scope, Target, Which},
    calendar::Occurrence,
    when::{Anchor, Base, Context, Lead, Minutes, Part, Span, When, Window, Zone, mentions, minutes_of, one_day},
    words::Token,
};

/// How far a search with no day reaches.
pub(super) const HORIZON: TimeDelta = TimeDelta::days(731);
const MOST_CHOICES: usize = 6;
/// Each word that names an event is compared with every event in reach.
const MOST_WORDS: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// To change an event: a time is its start.
    Change,
    /// To see what is on: a time is any moment of it.
    Look,
    /// As `Look`, in the past.
    Recall,
}

struct Search<'a> {
    query: Query,
    when: When,
    uid: Option<&'a str>,
    purpose: Purpose,
    /// Whether a range of clock times selects many events, rather than describing one.
    many: bool,
    /// The context in the zone that the phrase names.
    context: Context,
    scene: &'a Scene<'a>,
}

/// The target that names just this event.
pub(crate) fn exactly(event: &Occurrence, zone: &Zone) -> Target {
    Target { uid: Some(event.uid.clone()), datetime: Some(describe::start(&event.span, zone)), ..Target::default() }
}

impl<'a> Search<'a> {
    fn new(target: &'a Target, purpose: Purpose, scene: &'a Scene<'a>) -> Result<Self, Stop> {
        let when = phrases::when(&[&target.datetime]).map_err(about_the_event)?;
        let query = Query::new(given(&target.reason), &guests::names(&target.person));
        let many = target.which.is_some() || when.between;
        Ok(Self { query, context: when.context(scene.context), when, uid: given(&target.uid), purpose, many, scene })
    }

    fn start(&self, event: &Occurrence) -> DateTime<Utc> {
        event.span.window(self.scene.zone()).start
    }

    fn is_over(&self, event: &Occurrence) -> bool {
        event.span.window(self.scene.zone()).end <= self.context.now && self.start(event) < self.context.now
    }

    fn is_dated(&self) -> bool {
        !self.when.day.is_empty()
    }

    fn window(&self) -> Result<Window, Stop> {
        let Context { now, zone, .. } = &self.context;
        let days = self.when.days(&self.context, None).map_err(|error| about_the_event(error.into()))?;
        let asks_about_a_time =
            self.purpose == Purpose::Look && (self.when.clock.is_some() || self.when.part.is_some());
        let mut window = match days.or(asks_about_a_time.then(|| one_day(self.context.today()))) {
            Some(days) => zone.midnight(days.start)..zone.midnight(days.end),
            None if self.purpose == Purpose::Recall => *now - HORIZON..*now,
            None => *now..*now + HORIZON,
        };
        window = match self.when.day_bound.filter(|_| self.many && self.when.last_day.is_empty()) {
            Some(Lead::Before) => *now..window.start,
            Some(Lead::Until | Lead::By) => *now..window.end,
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
            window =
                if anchor.after { other.end..zone.midnight(day.end) } else { zone.midnight(day.start)..other.start };
        }
        Ok(window)
    }

    fn minutes(&self, instant: DateTime<Utc>) -> Minutes {
        minutes_of(self.context.zone.wall(instant).time())
    }

    fn is_on_time(&self, event: &Occurrence) -> bool {
        let When { clock, end, part, before, after, length, repeat, .. } = self.when;
        let Span::Timed { start, end: finish } = event.span else {
            return self.purpose != Purpose::Change || (clock, part, before, after) == (None, None, None, None);
        };
        let (from, lasts) = (self.minutes(start), finish - start);
        let at_the_time = match (clock, self.when.times(None).ok().flatten()) {
            (_, Some((first, last))) if self.purpose != Purpose::Change => {
                from < last.unwrap_or(first + 1) && first < from + lasts.num_minutes().max(1)
            }
            (_, Some((first, Some(last)))) if self.many => (first..last).contains(&from),
            (Some(clock), _) => {
                clock.readings().contains(&from) && end.is_none_or(|end| end.readings().contains(&self.minutes(finish)))
            }
            _ => true,
        };
        let on_the_weekday = repeat.is_none_or(|repeat| repeat.falls_on(self.context.zone.wall(start).date()));
        at_the_time
            && on_the_weekday
            && part.is_none_or(|part| part.minutes().contains(&from))
            && before.is_none_or(|bound| from < bound.settle(part, None))
            && after.is_none_or(|bound| from > bound.settle(part, None))
            && length.is_none_or(|length| length.length() == lasts)
    }

    fn fit(&self, event: &Occurrence) -> Fit {
        let from = self.minutes(self.start(event));
        let answered = |word: &str| {
            Part::named(word).is_some_and(|part| part.minutes().contains(&from))
                || event.recurrence_id.is_some() && crate::when::grammar::frequency_word(word).is_some()
        };
        self.query.fit(&event.title, &event.people, event.location.as_deref(), &answered)
    }

    fn graded(&self, window: &Window) -> Result<Vec<(Fit, Occurrence)>, Stop> {
        if self.query.size() > MOST_WORDS {
            return ask(Missing::Command, format!("Please name the event in at most {MOST_WORDS} words."));
        }
        let might_fit = |title: &str, people: &[_]| {
            self.query.fit(title, people, None, &|word| Part::named(word).is_some()) > Fit::None
        };
        let found = self.scene.search(window, &might_fit)?.into_iter();
        Ok(found
            .filter(|event| self.uid.is_none_or(|uid| uid == event.uid))
            .map(|event| (self.fit(&event), event))
            .collect())
    }

    /// The events that fit best, by start.
    fn best(&self, window: &Window) -> Result<Vec<Occurrence>, Stop> {
        let mut graded = self.graded(window)?;
        graded.retain(|(fit, event)| *fit >= Fit::Close && self.is_on_time(event));
        if self.purpose == Purpose::Change {
            // What is over is meant only where a day says so, and nothing still to come fits.
            if !self.is_dated()
                || graded.iter().any(|(_, event)| !self.is_over(event))
                || window.contains(&self.context.now) && (self.many || self.when.day.is_bare_weekday())
            {
                graded.retain(|(_, event)| !self.is_over(event));
            }
            if !self.query.is_generic() && graded.iter().any(|(_, event)| !self.query.is_other_kind(&event.title)) {
                graded.retain(|(_, event)| !self.query.is_other_kind(&event.title));
            }
            // "Lunch" may be either "Lunch" or "Team lunch", but "every lunch" does not sweep up the other.
            let best = graded.iter().map(|(fit, _)| *fit).max().unwrap_or(Fit::None);
            graded.retain(|(fit, _)| *fit >= if self.many { best } else { best.min(Fit::Full) });
        }
        Ok(graded.into_iter().map(|(_, event)| event).collect())
    }

    fn run(&self) -> Result<Vec<Occurrence>, Stop> {
        let window = self.window()?;
        let found = self.best(&window)?;
        // Said on a Monday, "Monday" may be a week away.
        if found.is_empty()
            && self.purpose == Purpose::Change
            && !self.many
            && self.when.day.is_bare_weekday()
            && window.contains(&self.context.now)
        {
            return self.best(&(window.start + TimeDelta::weeks(1)..window.end + TimeDelta::weeks(1)));
        }
        Ok(found)
    }

    /// Coming events that the words nearly name, best first.
    fn near_misses(&self) -> Result<Vec<Occurrence>, Stop> {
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

/// Keeps the first occurrence of each series.
fn one_of_each(mut events: Vec<Occurrence>) -> Vec<Occurrence> {
    let mut seen = std::collections::HashSet::new();
    events.retain(|event| seen.insert(event.uid.clone()));
    events
}

fn ordered(mut events: Vec<Occurrence>, which: Option<Which>, now: DateTime<Utc>) -> Vec<Occurrence> {
    let place = match which {
        None | Some(Which::All) => return events,
        Some(Which::First | Which::Next | Which::Last) => 0,
        Some(Which::Second) => 1,
        Some(Which::Third) => 2,
    };
    // A day-long event is no one's "first meeting", and one under way is not the next.
    if events.iter().any(|event| matches!(event.span, Span::Timed { .. })) {
        events.retain(
            |event| matches!(event.span, Span::Timed { start, .. } if which != Some(Which::Next) || start >= now),
        );
    }
    if which == Some(Which::Last) {
        events.reverse();
    }
    // Two that start together are still a choice.
    let start = |event: &Occurrence| event.span.window(&Zone::UTC).start;
    let chosen = events.get(place).map(start);
    events.retain(|event| Some(start(event)) == chosen);
    events
}

/// The events that answer a question.
pub(super) fn matching(target: &Target, purpose: Purpose, scene: &Scene<'_>) -> Result<Vec<Occurrence>, Stop> {
    let recalls = target.which == Some(Which::Last) && given(&target.datetime).is_none();
    let found = Search::new(target, if recalls { Purpose::Recall } else { purpose }, scene)?.run()?;
    Ok(ordered(found, target.which, scene.context.now))
}

/// The events that `action` is to change, each with how much of its series; or the question to ask instead.
pub(super) fn to_change(action: &Action, scene: &Scene<'_>) -> Result<Vec<(Occurrence, Scope)>, Stop> {
    let target = action.target().cloned().unwrap_or_default();
    let search = Search::new(&target, Purpose::Change, scene)?;
    let (all, scope) = (target.which == Some(Which::All), target.scope.unwrap_or_default());
    let unbounded = search.query.is_generic() && search.uid.is_none();
    if all && unbounded && !search.is_dated() && search.when.anchor.is_none() {
        return ask(Missing::Event, "That would change every event. Which days do you mean?");
    }
    let mut found = search.run()?;
    if found.iter().any(|event| !event.read_only) && all {
        found.retain(|event| !event.read_only);
    }
    let says_nothing = target == Target { scope: target.scope, ..Target::default() }
        || target.which == Some(Which::Last) && !search.is_dated();
    if !says_nothing {
        found = ordered(found, target.which, scene.context.now);
    }
    let open_ended = !search.is_dated()
        || all && matches!(search.when.day_bound, Some(Lead::After | Lead::From)) && search.when.last_day.is_empty();
    let by_clock = search.when.repeat.is_some_and(|repeat| !repeat.weekdays.is_empty());
    if open_ended || scope != Scope::This {
        found = one_of_each(found);
    }
    if by_clock && (all || scope != Scope::This) && found.iter().any(|event| repeats_on_other_days(event, &search)) {
        return ask(Missing::Event, "That series also falls on other days. Which dates do you mean?");
    }
    if let Some(event) = search.query.only_one_of_its_kind(&found).filter(|_| !all) {
        found = vec![event.clone()];
    }
    let reach = |event: &Occurrence| match scope {
        _ if event.recurrence_id.is_none() => Scope::This,
        Scope::This if all && open_ended => Scope::Following,
        scope => scope,
    };
    let (message, options) = match found.len() {
        0 if all && unbounded => {
            return ask(Missing::Command, "There is nothing on the calendar then, so nothing has changed.");
        }
        0 => match search.near_misses()? {
            near if near.is_empty() => return ask(Missing::Command, "I found no such event, so nothing has changed."),
            near => ("I found no such event. Did you mean one of these?", near),
        },
        count if !says_nothing && (count == 1 || all) => {
            return Ok(found.into_iter().map(|event| (event.clone(), reach(&event))).collect());
        }
        _ => ("Which one do you mean?", found),
    };
    let choice = |event: &Occurrence| {
        let mut action = action.clone();
        if let Some(chosen) = action.target_mut() {
            *chosen = Target { scope: target.scope, ..exactly(event, scene.zone()) };
        }
        (describe::event(event, scene.zone()), action)
    };
    let choices = options.iter().take(MOST_CHOICES).map(choice).collect();
    Err(Stop::Ask(Ask { missing: Missing::Event, message: message.into(), choices }))
}

fn repeats_on_other_days(event: &Occurrence, search: &Search<'_>) -> bool {
    let start = search.start(event);
    let coming = search.graded(&(start..start + TimeDelta::weeks(5))).unwrap_or_default();
    coming.iter().any(|(_, other)| other.uid == event.uid && !search.is_on_time(other))
}

/// The event that a time is given by. The day of `when` says where to look for it.
pub(super) fn anchored(anchor: &Anchor, when: &When, scene: &Scene<'_>) -> Result<Occurrence, Stop> {
    let times = mentions(&anchor.event, false);
    let is_word = |&(at, _): &(usize, &Token)| !times.iter().any(|mention| mention.tokens.contains(&at));
    let order = |word: &str| serde_json::from_value::<Which>(word.into()).ok();
    let words: Vec<_> = anchor.event.iter().enumerate().filter(is_word).map(|(_, token)| token.word.as_str()).collect();
    let which = words.iter().find_map(|word| order(word));
    let name = words.iter().filter(|word| order(word).is_none()).copied().collect::<Vec<_>>().join(" ");
    let mut own = When::of(&times).unwrap_or_default();
    if own.day.is_empty() {
        own.day = when.day;
    }
    let query = Query::new(Some(&name), &[]);
    let search = Search {
        query,
        when: own,
        uid: None,
        purpose: Purpose::Change,
        many: false,
        context: scene.context.clone(),
        scene,
    };
    let found =
        ordered(search.run()?, which.filter(|&which| which != Which::Last || search.is_dated()), scene.context.now);
    match <[Occurrence; 1]>::try_from(one_of_each(found)) {
        Ok([event]) if matches!(event.span, Span::Timed { .. }) => Ok(event),
        _ => ask(Missing::Time, format!("I cannot tell which event {name:?} is. What day and time do you mean?")),
    }
}

/// The target of a change, with the event's own time in place of the words for it.
pub(super) fn resolved(target: &Target, event: &Occurrence, zone: &Zone) -> Target {
    Target { person: target.person.clone(), reason: target.reason.clone(), scope: target.scope, ..exactly(event, zone) }
}
