//! Finds the JSON in a model's raw reply, without changing what any string says and without guessing.

use jsonc_parser::{CollectOptions, ParseOptions, ast};
use serde_json::{Map, Value};

use crate::{Error, ErrorKind, Result};

const MAX_BYTES: usize = 256 * 1024;
const MAX_DEPTH: usize = 32;
const REASONING: [(&str, &str); 4] =
    [("<think>", "</think>"), ("<thinking>", "</thinking>"), ("<reasoning>", "</reasoning>"), ("[THINK]", "[/THINK]")];
const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

/// The one JSON value that a reply gives.
///
/// Fences, prose, reasoning, comments and trailing commas are dropped. Single and curly quotes, bare keys and raw
/// line breaks are accepted.
///
/// ```
/// let value = calagent::read::sanitize("Sure! {action: 'cancel_meeting', /* why not */ input: {},}")?;
/// assert_eq!(value["action"], "cancel_meeting");
/// # Ok::<(), calagent::Error>(())
/// ```
///
/// # Errors
///
/// [`ErrorKind::InvalidReply`] if the reply is cut off, has no JSON, says two different things, is over 256 KiB or
/// nests more than 32 deep.
pub fn sanitize(reply: &str) -> Result<Value> {
    if reply.len() > MAX_BYTES {
        return Err(invalid(format!("the reply is over {} KiB; reply with one short JSON object", MAX_BYTES / 1024)));
    }
    let mut rest = reply.trim_start_matches('\u{feff}').trim();
    // Any JSON is taken whole, so that an object inside a string or a list is not mistaken for the answer.
    if !rest.starts_with('{') && serde_json::from_str::<serde::de::IgnoredAny>(rest).is_ok() {
        return parse(&if rest.starts_with('[') { take_value(&mut rest)?.json } else { rest.to_owned() });
    }
    let mut values = candidates(rest)?.into_iter().filter_map(|candidate| match parse(&candidate.json) {
        Err(_) if candidate.is_template() => None,
        parsed => Some(parsed),
    });
    let first = values.next().ok_or_else(|| invalid("the reply has no JSON object; reply with one JSON object"))??;
    for other in values {
        if other? != first {
            return Err(invalid("the reply has two different JSON objects; reply with exactly one"));
        }
    }
    Ok(first)
}

pub(super) fn invalid(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidReply, cause)
}

fn cut_off() -> Error {
    invalid("the reply is cut off before its end; reply with one short, complete JSON object")
}

/// A bracketed stretch of the reply, with its comments gone and its strings in double quotes.
#[derive(Default)]
struct Candidate {
    json: String,
    has_ellipsis: bool,
}

impl Candidate {
    /// Whether it only shows a shape, as `{"action": NAME, "input": {...}}` does. Any other broken object may be a
    /// correction of the sound one beside it, so it cannot be passed over.
    fn is_template(&self) -> bool {
        self.has_ellipsis || !self.json.split(':').skip(1).any(|value| value.trim_start().starts_with('"'))
    }
}

/// The objects that stand outside reasoning and comments.
fn candidates(mut rest: &str) -> Result<Vec<Candidate>> {
    let mut found = Vec::new();
    let mut previous = '\n';
    while let Some(next) = rest.chars().next() {
        let after_break = previous.is_whitespace() || previous == '}';
        previous = next;
        if let Some((_, close)) = REASONING.iter().find(|(open, _)| rest.starts_with(open)) {
            rest = rest.split_once(close).ok_or_else(cut_off)?.1;
        } else if let Some(answer) = REASONING.iter().find_map(|(_, close)| rest.strip_prefix(close)) {
            // Some chat templates write the opening tag themselves: all so far was reasoning.
            found.clear();
            rest = answer;
        } else if opens_object(rest) || rest.strip_prefix('[').is_some_and(|list| opens_object(list.trim_start())) {
            found.push(take_value(&mut rest)?);
            previous = '}';
            if rest.trim_start().strip_prefix(',').is_some_and(|more| more.trim_start().starts_with(QUOTES)) {
                return Err(invalid("the JSON object closes before its last field; put every field inside it"));
            }
        } else if !(after_break && next == '/' && skip_comment(&mut rest)?) {
            rest = &rest[next.len_utf8()..];
        }
    }
    // `{}` beside an answer is prose.
    if found.iter().any(|candidate| candidate.json.contains(':')) {
        found.retain(|candidate| candidate.json.contains(':'));
    }
    Ok(found)
}

/// Tells an object from braces in prose, such as `{person}`.
fn opens_object(text: &str) -> bool {
    let Some(inside) = text.strip_prefix('{').map(str::trim_start) else { return false };
    let after_key = inside.trim_start_matches(is_word).trim_start();
    inside.starts_with(QUOTES)
        || inside.starts_with(['}', '/', '#'])
        || after_key.is_empty()
        || after_key.starts_with(':')
}

fn is_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn skip_comment(rest: &mut &str) -> Result<bool> {
    if let Some(comment) = rest.strip_prefix("/*") {
        *rest = comment.split_once("*/").ok_or_else(cut_off)?.1;
    } else if rest.starts_with("//") || rest.starts_with('#') {
        *rest = rest.trim_start_matches(|letter| letter != '\n' && letter != '\r');
    } else {
        return Ok(false);
    }
    Ok(true)
}

/// Takes the object or list that `rest` starts with.
fn take_value(rest: &mut &str) -> Result<Candidate> {
    let mut candidate = Candidate::default();
    let mut depth = 0;
    loop {
        let next = rest.chars().next().ok_or_else(cut_off)?;
        if skip_comment(rest)? {
            candidate.json.push(' ');
            continue;
        }
        if is_word(next) {
            let (word, after) = rest.split_at(rest.find(|letter| !is_word(letter)).unwrap_or(rest.len()));
            candidate.json.push_str(match word {
                "None" => "null",
                "True" => "true",
                "False" => "false",
                word => word,
            });
            *rest = after;
            continue;
        }
        candidate.has_ellipsis |= rest.starts_with("...") || next == '…';
        *rest = &rest[next.len_utf8()..];
        if QUOTES.contains(&next) {
            take_string(next, rest, &mut candidate.json)?;
            continue;
        }
        candidate.json.push(if next.is_whitespace() { ' ' } else { next });
        match next {
            '{' | '[' if depth == MAX_DEPTH => {
                return Err(invalid(format!("the reply nests more than {MAX_DEPTH} deep; reply with one flat action")));
            }
            '{' | '[' => depth += 1,
            '}' | ']' if depth == 1 => return Ok(candidate),
            '}' | ']' => depth -= 1,
            _ => {}
        }
    }
}

/// Takes the rest of a string that `open` began, and writes it as a JSON string.
fn take_string(open: char, rest: &mut &str, json: &mut String) -> Result<()> {
    let closers: &[char] = match open {
        '"' => &['"'],
        '\'' => &['\''],
        '“' | '”' => &['”', '"'],
        _ => &['’'],
    };
    let mut inner_quotes = 0_usize;
    let mut letters = rest.chars();
    json.push('"');
    loop {
        match letters.next().ok_or_else(cut_off)? {
            '\\' => match letters.next().ok_or_else(cut_off)? {
                quote if quote != '"' && QUOTES.contains(&quote) => json.push(quote),
                escaped => json.extend(['\\', escaped]),
            },
            '“' if open == '“' => {
                inner_quotes += 1;
                json.push('“');
            }
            '”' if inner_quotes > 0 => {
                inner_quotes -= 1;
                json.push('”');
            }
            // Other quotes double as apostrophes, so they close a string only where JSON can go on.
            quote if closers.contains(&quote) && (open == '"' || ends_value(letters.as_str())) => break,
            '"' => json.push_str("\\\""),
            control if control < ' ' => json.push_str(&format!("\\u{:04x}", u32::from(control))),
            letter => json.push(letter),
        }
    }
    json.push('"');
    *rest = letters.as_str();
    Ok(())
}

fn ends_value(after: &str) -> bool {
    [",", ":", "}", "]", "//", "/*", "#"].iter().any(|mark| after.trim_start().starts_with(mark))
}

fn parse(json: &str) -> Result<Value> {
    let options = ParseOptions {
        allow_missing_commas: false,
        allow_hexadecimal_numbers: false,
        allow_non_finite_numbers: false,
        allow_extended_string_escapes: false,
        ..ParseOptions::default()
    };
    let parsed = jsonc_parser::parse_to_ast(json, &CollectOptions::default(), &options).map_err(|error| {
        let near: String = json.get(error.range().start..).unwrap_or_default().chars().take(24).collect();
        invalid(format!("the reply is not valid JSON at {near:?} ({}); reply with one JSON object", error.kind()))
    })?;
    parsed.value.map_or(Ok(Value::Null), to_value)
}

/// The parser's own conversion would let the last of two values for a key win.
fn to_value(node: ast::Value<'_>) -> Result<Value> {
    Ok(match node {
        ast::Value::StringLit(text) => text.value.into(),
        ast::Value::BooleanLit(flag) => flag.value.into(),
        ast::Value::NullKeyword(_) => Value::Null,
        ast::Value::NumberLit(number) => Value::Number(
            number.value.parse().map_err(|_| invalid("the reply has a number that is not valid JSON; quote it"))?,
        ),
        ast::Value::Array(list) => list.elements.into_iter().map(to_value).collect::<Result<_>>()?,
        ast::Value::Object(object) => {
            let mut fields = Map::new();
            for property in object.properties {
                let (key, value) = (property.name.into_string(), to_value(property.value)?);
                if fields.get(&key).is_some_and(|earlier| *earlier != value) {
                    return Err(invalid(format!("the reply gives {key:?} two different values; give it once")));
                }
                fields.insert(key, value);
            }
            fields.into()
        }
    })
}
