//! What the model is told. It holds no clock and no calendar, so a server reads it once and no event is sent.

use std::sync::Arc;

use serde_json::{Value, json};

use super::{Job, vocabulary::Entry};
use crate::{
    language::Language,
    model::{Message, Role},
};

const INSTRUCTIONS: &str = include_str!("prompt/instructions.txt");
const OTHER_LANGUAGES: &str = include_str!("../../../languages/other-examples.txt");
const PASTES: &str = include_str!("prompt/pastes.txt");

/// The system prompt and the examples.
pub(super) fn prefix(entries: &[Entry<'_>]) -> Arc<[Message]> {
    let mut system = INSTRUCTIONS.trim_end().to_owned();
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
    [Message::new(Role::System, system)].into_iter().chain(examples(Language::ENGLISH.examples())).collect()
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
