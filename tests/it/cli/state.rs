//! The state, as separate processes share it.

use std::{thread, time::Duration};

use super::*;
use crate::support::webhook::{Receiver, SECRET};

fn booking(index: usize) -> String {
    format!("Book lunch with Alex on March {} at {}pm", 11 + index / 8, 1 + index % 8)
}

#[test]
fn sixteen_processes_start_at_once_on_a_fresh_home() {
    let program = Program::new();
    let children: Vec<_> = (0..16).map(|index| program.command(&[&booking(index)]).spawn().unwrap()).collect();
    for output in children.into_iter().map(|child| child.wait_with_output().unwrap()) {
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
    assert_eq!(events(&program).len(), 16);
    assert_eq!(program.run(&["history", "--json"]).json()[0]["number"], 16);
}

#[test]
fn a_killed_run_that_is_delivered_again_books_once() {
    let program = Program::new();
    for index in 0..40 {
        let args = ["--yes", "--idempotency-key", &index.to_string(), &booking(index)];
        let mut child = program.command(&args).spawn().unwrap();
        thread::sleep(Duration::from_micros(1000 * index as u64));
        child.kill().unwrap();
        child.wait().unwrap();
        program.run(&args).exits(0);
    }
    assert_eq!(events(&program).len(), 40);
    assert_eq!(program.run(&["history", "--json"]).json()[0]["number"], 40);
}

#[cfg(unix)]
#[test]
fn the_state_is_private_to_the_user() {
    use std::os::unix::fs::PermissionsExt;
    let program = Program::new();
    let folder = program.path("new");
    program.run(&["--state", folder.join("state.db").to_str().unwrap(), LUNCH]).exits(0);
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).chain([folder.clone()]) {
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0, "{path:?}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn an_escalation_from_one_run_is_delivered_by_a_later_one_and_can_be_closed() {
    let (program, receiver) = (Program::new(), Receiver::start(1).await);
    fs::write(program.path("config.toml"), format!("webhook = '{}'\nwebhook_secret = '{SECRET}'", receiver.url))
        .unwrap();
    let run = program.run(&["Escalate this: the room is locked"]).exits(4);
    assert!(run.stderr.contains("503") && !run.stderr.contains("/hook"), "{run:?}");
    program.run(&["escalations", "deliver"]).exits(0);
    let listed = program.run(&["escalations", "--json"]).json()[0].take();
    assert_eq!(listed["command"], "Escalate this: the room is locked");
    assert_eq!(receiver.bodies(), [listed.clone(), listed.clone()]);
    program.run(&["escalations", "close", listed["id"].as_str().unwrap()]).exits(0);
    assert_eq!(program.run(&["escalations", "--json"]).json(), json!([]));
    assert!(program.run(&["escalations", "--all"]).stdout.contains("(closed)"));
}

#[test]
fn agenda_and_doctor_name_an_unreadable_event_and_history_is_erased() {
    let program = Program::new();
    let calendar = crate::support::calendar::ics(&["SUMMARY:Odd|DTSTART:00000000"]);
    std::fs::write(program.path("calendar.ics"), calendar).unwrap();
    assert!(program.run(&["agenda", "--json"]).exits(0).stderr.contains("\"Odd\" at line 4"));
    assert!(program.run(&["doctor", "--reader", "direct"]).exits(0).stdout.contains("\"Odd\" at line 4"));
    program.run(&["Book lunch tomorrow at noon"]).exits(0);
    assert_eq!(program.run(&["history", "--erase"]).exits(0).stdout, "Erased the history, of 1 change.\n");
    program.run(&["undo"]).exits(3);
}
