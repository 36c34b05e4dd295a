//! The report for a browser.

use std::collections::BTreeSet;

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
            "headings": Summary::headings(),
            "verdicts": Verdict::ALL,
            "runs": runs.collect::<Vec<_>>(),
        });
        // The name's ending turns escaping on.
        Environment::new()
            .render_named_str("page.html", include_str!("page.html"), Serde(page))
            .map_err(|cause| Error::new(ErrorKind::File, format!("cannot make the HTML report: {cause}")))
    }
}
