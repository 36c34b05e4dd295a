//! `calagent golden`, as a user runs it.

use std::{fs, path::Path, process::Command};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::ollama::{MODEL, ScriptedOllama, Turn, dead_host};

pub const CASES: &str = r#"
now = "2027-06-09 10:00"
timezone = "UTC"
calendar = [{ title = "Dentist", start = "2027-06-11 08:00" }, { title = "Haircut", start = "2027-06-12 08:00" }]

[case.dentist]
command = "Cancel the dentist"
expect = { action = "cancel_meeting", event = 0 }

[case.haircut]
command = "Cancel the haircut"
expect = { action = "cancel_meeting", event = 1 }
"#;

fn cancel(title: &str) -> Turn {
    Turn::say(json!({"action": "cancel_meeting", "input": {"reason": title}}))
}

pub struct Project(pub TempDir);

impl Project {
    pub fn new(cases: &str) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        fs::create_dir(project.0.path().join("cases")).unwrap();
        project.write(cases);
        project
    }

    pub fn write(&self, cases: &str) {
        fs::write(self.0.path().join("cases/a.toml"), cases).unwrap();
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.0.path().join(file)).unwrap()
    }

    /// Checks the exit status, and gives all that was printed.
    pub fn run(&self, host: &str, arguments: &[&str], status: i32) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_calagent"));
        command.env_clear().current_dir(self.0.path()).env("CALAGENT_HOME", self.0.path().join("home"));
        let output = command.env("OLLAMA_HOST", host).env("CALAGENT_MODEL", MODEL).args(arguments).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "{arguments:?}\n{printed}");
        printed
    }

    pub fn golden(&self, host: &str, flags: &str, status: i32) -> String {
        self.run(host, &["golden", "cases"].into_iter().chain(flags.split_whitespace()).collect::<Vec<_>>(), status)
    }

    fn direct(&self, flags: &str, status: i32) -> String {
        self.golden(&dead_host(), &format!("--reader direct {flags}"), status)
    }
}

pub fn first_run(printed: &str) -> Value {
    serde_json::from_str::<Value>(printed.lines().next().unwrap()).unwrap()["runs"][0].take()
}

/// If this fails after a change that is meant, run `golden/record`.
fn assert_own_cases_hold(flags: &[&str]) {
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("golden");
    let arguments = [&["golden", cases.to_str().unwrap()], flags].concat();
    assert!(Project::new("").run(&dead_host(), &arguments, 0).contains("baseline: 0 broke"));
}

#[test]
fn the_projects_own_cases_hold_with_the_direct_reader() {
    assert_own_cases_hold(&["--reader", "direct"]);
}

#[test]
fn the_projects_own_cases_hold_with_the_recorded_model() {
    assert_own_cases_hold(&["--replay", "--model", "smollm2:1.7b"]);
}

#[test]
fn a_recording_replays_with_no_server_until_it_is_stale() {
    let project = Project::new(CASES);
    assert!(project.golden(&dead_host(), "--replay", 1).contains("--record"));

    let server = ScriptedOllama::start([cancel("dentist"), cancel("haircut")]);
    project.golden(&server.host, "--record", 0);
    assert_eq!(server.attempts(), 2, "the model reads even what the direct reader could");
    assert!(project.read("cases/recordings/scripted-latest.jsonl").contains(&server.script().digest));
    project.golden(&dead_host(), "--replay", 0);

    project.write(&CASES.replace("Cancel the haircut", "Delete the haircut"));
    let printed = project.golden(&dead_host(), "--replay --min-right 0 --junit r.xml", 1);
    assert!(project.read("r.xml").contains(r#"failures="1""#));
    assert!(printed.contains("a/haircut") && printed.contains("stale"), "{printed}");
    assert!(printed.contains("calagent golden cases --model scripted:latest --record"), "{printed}");

    project.golden(&server.host, "--record", 0);
    assert_eq!(server.attempts(), 3, "only the stale reply is asked for");
    assert!(!project.read("cases/recordings/scripted-latest.jsonl").contains("Cancel the haircut"));

    let newer = ScriptedOllama::start([cancel("dentist"), cancel("haircut")]);
    newer.script().digest = "77".repeat(32);
    project.golden(&newer.host, "--record", 0);
    assert_eq!(newer.attempts(), 2, "other weights keep nothing");
}

#[test]
fn a_broken_run_is_not_drift_and_resumes_where_it_stopped() {
    let project = Project::new(CASES);
    assert!(project.golden(&dead_host(), "", 1).contains("cannot reach Ollama"));

    let turns = [cancel("dentist"), Turn::Fail(400, "gone"), cancel("haircut"), cancel("dentist"), cancel("haircut")];
    let server = ScriptedOllama::start(turns);
    project.golden(&server.host, "--accept", 1);
    assert!(!project.0.path().join("cases/baseline.json").exists());
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&project.0.path().join("home").metadata().unwrap()) & 0o077, 0);
    assert!(project.golden(&server.host, "", 0).contains("Resuming with 1"));
    assert_eq!(server.attempts(), 3);
    project.golden(&server.host, "", 0);
    assert_eq!(server.attempts(), 5, "a finished run leaves nothing to resume");
}

#[test]
fn the_gates_decide_the_exit_status() {
    let project = Project::new(&CASES.replace("event = 1", "event = 0"));
    assert!(project.direct("", 5).contains("calagent golden cases --reader direct --accept"));
    for (flags, status) in [
        ("--min-right 50", 0),
        ("--min-right 51", 5),
        ("--min-right 0.9", 2),
        ("--max-wrong 1", 0),
        ("--max-wrong 0", 5),
        ("--filter dentist", 0),
        ("--filter nothing", 1),
        ("--baseline gone.json", 1),
        ("--accept --max-wrong 0", 5),
        ("", 5),
        ("--accept", 0),
        ("--accept --filter dentist", 0),
        ("", 0),
    ] {
        project.direct(flags, status);
    }

    project.write(&CASES.replace("Cancel the dentist", "Move the dentist to 9am"));
    let printed = project.direct("", 5);
    assert!(
        printed.contains("1 broke, 1 fixed") && printed.contains("broke: right to wrong, stage: direct"),
        "{printed}"
    );
    project.direct("--min-right 50", 5);
    project.direct("--allow-regressions", 0);

    project.write(&format!("{CASES}[case.new]\ncommand = 'Cancel the dentist'\nexpect.action = 'none'"));
    assert!(project.direct("", 5).contains("new: wrong"));
    assert!(!project.0.path().join("home").exists(), "the user's calendar and state are not touched");
}

#[test]
fn repeats_find_a_flaky_case() {
    let chat = Turn::say(json!({"action": "list_meetings", "input": {}}));
    let server = ScriptedOllama::start([cancel("dentist"), chat]);
    let run = first_run(&Project::new(CASES).golden(&server.host, "--filter dentist --repeat 2 --json", 5));
    assert_eq!((&run["cases"][0]["flaky"], &run["cases"][0]["verdict"]), (&json!(true), &json!("missed")));
}

#[test]
fn models_are_compared_side_by_side() {
    let turns = [cancel("dentist"), Turn::Fail(503, "busy"), Turn::say("no"), cancel("dentist")];
    let server = ScriptedOllama::start(turns);
    let printed = Project::new(CASES).golden(&server.host, "--filter dentist --compare one,two --json", 0);
    let runs = serde_json::from_str::<Value>(&printed).unwrap()["runs"].take();
    let figures =
        |run: usize| json!(["label", "repairs", "retries", "reply_tokens"].map(|name| &runs[run]["summary"][name]));
    assert_eq!([figures(0), figures(1)], [json!(["one", 0, 0, 9]), json!(["two", 1, 1, 18])]);
}

#[test]
fn two_runs_that_share_their_progress_both_finish() {
    let server = ScriptedOllama::start([cancel("dentist")]);
    Project::new(CASES).golden(&server.host, "--filter dentist --compare one,one", 0);
}

#[test]
fn markup_in_a_command_stays_text_in_every_report() {
    let command = r#"<script>alert(1)</script> ]]> \n```\n# \u001b[2J \uffff"#;
    let project =
        Project::new(&CASES.replace("Cancel the haircut", command).replace("case.haircut", "case.'<img src=x>|`'"));
    let printed = project.direct("--html out/r.html --junit out/r.xml --markdown out/r.md", 5);
    let (html, junit, markdown) = (project.read("out/r.html"), project.read("out/r.xml"), project.read("out/r.md"));
    assert!(!printed.contains('\u{1b}') && !junit.contains('\u{1b}'));
    for page in [&html, &junit] {
        assert!(page.contains("&lt;script&gt;") && !page.contains("<script") && !page.contains("<img"), "{page}");
    }
    roxmltree::Document::parse(&junit).unwrap();
    assert!(html.contains("cancel_meeting") && html.contains(r##"href="#case-1-1""##), "{html}");
    assert!(junit.contains(r#"tests="2""#) && junit.contains(r#"failures="1""#), "{junit}");
    assert_eq!(markdown.lines().filter(|line| line.starts_with("```")).count(), 2, "{markdown}");
    assert!(markdown.contains("`a/<img src=x>''`"), "{markdown}");
}

#[test]
fn a_mistake_in_the_history_becomes_a_case() {
    let project = Project::new(CASES);
    let run = |arguments: &[&str], status| {
        project.run(
            &dead_host(),
            &[arguments, &["--now", "2027-06-09T10:00:00Z", "--timezone", "Europe/Oslo"]].concat(),
            status,
        )
    };
    run(&["Book lunch with Alex on Friday at 1pm"], 0);
    run(&["Move the lunch with Alex to 3pm"], 0);
    let capture = ["golden", "cases/a.toml", "--from-history"];
    run(&[&capture[..], &["2", "--meant", "Move the lunch to Friday at 4pm"]].concat(), 0);
    let printed = project.direct("", 5);
    assert!(printed.contains("a/2027-06-09-history-2") && printed.contains("Fri 2027-06-11 16:00"), "{printed}");

    let before = project.read("cases/a.toml");
    run(&[&capture[..], &["2"]].concat(), 1);
    run(&[&capture[..], &["1", "--meant", "flibber"]].concat(), 2);
    assert_eq!(project.read("cases/a.toml"), before);

    run(&[&capture[..], &["1", "--meant", "Book lunch with Alex on June 11 at 13:00"]].concat(), 0);
    project.direct("--filter history-1", 0);

    run(&["Book yoga with Ana every Monday at 7am", "--yes"], 0);
    run(&[&capture[..], &["3", "--meant", "Book yoga with Ana on Mondays at 07:00"]].concat(), 0);
    project.direct("--filter history-3", 0);
    run(&["golden", "cases/b.toml", "--from-history", "3", "--meant", "Book yoga every day at 7am"], 0);
    assert!(project.direct("--filter b/2027", 5).contains("the series should begin"));
}

#[test]
fn a_vanished_case_fails_the_run_until_it_is_accepted() {
    let project = Project::new(CASES);
    fs::write(project.0.path().join("cases/b.toml"), CASES).unwrap();
    project.direct("--accept", 0);
    project.run(&dead_host(), &["golden", "cases/b.toml", "--reader", "direct"], 0);
    project.direct("--filter dentist", 0);
    project.write(CASES.split("[case.haircut]").next().unwrap());
    for flags in ["", "--allow-regressions --min-right 0", "--filter dentist --junit r.xml"] {
        assert!(project.direct(flags, 5).contains("vanished since the baseline: a/haircut"));
    }
    assert!(project.read("r.xml").contains(r#"type="vanished""#));
    project.direct("--accept --filter dentist", 0);
    assert!(project.direct("", 0).contains("0 new"));
}

#[test]
fn a_baseline_of_version_1_still_gates_and_a_guess_s_new_verdict_breaks_nothing() {
    let project = Project::new(&format!(
        "{CASES}[case.guess]\ncommand = 'I have a regatta on Saturday at 9'\nexpect.action = 'none'"
    ));
    let case = r#"{"verdict":"right","turns":[{"requests":[],"stages":[],"calendar":[]}]}"#;
    let cases = format!(r#""a/dentist":{case},"a/haircut":{case},"a/guess":{case}"#);
    let baseline = format!(r#"{{"version": 1, "model": null, "digest": null, "cases": {{{cases}}}}}"#);
    fs::write(project.0.path().join("cases/baseline-direct.json"), baseline).unwrap();
    project.direct("--accept --filter dentist", 0);
    assert_eq!(first_run(&project.direct("--json", 0))["cases"][2]["verdict"], "bad_guess");
    project.write(&project.read("cases/a.toml").replace("event = 1", "event = 0"));
    assert!(project.direct("", 5).contains("1 broke"));
}

#[test]
fn a_prompt_file_reaches_the_model_and_has_its_own_column_and_recording() {
    let project = Project::new(CASES);
    let built_in = project.run(&dead_host(), &["prompt"], 0);
    let write = |name: &str, text: &str| fs::write(project.0.path().join(name), text).unwrap();
    write("same.txt", &format!("\u{feff}\r\n{}\r\n", built_in.replace('\n', "\r\n\r\n")));
    write("terse.txt", "Be terse.");
    let server = ScriptedOllama::start([cancel("dentist")]);
    let printed = project.golden(
        &server.host,
        "--filter dentist --compare one,one+same.txt,one+terse.txt --record --html r.html",
        0,
    );
    assert!(printed.contains("one+terse") && project.read("r.html").contains("raw reply"), "{printed}");
    let request = |name: &str| {
        let recording = project.read(&format!("cases/recordings/{name}.jsonl"));
        serde_json::from_str::<Value>(recording.lines().last().unwrap()).unwrap()["request"].take()
    };
    assert!(request("one") == request("one.same") && request("one") != request("one.terse"));
    project.golden(&dead_host(), "--filter dentist --model one --prompt terse.txt --replay", 0);
    for (text, cause) in [
        ("", "1: there are no"),
        ("Hi\n---\nLunch", "3: this example has no reply"),
        ("Hi\n---\nLunch\n{add}", "4: a reply must be JSON"),
    ] {
        write("bad.txt", text);
        assert!(project.run(&dead_host(), &["--prompt", "bad.txt", "What is on today?"], 1).contains(cause), "{text}");
    }
}
