//! What the model is told, and what it may answer.

use std::sync::Arc;

use serde_json::{Map, Value, json};

use super::{
    intent::{Intent, Support},
    lexicon::{is_frame, is_problem},
    syntax::Act,
    text::{Text, Words},
};
use crate::{
    action::{ActionSpec, specs},
    model::{Message, Role},
};

/// The reply for a message that asks nothing of a calendar.
pub(super) const NO_ACTION: &str = "none";

const INSTRUCTIONS: &str = "You read one message to a calendar assistant and name the action that it asks for. \
    Reply with JSON only: {\"action\": NAME, \"input\": {...}}. Copy the user's own words into a field; never invent \
    a value. Times and names that you leave out are taken from the message. The actions and their input schemas:";

/// A command, its action and its title.
const EXAMPLES: &[(&str, &str, Option<&str>)] = &[
    ("Set up a budget review with Dana on Friday at 3", "create_meeting", None),
    ("Can you push my physio to next Tuesday?", "reschedule_meeting", None),
    ("what's the capital of Peru", NO_ACTION, None),
    ("I'm picking up the kids at 4:30 tomorrow", "create_meeting", Some("picking up the kids")),
    ("Please get rid of the retro tomorrow", "cancel_meeting", None),
    ("Do I have anything on Monday?", "list_meetings", None),
    ("the shop closes at 9pm", NO_ACTION, None),
    ("Add Omar to the design sync", "update_meeting", None),
    ("When am I free on Thursday?", "find_time", None),
    ("When is my next call with Bo?", "list_meetings", None),
    ("did I have a class last week", "list_meetings", None),
    ("I was charged twice and nobody answers", "escalate_issue", Some("charged twice")),
    ("make the standup 45 minutes long", "reschedule_meeting", None),
    ("Saturday 10am is pottery", "create_meeting", Some("pottery")),
];

pub(super) fn no_action() -> ActionSpec {
    let schema = json!({"type": "object", "properties": {}});
    ActionSpec { name: NO_ACTION.into(), description: "The message asks nothing of a calendar.".into(), schema }
}

/// The system prompt and the examples. They hold no clock and no calendar, so the server reads them only once.
pub(super) fn prefix(others: &[ActionSpec]) -> Arc<[Message]> {
    let mut system = INSTRUCTIONS.to_owned();
    for spec in specs().iter().chain(others) {
        let is_built_in = specs().contains(spec);
        system += &format!("\n{}: {} {}", spec.name, spec.description, brief(&spec.schema, !is_built_in));
    }
    let examples = EXAMPLES.iter().flat_map(|(command, action, title)| {
        let input = title.map_or_else(|| json!({}), |title| json!({"reason": title}));
        [
            Message::new(Role::User, *command),
            Message::new(Role::Assistant, json!({"action": action, "input": input}).to_string()),
        ]
    });
    [Message::new(Role::System, system)].into_iter().chain(examples).collect()
}

/// A schema without the keywords that teach a model nothing. A CPU reads some 50 tokens a second.
fn brief(schema: &Value, described: bool) -> Value {
    let field = |(name, field): (&String, &Value)| {
        let kept =
            field.as_object().into_iter().flatten().filter(|(keyword, _)| described || *keyword != "description");
        (name.clone(), Value::Object(kept.map(|(keyword, value)| (keyword.clone(), value.clone())).collect()))
    };
    json!({"properties": schema["properties"].as_object().into_iter().flatten().map(field).collect::<Map<_, _>>()})
}

/// The schema of an object that has exactly these fields.
fn record(fields: Value) -> Value {
    let names: Vec<_> = fields.as_object().into_iter().flat_map(Map::keys).collect();
    json!({"type": "object", "properties": fields, "required": names, "additionalProperties": false})
}

fn reply(name: &str, input: Value) -> Value {
    record(json!({"action": {"const": name}, "input": input}))
}

/// An input that holds one of `titles`, or nothing if there are none.
fn input(titles: &[String]) -> Value {
    match titles {
        [] => json!({"const": {}}),
        _ => record(json!({"reason": {"enum": titles}})),
    }
}

/// The stretches of a sentence that could be a title: from any word that says something to the end of its run.
fn spans(act: &Act, text: &Text<'_>) -> Vec<String> {
    const MOST: usize = 12;
    let words = text.without_times(&[act.said(), act.asides.concat()].concat());
    let span = |&start: &usize| {
        let mut run: Words = (start..)
            .take_while(|&at| words.contains(&at) && !matches!(text.word(at), "." | "," | "!" | "?"))
            .take(MOST)
            .collect();
        run.truncate(run.iter().rposition(|&at| text.is_content(at))? + 1);
        text.quote(&run)
    };
    words.iter().filter(|&&at| text.is_content(at) && !is_frame(text.word(at))).filter_map(span).take(MOST).collect()
}

/// The replies that decoding allows for one act. The model chooses among what the words support, and cannot invent.
pub(super) fn format((act, support): &(Act, Support), text: &Text<'_>, custom: &[ActionSpec]) -> Value {
    let mut replies = Vec::new();
    let titles = || spans(act, text);
    match *support {
        Support::Sure(Intent::Escalate) | Support::Nothing => {}
        Support::Possible(Intent::Create) => replies.push(reply(Intent::Create.name(), input(&titles()))),
        // Neither writes, so there is nothing for the model to refuse.
        Support::Sure(Intent::List | Intent::FindTime) if custom.is_empty() => {
            let questions = [Intent::List, Intent::FindTime].map(|intent| reply(intent.name(), input(&[])));
            return json!({"anyOf": questions});
        }
        Support::Sure(intent) | Support::Possible(intent) => replies.push(reply(intent.name(), input(&[]))),
    }
    let has_problem = !matches!(support, Support::Sure(_)) && text.has(&act.words, is_problem);
    if has_problem || *support == Support::Sure(Intent::Escalate) {
        let titles = Some(titles()).filter(|titles| !titles.is_empty()).unwrap_or_else(|| vec!["help".into()]);
        replies.push(reply(Intent::Escalate.name(), input(&titles)));
    }
    replies.extend(custom.iter().map(|spec| reply(&spec.name, spec.schema.clone())));
    replies.push(reply(NO_ACTION, input(&[])));
    json!({"anyOf": replies})
}
