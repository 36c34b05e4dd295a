//! The report for a browser.

use std::collections::{BTreeSet, HashMap};

use minijinja::{Environment, value::Serde};
use serde_json::json;

use super::{Report, Summary};
use crate::{
    Error, ErrorKind, Result,
    golden::{Trend, Verdict},
};

impl Report {
    /// One page with charts and diffs, which loads nothing and runs no script.
    pub fn html(&self) -> Result<String> {
        let runs = self.runs.iter().map(|judged| {
            let cases = &judged.run.cases;
            let tags: BTreeSet<_> = cases.iter().flat_map(|case| &case.tags).collect();
            let by_tag =
                tags.into_iter().map(|tag| Summary::of(tag, cases.iter().filter(|case| case.tags.contains(tag))));
            let numbers: HashMap<_, _> = cases.iter().map(|case| &case.name).zip(0..).collect();
let rest = cases.iter().filter(|case| case.verdict == Verdict::Right && !case.is(Trend::Fixed));
let shown = judged.noteworthy(true).into_iter().chain(rest).map(|case| { let stopped = self.gates.stops(case, &judged.run); json!({"case": case, "number": numbers[&case.name], "standing": case.standing(), "open": stopped || case.is(Trend::Fixed)})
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
        let verdicts =
            |number: usize| Vec::from_iter(self.runs.iter().map(|judged| Some(judged.run.cases.get(number)?.verdict)));
        let cases = self.runs.iter().take(1).flat_map(|judged| judged.run.cases.iter().enumerate());
        let mut grid: Vec<_> = cases.map(|(number, case)| (verdicts(number), number, &case.name)).collect();
        // The rows in which the runs differ come first, then the worst.
        grid.sort_by_key(|(row, ..)| {
            (row.iter().all(|verdict| *verdict == row[0]), std::cmp::Reverse(row.iter().max().copied()))
        });
        let page = json!({ "grid": grid, "passed": self.passed(),
            "headings": Summary::headings(),
            "verdicts": Verdict::ALL,
            "runs": runs.collect::<Vec<_>>(),
        });
        // The name's ending turns escaping on.
        let mut pages = Environment::new();
        pages.add_filter("json", |value: minijinja::Value| json!(value).to_string());
        pages
            .render_named_str("page.html", include_str!("page.html"), Serde(page))
            .map_err(|cause| Error::new(ErrorKind::File, format!("cannot make the HTML report: {cause}")))
    }
}
