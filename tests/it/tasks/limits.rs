//! Each limit stops a run, which returns what it has found.

use std::time::Duration;

use calagent::{
    Outcome, Status,
    tasks::{Mode, Stop},
};

use super::{BUDGET, Desk, run, says, search};
use crate::support::ollama::{ScriptedOllama, Turn};

fn endless() -> Desk {
    Desk::new((0..40).map(|number| search(&format!("Heron budget {number}"))))
}

#[track_caller]
fn stopped(outcome: &Outcome, stop: Stop, steps: usize) {
    assert_eq!((outcome.status, run(outcome).stopped, run(outcome).steps.len()), (Status::Answered, Some(stop), steps));
    says(outcome, &["84,000", "heron.md", "found so far"], &[]);
}

#[tokio::test]
async fn fifteen_steps() {
    let desk = endless();
    stopped(&desk.brief(BUDGET, Mode::Loop).await, Stop::Steps, 15);
    assert_eq!(desk.ollama.attempts(), 15);
}

#[tokio::test]
async fn one_dollar() {
    let mut desk = endless();
    // A scripted call has 79 tokens, so the third passes the dollar.
    desk.research.limits.token_price = 5000.0;
    let outcome = desk.brief(BUDGET, Mode::Loop).await;
    stopped(&outcome, Stop::Cost, 2);
    assert_eq!((desk.ollama.attempts(), run(&outcome).cost), (3, 1.185));
}

#[tokio::test]
async fn a_deadline() {
    let mut desk = Desk::with(ScriptedOllama::start([Turn::say(search("Heron budget")), Turn::Stall]));
    desk.research.limits.deadline = Duration::from_secs(3);
    stopped(&desk.brief(BUDGET, Mode::Loop).await, Stop::Deadline, 1);
}

#[tokio::test]
async fn a_repeated_call() {
    stopped(&Desk::new([search("Heron budget")]).brief(BUDGET, Mode::Loop).await, Stop::Repeat, 1);
    stopped(&Desk::new([search("Heron budget"), "Hmm.".into()]).brief(BUDGET, Mode::Loop).await, Stop::Repeat, 2);
}

#[tokio::test]
async fn the_workflow_has_the_same_limits() {
    let mut desk = endless();
    desk.research.limits.steps = 1;
    stopped(&desk.brief(BUDGET, Mode::Workflow).await, Stop::Steps, 1);
}
