//! What the model is told. It holds no clock and no calendar, so a server reads it once and no event is sent.

use std::sync::Arc;

use serde_json::{Value, json};

use super::vocabulary::Entry;
use crate::model::{Message, Role};

const INSTRUCTIONS: &str = include_str!("prompt/instructions.txt");
/// Each is a message, then its reply on a line that begins with `{`.
const COMMANDS: &str = include_str!("prompt/commands.txt");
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
    [Message::new(Role::System, system)].into_iter().chain(examples(COMMANDS)).collect()
}

/// The same with examples of pasted text after it, so that both share the server's cache.
pub(super) fn prefix_for_pasted(prefix: &[Message]) -> Arc<[Message]> {
    prefix.iter().cloned().chain(examples(PASTES)).collect()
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
