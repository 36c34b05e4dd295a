//! Each fault gets a message that names the cause and the way out, and the calendar is untouched.

use super::*;
use crate::support::ollama::Turn;

/// Runs the program on a calendar with one event, and checks the outcome and that the file is as it was.
#[track_caller]
fn refused(program: &Program, args: &[&str], status: i32, kind: Option<&str>, says: &[&str]) {
    let path = program.path("calendar.ics");
    if !path.exists() {
        fs::write(&path, calendar("SUMMARY:Gym\r\nDTSTART:20270311T180000Z")).unwrap();
    }
    let before = fs::read(&path).unwrap();
    let outcome = program.run(&[&["--json", "--yes"], args].concat()).exits(status).json();
    assert_eq!((outcome["kind"].as_str(), &outcome["changes"]), (kind, &json!([])), "{outcome}");
    for words in says {
        assert!(outcome["message"].as_str().unwrap().contains(words), "{words:?} is not in {outcome}");
    }
    assert_eq!(fs::read(&path).unwrap(), before);
}

/// As [`refused`], for the lunch command and a model that always takes this turn. Gives the count of attempts.
#[track_caller]
fn model_refused(turn: Turn, timeout: &str, status: i32, kind: Option<&str>, says: &[&str]) -> usize {
    let server = ScriptedOllama::start([turn]);
    let program = Program { ollama: server.host.clone(), ..Program::new() };
    refused(&program, &["--reader", "model", "--timeout", timeout, LUNCH], status, kind, says);
    server.attempts()
}

#[test]
fn an_event_is_named_in_too_many_words() {
    let command = format!("Cancel the {}gym session", "blue ".repeat(70));
    refused(&Program::new(), &["--reader", "direct", &command], 3, None, &["at most 64 words"]);
}

#[test]
fn ollama_is_down() {
    let program = Program::new();
    refused(&program, &["--reader", "model", LUNCH], 1, Some("model_unreachable"), &[&program.ollama, "ollama serve"]);
    refused(&program, &["Flurb the wibble"], 3, None, &["wibble", "Ollama"]);
}

#[test]
fn the_model_is_missing() {
    let server = ScriptedOllama::saying([LUNCH_REPLY]);
    server.script().installed = false;
    let program = Program { ollama: server.host.clone(), ..Program::new() };
    refused(&program, &["--reader", "model", LUNCH], 1, Some("model_missing"), &["ollama pull scripted"]);
}

#[test]
fn the_model_stalls() {
    assert_eq!(model_refused(Turn::Stall, "0.5", 1, Some("model_timeout"), &["--timeout", "3 attempts"]), 3);
}

#[test]
fn the_server_answers_500() {
    assert_eq!(model_refused(Turn::Fail(500, "runner died"), "10", 1, Some("model_failed"), &["500", "its log"]), 3);
}

#[test]
fn the_reply_is_cut_off_invented_or_an_unknown_action() {
    let invented = r#"{"action":"create_meeting","input":{"person":"Zed","datetime":"Monday at 9am"}}"#;
    let unknown = r#"{"action":"order_pizza","input":{}}"#;
    for turn in [Turn::CutOff(LUNCH_REPLY[..60].to_owned()), Turn::say(invented), Turn::say(unknown)] {
        assert!((1..=3).contains(&model_refused(turn, "10", 3, None, &[])));
    }
}

#[test]
fn the_command_is_empty_or_too_long() {
    let program = Program::new();
    refused(&program, &[], 2, Some("usage"), &["--help"]);
    refused(&program, &[" "], 2, Some("usage"), &["empty"]);
    refused(&program, &[&format!("{LUNCH}{}", " x".repeat(2000))], 1, Some("too_large"), &["4"]);
    assert_eq!(program.feed(&["apply", "--json"], &" ".repeat(2 << 20)).exits(1).json()["kind"], "too_large");
}

#[test]
fn a_flag_is_unknown_or_has_a_bad_value() {
    let program = Program::new();
    refused(&program, &["--timezone", "Mars/Olympus", LUNCH], 2, Some("usage"), &["Mars/Olympus", "Europe/Lisbon"]);
    refused(&program, &["--frobnicate", LUNCH], 2, Some("usage"), &["--frobnicate", "--help"]);
    let values = [["--now", "noon"], ["--timeout", "NaN"], ["--timeout", "0"], ["--reader", "psychic"]];
    for [flag, value] in [&values[..], &[["--working-hours", "18:00-09:00"], ["--default-minutes", "0"]]].concat() {
        refused(&program, &[flag, value, LUNCH], 2, Some("usage"), &[flag]);
    }
    refused(&program, &["agenda", "--from", "2027-03-12", "--to", "2027-03-12"], 2, Some("usage"), &["--to"]);
}

#[test]
fn the_calendar_is_unreadable_or_half_written() {
    let program = Program::new();
    let inside_a_file = program.path("calendar.ics/inner.ics");
    let args = ["--calendar", inside_a_file.to_str().unwrap(), LUNCH];
    refused(&program, &args, 1, Some("calendar_unreadable"), &["inner.ics", "check the path"]);
    fs::write(program.path("calendar.ics"), &calendar("SUMMARY:Gym\r\nDTSTART:20270311T180000Z")[..70]).unwrap();
    refused(&program, &[LUNCH], 1, Some("calendar_invalid"), &["calendar.ics"]);
}

#[test]
fn the_state_is_damaged() {
    let program = Program::new();
    fs::write(program.path("state.db"), "not a database ".repeat(99)).unwrap();
    refused(&program, &[LUNCH], 1, Some("state"), &["state.db", "not a database", "--state"]);
}

#[test]
fn without_json_an_error_goes_to_stderr() {
    let run = Program::new().run(&["--timezone", "Mars/Olympus", LUNCH]).exits(2);
    assert!(run.stdout.is_empty() && run.stderr.starts_with("error: unknown time zone"), "{run:?}");
}

#[test]
fn an_endless_line_piped_to_chat_is_refused_whole() {
    let program = Program::new();
    let chat = program.feed(&["chat"], &format!("{LUNCH}{}, or rather not\n", " ".repeat(2 << 20))).exits(1);
    assert!(chat.stderr.contains("over 1 MiB") && events(&program).is_empty(), "{chat:#?}");
}
