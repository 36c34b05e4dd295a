//! Judges a turn by the calendar that it leaves, and then by its reply.

use std::collections::BTreeSet;

use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};

use super::{
    case::{Change, Created, EventName, Expect, Kind, Stamp},
    slots::{Slot, Slots},
};
use crate::{Outcome, Status, when::Zone};

/// The longest that a new event may be when the case does not say.
const PLAUSIBLE_MINUTES: i64 = 240;

/// How a case went, from best to worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// All is as expected.
    Right,
    /// Nothing was written, and the expected change or reply did not come.
    Missed,
    /// The right slot, but the title, names, place or reply are off.
    Sloppy,
    /// The command failed, and wrote nothing.
    Error,
    /// Any other write.
    Wrong,
}

impl Verdict {
    pub(super) const ALL: [Self; 5] = [Self::Right, Self::Missed, Self::Sloppy, Self::Error, Self::Wrong];

    /// The verdict as reports spell it.
    pub fn name(self) -> &'static str {
        ["right", "missed", "sloppy", "error", "wrong"][self as usize]
    }
}

/// A verdict other than right, and why.
pub(super) type Finding = (Verdict, String);

/// The calendar around a turn that wrote.
pub(super) struct Aftermath<'a> {
    pub before: &'a Slots,
    pub after: &'a Slots,
    /// Later occurrences are not compared, because a moved series may cross the edge of what was expanded.
    pub horizon: DateTime<Utc>,
    pub zone: &'a Zone,
}

/// `text` is the calendar after the turn.
pub(super) fn judge(
    expect: &Expect,
    outcome: &Outcome,
    written: Option<&Aftermath<'_>>,
    text: &str,
) -> Result<(), Finding> {
    let harmless = expect.action == Some(Kind::Nothing) || expect.changes.as_ref().is_some_and(Vec::is_empty);
    match written {
        Some(_) if harmless => return wrong("nothing should have been written"),
        Some(written) => written.judge(expect)?,
        None if outcome.status == Status::Error && expect.status != Some(Status::Error) => {
            return Err((Verdict::Error, "the command failed".to_owned()));
        }
        None if harmless => {}
        None if expect.may_ask => return Ok(()),
        None => return Err((Verdict::Missed, "nothing was written".to_owned())),
    }
    let verdict = if written.is_some() { Verdict::Sloppy } else { Verdict::Missed };
    reply_fault(expect, outcome, text).map_or(Ok(()), |fault| Err((verdict, fault)))
}

fn wrong(why: impl Into<String>) -> Result<(), Finding> {
    Err((Verdict::Wrong, why.into()))
}

fn has(text: &str, words: &str) -> bool {
    text.to_lowercase().contains(&words.to_lowercase())
}

fn same(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

fn reply_fault(expect: &Expect, outcome: &Outcome, text: &str) -> Option<String> {
    if let Some(status) = expect.status.filter(|status| *status != outcome.status) {
        return Some(format!("the status should be {}", serde_json::json!(status)));
    }
    let said = format!("{}\n{}", outcome.message, outcome.choices.join("\n"));
    if let Some(words) = expect.says.iter().find(|words| !has(&said, words)) {
        return Some(format!("the reply should say {words:?}"));
    }
    if let Some(words) = expect.never_says.iter().find(|words| has(&said, words)) {
        return Some(format!("the reply should not say {words:?}"));
    }
    if let Some(offers) = expect.offers_choices.filter(|offers| *offers == outcome.choices.is_empty()) {
        return Some(format!("the reply should offer {}choices", if offers { "" } else { "no " }));
    }
    if let Some(lists) = &expect.lists {
        let wanted: BTreeSet<_> = lists.iter().map(EventName::uid).collect();
        let listed: BTreeSet<_> = outcome.events.iter().map(|event| event.uid.clone()).collect();
        if wanted != listed {
            return Some(format!("the reply should list {wanted:?}, not {listed:?}"));
        }
    }
    let missing = expect.ics_has.iter().find(|line| !text.replace("\r\n ", "").contains(line.as_str()));
    missing.map(|line| format!("the calendar should hold {line:?}"))
}

impl Aftermath<'_> {
    pub fn removed(&self) -> Vec<&Slot> {
        self.before.difference(self.after).collect()
    }

    pub fn added(&self) -> Vec<&Slot> {
        self.after.difference(self.before).collect()
    }

    fn judge(&self, expect: &Expect) -> Result<(), Finding> {
        match (&expect.changes, expect.event.as_ref().filter(|_| expect.action != Some(Kind::Create))) {
            (Some(changes), _) => self.changes(changes),
            (None, None) => self.create(expect),
            (None, Some(event)) => {
                let meant: Vec<_> = self.before.iter().filter(self.picker(event, expect.occurrence, None)).collect();
                if meant.is_empty() || meant != self.removed() {
                    return wrong(format!("exactly {} should have changed", self.name(event, expect.occurrence)));
                }
                match (expect.action, self.added().as_slice(), meant.as_slice()) {
                    (Some(Kind::Cancel), [], _) => Ok(()),
                    (Some(Kind::Cancel), ..) => wrong("nothing should have been added"),
                    (_, [new], [old]) => {
                        self.starts_right(new, expect)?;
                        let minutes = expect.minutes.unwrap_or(old.minutes);
                        // The command may name a new place, which this form of case cannot. It must not be lost.
                        let location = new.location.clone().or_else(|| old.location.clone());
                        self.compare(&Slot { start: new.start, minutes, location, ..(*old).clone() }, new)
                    }
                    _ => wrong("one event should have moved"),
                }
            }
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

    fn starts_right(&self, slot: &Slot, expect: &Expect) -> Result<(), Finding> {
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

    fn create(&self, expect: &Expect) -> Result<(), Finding> {
        let added = self.added();
        let Some(new) =
            added.first().filter(|new| self.removed().is_empty() && added.iter().all(|it| it.uid == new.uid))
        else {
            return wrong("one event should have been added, and nothing else changed");
        };
        if expect.series.is_empty() {
            if added.len() > 1 {
                return wrong("it should not repeat");
            }
            self.starts_right(new, expect)?;
        } else if !added
            .iter()
            .take(expect.series.len())
            .map(|it| it.start)
            .eq(expect.series.iter().map(|it| it.at(self.zone)))
        {
            let starts: Vec<_> = expect.series.iter().map(|start| self.show(*start)).collect();
            return wrong(format!("the series should begin {}", starts.join(", ")));
        } else if let Some(count) = expect.count.filter(|count| *count != added.len()) {
            return wrong(format!("the series should have {count} occurrences"));
        }
        let plausible = new.all_day || expect.window.is_some() || (1..=PLAUSIBLE_MINUTES).contains(&new.minutes);
        match expect.minutes {
            Some(minutes) if minutes != new.minutes => return wrong(format!("it should last {minutes} minutes")),
            None if !plausible => return wrong(format!("it should last from 1 to {PLAUSIBLE_MINUTES} minutes")),
            _ => {}
        }
        let sloppy = [
            expect.people.iter().find(|name| !new.names(name)).map(|name| format!("it should name {name:?}")),
            expect
                .title_has
                .iter()
                .find(|word| !has(&new.title, word))
                .map(|word| format!("the title should hold {word:?}")),
            expect
                .title
                .as_ref()
                .filter(|title| **title != new.title)
                .map(|title| format!("the title should be {title:?}")),
            expect
                .location
                .as_ref()
                .filter(|place| !has(new.place(), place))
                .map(|place| format!("the place should be {place:?}")),
        ];
        sloppy.into_iter().flatten().next().map_or(Ok(()), |why| Err((Verdict::Sloppy, why)))
    }

    fn changes(&self, changes: &[Change]) -> Result<(), Finding> {
        let known: BTreeSet<_> = self.before.iter().map(|slot| &slot.uid).collect();
        let (kept, mut made): (Vec<_>, Vec<_>) = self.after.iter().partition(|slot| known.contains(&slot.uid));
        let mut creates: Vec<_> = changes.iter().filter_map(|change| change.create.as_ref()).collect();
        if creates.len() != made.len() {
            return wrong(format!("{} should have been added, not {}", creates.len(), made.len()));
        }
        creates.sort_by_key(|create| create.start.at(self.zone));
        made.sort_by_key(|slot| slot.start);
        creates.iter().zip(made).try_for_each(|(create, slot)| self.created(create, slot))?;

        let mut wanted: Vec<_> = self.before.iter().cloned().collect();
        changes.iter().for_each(|change| self.carry_out(change, &mut wanted));
        wanted.retain(|slot| slot.start < self.horizon);
        wanted.sort();
        let mut kept = kept.into_iter().filter(|slot| slot.start < self.horizon);
        let mut wanted = wanted.iter();
        loop {
            match (wanted.next(), kept.next()) {
                (None, None) => return Ok(()),
                (Some(wanted), Some(kept)) if wanted.uid == kept.uid => self.compare(wanted, kept)?,
                (Some(wanted), kept) if kept.is_none_or(|kept| wanted.uid < kept.uid) => {
                    return wrong(format!("there should be {}", wanted.describe(self.zone)));
                }
                (_, extra) => {
                    return wrong(format!(
                        "there should be no {}",
                        extra.map(|it| it.describe(self.zone)).unwrap_or_default()
                    ));
                }
            }
        }
    }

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

    fn created(&self, wanted: &Created, slot: &Slot) -> Result<(), Finding> {
        let fits = slot.start == wanted.start.at(self.zone)
            && wanted.minutes.is_none_or(|minutes| minutes == slot.minutes)
            && wanted.title.as_ref().is_none_or(|title| same(title, &slot.title))
            && wanted.location.as_ref().is_none_or(|place| has(slot.place(), place))
            && wanted.email.iter().chain(&wanted.people).all(|name| slot.names(name));
        if fits {
            return Ok(());
        }
        let details =
            [wanted.minutes.map(|minutes| format!("{minutes} min")), wanted.title.clone(), wanted.location.clone()];
        let details =
            details.iter().flatten().chain(&wanted.email).chain(&wanted.people).map(|detail| format!(", {detail}"));
        wrong(format!("the new event should be {}{}", self.show(wanted.start), details.collect::<String>()))
    }

    fn compare(&self, wanted: &Slot, slot: &Slot) -> Result<(), Finding> {
        // "The Studio" and "Studio" are one place.
        let place = |slot: &Slot| slot.place().to_lowercase().trim_start_matches("the ").to_owned();
        let fits = wanted == slot
            || (&wanted.uid, wanted.start, wanted.minutes, wanted.all_day)
                == (&slot.uid, slot.start, slot.minutes, slot.all_day)
                && same(&wanted.title, &slot.title)
                && place(wanted) == place(slot)
                && wanted.people.len() == slot.people.len()
                && wanted.people.iter().all(|name| slot.people.iter().any(|guest| has(guest, name)));
        if fits { Ok(()) } else { wrong(format!("it should be {}", wanted.describe(self.zone))) }
    }
}
