//! Other people's agents, as programs and at HTTP addresses.

use std::{fs, os::unix::fs::PermissionsExt};

use axum::{Json, Router, routing::post};
use serde_json::{Value, json};

use super::command::{CASES, Project, first_run};
use crate::support::ollama::dead_host;

/// Removes the event whose title is the command's last word, and rewrites the line ends.
const RIGHT: &str = r#"word=$(awk '{ print tolower($NF) }')
[ "$CALAGENT_NOW $CALAGENT_TIMEZONE" = "2027-06-09T10:00:00+00:00 UTC" ] || exit 9
tr -d '\r' < "$CALAGENT_CALENDAR" | awk -v word="$word" '{ block = block $0 "\n" }
  /^END:VEVENT|^PRODID|^END:VCALENDAR/ { if (tolower(block) !~ "summary:" word) printf "%s", block; block = "" }' > left
mv left "$CALAGENT_CALENDAR""#;

fn project(script: &str) -> Project {
    let project = Project::new(&format!("{CASES}[case.thanks]\ncommand = 'Thanks'\nexpect.action = 'none'"));
    let file = project.0.path().join("agent");
    fs::write(&file, format!("#!/bin/sh\nPATH=/usr/bin:/bin\n{script}")).unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o755)).unwrap();
    project
}

fn verdicts(project: &Project, flags: &str, status: i32) -> Value {
    let run = first_run(&project.golden(&dead_host(), &format!("--json {flags}"), status));
    run["cases"].as_array().unwrap().iter().map(|case| case["verdict"].clone()).collect()
}

#[test]
fn a_program_is_judged_by_the_file_that_it_leaves() {
    assert_eq!(verdicts(&project(RIGHT), "--agent agent", 0), json!(["right", "right", "right"]));
    for (script, expected) in [
        (RIGHT.replace("tolower($NF)", "\"dentist\"").as_str(), ["right", "wrong", "wrong"]),
        ("echo Done, it is cancelled.", ["missed", "missed", "right"]),
        ("rm \"$CALAGENT_CALENDAR\"", ["wrong"; 3]),
        ("echo oops > \"$CALAGENT_CALENDAR\"", ["wrong"; 3]),
        ("exit 1", ["error"; 3]),
    ] {
        assert_eq!(verdicts(&project(script), "--agent agent", 5), json!(expected), "{script}");
    }
    assert_eq!(verdicts(&project("sleep 600"), "--agent agent --timeout 0.1", 5), json!(["error", "error", "error"]));
    assert!(
        project("").golden(&dead_host(), "--agent no-such-agent", 1).contains("cannot run the agent no-such-agent")
    );
}

#[test]
fn a_program_is_recorded_replayed_and_held_to_its_own_baseline() {
    let project = project(RIGHT);
    project.golden(&dead_host(), "--agent agent --record --accept", 0);
    project.golden(&dead_host(), "--agent agent --record --filter dentist", 0);
    fs::write(project.0.path().join("agent"), "#!/bin/sh").unwrap();
    project.golden(&dead_host(), "--agent agent --replay", 0);
    assert!(project.golden(&dead_host(), "--agent agent --record", 5).contains("2 broke"));
    assert!(project.read("cases/baseline-agent.json").contains("a/dentist"));
}

#[test]
fn calagent_as_an_outside_agent_leaves_the_user_s_history_alone() {
    let (project, agent) =
        (project(""), format!("'{}' --json --reader direct \"$(/bin/cat)\"", env!("CARGO_BIN_EXE_calagent")));
    project.run(&dead_host(), &["golden", "cases", "--agent", &agent], 0);
    assert!(!project.0.path().join("home/state.db").exists());
}

#[tokio::test(flavor = "multi_thread")]
async fn an_address_is_judged_beside_a_program_and_its_secrets_stay_out_of_the_report() {
    let renames = async |Json(asked): Json<Value>| {
        Json(json!({"calendar": asked["calendar"].as_str().unwrap().replace("Dentist", "Doctor")}))
    };
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = format!("http://{}/agent", listener.local_addr().unwrap());
    tokio::spawn(async move { axum::serve(listener, Router::new().route("/agent", post(renames))).await });
    let printed = project(RIGHT).golden(&dead_host(), &format!("--agent agent --agent {address}?key=secret --json"), 5);
    let runs = serde_json::from_str::<Value>(printed.lines().next().unwrap()).unwrap()["runs"].take();
    let figures = |run: usize| {
        json!([runs[run]["agent"], runs[run]["summary"]["capable"], runs[run]["summary"]["verdicts"]["wrong"]])
    };
    assert_eq!([figures(0), figures(1)], [json!(["agent", 2, 0]), json!([address, 0, 3])]);
    assert!(!printed.contains("secret"));
}
