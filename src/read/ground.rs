//! Grounding: an action that a model wrote is held to the user's words.
//!
//! The words must support the action, and every value must come from them. What the model left out is then filled in
//! from the words, so that no time, length or name in the command goes unused.

use serde_json::Value;

use super::{
    check_command,
    direct::{Parsed, parse},
    fields,
    intent::{Intent, Support},
    syntax::{Act, Doubt},
    text::Text,
};
use crate::{
    action::{Action, Step, Target},
    when::{Context, When, resolve},
    words::{Kind, Token, among, is_event_noun, tokenize},
};

/// Why an action is refused.
pub(super) enum Refusal {
    /// The model may do better if it is told this.
    Repairable(String),
    /// The words themselves are unclear.
    Final(Doubt),
}

/// Checks an action against the command that it was read from, and completes it.
///
/// # Errors
///
/// Says which value the words do not support. Nothing should be written then.
pub fn ground(action: Action, command: &str, context: &Context) -> Result<Action, String> {
    match ground_step(&action, command, context)? {
        step if step.cues.except.is_some() => Err("The command has an exception, which an action cannot hold.".into()),
        step => Ok(step.action),
    }
}

/// As [`ground`], with all else that the words say of the action.
pub(crate) fn ground_step(action: &Action, command: &str, context: &Context) -> Result<Step, String> {
    check_command(command).map_err(|error| error.message)?;
    let text = Text::new(command);
    let acts = match parse(&text) {
        Ok(Parsed::Acts(acts)) => acts,
        Ok(Parsed::Idle(_)) => return Err("The command asks for no change.".into()),
        Err(Doubt(cause)) => return Err(format!("{cause}.")),
    };
    // A caller may carry out a command of several steps one call at a time.
    let mut causes = Vec::new();
    for (act, support) in &acts {
        match grounded(action, act, *support, &text, None, context) {
            Ok(step) if step.only_if.is_none() => return Ok(step),
            Ok(_) => causes.push("The command has a condition, which a single action cannot hold".into()),
            Err(Refusal::Repairable(cause) | Refusal::Final(Doubt(cause))) => causes.push(cause),
        }
    }
    Err(causes.join(". ") + ".")
}

pub(super) fn grounded(
    given: &Action,
    act: &Act,
    support: Support,
    text: &Text<'_>,
    subject: Option<&Target>,
    context: &Context,
) -> Result<Step, Refusal> {
    let intent = match (support, given) {
        (Support::Sure(intent) | Support::Possible(intent), _) if intent.name() == given.name() => intent,
        (Support::Sure(asked @ (Intent::List | Intent::FindTime)), Action::ListMeetings(_) | Action::FindTime(_)) => {
            asked
        }
        (Support::Nothing | Support::Possible(_), Action::EscalateIssue(_)) => Intent::Escalate,
        _ => return Err(Refusal::Repairable(format!("The command does not ask for {}", given.name()))),
    };
    let mut step = fields::step(intent, act, text, subject).map_err(Refusal::Final)?;
    if intent == Intent::Escalate {
        return Ok(step);
    }
    let (given_fields, own_fields) = (given.input(), step.action.input());
    for (field, value) in given_fields.as_object().into_iter().flatten() {
        let (value, own) = (value.as_str().unwrap_or_default().trim(), own_fields[field].as_str());
        let holds = match field.as_str() {
            _ if value.is_empty() || own == Some(value) => true,
            "uid" => true,
            "scope" if value == "this" => true,
            "which" | "scope" => false,
            "datetime" | "new_datetime" | "duration" | "repeat" | "reminder" => {
                is_said(value, text)
                    || is_same_time(value, own, field == "datetime" && intent != Intent::Create, context)
            }
            _ => is_said(value, text),
        };
        if !holds {
            return Err(Refusal::Repairable(format!(
                "{field} {value:?} is not in the command; copy the user's words or leave it out"
            )));
        }
    }
    adopt(&mut step.action, given, matches!(support, Support::Possible(_)), text);
    Ok(step)
}

/// Takes from the model what it reads better than the grammar: the title in a free-form sentence.
fn adopt(own: &mut Action, given: &Action, is_free_form: bool, text: &Text<'_>) {
    let says_something = |value: &&String| tokenize(value).iter().any(Token::is_content) && When::parse(value).is_err();
    if let (Action::CreateMeeting(own), Action::CreateMeeting(given)) = (&mut *own, given) {
        // A shorter title must not lose a name or a kind of event.
        let keeps_names = |title: &&String| {
            let (kept, whole) = (tokenize(title), tokenize(own.reason.as_deref().unwrap_or_default()));
            let is_name = |token: &Token| text.tokens.iter().any(|said| said.capital && said.is(&token.word));
            whole
                .iter()
                .filter(|token| token.is_content() && (is_name(token) || is_event_noun(&token.word)))
                .all(|token| kept.iter().any(|other| other.is(&token.word)))
        };
        let is_exact = !text.exact.is_empty() || text.tokens.iter().any(|token| token.kind == Kind::Quoted);
        if let Some(title) = given
            .reason
            .as_ref()
            .filter(says_something)
            .filter(keeps_names)
            .filter(|_| own.reason.is_none() || is_free_form && !is_exact)
        {
            own.reason = Some(crate::words::capitalized(title));
        }
        own.person = own.person.take().or_else(|| given.person.as_ref().filter(says_something).cloned());
    }
    if let (Some(own), Some(given)) = (own.target_mut(), given.target()) {
        own.uid = own.uid.take().or_else(|| given.uid.clone());
    }
}

/// Whether every word of `value` that says something is in the command.
fn is_said(value: &str, text: &Text<'_>) -> bool {
    let unquoted = |text: &str| tokenize(&text.replace(['"', '“', '”', '‘'], " ").replace(" '", " "));
    let said = unquoted(text.source);
    unquoted(value)
        .iter()
        .filter(|token| token.is_content() && !among!(token.word.as_str(), meeting event appointment))
        .all(|token| said.iter().any(|other| other.word == token.word))
}

/// Whether a time that was written another way, such as ISO 8601, agrees with all that the user's phrase states.
fn is_same_time(value: &str, phrase: Option<&str>, names_an_event: bool, context: &Context) -> bool {
    // The user's words find the event whatever time is given for it.
    let Some(phrase) = phrase else { return names_an_event };
    let (Ok(given), Ok(said)) = (When::parse(value), When::parse(phrase)) else { return false };
    if said.shift.is_some() || said.length.is_some() || said.growth.is_some() {
        return said.length.is_none() || given.length == said.length;
    }
    let (Ok(given), Ok(meant)) = (resolve(value, context), resolve(phrase, context)) else { return false };
    (said.day.is_empty() || given.date == meant.date) && (meant.time.is_none() || given.time == meant.time)
}

/// Holds the text fields of a caller's own action to the command, apart from those that its schema enumerates.
pub(super) fn grounded_custom(input: &Value, schema: &Value, text: &Text<'_>) -> Result<(), Refusal> {
    let is_invented = |(field, value): &(&String, &Value)| {
        let is_listed = schema["properties"][field].get("enum").is_some();
        !is_listed && value.as_str().is_some_and(|value| !is_said(value, text))
    };
    match input.as_object().into_iter().flatten().find(is_invented) {
        Some((field, value)) => {
            Err(Refusal::Repairable(format!("{field} {value} is not in the command; copy the user's words")))
        }
        None => Ok(()),
    }
}
