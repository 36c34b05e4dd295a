//! Golden runs: cases judged by the calendar that they leave, and compared with an accepted baseline.
//!
//! `calagent golden` is built on this module. Use it directly to test an agent with your own model or actions.
//!
//! ```no_run
//! use std::sync::Arc;
//! use calagent::{Agent, golden::{Gates, Report, Runner, Suite}, model::Recorder};
//!
//! # #[tokio::main] async fn main() -> calagent::Result<()> {
//! let suite = Suite::load(&["golden".into()])?;
//! let recorder = Arc::new(Recorder::replay("golden/recordings/smollm2-1.7b.jsonl".as_ref())?);
//! let run = Runner::new(Agent::builder().model(recorder.clone()), Some(recorder))?.run(&suite, |_| {}).await?;
//! let report = Report::new(vec![run], Gates { max_wrong: Some(0), ..Gates::default() });
//! assert!(report.passed(), "{report}");
//! # Ok(()) }
//! ```

mod aftermath;
mod calendars;
mod capture;
mod case;
mod check;
mod drift;
mod ics;
mod judge;
mod outside;
mod report;
mod result;
mod run;
mod slots;
mod source;
mod suite;
mod trial;

pub use capture::capture;
pub use drift::{Baseline, Cause, Drift, FieldDiff, Trend};
pub use judge::Verdict;
pub use outside::OutsideAgent;
pub use report::{Gates, Report};
pub use result::{CaseResult, Run};
pub use run::Runner;
pub use suite::Suite;
