//! The prompts, on the pseudo-terminal that util-linux's `script` gives the program.

use std::{
    io::{Read, Write},
    process::{Command, Stdio},
};

use super::*;

/// Runs the program, types each answer once its prompt is there, and gives the exit status and all that was shown.
fn attend(program: &Program, arguments: &str, answers: &[&str]) -> (i32, String) {
    let plain = program.command(&[]);
    let mut script = Command::new("script");
    script.env_clear().envs(plain.get_envs().filter_map(|(name, value)| Some((name, value?))));
    script.envs([("SHELL", "/bin/sh"), ("TERM", "xterm"), ("NO_COLOR", "1")]).env("PROGRAM", plain.get_program());
    // A prompt that is not expected must fail the test, not hang it.
    let line = format!("timeout --foreground 60 \"$PROGRAM\" {arguments}");
    script.args(["--quiet", "--return", "--command", &line, "/dev/null"]);
    let mut child = script.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut keyboard, mut screen) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut shown = Vec::new();
    for answer in answers {
        // The line editor turns bracketed paste on once it has the terminal to itself.
        let (start, mut byte) = (shown.len(), [0]);
        while !shown[start..].ends_with(b"\x1b[?2004h") {
            screen.read_exact(&mut byte).unwrap_or_else(|_| panic!("no prompt: {}", String::from_utf8_lossy(&shown)));
            shown.extend(byte);
        }
        keyboard.write_all(answer.as_bytes()).unwrap();
    }
    screen.read_to_end(&mut shown).unwrap();
    (child.wait().unwrap().code().unwrap(), String::from_utf8(shown).unwrap())
}

#[test]
fn a_question_is_asked_until_it_is_answered_and_undo_that_reaches_the_booking() {
    let program = Program::new();
    let (status, shown) = attend(&program, "--reader direct 'Book lunch with Alex on Friday'", &["flurb\r", "1pm\r"]);
    assert!(status == 0 && shown.contains("  1. ") && shown.contains("Booked"), "{status}: {shown}");
    assert_eq!(events(&program)[0]["start"], "2027-03-12T13:00:00-08:00");
    assert_eq!(attend(&program, "'undo that'", &[]).0, 0);
    assert!(events(&program).is_empty());
}

#[test]
fn a_clash_is_booked_only_after_a_yes() {
    let program = Program::new();
    program.run(&[LUNCH]).exits(0);
    let (control_c, control_d) = ("\u{3}", "\u{4}");
    for (answer, status, booked) in [("no\r", 0, 1), ("\r", 3, 1), (control_c, 3, 1), (control_d, 3, 1), ("y\r", 0, 2)]
    {
        let (exit, shown) = attend(&program, &format!("'{LUNCH}'"), &[answer]);
        assert!(shown.contains("Go ahead?"), "{shown}");
        assert_eq!((exit, events(&program).len()), (status, booked), "{answer:?}: {shown}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn an_undo_that_would_mail_a_guest_is_asked_about() {
    let (program, server) = (Program::new(), crate::calendar::server::Server::start().await);
    server.script().schedules = true;
    let settings = format!("calendar = '{}/home/work/'\ncaldav_user = 'me'\ncaldav_password = 'p'", server.url);
    fs::write(program.path("config.toml"), settings).unwrap();
    program.run(&["--yes", "Book lunch with bea@example.org on Friday at 1pm"]).exits(0);
    assert!(program.run(&["undo"]).exits(3).stderr.contains("--yes"));
    for (answer, status, stored) in [("\r", 3, 1), ("y\r", 0, 0)] {
        let (exit, shown) = attend(&program, "undo", &[answer]);
        assert!(shown.contains("mail the guests"), "{shown}");
        assert_eq!((exit, server.script().stored.len()), (status, stored), "{shown}");
    }
}

#[test]
fn a_guess_at_a_file_on_stdin_is_answered_at_the_terminal() {
    let program = Program::new();
    fs::write(program.path("mail.txt"), PASTE).unwrap();
    let (status, shown) = attend(&program, "add this < \"$CALAGENT_HOME/mail.txt\"", &["yes\r"]);
    assert!(status == 0 && shown.contains("My guess"), "{status}: {shown}");
    assert_eq!(events(&program)[0]["title"], "Audit");
}

#[test]
fn json_and_a_dry_run_never_prompt() {
    for flag in ["--json", "--dry-run"] {
        assert_eq!(attend(&Program::new(), &format!("{flag} 'Book lunch with Alex on Friday'"), &[]).0, 3, "{flag}");
    }
}

#[test]
fn doctor_downloads_a_model_only_after_a_yes() {
    let server = ScriptedOllama::saying([TRIAL_REPLY]);
    server.script().installed = false;
    let program = Program { ollama: server.host.clone(), ..Program::new() };
    for (answer, status, installed) in [("\r", 1, false), ("y\r", 0, true)] {
        let (exit, shown) = attend(&program, "doctor", &[answer]);
        assert_eq!((exit, server.script().installed), (status, installed), "{shown}");
    }
}
