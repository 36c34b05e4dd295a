//! The model reader: the model gets the whole message and the actions' schemas, and replies with the steps.
//!
//! Each reply is sanitized, validated and put to the guard. One that is refused, or that the guard can say how to mend,
//! goes back to the model.

mod format;
mod prompt;
mod sanitize;
mod tidy;
mod validate;
mod vocabulary;

use std::sync::{Arc, OnceLock};

pub use prompt::Prompt;
pub use sanitize::sanitize;
use serde_json::{Value, json};
pub use validate::{Valid, Validator};

use super::{
    Doubt, MOST_STEPS,
    guard::{Checked, check_custom, is_plain_request},
    message::Message as Text,
};
use crate::{
    Error, Result,
    action::ActionSpec,
    draft::{Condition, Draft, Op, Selector, Update},
    model::{ChatRequest, Message, Model, Role},
    trace::{Stage, Trace},
};

/// How often a refused reply goes back to the model. One that is only unsure goes back once.
const REPAIRS: u32 = 2;
/// Tokens for a reply: so many, and three for each token of the message, which a model copies and puts in fields.
const SHORTEST_LIMIT: usize = 60;
const LONGEST_LIMIT: usize = 800;
/// Of pasted text, a reply holds one title, time and place.
const COPIED_OF_A_PASTE: usize = 25;

pub(super) struct ModelReader {
    pub model: Arc<dyn Model>,
    pub custom: Vec<ActionSpec>,
    pub validator: Validator,
    pub prompt: Prompt,
    /// Built when the model is first needed.
    prefix: OnceLock<Arc<[Message]>>,
}

/// What the model made of a message.
pub(super) enum Heard {
    /// With the guard's doubts, if it has any.
    Steps(Vec<Draft>, Vec<Doubt>),
    Custom {
        name: String,
        input: Value,
    },
    /// It asks nothing of a calendar.
    Nothing,
    Refused(Doubt),
}

/// One message for the model.
pub(super) struct Job<'a> {
    /// What the model is shown.
    pub words: &'a str,
    /// What its values must come from.
    pub text: &'a Text<'a>,
    pub is_pasted: bool,
    pub guard: &'a (dyn Fn(&mut [Draft]) -> Checked + Sync),
}

impl ModelReader {
    pub fn new(model: Arc<dyn Model>, custom: Vec<ActionSpec>) -> Self {
        Self { model, validator: Validator::new(&custom), custom, prompt: Prompt::default(), prefix: OnceLock::new() }
    }

    pub async fn read(&self, job: &Job<'_>, trace: &mut Trace) -> Result<Heard> {
        let entries = vocabulary::entries(&self.custom);
        let prefix = self.prefix.get_or_init(|| prompt::prefix(&self.prompt, &entries));
        let copied = if job.is_pasted { COPIED_OF_A_PASTE } else { job.text.tokens.len() };
        let mut request = ChatRequest {
            prefix: prompt::prefix_for(job, prefix),
            turns: vec![user_turn(job.words.trim())],
            format: Some(format::format(&entries, job.text, job.is_pasted)),
            max_tokens: (SHORTEST_LIMIT + 3 * copied).min(LONGEST_LIMIT) as u32,
        };
        let mut unsure: Option<(Vec<Draft>, Vec<Doubt>)> = None;
        for repairs in 0.. {
            let reply = self.model.chat(&request).await?;
            reply.note_in(trace);
            let heard = match reply.cut_off {
                true => Heard::Refused(Doubt::new("the reply was cut off")),
                false => {
                    self.hear(&reply.text, job, trace).unwrap_or_else(|error| Heard::Refused(Doubt::new(error.message)))
                }
            };
            let is_repeated =
                request.turns.iter().any(|turn| turn.role == Role::Assistant && turn.content == reply.text);
            let cause = match (heard, unsure.take()) {
                (Heard::Steps(steps, doubts), Some(first)) if doubts.len() < first.1.len() => {
                    return Ok(Heard::Steps(steps, doubts));
                }
                (_, Some((steps, doubts))) => return Ok(Heard::Steps(steps, doubts)),
                (Heard::Steps(steps, doubts), None) if repairs == 0 && doubts.iter().any(|doubt| !doubt.is_lasting) => {
                    let causes: Vec<_> =
                        doubts.iter().filter(|doubt| !doubt.is_lasting).map(|doubt| doubt.cause.clone()).collect();
                    unsure = Some((steps, doubts));
                    causes.join("; ")
                }
                (Heard::Refused(doubt), None)
                    if repairs < REPAIRS && !doubt.is_lasting && !doubt.is_beyond_us && !is_repeated =>
                {
                    doubt.cause
                }
                (heard, None) => return Ok(heard),
            };
            trace.repairs += 1;
            let again = format!("Not quite: {cause}. Reply again to that message, with JSON only.");
            request.turns.extend([Message::new(Role::Assistant, reply.text), user_turn(&again)]);
        }
        Ok(Heard::Nothing)
    }

    /// Each stage turns the reply into something more trusted.
    fn hear(&self, reply: &str, job: &Job<'_>, trace: &mut Trace) -> Result<Heard> {
        let clean = cleaned(reply, trace)?;
        let mut drafts = match self
            .validated(clean, job.text)
            .inspect_err(|error| trace.refused(Stage::Validated, &error.message))?
        {
            Heard::Steps(drafts, _) if drafts.is_empty() => return Ok(Heard::Nothing),
            Heard::Steps(drafts, _) => drafts,
            Heard::Custom { name, input } if !job.is_pasted => {
                return Ok(self
                    .guard_custom(&name, &input, job.text)
                    .map_or_else(Heard::Refused, |()| Heard::Custom { name, input }));
            }
            _ => return Ok(Heard::Nothing),
        };
        trace.passed(Stage::Validated, super::shown(&drafts).to_string());
        let checked = (job.guard)(&mut drafts);
        super::note(&checked, &drafts, trace);
        Ok(match checked {
            Checked::Sure => Heard::Steps(drafts, Vec::new()),
            Checked::Unsure(doubts) => Heard::Steps(drafts, doubts),
            Checked::Refused(doubt) => Heard::Refused(doubt),
        })
    }

    fn validated(&self, reply: Value, text: &Text<'_>) -> Result<Heard> {
        let mut steps = vocabulary::steps(reply, &vocabulary::entries(&self.custom));
        steps.dedup_by(|one, other| one.action == other.action);
        let count = steps.len();
        if count > MOST_STEPS {
            return Err(sanitize::invalid(format!("the reply has over {MOST_STEPS} steps")));
        }
        let mut drafts = Vec::new();
        for vocabulary::Step { action, except, test } in steps {
            let mut draft = match self.validator.validate(action)? {
                Valid::Action(action) => Draft::from(Op::parse(action, text.language)),
                Valid::Custom { name, input } if count == 1 => return Ok(Heard::Custom { name, input }),
                Valid::Custom { name, .. } => {
                    return Err(sanitize::invalid(format!("{name} cannot be one of several steps")));
                }
            };
            tidy::drop_placeholders(&mut draft.op, text);
            tidy::drop_lifted(&mut draft.op, text);
            tidy::tidy(&mut draft.op, text);
            if let Op::Update(Update { event, .. }) = &draft.op
                && draft.op == Op::Update(Update { event: event.clone(), ..Update::default() })
            {
                // A further step of this kind is only noise.
                if drafts.is_empty() {
                    return Err(sanitize::invalid(
                        "that changes no detail; a new time or duration is a move".to_owned(),
                    ));
                }
                continue;
            }
            draft.cues.except = except.map(|events| self.selector(events, text)).transpose()?;
            if let Some((events, exists)) = test {
                let events = self.selector(events, text)?;
                draft.only_if = Some(Condition { events, exists, past: false });
            }
            drafts.push(draft);
        }
        Ok(Heard::Steps(drafts, Vec::new()))
    }

    fn selector(&self, cancellation: Value, text: &Text<'_>) -> Result<Selector, Error> {
        let Valid::Action(action) = self.validator.validate(cancellation)? else { return Ok(Selector::default()) };
        let mut events = Op::parse(action, text.language).selector().cloned().unwrap_or_default();
        tidy::tidy_selector(&mut events, text);
        Ok(events)
    }

    /// A registered action has no plan to show as a guess, so it is sure or refused.
    pub fn guard_custom(&self, name: &str, input: &Value, text: &Text<'_>) -> Result<(), Doubt> {
        if !is_plain_request(text) {
            return Err(Doubt::new(format!("the message does not plainly ask for {name}")).lasting());
        }
        let schema = self.custom.iter().find(|spec| spec.name == name).map_or(json!({}), |spec| spec.schema.clone());
        check_custom(input, &schema, text)
    }
}

/// A raw reply as JSON, whether it is our model's or a caller's.
pub(crate) fn cleaned(reply: &str, trace: &mut Trace) -> Result<Value> {
    let clean = sanitize(reply).inspect_err(|error| trace.refused(Stage::Cleaned, &error.message))?;
    trace.passed(Stage::Cleaned, clean.to_string());
    Ok(clean)
}

/// A chat template's own markers must not open a turn.
fn user_turn(words: &str) -> Message {
    Message::new(Role::User, words.replace("<|", "< |"))
}
