//! What decides whether a run passes.

use super::Summary;
use crate::golden::{CaseResult, Run, Trend, Verdict};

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
    pub(super) fn has_threshold(&self) -> bool {
        self.min_right.is_some() || self.max_wrong.is_some()
    }

    /// Whether this case alone fails the run.
    pub(super) fn stops(&self, case: &CaseResult, run: &Run) -> bool {
        match case.drift.as_ref().map(|drift| drift.trend) {
            Some(Trend::Broke) => !self.allow_regressions,
            trend if trend == Some(Trend::New) || !run.compared => !case.is_as_expected() && !self.has_threshold(),
            _ => false,
        }
    }

    pub(super) fn shortfalls(&self, run: &Run, summary: &Summary) -> Vec<String> {
        let stopped = run.cases.iter().filter(|case| self.stops(case, run));
        let (broke, unexcused): (Vec<_>, Vec<_>) = stopped.partition(|case| case.is(Trend::Broke));
        let wrong = summary.count(Verdict::Wrong);
        let shortfalls = [
            (run.stale > 0).then(|| format!("the recording is stale for {}", cases(run.stale))),
            (!run.vanished.is_empty()).then(|| {
                format!("{} vanished since the baseline: {}", cases(run.vanished.len()), some_of(&run.vanished))
            }),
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

fn some_of(names: &[String]) -> String {
    const SHOWN: usize = 20;
    super::plain(&names[..names.len().min(SHOWN)].join(", ")) + if names.len() > SHOWN { ", and more" } else { "" }
}
