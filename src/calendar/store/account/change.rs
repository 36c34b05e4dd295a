//! Turning one write into a provider's calls: only the fields and occurrences that differ.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{
    entry::{Entry, Guest, cannot_hold},
    provider::{Fields, Provider},
    whole::{Item, Start, Stored, Whole},
};
use crate::{Error, ErrorKind, Result, calendar::Write};

/// These are sent together, since a provider checks each against the others.
const TIMES: [&str; 3] = ["start", "end", "isAllDay"];

/// The making of one write.
pub struct Job<'a, P> {
    pub provider: &'a P,
    pub write: &'a Write,
    /// The user's.
    pub address: &'a str,
    /// Times at which the event has or will have an occurrence.
    pub near: Vec<Start>,
    /// Whether any call has changed something.
    pub has_begun: bool,
}

impl<P: Provider> Job<'_, P> {
    pub async fn find(&self) -> Result<Option<Stored>> {
        self.provider.find(self.write, &self.near).await
    }

    fn user<'e>(&self, entry: &'e Entry) -> Option<&'e Guest> {
        entry.guests.iter().find(|guest| guest.is_at(self.address) && entry.is_anothers(self.address))
    }

    /// Whether two versions agree in all that we can set, however the provider spells it.
    pub fn agree(&self, one: &Whole, other: &Whole) -> bool {
        let gist = |entry: &Entry| {
            let mut entry = entry.without_kept();
            let answer = self.user(&entry).and_then(|user| user.answer);
            entry.guests.retain(|guest| !guest.is_at(self.address));
            entry.guests.iter_mut().for_each(|guest| guest.person.name = None);
            (P::fields(&entry, None).ok(), answer)
        };
        one.excluded == other.excluded
            && one.overrides.keys().eq(other.overrides.keys())
            && one.entries().map(gist).eq(other.entries().map(gist))
    }

    /// Fails for whatever would stop the change half way.
    pub fn check(&self, current: Option<&Stored>, wanted: &Whole) -> Result<()> {
        let (old, master) =
            (current.map(Stored::whole).unwrap_or_default(), current.and_then(|stored| stored.master.as_ref()));
        let is_restored = P::RESTORES && self.write.href.is_some();
        if old.is_empty() && !is_restored && wanted.entries().any(|entry| entry.is_anothers(self.address)) {
            return Err(cannot_hold(P::NAME, "a copy of someone else's meeting; ask them to invite you"));
        }
        if old.is_empty() && wanted.master.is_none() && !wanted.is_empty() {
            return Err(cannot_hold(P::NAME, "single occurrences without their series"));
        }
        if self.must_rebuild(&old, wanted) && wanted.entries().any(|entry| !entry.guests.is_empty()) {
            return Err(cannot_hold(P::NAME, "a cancelled date of a series with guests again; book that date anew"));
        }
        let exceptions = wanted
            .overrides
            .iter()
            .map(|(start, entry)| (entry, current.and_then(|stored| stored.exceptions.get(start)).or(master)));
        for (entry, item) in wanted.master.iter().map(|entry| (entry, master)).chain(exceptions) {
            P::fields(entry, item)?;
            if item.is_some_and(|item| item.conference.is_some()) && entry.link.is_none() {
                return Err(cannot_hold(P::NAME, "a video call without its link; remove the call in its own app"));
            }
        }
        Ok(())
    }

    /// Whether a cancelled occurrence is wanted back, where only a new series would have it.
    fn must_rebuild(&self, old: &Whole, wanted: &Whole) -> bool {
        let timing = |whole: &Whole| whole.master.as_ref().map(|master| (master.start.instant, master.rules.clone()));
        !P::RESTORES && timing(old) == timing(wanted) && !old.excluded.is_subset(&wanted.excluded)
    }

    /// Makes the provider hold `wanted`, and gives what it then holds.
    pub async fn apply(&mut self, current: Option<Stored>, wanted: &Whole) -> Result<Option<Stored>> {
        let old = current.as_ref().map(Stored::whole).unwrap_or_default();
        let (mut stored, mut is_fresh) = match (current, &wanted.master) {
            (Some(stored), _) if wanted.is_empty() => {
                for item in stored.master.iter().chain(stored.exceptions.values().filter(|_| stored.master.is_none())) {
                    self.provider.delete(item).await?;
                    self.has_begun = true;
                }
                return Ok(None);
            }
            (Some(stored), _) if !self.must_rebuild(&old, wanted) => (stored, true),
            (current, Some(master)) => {
                let write = Write {
                    href: current.as_ref().map(|stored| stored.href.clone()).or(self.write.href.clone()),
                    ..self.write.clone()
                };
                let created = self.provider.create(&write, master).await?;
                self.has_begun = true;
                if let Some((replaced, new)) = current.and_then(|stored| stored.master).zip(created.master.as_ref())
                    && let Err(cause) = self.provider.delete(&replaced).await
                {
                    // The old one may be gone after a lost answer, and then the new one must stay.
                    if cause.kind != ErrorKind::OutcomeUnknown {
                        self.provider.delete(new).await?;
                    }
                    return Err(cause);
                }
                (created, true)
            }
            (_, None) => return Ok(None),
        };
        if let Some((item, entry)) =
            stored.master.clone().zip(wanted.master.as_ref()).filter(|_| !self.has_begun || !old.is_empty())
        {
            stored.master = self.change(item, entry).await?;
            is_fresh = stored.master.is_some();
        }
        // A change to the series may have dropped or altered its exceptions.
        if !is_fresh
            || self.has_begun && !old.is_empty() && !(stored.exceptions.is_empty() && stored.cancelled.is_empty())
        {
            let Some(found) = self.find().await? else { return Ok(None) };
            stored = found;
        }
        if self.change_occurrences(&stored, wanted).await? { self.find().await } else { Ok(Some(stored)) }
    }

    /// Says whether there was any to change.
    async fn change_occurrences(&mut self, stored: &Stored, wanted: &Whole) -> Result<bool> {
        let held = stored.whole();
        let text = |whole: &Whole, start| whole.overrides.get(start).map(|entry| entry.without_kept().component([]));
        let edited = held
            .overrides
            .keys()
            .chain(wanted.overrides.keys())
            .filter(|start| text(&held, start) != text(wanted, start));
        let starts: BTreeSet<_> = held.excluded.symmetric_difference(&wanted.excluded).chain(edited).copied().collect();
        let regular = wanted.on_its_rules(starts.iter().copied());
        for &start in &starts {
            let usual =
                wanted.master.as_ref().filter(|_| regular.contains(&start) && !wanted.excluded.contains(&start));
            let entry = wanted.overrides.get(&start).cloned().or(usual.map(|master| master.occurrence(start)));
            let item = match stored.exceptions.get(&start) {
                Some(item) => Some(item.clone()),
                None => self.provider.occurrence(stored, start).await?,
            };
            match (item, entry) {
                (Some(item), Some(entry)) if held.excluded.contains(&start) => {
                    self.provider.patch(&item, P::fields(&entry, Some(&item))?, true).await?;
                }
                (Some(item), Some(entry)) => _ = self.change(item, &entry).await?,
                (Some(item), None) => self.provider.delete(&item).await?,
                (None, Some(_)) => {
                    let message = format!("{} has no occurrence at {start} to change", P::NAME);
                    return Err(Error::new(ErrorKind::CalendarUnwritable, message));
                }
                (None, None) => continue,
            }
            self.has_begun = true;
        }
        Ok(!starts.is_empty())
    }

    /// The item after it has been made like `entry`, unless that must be looked up.
    async fn change(&mut self, mut item: Item, entry: &Entry) -> Result<Option<Item>> {
        let changes = difference(&P::fields(&item.entry, Some(&item))?, P::fields(entry, Some(&item))?);
        let answer = |entry| self.user(entry).map(|user| (user.answer, user.comment.clone()));
        let user = self.user(entry).filter(|_| answer(entry) != answer(&item.entry));
        if !changes.is_empty() {
            let shared = |entry: &Entry| {
                Entry { reminders: Vec::new(), free: false, private: false, ..entry.without_kept() }.component([])
            };
            item = self.provider.patch(&item, changes, shared(entry) != shared(&item.entry)).await?;
            self.has_begun = true;
        }
        let Some(user) = user else { return Ok(Some(item)) };
        self.provider.answer(&item, user).await?;
        self.has_begun = true;
        Ok(None)
    }
}

/// The fields of `new` that differ from `old`, and a null for each that it lacks.
pub fn difference(old: &Fields, mut new: Fields) -> Fields {
    let is_moved = TIMES.iter().any(|&name| old.get(name) != new.get(name));
    let gone: Vec<_> = old.keys().filter(|&name| !new.contains_key(name)).cloned().collect();
    new.retain(|name, value| old.get(name) != Some(value) || is_moved && TIMES.contains(&name.as_str()));
    // A patch merges objects, and a time must not keep its date.
    for (name, time) in new.iter_mut().filter(|(name, _)| TIMES.contains(&name.as_str())) {
        if let (Some(Value::Object(old)), Value::Object(time)) = (old.get(name), time) {
            old.keys().for_each(|part| _ = time.entry(part).or_insert(Value::Null));
        }
    }
    new.extend(gone.into_iter().map(|name| (name, Value::Null)));
    new
}
