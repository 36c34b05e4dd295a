//! The command line, through the built program.

mod bad_input;
mod login;
mod readme;
mod settings;
mod state;
#[cfg(target_os = "linux")]
mod terminal;

use std::fs;

use serde_json::{Value, json};

use crate::support::{
    ollama::ScriptedOllama,
    program::{Program, Run},
};

const TRIAL_REPLY: &str = r#"{"add": "lunch with Alex","when":"tomorrow at 1"}"#;
const PASTE: &str = "\u{feff}Subject: Audit\r\n\r\nSee you on Friday at 3pm.\r\n";
const LUNCH: &str = "Book lunch with Alex on Friday at 1pm";
const LUNCH_REPLY: &str =
    r#"{"action":"create_meeting","input":{"person":"Alex","datetime":"Friday at 1pm","reason":"lunch"}}"#;

/// The events of March.
fn events(program: &Program) -> Vec<Value> {
    let run = program.run(&["agenda", "--json", "--from", "2027-03-01", "--to", "2027-04-01"]).exits(0);
    run.json().as_array().unwrap().clone()
}

fn calendar(event: &str) -> String {
    format!("BEGIN:VCALENDAR\r\nVERSION:2.0\r\nBEGIN:VEVENT\r\nUID:a\r\n{event}\r\nEND:VEVENT\r\nEND:VCALENDAR\r\n")
}

#[test]
fn the_first_command_books_with_nothing_set_up() {
    let program = Program::new();
    let command = "Book a call with Mr. Russell for next Thursday at 3 PST for a quick lunch";
    let outcome = program.run(&["--timezone", "America/New_York", "--json", command]).exits(0).json();
    assert_eq!([&outcome["status"], &outcome["action"], &outcome["reader"]], ["done", "create_meeting", "direct"]);
    assert_eq!(outcome["changes"][0]["event"]["start"], "2027-03-18T18:00:00-04:00");
    assert_eq!(events(&program)[0]["start"], "2027-03-18T15:00:00-07:00");
}

#[test]
fn a_clash_waits_for_yes_and_history_and_undo_follow() {
    let program = Program::new();
    program.run(&[LUNCH]).exits(0);
    assert!(program.run(&[LUNCH]).exits(3).stderr.contains("--yes"));
    program.run(&["--yes", LUNCH]).exits(0);
    program.run(&["undo", "--dry-run"]).exits(0);
    assert_eq!(events(&program).len(), 2);
    program.run(&["undo"]).exits(0);
    assert_eq!(events(&program).len(), 1);
    assert_eq!(program.run(&["history", "--json"]).json()[0]["undone"], true);
    assert!(program.run(&["history"]).stdout.contains(&format!("{LUNCH} (undone)")));
}

#[test]
fn the_advice_on_a_waiting_plan_is_what_would_carry_it_out() {
    let program = Program::new();
    program.run(&[LUNCH]).exits(0);
    assert_eq!(program.run(&["--dry-run", "--conversation", "c", LUNCH]).exits(3).stderr, "");
    assert!(program.run(&["--idempotency-key", "1", LUNCH]).exits(3).stderr.contains("a new --idempotency-key"));
    program.run(&["--idempotency-key", "1", "--yes", LUNCH]).exits(3);
    program.run(&["--idempotency-key", "2", "--yes", LUNCH]).exits(0);
}

#[test]
fn yes_never_settles_what_was_meant() {
    let program = Program::new();
    let question = program.run(&["--yes", "Book lunch with Alex on Friday"]).exits(3);
    assert!(question.stdout.contains("\n  1. "), "{question:?}");
    assert!(events(&program).is_empty());
}

#[test]
fn a_conversation_goes_on_in_chat_and_across_runs() {
    let program = Program::new();
    program.feed(&["chat", "--conversation", "c"], "Book lunch with Alex on Friday\r\n\r\n1pm\r\n").exits(0);
    program.run(&["--conversation", "c", "move it to 4"]).exits(0);
    assert_eq!(events(&program)[0]["start"], "2027-03-12T16:00:00-08:00");
}

#[test]
fn explain_shows_each_stage_of_the_model_reader() {
    let server = ScriptedOllama::saying([format!("```json\n{LUNCH_REPLY}\n```")]);
    let program = Program { ollama: server.host.clone(), ..Program::new() };
    let run = program.run(&["--reader", "model", "--explain", LUNCH]).exits(0);
    for stage in ["reply", "cleaned", "validated", "resolved", "attempts", "tokens    70 read, 9 written", "time"] {
        assert!(run.stderr.lines().any(|line| line.starts_with(stage)), "{stage}: {run:#?}");
    }
}

#[test]
fn validate_and_apply_take_a_raw_reply() {
    let (program, raw) = (Program::new(), format!("Sure!\n```json\n{LUNCH_REPLY} // done\n```"));
    assert_eq!(program.feed(&["validate"], &raw).exits(0).json(), LUNCH_REPLY.parse::<Value>().unwrap());
    assert_eq!(program.feed(&["validate"], &LUNCH_REPLY[..50]).exits(1).stdout, "");
    program.feed(&["apply", "--command", "Do not book anything"], &raw).exits(3);
    program.feed(&["apply"], &raw).exits(0);
    assert_eq!(events(&program).len(), 1);
}

#[test]
fn when_resolves_a_phrase_or_exits_3() {
    let program = Program::new();
    let resolved = program.run(&["when", "--json", "Friday at 3"]).exits(0).json();
    assert_eq!(resolved, json!({"date": "2027-03-12", "time": "15:00", "end_time": null}));
    assert_eq!(program.run(&["when", "--json", "purple"]).exits(3).json()["status"], "needs_input");
}

#[test]
fn the_agenda_shows_each_day_of_an_event_and_no_control_characters() {
    let program = Program::new();
    let night = "SUMMARY:Night\u{1b}[2J\u{9b}\\nshift\r\nDTSTART:20270311T060000Z\r\nDTEND:20270311T140000Z";
    fs::write(program.path("calendar.ics"), calendar(night)).unwrap();
    let expected = "Wednesday 10 March 2027 (today)\n  22:00- ...   Night [2J  shift\n\
        Thursday 11 March 2027\n   ... -06:00  Night [2J  shift\n\
        Friday 12 March 2027\n  nothing\nTimes are in America/Los_Angeles.\n";
    assert_eq!(program.run(&["agenda", "--to", "Saturday"]).exits(0).stdout, expected);
    for args in [&["agenda", "--json"][..], &["What do I have today?"]] {
        let shown = program.run(args).exits(0).stdout;
        assert!(shown.contains("Night") && !shown.contains(['\u{1b}', '\u{9b}']), "{shown:?}");
    }
}

#[test]
fn the_schema_files_are_those_of_the_types() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("schemas");
    let schemas = Program::new().run(&["schemas"]).exits(0).json();
    for (name, schema) in schemas.as_object().unwrap() {
        let file: Value = fs::read_to_string(folder.join(format!("{name}.json"))).unwrap().parse().unwrap();
        assert_eq!(&file, schema, "run `cargo run -- schemas --out schemas`");
    }
    assert_eq!(folder.read_dir().unwrap().count(), calagent::action::specs().len());
}

#[test]
fn a_call_of_an_exported_tool_is_applied() {
    let program = Program::new();
    let tool = &program.run(&["schemas", "--format", "openai"]).exits(0).json()[0];
    assert_eq!(tool["function"]["parameters"]["properties"]["datetime"]["type"], "string");
    let function =
        json!({"name": tool["function"]["name"], "arguments": r#"{"datetime":"Friday 1pm","reason":"Gym"}"#});
    program.feed(&["apply"], &json!({"id": "1", "type": "function", "function": function}).to_string()).exits(0);
    assert_eq!(events(&program)[0]["title"], "Gym");
}

#[test]
fn doctor_names_what_is_wrong_and_pulls_a_model_only_when_told() {
    let mut program = Program::new();
    assert_eq!(program.run(&["doctor", "--json"]).exits(1).json()["kind"], "model_unreachable");
    program.run(&["doctor", "--reader", "direct"]).exits(0);
    let server = ScriptedOllama::saying([TRIAL_REPLY, ""]);
    (server.script().installed, program.ollama) = (false, server.host.clone());
    assert!(program.run(&["doctor"]).exits(1).stdout.contains("doctor --yes"));
    assert!(!server.script().installed);
    program.run(&["doctor", "--yes"]).exits(0);
    assert!(server.script().installed && server.attempts() == 1);
    assert!(program.run(&["doctor"]).exits(1).stdout.contains("FAIL reading"));
    assert!(program.run(&["doctor", "--model", "absent"]).exits(1).stdout.contains("it has scripted:latest"));
    fs::write(program.path("calendar.ics"), "not a calendar").unwrap();
    assert!(program.run(&["doctor"]).exits(1).stdout.contains("FAIL calendar"));
}

#[test]
fn a_guess_takes_a_yes_in_its_conversation_and_not_the_flag() {
    let program = Program::new();
    let regatta = "I have a regatta on Saturday at 9";
    let unattended = program.run(&["--yes", regatta]).exits(3);
    assert!(unattended.stdout.contains("My guess") && unattended.stderr.contains("--conversation"), "{unattended:?}");
    assert_eq!(program.run(&["--json", "--conversation", "c", regatta]).exits(3).json()["guess"], true);
    program.run(&["--conversation", "c", "yes"]).exits(0);
    assert_eq!(events(&program)[0]["title"], "Regatta");
}

#[test]
fn stdin_is_pasted_text_only_where_the_words_ask_for_it() {
    let program = Program::new();
    for words in [&["--json"][..], &["--json", "-"], &["--json", "add", "this"]] {
        let outcome = program.feed(words, PASTE).exits(3).json();
        assert_eq!((&outcome["guess"], &outcome["proposed"][0]["event"]["title"]), (&true.into(), &"Audit".into()));
    }
    program.feed(&[], "Cancel everything").exits(3);
    assert_eq!(program.feed(&["--json", LUNCH], PASTE).exits(0).json()["changes"].as_array().unwrap().len(), 1);
    assert_eq!(program.feed(&["--json"], &PASTE.repeat(9000)).exits(1).json()["kind"], "too_large");
}

#[test]
fn an_openai_compatible_server_gets_the_key_which_is_never_shown() {
    let server = ScriptedOllama::saying([TRIAL_REPLY]);
    server.script().key = Some("sesame".into());
    let (program, url) = (Program::new(), format!("http://{}/v1", server.host));
    let doctor = |key| Run::of(program.command(&["doctor", "--model-url", &url]).env("CALAGENT_MODEL_KEY", key), "");
    assert!(doctor("sesame").exits(0).stdout.contains("which has scripted:latest"));
    let refused = doctor("barley").exits(1).stdout;
    assert!(refused.contains("check CALAGENT_MODEL_KEY") && !refused.contains("barley"), "{refused}");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for args in [&["man"][..], &["completions", "bash"], &["--help"], &[LUNCH]] {
        let (program, (reader, writer)) = (Program::new(), std::io::pipe().unwrap());
        drop(reader);
        assert_eq!(Run::of(program.command(args).stdout(writer), "").exits(0).stderr, "");
    }
}

#[test]
fn the_manual_names_every_subcommand_flag_and_variable() {
    let (manual, help) = (include_str!("../../../docs/cli.md"), Program::new().run(&["--help"]).exits(0).stdout);
    let words = help.split(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter));
    let names = words.filter(|word| word.starts_with("--") || word.starts_with("CALAGENT_"));
    let subcommands = help.split("Subcommands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    let subcommands = subcommands.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let missing: Vec<_> = names.chain(subcommands).filter(|name| !manual.contains(name)).collect();
    assert!(missing.is_empty(), "docs/cli.md lacks {missing:?}");
}
