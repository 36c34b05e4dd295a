//! A meeting between two calendar files, by mail through aiosmtpd. `.ci/start-smtp` prints its settings.

use std::{fs, path::Path, process::Command};

use super::setting;

/// Prints the method and the reader of a message, if Python finds no fault in it.
const READ: &str = r#"
import email, email.policy, icalendar, sys
mail = email.message_from_binary_file(open(sys.argv[1], "rb"), policy=email.policy.strict)
text, part = mail.iter_parts()
calendar = icalendar.Calendar.from_ical(part.get_content())
assert not calendar.get_missing_tzids() and not any(part.errors for part in calendar.walk())
assert part.get_content_type() == "text/calendar" and part.get_param("method") == calendar["method"]
[event] = calendar.events
assert event["summary"] in mail["subject"] and event["summary"] in text.get_content()
assert event["organizer"] == "mailto:ann@example.test" and event["attendee"] == "mailto:bob@example.test"
print(calendar["method"], mail["to"], end="")
"#;

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn run(home: &Path, user: &str, words: &[&str]) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_calagent"));
    command.env("CALAGENT_HOME", home.join(user)).args(words);
    command.args(["--reader", "direct", "--yes", "--now", "2027-03-10T09:00:00Z", "--timezone", "Europe/Paris"]);
    command.args(["--address", &format!("{user}@example.test"), "--smtp", &setting("CALAGENT_TEST_SMTP")]);
    if user == "ann" {
        command.arg("--colleague").arg(format!("bob@example.test={}", home.join("bob/calendar.ics").display()));
    }
    output(&mut command)
}

/// Has `user` import the one message that waits.
fn receive(home: &Path, user: &str, method: &str) -> String {
    let waiting: Vec<_> = fs::read_dir(format!("{}/new", setting("CALAGENT_TEST_MAILDIR"))).unwrap().collect();
    let [Ok(message)] = &waiting[..] else { panic!("{} messages wait", waiting.len()) };
    let read = output(Command::new(setting("CALAGENT_TEST_PYTHON")).args(["-c", READ]).arg(message.path()));
    assert_eq!(read, format!("{method} {user}@example.test"));
    let report = run(home, user, &["import", message.path().to_str().unwrap()]);
    fs::remove_file(message.path()).unwrap();
    report
}

#[test]
#[ignore = "needs aiosmtpd, and Python with icalendar"]
fn a_meeting_is_accepted_moved_countered_declined_and_cancelled_by_mail() {
    let home = tempfile::tempdir().unwrap();
    let home = home.path();
    let says = |user, command, words| {
        let message = run(home, user, &[command]);
        assert!(message.contains(words), "{command}: {message}");
    };
    says("bob", "Book therapy on Monday from 9am to 2pm", "Booked");
    says("ann", "Book \"Café review\" in the first slot on Monday that suits bob@example.test and me", "2:00 pm");
    receive(home, "bob", "REQUEST");
    says("bob", "Accept the review", "ann@example.test");
    receive(home, "ann", "REPLY");
    says("ann", "Who has accepted the review?", "Accepted: bob");
    says("ann", "Move the review to 4pm", "bob@example.test");
    receive(home, "bob", "REQUEST");
    says("bob", "Which invitations have I not answered?", "4:00 pm");
    says("bob", "Propose moving the review to 5pm", "ann@example.test");
    assert!(receive(home, "ann", "COUNTER").contains("5:00 pm"));
    says("bob", "Decline the review, comment: school run", "Declined");
    assert!(receive(home, "ann", "REPLY").contains("school run"));
    says("ann", "Who has accepted the review?", "Declined: bob");
    says("ann", "Cancel the review", "bob@example.test");
    receive(home, "bob", "CANCEL");
    assert!(!run(home, "bob", &["What is on Monday?"]).contains("review"));
}
