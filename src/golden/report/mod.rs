//! Runs that have been held to the gates, and what every form of report tells of them.

mod gates;
mod html;
mod junit;
mod markdown;
mod summary;
mod text;

pub use gates::Gates;
use serde::Serialize;
use serde_json::json;
use summary::Summary;

use super::{CaseResult, Run, Trend, Verdict};

/// A run, held to the gates.
#[derive(Debug, Clone, Serialize)]
struct Judged {
    summary: Summary,
    shortfalls: Vec<String>,
    #[serde(flatten)]
    run: Run,
}

impl Judged {
    /// The cases to show: what broke, then the rest from worst to best. Failures that a baseline excuses come last.
    fn noteworthy(&self, excused_too: bool) -> Vec<&CaseResult> {
        let excused =
            |case: &CaseResult| self.run.compared && !case.flaky && (case.drift.is_none() || case.is(Trend::Changed));
        let shown = |case: &&CaseResult| {
            (case.verdict != Verdict::Right || case.is(Trend::Fixed)) && (excused_too || !excused(case))
        };
        let mut cases: Vec<_> = self.run.cases.iter().filter(shown).collect();
        cases.sort_by_key(|case| (!case.is(Trend::Broke), excused(case), std::cmp::Reverse(case.verdict)));
        cases
    }

    /// Such as "2 broke, 1 fixed, 0 changed, 0 new".
    fn trends(&self) -> Option<String> {
        let count = |trend| format!("{} {}", self.run.cases.iter().filter(|case| case.is(trend)).count(), name(trend));
        self.run.compared.then(|| [Trend::Broke, Trend::Fixed, Trend::Changed, Trend::New].map(count).join(", "))
    }
}

/// One or more runs of the same cases, held to the gates.
///
/// [`Display`](std::fmt::Display) gives it for a terminal, and [`Serialize`] gives every figure and case.
#[derive(Debug, Clone, Serialize)]
pub struct Report {
    version: u32,
    passed: bool,
    runs: Vec<Judged>,
    #[serde(skip)]
    gates: Gates,
}

impl Report {
    /// Holds each run to the gates.
    pub fn new(runs: Vec<Run>, gates: Gates) -> Self {
        let judge = |run: Run| {
            let summary = Summary::of(&run.label(), run.cases.iter());
            Judged { shortfalls: gates.shortfalls(&run, &summary), summary, run }
        };
        let runs: Vec<_> = runs.into_iter().map(judge).collect();
        Self { version: 1, passed: runs.iter().all(|judged| judged.shortfalls.is_empty()), runs, gates }
    }

    /// Whether every run met every gate.
    pub fn passed(&self) -> bool {
        self.passed
    }
}

impl CaseResult {
    fn is(&self, trend: Trend) -> bool {
        self.drift.as_ref().is_some_and(|drift| drift.trend == trend)
    }

    /// Such as "broke: right to wrong, stage: prompt".
    fn standing(&self) -> String {
        let verdict = self.verdict.name();
        let standing = match self.drift.as_ref().map(|drift| (drift.trend, drift.was.zip(drift.cause))) {
            None => verdict.to_owned(),
            Some((trend, None)) => format!("{}: {verdict}", name(trend)),
            Some((trend, Some((was, cause)))) => {
                format!("{}: {} to {verdict}, stage: {}", name(trend), was.name(), name(cause))
            }
        };
        if self.flaky { format!("{standing}, flaky") } else { standing }
    }

    /// What was said, what came of it and what differs, a line each.
    fn story(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for turn in &self.turns {
            lines.push(format!("> {}", turn.command));
            lines.push(format!("< {}", turn.message));
            lines.extend(turn.trail.calendar.iter().cloned());
            lines.extend(turn.after_yes.iter().map(|change| format!("{change}, after a yes")));
        }
        lines.extend(self.fault.iter().map(|fault| format!("! {fault}")));
        for diff in self.drift.iter().flat_map(|drift| &drift.fields) {
            let show = |value: &Option<String>| value.clone().unwrap_or_else(|| "(none)".to_owned());
            lines.push(format!("~ {}: {} => {}", diff.field, show(&diff.was), show(&diff.now)));
        }
        lines.iter().map(|line| plain(line)).collect()
    }
}

/// One line with no control characters, so that a case or a model cannot steer a terminal or leave a code block.
fn plain(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// The name of a variant, as JSON has it.
pub(super) fn name(variant: impl Serialize) -> String {
    json!(variant).as_str().unwrap_or_default().to_owned()
}
