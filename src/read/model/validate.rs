//! Checks a reply against its action's schema. The errors go back to the model, so each says what to write instead.

use std::sync::OnceLock;

use jsonschema::{ValidationError, error::ValidationErrorKind};
use serde_json::{Map, Value, json};

use super::sanitize::{invalid, sanitize};
use crate::{
    Error, ErrorKind, Result,
    action::{Action, ActionSpec, specs},
};

const SHAPE: &str = r#"reply as {"action": NAME, "input": {...}}"#;
/// More faults than this at once confuse a small model.
const MAX_FAULTS: usize = 3;

/// An action that fits its schema.
#[derive(Debug, Clone, PartialEq, Eq)]
#[expect(clippy::large_enum_variant, reason = "there is one for a step")]
pub enum Valid {
    /// A built-in action.
    Action(Action),
    /// An action that the caller registered.
    Custom {
        /// Its name.
        name: String,
        /// Its input.
        input: Value,
    },
}

/// Checks replies against the built-in actions and the caller's own. Each schema is compiled when first needed.
#[derive(Debug)]
pub struct Validator {
    custom: Vec<ActionSpec>,
    /// The built-in actions' schemas, then the custom ones'.
    compiled: OnceLock<Vec<OnceLock<Result<jsonschema::Validator>>>>,
}

impl Validator {
    /// A validator that also knows the `custom` actions.
    pub fn new(custom: &[ActionSpec]) -> Self {
        Self { custom: custom.to_vec(), compiled: OnceLock::new() }
    }

    /// Checks `{"action", "input"}`, or one tool call as Ollama or OpenAI writes it. A null field counts as absent.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::InvalidReply`], naming the field and what it should be.
    pub fn validate(&self, reply: Value) -> Result<Valid> {
        let (name, input) = name_and_input(reply)?;
        let Some((index, spec)) = self.specs().enumerate().find(|(_, spec)| spec.name == name) else {
            let names: Vec<_> = self.specs().map(|spec| spec.name.as_str()).collect();
            return Err(invalid(format!("{} is not an action; use one of: {}", quoted(&name), names.join(", "))));
        };
        let compiled = self.compiled.get_or_init(|| self.specs().map(|_| OnceLock::new()).collect());
        let schema = compiled[index].get_or_init(|| compile(spec)).as_ref().map_err(Clone::clone)?;
        let faults: Vec<_> = schema.iter_errors(&input).take(MAX_FAULTS).map(|fault| explain(&fault, spec)).collect();
        if !faults.is_empty() {
            return Err(invalid(faults.join(". ")));
        }
        if index >= specs().len() {
            return Ok(Valid::Custom { name, input });
        }
        serde_json::from_value(json!({"action": name, "input": input}))
            .map(Valid::Action)
            .map_err(|error| invalid(format!("the input does not fit {name}: {error}")))
    }

    fn specs(&self) -> impl Iterator<Item = &ActionSpec> {
        specs().iter().chain(&self.custom)
    }
}

fn compile(spec: &ActionSpec) -> Result<jsonschema::Validator> {
    jsonschema::options()
        .offline()
        .should_validate_formats(true)
        .build(&spec.schema)
        .map_err(|error| Error::new(ErrorKind::Usage, format!("the schema of {} cannot be used: {error}", spec.name)))
}

/// Digs the call out of whatever wraps it.
fn name_and_input(reply: Value) -> Result<(String, Value)> {
    let mut fields = match reply {
        Value::Array(mut calls) => {
            calls.dedup();
            return match <[Value; 1]>::try_from(calls) {
                Ok([call]) => name_and_input(call),
                Err(calls) => Err(invalid(format!("the reply has {} actions; give exactly one", calls.len()))),
            };
        }
        Value::Object(fields) => without_nulls(fields),
        _ => return Err(invalid(format!("the reply is not a JSON object; {SHAPE}"))),
    };
    if fields.get("done") == Some(&Value::Bool(false))
        || ["done_reason", "finish_reason"].iter().any(|key| fields.get(*key).is_some_and(|reason| reason == "length"))
    {
        return Err(invalid("the reply is cut off before its end; allow the model more tokens"));
    }
    if !fields.contains_key("action") {
        for wrapper in ["choices", "message", "tool_calls", "function", "function_call"] {
            if let Some(inner) = fields.shift_remove(wrapper).filter(|inner| inner.is_array() || inner.is_object()) {
                return name_and_input(inner);
            }
        }
    }
    let mut take = |keys: &[&str]| keys.iter().find_map(|key| fields.shift_remove(*key));
    let Some(Value::String(name)) = take(&["action", "name"]) else {
        return Err(invalid(format!("the reply names no action; {SHAPE}")));
    };
    let input = match take(&["input", "arguments", "parameters"]) {
        // OpenAI sends the arguments as JSON inside a string.
        Some(Value::String(text)) => sanitize(&text).ok(),
        input => input,
    };
    let Some(Value::Object(input)) = input else {
        return Err(invalid(format!("the reply has no \"input\" object; {SHAPE}")));
    };
    // A field left outside the input, such as the day of a cancellation, would be lost without a word.
    if let Some(stray) = fields.keys().find(|key| !["id", "call_id", "index", "type", "status"].contains(&key.as_str()))
    {
        return Err(invalid(format!("{} is outside \"input\"; move it there or leave it out", quoted(stray))));
    }
    Ok((name, without_nulls(input).into()))
}

fn without_nulls(mut fields: Map<String, Value>) -> Map<String, Value> {
    fields.retain(|_, value| !value.is_null());
    fields
}

fn explain(fault: &ValidationError<'_>, spec: &ActionSpec) -> String {
    let action = &spec.name;
    let path = fault.instance_path().as_str().trim_start_matches('/');
    let field = quoted(if path.is_empty() { "input" } else { path });
    match fault.kind() {
        ValidationErrorKind::AdditionalProperties { unexpected } if path.is_empty() => {
            let known = spec.schema["properties"].as_object().into_iter().flat_map(Map::keys);
            let known: Vec<_> = known.map(String::as_str).collect();
            let unexpected: Vec<_> = unexpected.iter().take(MAX_FAULTS).map(|name| quoted(name)).collect();
            format!("{action} has no field {}; its fields are: {}", unexpected.join(" or "), known.join(", "))
        }
        ValidationErrorKind::Required { property } => format!("{action} needs the field {property} in {field}; add it"),
        ValidationErrorKind::Enum { options } => format!("{field} must be one of {options}"),
        ValidationErrorKind::MinLength { limit: 1 } => format!("{field} is empty; fill it in"),
        _ => fault.masked_with(field).to_string(),
    }
}

/// The model's own text, short and with control characters escaped.
fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(60).collect::<String>())
}
