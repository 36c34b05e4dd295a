//! The figures of a set of cases.

use serde::Serialize;
use serde_json::Value;

use crate::golden::{CaseResult, Verdict};

#[derive(Debug, Clone, Serialize)]
pub(super) struct Summary {
    pub label: String,
    cases: usize,
    /// By verdict, best first.
    verdicts: serde_json::Map<String, Value>,
    pub percent_right: f64,
    /// The cases that doing nothing would not pass, and how many of them are right or confirmed.
    need_action: usize,
    capable: usize,
    flaky: usize,
    repairs: u64,
    retries: u64,
    prompt_tokens: u64,
    reply_tokens: u64,
    median_ms: f64,
    p95_ms: f64,
}

impl Summary {
    /// A heading for each cell of [`Summary::row`].
    pub fn headings() -> Vec<String> {
        let figures = ["capable", "flaky", "repairs", "retries", "tokens in/out", "median", "p95"];
        ["", "cases"].into_iter().chain(Verdict::ALL.map(Verdict::name)).chain(figures).map(String::from).collect()
    }

    pub fn of<'a>(label: &str, cases: impl Iterator<Item = &'a CaseResult>) -> Self {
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
            need_action: cases.iter().filter(|case| case.needs_action).count(),
            capable: cases.iter().filter(|case| case.needs_action && case.verdict <= Verdict::Confirmed).count(),
            flaky: cases.iter().filter(|case| case.flaky).count(),
            repairs: sum(|case| case.repairs),
            retries: sum(|case| case.retries),
            prompt_tokens: sum(|case| case.prompt_tokens),
            reply_tokens: sum(|case| case.reply_tokens),
            median_ms: percentile(50),
            p95_ms: percentile(95),
        }
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.verdicts[verdict.name()].as_u64().unwrap_or(0) as usize
    }

    pub fn row(&self) -> Vec<String> {
        let time = |ms: f64| if ms < 1000.0 { format!("{ms:.1} ms") } else { format!("{:.2} s", ms / 1000.0) };
        let right = format!("{} ({:.1}%)", self.count(Verdict::Right), self.percent_right);
        let mut row = vec![self.label.clone(), self.cases.to_string(), right];
        row.extend(Verdict::ALL[1..].iter().map(|verdict| self.count(*verdict).to_string()));
        row.push(format!("{}/{}", self.capable, self.need_action));
        row.extend([self.flaky as u64, self.repairs, self.retries].map(|figure| figure.to_string()));
        row.extend([format!("{}/{}", self.prompt_tokens, self.reply_tokens), time(self.median_ms), time(self.p95_ms)]);
        row
    }
}
