//! What the model is told. It holds no clock and no calendar, so a server reads it once and no event is sent.

use std::{borrow::Cow, fmt, path::Path, sync::Arc};

use serde_json::{Value, json};

use super::{Job, vocabulary::Entry};
use crate::{
    Error, ErrorKind, Result, files,
    language::Language,
    model::{Message, Role},
};

const INSTRUCTIONS: &str = include_str!("prompt/instructions.txt");
const OTHER_LANGUAGES: &str = include_str!("../../../languages/other-examples.txt");
const PASTES: &str = include_str!("prompt/pastes.txt");

/// In a prompt file, the line between the instructions and the examples.
const DIVIDER: &str = "---";
const MAX_FILE_BYTES: usize = 256 << 10;

/// The instructions and examples for the model. The actions are always listed after the instructions.
///
/// [`Display`](fmt::Display) gives it as a prompt file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Prompt {
    instructions: Cow<'static, str>,
    examples: Cow<'static, str>,
}

impl Default for Prompt {
    fn default() -> Self {
        Self { instructions: INSTRUCTIONS.trim().into(), examples: Language::ENGLISH.examples().trim().into() }
    }
}

impl fmt::Display for Prompt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{DIVIDER}\n{}", self.instructions, self.examples)
    }
}

impl Prompt {
    /// Reads a prompt file: instructions, and optionally a line `---` and examples in place of the built-in ones. Each
    /// example is a message, then its reply as one line of JSON.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::File`], naming the line.
    pub fn load(path: &Path) -> Result<Self> {
        let text = files::read_text(path)?.replace("\r\n", "\n").replace('\r', "\n");
        let unfit =
            |line: usize, cause: &str| Error::new(ErrorKind::File, format!("{}:{line}: {cause}", path.display()));
        if text.len() > MAX_FILE_BYTES {
            return Err(Error::new(
                ErrorKind::TooLarge,
                format!("{} is over 256 KiB; shorten the prompt", path.display()),
            ));
        }
        let lines: Vec<_> = text.lines().map(str::trim_end).collect();
        let divider = lines.iter().position(|line| line.trim() == DIVIDER);
        let instructions = lines[..divider.unwrap_or(lines.len())].join("\n").trim().to_owned();
        if instructions.is_empty() {
            return Err(unfit(1, "there are no instructions; start from the output of `calagent prompt`"));
        }
        let Some(divider) = divider else { return Ok(Self { instructions: instructions.into(), ..Self::default() }) };
        let (mut examples, mut unanswered) = (Vec::new(), None);
        for (number, line) in (1..).zip(&lines).skip(divider + 1).filter(|(_, line)| !line.is_empty()) {
            if line.trim_start().starts_with('{') {
                unanswered.take().ok_or_else(|| unfit(number, "this reply has no message above it"))?;
                serde_json::from_str::<Value>(line).map_err(|_| unfit(number, "a reply must be JSON on one line"))?;
            } else {
                unanswered.get_or_insert(number);
            }
            examples.push(line.trim_start());
        }
        match unanswered {
            Some(number) => Err(unfit(number, "this example has no reply; add one as a line of JSON")),
            None => Ok(Self { instructions: instructions.into(), examples: examples.join("\n").into() }),
        }
    }
}

/// The system prompt and the examples.
pub(super) fn prefix(prompt: &Prompt, entries: &[Entry<'_>]) -> Arc<[Message]> {
    let mut system = prompt.instructions.to_string();
    let mut described = Vec::new();
    for entry in entries {
        // Every token of the prompt slows each one that is written, so a field is described once.
        let field = |(index, &(_, name, schema)): (usize, &(&str, &str, &Value))| {
            let name = if entry.is_flat && index == 0 { &entry.key } else { name };
            let (is_known, meaning) = (described.contains(&brief(schema)), brief(schema));
            described.push(meaning.clone());
            if is_known { json!(name).to_string() } else { format!("{}:{meaning}", json!(name)) }
        };
        let fields = entry.fields.iter().enumerate().map(field).collect::<Vec<_>>().join(",");
        let step = if entry.is_flat { fields } else { format!("{}:{{{fields}}}", json!(entry.key)) };
        system += &format!("\n{} {{{step}}}", entry.spec.description);
    }
    [Message::new(Role::System, system)].into_iter().chain(examples(&prompt.examples)).collect()
}

/// The prefix for a job. Examples of its kind of text come last, so that all kinds share the server's cache up to there.
pub(super) fn prefix_for(job: &Job<'_>, prefix: &Arc<[Message]>) -> Arc<[Message]> {
    let own = match job.text {
        _ if job.is_pasted => PASTES,
        text if text.is_in_another_language => OTHER_LANGUAGES,
        text if text.language.is_english() => return prefix.clone(),
        text => text.language.examples(),
    };
    prefix.iter().cloned().chain(examples(own)).collect()
}

/// A field's schema in few tokens. A description is not in quotes, or a small model would copy it as a value.
fn brief(schema: &Value) -> String {
    match (&schema["enum"], &schema["description"]) {
        (Value::Array(choices), _) => choices.iter().map(Value::to_string).collect::<Vec<_>>().join("|"),
        (_, Value::String(text)) if schema["type"] == "string" => format!("<{}>", text.trim_end_matches('.')),
        (_, Value::String(text)) if schema["type"] == "integer" => format!("<number: {}>", text.trim_end_matches('.')),
        (_, Value::String(text)) if schema["type"] == "boolean" => {
            format!("<true or false: {}>", text.trim_end_matches('.'))
        }
        _ => schema.to_string(),
    }
}

/// Each is a message, then its reply on a line that begins with `{`.
fn examples(mut text: &str) -> Vec<Message> {
    let mut turns = Vec::new();
    while let Some(reply) = text.find("\n{") {
        let (reply_line, rest) = text[reply + 1..].split_once('\n').unwrap_or((&text[reply + 1..], ""));
        turns
            .extend([Message::new(Role::User, text[..reply].trim()), Message::new(Role::Assistant, reply_line.trim())]);
        text = rest;
    }
    turns
}
