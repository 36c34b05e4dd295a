//! A case's calendars from turn to turn.

use chrono::TimeDelta;
use serde_json::{Value, json};

use super::{
    aftermath::Aftermath,
    case::{EventName, Expect, Written, uid_at},
    ics::what_matters,
    judge::{Finding, Reply, Verdict, judge},
    slots::{Slot, Slots, describe_all},
};
use crate::{
    Result,
    calendar::Occurrence,
    trace::{Note, Stage},
};

/// More than any case moves a series by.
const HORIZON_MARGIN: TimeDelta = TimeDelta::days(366);

pub(super) struct Calendars<'a> {
    case: &'a Written,
    /// The main calendar, then the case's others.
    texts: Vec<String>,
    /// The random UIDs of the events that turns have added. Each stands for the next index of the case's calendar.
    added: Vec<String>,
}

impl<'a> Calendars<'a> {
    pub fn new(case: &'a Written, texts: Vec<String>) -> Self {
        Self { case, texts, added: Vec::new() }
    }

    /// The text with each random UID replaced by that of its index, so that runs can be compared.
    fn pin(&self, text: String) -> String {
        let aliases = (self.case.calendar.len()..).zip(&self.added);
        aliases.fold(text, |text, (index, uid)| text.replace(uid, &uid_at(index)))
    }

    /// A note of the trace, as a baseline keeps it.
    pub fn stage(&self, Note { stage, passed, text }: Note) -> (Stage, Value) {
        let text = self.pin(text);
        let value = match stage {
            _ if !passed => json!({"refused": text}),
            Stage::Reply => text.into(),
            _ => serde_json::from_str(&text).unwrap_or(text.into()),
        };
        (stage, value)
    }

    fn pinned_uid(&self, uid: &str) -> String {
        let index = self.added.iter().position(|added| added == uid);
        index.map_or_else(|| uid.to_owned(), |index| uid_at(self.case.calendar.len() + index))
    }

    fn slots(&self, found: Vec<Occurrence>) -> Slots {
        let slot =
            |found: Occurrence| Slot { uid: self.pinned_uid(&found.uid), ..Slot::of(found, &self.case.timezone) };
        found.into_iter().map(slot).collect()
    }

    /// The occurrences of the events that changed or are `named`, before and after.
    fn sides(&self, old_texts: &[String], named: &[String]) -> Result<[Vec<Occurrence>; 2]> {
        let names = [None].into_iter().chain(self.case.other_calendars.keys().map(Some));
        let mut sides = [Vec::new(), Vec::new()];
        for ((old, new), name) in old_texts.iter().zip(&self.texts).zip(names) {
            for (side, text) in sides.iter_mut().zip(what_matters([old, new], named)) {
                side.extend(
                    self.case
                        .occurrences(&text)?
                        .into_iter()
                        .map(|found| Occurrence { calendar: name.cloned(), ..found }),
                );
            }
        }
        sides.iter_mut().for_each(|side| side.sort_by(|one, other| one.uid.cmp(&other.uid)));
        Ok(sides)
    }

    /// Moves on to the calendars `texts`. Gives what changed, and what is amiss.
    pub fn judge(&mut self, expect: &Expect, reply: &mut Reply, texts: Vec<String>) -> (Vec<String>, Option<Finding>) {
        let old_texts = std::mem::replace(&mut self.texts, texts);
        let named: Vec<_> = expect.events().map(EventName::uid).chain(self.added.iter().cloned()).collect();
        let [before, after] = match (old_texts != self.texts).then(|| self.sides(&old_texts, &named)).transpose() {
            Ok(sides) => sides.unwrap_or_default(),
            Err(error) => return (Vec::new(), Some((Verdict::Wrong, format!("the calendar is damaged: {error}")))),
        };
        self.note_the_new(reply, &before, &after);
        reply.outcome.events.iter_mut().for_each(|event| event.uid = self.pinned_uid(&event.uid));
        let text = self.texts.concat();
        // Another agent's library may write the same events in other words.
        if old_texts == self.texts
            || before == after && reply.outcome.changes.is_empty() && has_as_many_events(&old_texts.concat(), &text)
        {
            return (Vec::new(), judge(expect, reply, None, &text).err());
        }
        let (before, after) = (self.slots(before), self.slots(after));
        let (zone, horizon) = (&self.case.timezone, self.case.window().end - HORIZON_MARGIN);
        let written = Aftermath { before: &before, after: &after, horizon, zone };
        let changes = [describe_all('-', &written.removed(), zone), describe_all('+', &written.added(), zone)].concat();
        (changes, judge(expect, reply, Some(&written), &text).err())
    }

    /// New events take their indexes in the order of the reply, or else by start.
    fn note_the_new(&mut self, reply: &Reply, before: &[Occurrence], after: &[Occurrence]) {
        let is_new = |found: &&Occurrence| before.binary_search_by(|old| old.uid.cmp(&found.uid)).is_err();
        let firsts = after.chunk_by(|one, next| one.uid == next.uid).map(|series| &series[0]);
        let told = |uid: &str| reply.outcome.changes.iter().position(|change| change.event.uid == uid);
        let was_given = |uid: &str| (0..self.case.calendar.len()).any(|index| uid_at(index) == uid);
        let mut new: Vec<_> =
            firsts.filter(is_new).filter(|found| !self.added.contains(&found.uid) && !was_given(&found.uid)).collect();
        new.sort_by_key(|found| (told(&found.uid), found.span.window(&self.case.timezone).start));
        self.added.extend(new.into_iter().map(|found| found.uid.clone()));
    }
}

/// An event may lie beyond the years that are judged, or be unreadable.
fn has_as_many_events(one: &str, other: &str) -> bool {
    one.matches("BEGIN:VEVENT").count() == other.matches("BEGIN:VEVENT").count()
}
