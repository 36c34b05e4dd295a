//! The actions as a model sees them: the real schemas, under names that a small model does not mix up.
//!
//! It puts a new time in `datetime`, takes "add lunch" for `add_person`, and on a CPU writes 12 tokens a second. So a
//! step is `{"move": TITLE, "to": …}`, which [`steps`] turns back into `{"action", "input"}` for the validator.

use serde_json::{Map, Value, json};

use crate::action::{ActionSpec, specs};

/// The reply for a message that asks nothing of a calendar.
pub(super) const NO_ACTION: &str = "none";
/// The key of the next step.
pub(super) const THEN: &str = "then";
/// The keys of what a step may have beside its action, each the input of `cancel`.
pub(super) const EXCEPT: &str = "except";
pub(super) const IF_ANY: &str = "if_any";
pub(super) const IF_NONE: &str = "if_none";
pub(super) const SELECTOR: &str = "cancel_meeting";

/// An action's name, the model's name for it, and likewise its fields in the order that the model writes them.
type Names = (&'static str, &'static str, &'static [(&'static str, &'static str)]);

const TITLE: (&str, &str) = ("reason", "title");
const WHEN: (&str, &str) = ("datetime", "when");

/// A field that is not listed keeps its name, and comes last. A new time comes before the old, which is often unsaid.
const NAMES: &[Names] = &[
    ("create_meeting", "add", &[TITLE, WHEN, ("duration", "duration"), ("repeat", "repeat"), ("person", "guests")]),
    ("reschedule_meeting", "move", &[TITLE, ("new_datetime", "to"), ("duration", "duration"), ("datetime", "from")]),
    ("cancel_meeting", "cancel", &[TITLE, WHEN]),
    ("update_meeting", "details", &[TITLE, WHEN, ("add_person", "invite"), ("remove_person", "uninvite")]),
    ("copy_meeting", "copy", &[TITLE, ("new_datetime", "to"), ("datetime", "from")]),
    ("swap_meetings", "swap", &[TITLE, WHEN, ("other_reason", "other"), ("other_datetime", "other_when")]),
    ("answer_invitation", "rsvp", &[TITLE, ("answer", "answer"), WHEN, ("new_datetime", "propose")]),
    ("offer_times", "offer", &[("person", "person"), WHEN, TITLE]),
    ("take_offer", "took", &[TITLE, WHEN]),
    ("list_meetings", "list", &[TITLE, WHEN]),
    ("find_time", "free_time", &[WHEN, ("duration", "duration"), ("person", "with")]),
    ("escalate_issue", "escalate", &[]),
];

/// An action with the model's names.
pub(super) struct Entry<'a> {
    pub spec: &'a ActionSpec,
    pub key: String,
    /// Whether its first field is the value of its key, with the others beside that. If not, they are all inside.
    pub is_flat: bool,
    /// Each field's real name, the model's name and its schema.
    pub fields: Vec<(&'a str, &'a str, &'a Value)>,
}

pub(super) fn entries<'a>(custom: &'a [ActionSpec]) -> Vec<Entry<'a>> {
    let entry = |spec: &'a ActionSpec| {
        let ActionSpec { name, schema, .. } = spec;
        let known = NAMES.iter().find(|(real, ..)| real == name);
        let is_taken = NAMES.iter().any(|(_, key, _)| key == name)
            || [NO_ACTION, THEN, EXCEPT, IF_ANY, IF_NONE].contains(&name.as_str());
        let key = known
            .map_or_else(|| if is_taken { format!("own_{name}") } else { name.clone() }, |&(_, key, _)| key.into());
        let renamed = known.map_or(&[][..], |(.., fields)| fields);
        // A model never sees a UID, and an existing event's guests are words of its title.
        let is_hidden = |field: &str| known.is_some() && ["uid", "other_uid", "person"].contains(&field);
        let others = schema["properties"].as_object().into_iter().flat_map(Map::keys).map(String::as_str);
        let others = others.filter(|field| !is_hidden(field) && renamed.iter().all(|(real, _)| real != field));
        let fields = renamed.iter().copied().chain(others.map(|field| (field, field)));
        Entry {
            spec,
            key,
            is_flat: known.is_some(),
            fields: fields.map(|(real, own)| (real, own, &schema["properties"][real])).collect(),
        }
    };
    specs().iter().chain(custom).map(entry).collect()
}

/// One step of a reply, in the form that the validator takes.
#[derive(Default)]
pub(super) struct Step {
    pub action: Value,
    pub except: Option<Value>,
    /// The events to look for, and whether there must be some.
    pub test: Option<(Value, bool)>,
}

/// A flat step, with its fields inside its key.
fn nested(step: &Map<String, Value>, entries: &[Entry<'_>]) -> Option<Map<String, Value>> {
    let entry = entries.iter().find(|entry| entry.is_flat && step.get(&entry.key).is_some_and(Value::is_string))?;
    let (mut extras, mut input): (Map<_, _>, Map<_, _>) =
        step.clone().into_iter().partition(|(key, _)| [THEN, EXCEPT, IF_ANY, IF_NONE].contains(&key.as_str()));
    let first = input.shift_remove(&entry.key)?;
    input.insert(entry.fields.first()?.1.into(), first);
    extras.insert(entry.key.clone(), input.into());
    Some(extras)
}

/// The steps of a reply. One that is in the wire form, as a model with tools of its own writes it, passes as it is.
pub(super) fn steps(reply: Value, entries: &[Entry<'_>]) -> Vec<Step> {
    let renamed = |entry: &Entry<'_>, input: Value| {
        let real =
            |key: String| entry.fields.iter().find(|(_, own, _)| *own == key).map_or(key, |&(real, ..)| real.into());
        let input = match input {
            Value::Object(fields) => fields.into_iter().map(|(key, value)| (real(key), value)).collect(),
            other => other,
        };
        json!({"action": entry.spec.name, "input": input})
    };
    let selector = |input| entries.iter().find(|entry| entry.spec.name == SELECTOR).map(|entry| renamed(entry, input));
    let fields = match reply {
        Value::Array(replies) => return replies.into_iter().flat_map(|reply| steps(reply, entries)).collect(),
        Value::Object(fields) if fields.get(NO_ACTION).is_some() && fields.len() == 1 => return Vec::new(),
        Value::Object(fields) if let Some(nested) = nested(&fields, entries) => nested,
        Value::Object(fields) if fields.get("action").is_some_and(|name| name == NO_ACTION) => return Vec::new(),
        Value::Object(fields)
            if fields.values().all(|value| value.is_object() || value.is_array())
                && !fields.contains_key("tool_calls") =>
        {
            fields
        }
        action => return vec![Step { action, ..Step::default() }],
    };
    let (mut own, mut later, mut extras) = (Vec::new(), Vec::new(), Step::default());
    for (key, input) in fields {
        match key.as_str() {
            NO_ACTION => {}
            THEN | "steps" => later.extend(steps(input, entries)),
            EXCEPT => extras.except = selector(input),
            IF_ANY | IF_NONE => extras.test = selector(input).map(|events| (events, key == IF_ANY)),
            _ => own.push(match entries.iter().find(|entry| entry.key == key || entry.spec.name == key) {
                Some(entry) => renamed(entry, input),
                None => json!({"action": key, "input": input}),
            }),
        }
    }
    let with_extras = |action| Step { action, except: extras.except.clone(), test: extras.test.clone() };
    own.into_iter().map(with_extras).chain(later).collect()
}
