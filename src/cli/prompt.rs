//! Reading what a person types, with line editing.

use std::io::{IsTerminal, stdin, stdout};

use rustyline::{Config, DefaultEditor, error::ReadlineError};

use crate::{
    Result,
    config::Settings,
    error::usage,
    read::{self, Control},
};

/// Whether a person is there to answer.
pub fn attended(settings: &Settings) -> bool {
    !settings.json() && stdin().is_terminal() && stdout().is_terminal()
}

/// Keeps the lines typed so far, for the arrow keys.
#[derive(Default)]
pub struct Prompt(Option<DefaultEditor>);

impl Prompt {
    /// The next line, or nothing after Ctrl-D or Ctrl-C.
    pub async fn line(&mut self, prompt: &str) -> Result<Option<String>> {
        let (editor, prompt) = (self.0.take(), prompt.to_owned());
        let read = move || {
            let new = || DefaultEditor::with_config(Config::builder().auto_add_history(true).build());
            let mut editor = editor.map_or_else(new, Ok)?;
            editor.readline(&prompt).map(|line| (editor, line))
        };
        // Off the runtime's thread, so that locks are released and escalations delivered while the person thinks.
        match tokio::task::spawn_blocking(read).await.unwrap_or(Err(ReadlineError::Interrupted)) {
            Ok((editor, line)) => {
                self.0 = Some(editor);
                Ok(Some(line))
            }
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
            Err(cause) => Err(usage(format!("cannot read the input: {cause}"))),
        }
    }

    /// Whether the person says yes.
    pub async fn agrees(&mut self, question: &str) -> Result<bool> {
        let reply = self.line(&format!("{question}[y/N] ")).await?;
        Ok(matches!(reply.as_deref().and_then(read::control), Some(Control::Yes)))
    }
}
