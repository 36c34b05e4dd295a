//! The report for a CI server.

use std::time::Duration;

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::{Judged, Report, plain};
use crate::{Error, ErrorKind, Result, golden::Verdict};

impl Report {
    /// JUnit XML, with a suite for each run. A failure that the gates let through counts as skipped.
    pub fn junit(&self) -> Result<String> {
        let mut report = quick_junit::Report::new("calagent golden");
        report.add_test_suites(self.runs.iter().map(|judged| self.suite(judged)));
        let failed = |cause| Error::new(ErrorKind::File, format!("cannot make the JUnit report: {cause}"));
        // No escape can stand for these two in XML.
        Ok(report.to_string().map_err(failed)?.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}"))
    }

    fn suite(&self, judged: &Judged) -> TestSuite {
        let mut suite = TestSuite::new(plain(&judged.summary.label));
        // When a threshold is missed, no one case is to blame, so all that are not right share it.
        let missed_threshold = self.gates.has_threshold() && !judged.shortfalls.is_empty();
        for case in &judged.run.cases {
            let mut status = match case.verdict {
                Verdict::Right => TestCaseStatus::success(),
                _ if missed_threshold || self.gates.stops(case, &judged.run) => {
                    TestCaseStatus::non_success(NonSuccessKind::Failure)
                }
                _ => TestCaseStatus::skipped(),
            };
            if case.verdict != Verdict::Right {
                status.set_type(case.verdict.name()).set_message(case.standing());
                status.set_description(case.story().join("\n"));
            }
            let mut test = TestCase::new(plain(&case.name), status);
            test.set_classname(plain(&judged.summary.label)).set_time(Duration::from_micros(case.micros));
            suite.add_test_case(test);
        }
        for name in &judged.run.vanished {
            let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
            status.set_type("vanished").set_message("it is in the baseline, and no longer among the cases");
            suite.add_test_case(TestCase::new(plain(name), status));
        }
        suite
    }
}
