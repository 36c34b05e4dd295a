//! The calendar as a source: the meeting that a topic names, and past meetings.

use std::collections::HashSet;

use chrono::TimeDelta;
use regex::bytes::RegexSet;

use super::{
    Job, Source, SourceKind, Workspace, address,
    goal::{Place, Want},
    passage::Document,
    terms::{is_question, terms, words},
};
use crate::{
    Result,
    action::Which,
    calendar::{Agenda, Occurrence, Snapshot},
    draft::{List, Op, Selector},
    handlers::{self, Answer},
    read::named_event,
    when::{Context, Window},
    words::{among, is_event_noun, is_generic_event},
};

const PAST: TimeDelta = TimeDelta::days(731);
/// At least so many past meetings are searched whatever they hold.
const RECENT: usize = 1000;

/// The stretch of the calendar that a run may look at.
pub(crate) fn reach(context: &Context) -> Window {
    handlers::window(&[Op::List(List::default()).into()], context)
}

/// The meetings that have begun, newest first. A series counts once for each text that it has.
///
/// Beyond the most recent, only those count that hold one of `terms` which is rare in the recent ones.
pub(super) fn past(calendar: &Snapshot, context: &Context, terms: &[String]) -> Result<Vec<Document>> {
    let (mut span, mut events) = (TimeDelta::days(1), Vec::new());
    while events.len() < RECENT && span < PAST {
        span = (span * 3).min(PAST);
        events = calendar.between(&(context.now - span..context.now))?;
    }
    let mut seen = HashSet::new();
    if span < PAST {
        let text = |event: &Occurrence| {
            [&event.title, event.notes.as_deref().unwrap_or_default(), &keywords(event)].join(" ").to_lowercase()
        };
        let texts: Vec<_> = events.iter().rev().take(RECENT).map(text).collect();
        let is_rare = |term: &&String| texts.iter().filter(|text| text.contains(term.as_str())).count() < RECENT / 4;
        // A stem's last y may stand for "ies", and a number must not match inside a date.
        let pattern = |term: &String| match term.starts_with(|first: char| first.is_ascii_digit()) {
            true => format!(r"(?-u:\b){}(?-u:[^0-9])", regex::escape(term)),
            false => regex::escape(term.strip_suffix('y').unwrap_or(term)),
        };
        let rare = RegexSet::new(terms.iter().filter(is_rare).map(|term| format!("(?i){}", pattern(term))));
        let rare = rare.map_err(|cause| super::failure(cause.to_string()))?;
        let older = calendar.written_with(&(context.now - PAST..context.now - span), &|text| rare.is_match(text))?;
        events.splice(..0, older);
    }
    let distinct = events.iter().rev().filter(|event| seen.insert((&event.uid, &event.title, &event.notes)));
    Ok(distinct.map(|event| document(event, context)).collect())
}

pub(super) fn document(event: &Occurrence, context: &Context) -> Document {
    let title = handlers::Audience { zone: &context.zone, language: crate::Language::ENGLISH }.event(event);
    let place = event.location.iter().map(|place| format!("Place: {place}"));
    let text = Vec::from_iter(place.chain(event.notes.clone())).join("\n");
    let text = if text.trim().is_empty() { title.clone() } else { text };
    Document { source: Source { kind: SourceKind::Meeting, address: event.uid.clone(), title }, text }
}

/// Whether the words point at the calendar, and would mean nothing to a search engine.
fn is_personal(topic: &str, target: &Selector) -> bool {
    let has = |test: fn(&str) -> bool| words(topic).any(|word| test(&word.to_lowercase()));
    let is_mine = has(|word| among!(word, my));
    match target.title.as_deref().is_some_and(|title| !words(title).all(is_kind_of_event)) {
        true => is_mine && (!target.when.is_empty() || has(is_kind_of_event)),
        // "The offsite" may be in the notes and not on the calendar.
        false if target.title.is_some() || !target.people.is_empty() => {
            is_mine || !target.when.is_empty() || target.which.is_some() || has(is_generic_event)
        }
        false => true,
    }
}

fn is_kind_of_event(word: &str) -> bool {
    let word = word.to_lowercase();
    is_event_noun(&word) || is_generic_event(&word)
}

/// What to search for: the guests, and the title. That it is a lunch counts only if nothing else is known.
fn keywords(event: &Occurrence) -> String {
    let names = event.people.iter().map(|person| person.label().split('@').next().unwrap_or_default());
    let telling = Vec::from_iter(words(&event.title).filter(|word| !is_kind_of_event(word)).chain(names)).join(" ");
    if terms(&telling).is_empty() { event.title.clone() } else { telling }
}

/// The events of an answer, with their descriptions.
pub(super) fn occurrences(answer: &Answer, calendar: &dyn Agenda, context: &Context) -> Result<Vec<Occurrence>> {
    let titles: HashSet<_> = answer.events.iter().map(|event| event.title.as_str()).collect();
    let answered: HashSet<_> = answer.events.iter().collect();
    let days = || answer.events.iter().map(|event| event.start.date());
    let Some((first, last)) = days().min().zip(days().max()) else { return Ok(Vec::new()) };
    let window = context.zone.midnight(first)..context.zone.midnight(last + TimeDelta::days(1));
    let mut events = calendar.search(&window, &|title, _| titles.contains(title))?;
    events.retain(|event| answered.contains(&event.to_event(&context.zone)));
    Ok(events)
}

/// The first of the target's events that is not over, or else the last.
fn find(target: Selector, workspace: &Workspace) -> Result<Option<Occurrence>> {
    let Workspace { calendar, context, .. } = workspace;
    let events = handlers::events_named(&target, &**calendar, context)?;
    let coming = events.iter().find(|event| event.span.window(&context.zone).end > context.now);
    Ok(coming.or(events.last()).cloned())
}

impl Job {
    /// Looks up the meeting that an open topic names, and puts its title and guests in the topic's place.
    /// Returns false if the topic has been dealt with, because the calendar has no such meeting.
    pub(super) fn find_meeting(&mut self, index: usize) -> Result<bool> {
        let topic = self.topics[index].clone();
        if topic.want == Want::Sum || !address::web_addresses(&topic.words).is_empty() {
            return Ok(true);
        }
        let next = || Selector { which: Some(Which::Next), ..Selector::default() };
        let target = match topic.words.to_lowercase().as_str() {
            "" | "it" | "that" => Some(self.workspace.subject.clone().unwrap_or_else(next)),
            words if is_question(words) => None,
            _ => named_event(&topic.words),
        };
        let is_personal = target.as_ref().is_some_and(|target| is_personal(&topic.words, target));
        let event = target.map(|target| find(target, &self.workspace)).transpose()?.flatten();
        if !is_personal && (topic.place == Place::Web || topic.place == Place::Unsaid && event.is_none()) {
            self.public_words.push(topic.words.clone());
        }
        let Some(event) = event else {
            if is_personal {
                self.lacks_meeting = true;
                self.report.lack_meeting(&self.topics.remove(index).words);
            }
            return Ok(!is_personal);
        };
        self.topics[index].words = keywords(&event);
        self.topics[index].want = Want::Meeting;
        self.workspace.subject = Some(handlers::exactly(&event, &self.workspace.context.zone));
        let own = document(&event, &self.workspace.context);
        super::place_of(&mut self.run.sources, &own.source);
        self.report.meeting(&own);
        Ok(true)
    }

    /// As [`Job::find_meeting`], for every topic.
    pub(super) fn find_meetings(&mut self) -> Result<()> {
        let mut index = 0;
        while index < self.topics.len() {
            index += usize::from(self.find_meeting(index)?);
        }
        Ok(())
    }
}
