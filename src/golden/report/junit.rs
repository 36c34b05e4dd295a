//! The report for a CI server.

use std::time::Duration;

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::{Judged, Report};
use crate::{Error, ErrorKind, Result, golden::Verdict};

impl Report {
    /// JUnit XML, with a suite for each run. A failure that the gates let through counts as skipped.
    pub fn junit(&self) -> Result<String> {
        let mut report = quick_junit::Report::new("calagent golden");
        report.add_test_suites(self.runs.iter().map(|judged| self.suite(judged)));
        let failed = |cause| Error::new(ErrorKind::File, format!("cannot make the JUnit report: {cause}"));
        report.to_string().map_err(failed)
    }

    fn suite(&self, judged: &Judged) -> TestSuite {
        let mut suite = TestSuite::new(&judged.summary.label);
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
            let mut test = TestCase::new(&case.name, status);
            test.set_classname(&judged.summary.label).set_time(Duration::from_micros(case.micros));
            suite.add_test_case(test);
        }
        suite
    }
}
