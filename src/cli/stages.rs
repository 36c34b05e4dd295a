//! Single stages of the pipeline, which touch no calendar: `when` and `validate`.

use std::{
    io::{self, Read},
    process::ExitCode,
};

use serde_json::json;

use super::output;
use crate::{
    Error, ErrorKind, Outcome, Result, Status,
    config::Settings,
    language::Spoken,
    read::{self, Valid, Validator},
    when,
};

const MAX_STDIN_BYTES: u64 = 1 << 20;

pub fn when(settings: &Settings, phrase: &str) -> Result<ExitCode> {
    let mut context = settings.context()?;
    if let (None, Spoken::Known(own)) = (settings.options.language, Spoken::of(phrase, context.language)) {
        context.language = own;
    }
    match when::resolve(phrase, &context) {
        Ok(resolved) if settings.json() => output::json(&resolved),
        Ok(resolved) => output::line(resolved.in_language(context.language)),
        Err(cause) => {
            let question = Outcome::new(Status::NeedsInput, cause.wording().in_language(context.language));
            return Ok(output::report(&question, settings.json()));
        }
    }
    Ok(ExitCode::SUCCESS)
}

pub fn validate() -> Result<ExitCode> {
    match Validator::new(&[]).validate(read::sanitize(&read_reply()?)?)? {
        Valid::Action(action) => output::json(&action),
        Valid::Custom { name, input } => output::json(&json!({"action": name, "input": input})),
    }
    Ok(ExitCode::SUCCESS)
}

/// A model's reply, from stdin.
pub fn read_reply() -> Result<String> {
    let mut stdin = io::stdin().take(MAX_STDIN_BYTES + 1);
    let reply = io::read_to_string(&mut stdin);
    if stdin.limit() == 0 {
        return Err(Error::new(ErrorKind::TooLarge, "the reply on stdin is over 1 MiB; send one action"));
    }
    reply.map_err(|cause| Error::new(ErrorKind::InvalidReply, format!("cannot read the reply on stdin: {cause}")))
}

pub fn prompt(settings: &Settings) -> Result<ExitCode> {
    output::line(settings.prompt()?.to_string());
    Ok(ExitCode::SUCCESS)
}
