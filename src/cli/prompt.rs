//! Reading what a person types, with line editing.

use std::io::{BufRead, IsTerminal, Read, stdin, stdout};

use rustyline::{Behavior, Config, DefaultEditor, error::ReadlineError};

use crate::{
    Error, ErrorKind, Result,
    config::Settings,
    error::usage,
    read::{self, Control},
};

const MAX_PIPED_BYTES: u64 = 1 << 20;

/// Whether a person is there to answer.
pub fn attended(settings: &Settings) -> bool {
    !settings.json() && stdin().is_terminal() && stdout().is_terminal()
}

/// Whether a person is there, although stdin brought a file: the editor then reads the terminal itself.
pub fn attended_beside_stdin(settings: &Settings) -> bool {
    !settings.json() && stdout().is_terminal() && std::fs::File::open("/dev/tty").is_ok()
}

#[derive(Default)]
pub struct Prompt {
    /// Keeps the lines typed so far, for the arrow keys.
    editor: Option<DefaultEditor>,
    shuns_stdin: bool,
}

impl Prompt {
    /// One that asks the person even if stdin is a pipe.
    pub fn on_the_terminal() -> Self {
        Self { editor: None, shuns_stdin: true }
    }

    /// The next line, or nothing after Ctrl-D or Ctrl-C.
    pub async fn line(&mut self, prompt: &str) -> Result<Option<String>> {
        if !stdin().is_terminal() && !self.shuns_stdin {
            return tokio::task::spawn_blocking(piped_line).await.unwrap_or(Ok(None));
        }
        let (editor, prompt) = (self.editor.take(), prompt.to_owned());
        let behavior = if stdin().is_terminal() { Behavior::Stdio } else { Behavior::PreferTerm };
        let read = move || {
            let config = Config::builder().auto_add_history(true).behavior(behavior).build();
            let new = || DefaultEditor::with_config(config);
            let mut editor = editor.map_or_else(new, Ok)?;
            editor.readline(&prompt).map(|line| (editor, line))
        };
        // Off the runtime's thread, so that locks are released and escalations delivered while the person thinks.
        match tokio::task::spawn_blocking(read).await.unwrap_or(Err(ReadlineError::Interrupted)) {
            Ok((editor, line)) => {
                self.editor = Some(editor);
                Ok(Some(line))
            }
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
            Err(cause) => Err(unreadable(cause)),
        }
    }

    /// Whether the person says yes.
    pub async fn agrees(&mut self, question: &str) -> Result<bool> {
        let reply = self.line(&format!("{question}[y/N] ")).await?;
        Ok(matches!(reply.as_deref().and_then(read::control), Some(Control::Yes)))
    }
}

/// The editor would read a line of any length.
fn piped_line() -> Result<Option<String>> {
    let (mut input, mut line) = (stdin().lock().take(MAX_PIPED_BYTES + 1), String::new());
    let read = input.read_line(&mut line);
    if input.limit() == 0 {
        return Err(Error::new(ErrorKind::TooLarge, "a line of the input is over 1 MiB; send one command a line"));
    }
    Ok((read.map_err(unreadable)? > 0).then_some(line))
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    usage(format!("cannot read the input: {cause}"))
}
