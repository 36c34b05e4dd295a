//! All that is printed goes through here, so that other people's text cannot drive the terminal.

use std::{
    fmt::Display,
    io::{self, Write},
    process::ExitCode,
};

use console::style;
use serde::Serialize;

use super::explain;
use crate::{ErrorKind, Outcome, Status};

/// Prints an outcome, and gives its exit status.
pub fn report(outcome: &Outcome, as_json: bool) -> ExitCode {
    if as_json {
        json(outcome);
    } else {
        if let Some(trace) = &outcome.trace {
            note(explain::render(trace));
        }
        let text = outcome.to_string().lines().map(inert).collect::<Vec<_>>().join("\n");
        match outcome.status {
            Status::Error => note(format!("{} {text}", style("error:").for_stderr().red().bold())),
            Status::Done => line(style(text).green()),
            _ => line(text),
        }
    }
    ExitCode::from(match outcome.status {
        Status::Done | Status::Answered => 0,
        Status::Error if outcome.kind == Some(ErrorKind::Usage) => 2,
        Status::Error => 1,
        Status::NeedsInput => 3,
        Status::Escalated => 4,
    })
}

/// Prints a value as one line of JSON.
pub fn json(value: &impl Serialize) {
    // JSON itself escapes only the controls below the space.
    let mut text = String::new();
    for letter in serde_json::to_string(value).unwrap_or_default().chars() {
        match drives_terminal(letter) {
            true => text.push_str(&format!("\\u{:04x}", u32::from(letter))),
            false => text.push(letter),
        }
    }
    line(text);
}

/// Prints a line on stdout. Pass anyone else's text through [`inert`] first.
pub fn line(text: impl Display) {
    bytes(format!("{text}\n").as_bytes());
}

/// A reader that has gone away, as `head` does, is no error.
pub fn bytes(bytes: &[u8]) {
    let mut stdout = io::stdout().lock();
    if let Err(cause) = stdout.write_all(bytes).and_then(|()| stdout.flush())
        && cause.kind() != io::ErrorKind::BrokenPipe
    {
        note(format!("error: cannot print the result: {cause}"));
        std::process::exit(1);
    }
}

/// Prints a line on stderr.
pub fn note(text: impl Display) {
    writeln!(io::stderr(), "{text}").ok();
}

/// The text on one line, with a space for each character that a terminal would obey.
pub fn inert(text: &str) -> String {
    text.replace(drives_terminal, " ")
}

/// Controls, and the overrides that reorder text on the screen.
fn drives_terminal(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
