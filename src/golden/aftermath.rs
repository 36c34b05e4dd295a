//! Whether a turn wrote what its case expects, and nothing else.

use std::collections::BTreeSet;

use chrono::{DateTime, TimeDelta, Utc};

use super::{
    case::{Change, Created, EventName, Expect, Kind, Stamp},
    judge::{Finding, Verdict, wrong},
    slots::{Slot, Slots, has, is_called},
};
use crate::when::Zone;

/// The longest that a new event may be when the case does not say.
const PLAUSIBLE_MINUTES: i64 = 240;

/// The calendar around a turn that wrote.
pub(super) struct Aftermath<'a> {
    pub before: &'a Slots,
    pub after: &'a Slots,
    /// Later occurrences are not compared, because a moved series may cross the edge of what was expanded.
    pub horizon: DateTime<Utc>,
    pub zone: &'a Zone,
}

impl Aftermath<'_> {
    pub fn removed(&self) -> Vec<&Slot> {
        self.before.difference(self.after).collect()
    }

    pub fn added(&self) -> Vec<&Slot> {
        self.after.difference(self.before).collect()
    }

    pub fn check(&self, expect: &Expect) -> Result<(), Finding> {
        match (&expect.changes, &expect.event) {
            (Some(changes), _) => self.check_changes(changes),
            (None, Some(event)) if expect.action != Some(Kind::Create) => self.check_move_or_cancel(event, expect),
            (None, _) => self.check_booking(expect),
        }
    }

    fn check_move_or_cancel(&self, event: &EventName, expect: &Expect) -> Result<(), Finding> {
        let meant: Vec<_> = self.before.iter().filter(self.picker(event, expect.occurrence, None)).collect();
        if meant.is_empty() || meant != self.removed() {
            return wrong(format!("exactly {} should have changed", self.name(event, expect.occurrence)));
        }
        match (expect.action, self.added().as_slice(), meant.as_slice()) {
            (Some(Kind::Cancel), [], _) => Ok(()),
            (Some(Kind::Cancel), ..) => wrong("nothing should have been added"),
            (_, [new], [old]) => {
                self.check_start(new, expect)?;
                let minutes = expect.minutes.unwrap_or(old.minutes);
                // The command may name a new place, which this form of case cannot. It must not be lost.
                let location = new.location.clone().or_else(|| old.location.clone());
                self.check_kept(&Slot { start: new.start, minutes, location, ..(*old).clone() }, new)
            }
            _ => wrong("one event should have moved"),
        }
    }

    fn picker(&self, event: &EventName, occurrence: Option<Stamp>, from: Option<Stamp>) -> impl Fn(&&Slot) -> bool {
        let (uid, at, from) = (event.uid(), occurrence.map(|at| at.at(self.zone)), from.map(|from| from.at(self.zone)));
        move |slot| {
            slot.uid == uid && at.is_none_or(|at| slot.start == at) && from.is_none_or(|from| slot.start >= from)
        }
    }

    fn show(&self, stamp: Stamp) -> String {
        self.zone.wall(stamp.at(self.zone)).format("%a %Y-%m-%d %H:%M").to_string()
    }

    fn name(&self, event: &EventName, occurrence: Option<Stamp>) -> String {
        let uid = event.uid();
        let title = self.before.iter().find(|slot| slot.uid == uid).map_or(&uid, |slot| &slot.title);
        occurrence.map_or_else(|| format!("{title:?}"), |at| format!("{title:?} on {}", self.show(at)))
    }

    fn check_start(&self, slot: &Slot, expect: &Expect) -> Result<(), Finding> {
        if let Some([first, last]) = expect.window {
            let (from, until) = (first.at(self.zone), last.at(self.zone));
            let inside = match slot.all_day {
                true => (slot.start..slot.start + TimeDelta::days(1)).contains(&from),
                false => (from..until).contains(&slot.start),
            };
            if !inside {
                return wrong(format!("it should start from {} and before {}", self.show(first), self.show(last)));
            }
        } else if slot.all_day || !expect.start.iter().any(|start| start.at(self.zone) == slot.start) {
            let starts: Vec<_> = expect.start.iter().map(|start| self.show(*start)).collect();
            return wrong(format!("it should start {}", starts.join(" or ")));
        }
        Ok(())
    }

    fn check_booking(&self, expect: &Expect) -> Result<(), Finding> {
        let added = self.added();
        let is_all_that_changed = |new: &&&Slot| self.removed().is_empty() && added.iter().all(|it| it.uid == new.uid);
        let Some(new) = added.first().filter(is_all_that_changed) else {
            return wrong("one event should have been added, and nothing else changed");
        };
        if new.calendar != expect.calendar {
            return wrong(format!("it should be on the {} calendar", expect.calendar.as_deref().unwrap_or("main")));
        }
        let first_starts = added.iter().take(expect.series.len()).map(|slot| slot.start);
        if expect.series.is_empty() {
            if added.len() > 1 {
                return wrong("it should not repeat");
            }
            self.check_start(new, expect)?;
        } else if first_starts.ne(expect.series.iter().map(|start| start.at(self.zone))) {
            let starts: Vec<_> = expect.series.iter().map(|start| self.show(*start)).collect();
            return wrong(format!("the series should begin {}", starts.join(", ")));
        } else if let Some(count) = expect.count.filter(|count| *count != added.len()) {
            return wrong(format!("the series should have {count} occurrences"));
        }
        let plausible = new.all_day || expect.window.is_some() || (1..=PLAUSIBLE_MINUTES).contains(&new.minutes);
        match expect.minutes {
            Some(minutes) if minutes != new.minutes => wrong(format!("it should last {minutes} minutes")),
            None if !plausible => wrong(format!("it should last from 1 to {PLAUSIBLE_MINUTES} minutes")),
            _ => sloppiness(new, expect).map_or(Ok(()), |why| Err((Verdict::Sloppy, why))),
        }
    }

    fn check_changes(&self, changes: &[Change]) -> Result<(), Finding> {
        let known: BTreeSet<_> = self.before.iter().map(|slot| &slot.uid).collect();
        let (kept, mut made): (Vec<_>, Vec<_>) = self.after.iter().partition(|slot| known.contains(&slot.uid));
        let mut creates: Vec<_> = changes.iter().filter_map(|change| change.create.as_ref()).collect();
        if creates.len() != made.len() {
            return wrong(format!("{} should have been added, not {}", creates.len(), made.len()));
        }
        creates.sort_by_key(|create| create.start.at(self.zone));
        made.sort_by_key(|slot| slot.start);
        creates.iter().zip(made).try_for_each(|(create, slot)| self.check_created(create, slot))?;

        let mut wanted: Vec<_> = self.before.iter().cloned().collect();
        changes.iter().for_each(|change| self.carry_out(change, &mut wanted));
        wanted.retain(|slot| slot.start < self.horizon);
        wanted.sort();
        let mut kept = kept.into_iter().filter(|slot| slot.start < self.horizon);
        let unwanted = |extra: &Slot| wrong(format!("there should be no {}", extra.describe(self.zone)));
        for wanted in &wanted {
            match kept.next() {
                Some(kept) if kept.uid == wanted.uid => self.check_kept(wanted, kept)?,
                Some(extra) if extra.uid < wanted.uid => return unwanted(extra),
                _ => return wrong(format!("there should be {}", wanted.describe(self.zone))),
            }
        }
        kept.next().map_or(Ok(()), unwanted)
    }

    /// Makes an expected cancellation or update on `slots`.
    fn carry_out(&self, change: &Change, slots: &mut Vec<Slot>) {
        let Some(event) = change.cancel.as_ref().or(change.update.as_ref()) else { return };
        let picks = self.picker(event, change.occurrence, change.from);
        if change.cancel.is_some() {
            return slots.retain(|slot| !picks(&slot));
        }
        // `start` is that of the first occurrence, and the others move by as much on the wall clock.
        let mut shift = None;
        for slot in slots.iter_mut().filter(|slot| picks(&&**slot)) {
            if let Some(start) = change.start {
                let wall = self.zone.wall(slot.start);
                slot.start = self.zone.instant(wall + *shift.get_or_insert(self.zone.wall(start.at(self.zone)) - wall));
            }
            slot.minutes = change.minutes.unwrap_or(slot.minutes);
            change.title.iter().for_each(|title| slot.title.clone_from(title));
            slot.location = change.location.clone().or(slot.location.take());
            change.people.iter().for_each(|people| slot.people.clone_from(people));
        }
    }

    fn check_created(&self, wanted: &Created, slot: &Slot) -> Result<(), Finding> {
        let fits = slot.start == wanted.start.at(self.zone)
            && wanted.minutes.is_none_or(|minutes| minutes == slot.minutes)
            && wanted.title.as_ref().is_none_or(|title| same(title, &slot.title))
            && wanted.location.as_ref().is_none_or(|place| has(slot.place(), place))
            && wanted.calendar == slot.calendar
            && wanted.email.iter().all(|address| slot.people.iter().any(|guest| is_called(guest, address)))
            && wanted.people.as_ref().is_none_or(|names| slot.has_guests(names));
        if fits {
            return Ok(());
        }
        let details =
            [wanted.minutes.map(|minutes| format!("{minutes} min")), wanted.title.clone(), wanted.location.clone()];
        let details = details
            .iter()
            .flatten()
            .chain(&wanted.calendar)
            .chain(&wanted.email)
            .chain(wanted.people.iter().flatten())
            .map(|detail| format!(", {detail}"));
        wrong(format!("the new event should be {}{}", self.show(wanted.start), details.collect::<String>()))
    }

    fn check_kept(&self, wanted: &Slot, slot: &Slot) -> Result<(), Finding> {
        // "The Studio" and "Studio" are one place.
        let place = |slot: &Slot| slot.place().to_lowercase().trim_start_matches("the ").to_owned();
        let fits = wanted == slot
            || (&wanted.uid, wanted.start, wanted.minutes, wanted.all_day)
                == (&slot.uid, slot.start, slot.minutes, slot.all_day)
                && same(&wanted.title, &slot.title)
                && place(wanted) == place(slot)
                && wanted.calendar == slot.calendar
                && slot.has_guests(&wanted.people);
        if fits { Ok(()) } else { wrong(format!("it should be {}", wanted.describe(self.zone))) }
    }
}

/// What is off about a new event that has the right slot.
fn sloppiness(new: &Slot, expect: &Expect) -> Option<String> {
    if let Some(names) = expect.people.as_ref().filter(|names| !new.has_guests(names)) {
        return Some(format!("its guests should be {names:?}"));
    }
    if let Some(word) = expect.title_has.iter().find(|word| !has(&new.title, word)) {
        return Some(format!("the title should hold {word:?}"));
    }
    if let Some(title) = expect.title.as_ref().filter(|title| **title != new.title) {
        return Some(format!("the title should be {title:?}"));
    }
    let place = expect.location.as_ref().filter(|place| !has(new.place(), place))?;
    Some(format!("the place should be {place:?}"))
}

fn same(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}
