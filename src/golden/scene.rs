//! A case's calendar from turn to turn.

use chrono::TimeDelta;
use serde_json::{Value, json};

use super::{
    aftermath::Aftermath,
    case::{EventName, Expect, Written, uid_at},
    ics::what_matters,
    judge::{Finding, Verdict, judge},
    slots::{Slot, Slots, describe_all},
};
use crate::{
    Outcome, Result,
    outcome::ChangeKind,
    trace::{Note, Stage},
};

/// More than any case moves a series by.
const HORIZON_MARGIN: TimeDelta = TimeDelta::days(366);

pub(super) struct Scene<'a> {
    case: &'a Written,
    text: String,
    /// The random UIDs of the events that turns have added. Each stands for the next index of the case's calendar.
    added: Vec<String>,
}

impl<'a> Scene<'a> {
    pub fn new(case: &'a Written, text: String) -> Self {
        Self { case, text, added: Vec::new() }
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

    fn slots(&self, text: &str) -> Result<Slots> {
        let slots = self.case.occurrences(text)?.into_iter().map(|found| Slot::of(found, &self.case.timezone));
        Ok(slots.map(|slot| Slot { uid: self.pin(slot.uid), ..slot }).collect())
    }

    /// Moves on to the calendar `text`. Gives what changed, and what is amiss.
    pub fn judge(
        &mut self,
        expect: &Expect,
        outcome: &mut Outcome,
        text: String,
    ) -> Result<(Vec<String>, Option<Finding>)> {
        let old_text = std::mem::replace(&mut self.text, text);
        for change in outcome.changes.iter().filter(|change| change.kind == ChangeKind::Created) {
            if !old_text.contains(&change.event.uid) && !self.added.contains(&change.event.uid) {
                self.added.push(change.event.uid.clone());
            }
        }
        outcome.events.iter_mut().for_each(|event| event.uid = self.pin(std::mem::take(&mut event.uid)));
        if old_text == self.text {
            return Ok((Vec::new(), judge(expect, outcome, None, &self.text).err()));
        }
        let named: Vec<_> = expect.events().map(EventName::uid).chain(self.added.iter().cloned()).collect();
        let [before, after] = what_matters([&old_text, &self.text], &named);
        let before = self.slots(&before)?;
        let after = match self.slots(&after) {
            Ok(after) => after,
            Err(error) => return Ok((Vec::new(), Some((Verdict::Wrong, format!("the calendar is damaged: {error}"))))),
        };
        let (zone, horizon) = (&self.case.timezone, self.case.window().end - HORIZON_MARGIN);
        let written = Aftermath { before: &before, after: &after, horizon, zone };
        let changes = [describe_all('-', &written.removed(), zone), describe_all('+', &written.added(), zone)].concat();
        Ok((changes, judge(expect, outcome, Some(&written), &self.text).err()))
    }
}
