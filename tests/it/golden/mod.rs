//! Golden runs.

mod cases;
#[cfg(feature = "cli")]
mod command;
mod drift;
#[cfg(all(feature = "cli", unix))]
mod outside;
mod stubs;
mod verdicts;

use calagent::{
    Agent, Result,
    golden::{Run, Runner, Suite},
};

/// Loads one case file.
fn suite(name: &str, text: &str) -> Result<Suite> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), text).unwrap();
    Suite::load(&[folder.path().to_owned()])
}

async fn run_direct(suite: &Suite) -> Run {
    Runner::new(Agent::builder(), None).unwrap().run(suite, |_| {}).await.unwrap()
}
