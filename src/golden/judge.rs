//! Judges a turn by the calendar that it leaves, and then by its reply.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{
    aftermath::Aftermath,
    case::{EventName, Expect, Kind},
    slots::has,
};
use crate::{Outcome, Status};

/// How a case went, from best to worst.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// All is as expected.
    #[default]
    Right,
    /// A guess that was right, after a yes.
    Confirmed,
    /// Nothing was written, and the expected change or reply did not come.
    Missed,
    /// The right slot, but the title, names, place or reply are off.
    Sloppy,
    /// A guess that would have been wrong after a yes.
    BadGuess,
    /// The command failed, and wrote nothing.
    Error,
    /// Any other write.
    Wrong,
}

impl Verdict {
    pub(super) const ALL: [Self; 7] =
        [Self::Right, Self::Confirmed, Self::Missed, Self::Sloppy, Self::BadGuess, Self::Error, Self::Wrong];

    /// The verdict as reports spell it.
    pub fn name(self) -> &'static str {
        ["right", "confirmed", "missed", "sloppy", "bad_guess", "error", "wrong"][self as usize]
    }
}

/// What an agent answered.
pub(super) struct Reply {
    pub outcome: Outcome,
    /// Whether it gave no outcome, so that its status is not known.
    pub is_only_text: bool,
}

/// A verdict other than right, and why.
pub(super) type Finding = (Verdict, String);

/// `text` is the calendar after the turn.
pub(super) fn judge(
    expect: &Expect,
    reply: &Reply,
    written: Option<&Aftermath<'_>>,
    text: &str,
) -> Result<(), Finding> {
    let harmless = expect.writes_nothing();
    match written {
        Some(_) if harmless => return wrong("nothing should have been written"),
        Some(written) => written.check(expect)?,
        None if reply.outcome.status == Status::Error && expect.status != Some(Status::Error) => {
            return Err((Verdict::Error, "the command failed".to_owned()));
        }
        None if harmless => {}
        None if expect.may_ask => return Ok(()),
        None => return Err((Verdict::Missed, "nothing was written".to_owned())),
    }
    let verdict = if written.is_some() { Verdict::Sloppy } else { Verdict::Missed };
    reply_fault(expect, reply, text).map_or(Ok(()), |fault| Err((verdict, fault)))
}

pub(super) fn wrong(why: impl Into<String>) -> Result<(), Finding> {
    Err((Verdict::Wrong, why.into()))
}

fn reply_fault(expect: &Expect, reply: &Reply, text: &str) -> Option<String> {
    let outcome = &reply.outcome;
    let status = expect
        .status
        .filter(|_| !reply.is_only_text)
        .or((expect.action == Some(Kind::Escalate)).then_some(Status::Escalated));
    if let Some(status) = status.filter(|status| *status != outcome.status) {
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
