//! The results of runs, whether they pass the gates, and the forms they are shown in.

mod junit;
mod markdown;
mod text;

use minijinja::{Environment, value::Serde};
use serde::Serialize;
use serde_json::{Value, json};

use super::{CaseResult, Run, Trend, Verdict};
use crate::{Error, ErrorKind, Result};

/// What a run must meet. With no threshold, each case that a baseline does not excuse must be right.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Gates {
    /// The least share of cases that are right, in percent.
    pub min_right: Option<f64>,
    /// The most cases that write wrongly.
    pub max_wrong: Option<usize>,
    /// Lets a case do worse than in the baseline.
    pub allow_regressions: bool,
}

impl Gates {
    fn has_threshold(&self) -> bool {
        self.min_right.is_some() || self.max_wrong.is_some()
    }

    /// Whether this case alone fails the run.
    fn stops(&self, case: &CaseResult, run: &Run) -> bool {
        match case.drift.as_ref().map(|drift| drift.trend) {
            Some(Trend::Broke) => !self.allow_regressions,
            trend if trend == Some(Trend::New) || !run.compared => {
                case.verdict != Verdict::Right && !self.has_threshold()
            }
            _ => false,
        }
    }

    fn shortfalls(&self, run: &Run, summary: &Summary) -> Vec<String> {
        let stopped = run.cases.iter().filter(|case| self.stops(case, run));
        let (broke, unexcused): (Vec<_>, Vec<_>) = stopped.partition(|case| case.is(Trend::Broke));
        let wrong = summary.count(Verdict::Wrong);
        let shortfalls = [
            (!broke.is_empty()).then(|| format!("{} did worse than in the baseline", cases(broke.len()))),
            (!unexcused.is_empty()).then(|| format!("{} neither right nor in a baseline", cases(unexcused.len()))),
            self.min_right
                .filter(|least| summary.percent_right < *least)
                .map(|least| format!("{:.1}% are right, and the least allowed is {least}%", summary.percent_right)),
            self.max_wrong
                .filter(|most| wrong > *most)
                .map(|most| format!("{} wrote wrongly, and the most allowed is {most}", cases(wrong))),
        ];
        shortfalls.into_iter().flatten().collect()
    }
}

fn cases(count: usize) -> String {
    format!("{count} case{}", if count == 1 { "" } else { "s" })
}

/// The figures of a set of cases.
#[derive(Debug, Clone, Serialize)]
struct Summary {
    label: String,
    cases: usize,
    /// By verdict, best first.
    verdicts: serde_json::Map<String, Value>,
    percent_right: f64,
    flaky: usize,
    repairs: u64,
    retries: u64,
    prompt_tokens: u64,
    reply_tokens: u64,
    median_ms: f64,
    p95_ms: f64,
}

impl Summary {
    const HEADINGS: [&str; 13] = [
        "",
        "cases",
        "right",
        "missed",
        "sloppy",
        "error",
        "wrong",
        "flaky",
        "repairs",
        "retries",
        "tokens in/out",
        "median",
        "p95",
    ];

    fn of<'a>(label: &str, cases: impl Iterator<Item = &'a CaseResult>) -> Self {
        let cases: Vec<_> = cases.collect();
        let count = |verdict| cases.iter().filter(|case| case.verdict == verdict).count();
        let sum = |figure: fn(&CaseResult) -> u64| cases.iter().map(|case| figure(case)).sum();
        let mut micros: Vec<_> = cases.iter().map(|case| case.micros).collect();
        micros.sort_unstable();
        let percentile = |percent: usize| {
            let rank = (micros.len() * percent).div_ceil(100).saturating_sub(1);
            micros.get(rank).map_or(0.0, |micros| *micros as f64 / 1000.0)
        };
        Self {
            label: label.to_owned(),
            cases: cases.len(),
            verdicts: Verdict::ALL.iter().map(|verdict| (verdict.name().to_owned(), count(*verdict).into())).collect(),
            percent_right: 100.0 * count(Verdict::Right) as f64 / cases.len().max(1) as f64,
            flaky: cases.iter().filter(|case| case.flaky).count(),
            repairs: sum(|case| case.repairs),
            retries: sum(|case| case.retries),
            prompt_tokens: sum(|case| case.prompt_tokens),
            reply_tokens: sum(|case| case.reply_tokens),
            median_ms: percentile(50),
            p95_ms: percentile(95),
        }
    }

    fn count(&self, verdict: Verdict) -> usize {
        self.verdicts[verdict.name()].as_u64().unwrap_or(0) as usize
    }

    fn row(&self) -> Vec<String> {
        let time = |ms: f64| if ms < 1000.0 { format!("{ms:.1} ms") } else { format!("{:.2} s", ms / 1000.0) };
        let right = format!("{} ({:.1}%)", self.count(Verdict::Right), self.percent_right);
        let mut row = vec![self.label.clone(), self.cases.to_string(), right];
        row.extend(Verdict::ALL[1..].iter().map(|verdict| self.count(*verdict).to_string()));
        row.extend([self.flaky as u64, self.repairs, self.retries].map(|figure| figure.to_string()));
        row.extend([format!("{}/{}", self.prompt_tokens, self.reply_tokens), time(self.median_ms), time(self.p95_ms)]);
        row
    }
}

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

    /// One page with charts and diffs, which loads nothing and runs no script.
    pub fn html(&self) -> Result<String> {
        let runs = self.runs.iter().map(|judged| {
            let cases = &judged.run.cases;
            let tags: std::collections::BTreeSet<_> = cases.iter().flat_map(|case| &case.tags).collect();
            let by_tag =
                tags.into_iter().map(|tag| Summary::of(tag, cases.iter().filter(|case| case.tags.contains(tag))));
            let shown = judged.noteworthy(true).into_iter().map(|case| {
                let stopped = self.gates.stops(case, &judged.run);
                json!({"case": case, "standing": case.standing(), "open": stopped || case.is(Trend::Fixed)})
            });
            json!({
                "summary": judged.summary,
                "row": judged.summary.row(),
                "digest": judged.run.digest,
                "shortfalls": judged.shortfalls,
                "trends": judged.trends(),
                "tags": by_tag.collect::<Vec<_>>(),
                "shown": shown.collect::<Vec<_>>(),
            })
        });
        let page = json!({
            "passed": self.passed(),
            "headings": Summary::HEADINGS,
            "verdicts": Verdict::ALL,
            "runs": runs.collect::<Vec<_>>(),
        });
        // The name's ending turns escaping on.
        Environment::new()
            .render_named_str("page.html", include_str!("page.html"), Serde(page))
            .map_err(|cause| Error::new(ErrorKind::File, format!("cannot make the HTML report: {cause}")))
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
