//! The replies that decoding allows: any action, with free text in its fields.
//!
//! A field is left out only if the message has nothing that it could hold, so that the guard would refuse it anyway.

use serde_json::{Map, Value, json};

use super::vocabulary::{EXCEPT, Entry, IF_ANY, IF_NONE, NO_ACTION, SELECTOR, THEN};
use crate::{
    action::Which,
    read::MOST_STEPS,
    read::message::{
        Message, Role, Verb, is_notes,
        lexicon::{is_clash, is_exception, is_extent, is_reminder},
    },
    when::{Lead, Mention, Piece},
    words::{among, is_calendar},
};

/// All that other people's text can ask for, and the fields that it can fill.
const PASTED: [&str; 3] = ["create_meeting", "reschedule_meeting", "cancel_meeting"];
const PASTED_FIELDS: [&str; 5] = ["reason", "datetime", "new_datetime", "duration", "location"];

fn record(fields: Map<String, Value>, required: &[&str]) -> Value {
    json!({"type": "object", "properties": fields, "required": required, "additionalProperties": false})
}

fn could_hold(action: &str, field: &str, text: &Message<'_>) -> bool {
    let says = |kind: fn(&Mention) -> bool| text.times.iter().any(kind);
    let has = |class: fn(&str) -> bool| text.has(&text.all(), class);
    let has_lifted = |class: fn(&str) -> bool| text.tokens.iter().chain(&text.lifted).any(|token| class(&token.word));
    let has_extra = |field: &str| text.extras.iter().any(|extra| extra.details.fields().contains_key(field));
    let removes = || !text.clauses.iter().any(|clause| matches!(clause.verb(), Some(Verb::Add | Verb::Remind)));
    let is_a_move = action == "reschedule_meeting";
    match field {
        "datetime" | "duration" | "person" if text.is_in_another_language => true,
        "duration" => {
            says(|time| matches!(time.piece, Piece::Amount(_) | Piece::Growth(_) | Piece::AllDay))
                || is_a_move && has(|word| among!(word, end extend shorten))
        }
        "person" => {
            has(|word| among!(word, with w invite inviting meet meeting see and))
                || text.all().iter().any(|&at| text.is_name(at))
        }
        "description" => has_lifted(is_notes) || has_extra(field),
        "link" | "visibility" | "show_as" | "status" | "optional_person" => has_extra(field),
        "calendar" => text.extras.iter().any(|extra| extra.calendar.is_some()),
        "new_calendar" => text.extras.iter().any(|extra| extra.is_goal),
        "clear" => removes() && has_lifted(|word| is_reminder(word) || is_notes(word) || among!(word, link location)),
        "remove_reminder" => removes() && has(is_reminder) && says(Mention::is_amount),
        "count" => text
            .all()
            .iter()
            .any(|&at| Which::named(text.before(at)).is_some() && !text.is_time(at) && text.number(at) > Some(1)),
        "comment" => has_extra("description"),
        "new_datetime" if action == "answer_invitation" => has(|word| among!(word, propose counter suggest instead)),
        "without_user" => !has(|word| among!(word, i me we us my)) && text.all().iter().any(|&at| text.is_name(at)),
        "report" => has(|word| {
            among!(word, how count total double invites invitations rsvp rsvps responded answered) || is_clash(word)
        }),
        "remaining" => has(|word| among!(word, left remaining rest still else)),
        "repeat" => says(|time| matches!(time.piece, Piece::Repeat(_))),
        "reminder" => has(is_reminder) && says(|time| !time.is_clock()),
        "datetime" if is_a_move || action == "copy_meeting" => {
            text.times.iter().any(|time| may_be_an_old_time(time, text))
        }
        "datetime" => !text.times.is_empty() || text.all().iter().any(|&at| text.number(at).is_some()),
        "location" => {
            let leads_to_one = |word: &str| {
                among!(word, at in on via over) || word == "@" || word == "to" && action != "create_meeting"
            };
            has(|word| among!(word, location place venue where room))
                || text
                    .all()
                    .iter()
                    .any(|&at| leads_to_one(text.word(at)) && !text.is_time(at) && !is_calendar(text.word(at + 2)))
        }
        "which" => !orders(text).is_empty(),
        "scope" => has(|word| is_extent(word) || among!(word, future forward now)),
        _ => true,
    }
}

/// A small model takes a plain request for one of the rarer actions, so those need a word for them.
fn could_ask_for(action: &str, text: &Message<'_>) -> bool {
    let has = |class: fn(&str) -> bool| text.has(&text.all(), class);
    match action {
        "copy_meeting" => has(|word| among!(word, copy duplicate clone again repeat same rebook)),
        "swap_meetings" => has(|word| among!(word, swap switch exchange flip trade)),
        "answer_invitation" => has(
            |word| among!(word, accept decline rsvp reject propose counter suggest yes no maybe tentative tentatively regrets apologies invitation invite attend pass),
        ),
        "offer_times" => has(|word| among!(word, offer slots options times)),
        "take_offer" => has(|word| among!(word, took takes picked picks chose chooses confirmed went hold holds)),
        _ => true,
    }
}

/// Whether a time is anything but an amount, or a part of what follows a "to".
fn may_be_an_old_time(time: &Mention, text: &Message<'_>) -> bool {
    let goes_on = text.time_before(time.tokens.start).is_some() && !matches!(time.lead, Lead::From | Lead::Instead);
    !time.is_amount() && !goes_on && (time.lead != Lead::To || text.is_possessive(time))
}

/// The values of `which` that the message has a word for.
fn orders(text: &Message<'_>) -> Vec<Which> {
    let is_many = |word: &str| among!(word, everything clear wipe future meetings events appointments calls);
    let named = |word: &str| Which::named(word).or(is_many(word).then_some(Which::All));
    let mut orders: Vec<_> = text.without_times(&text.all()).iter().filter_map(|&at| named(text.word(at))).collect();
    orders.dedup();
    orders
}

/// How many requests there may be: one for each clause, or each "and" that joins no two names, or each hour.
fn most_steps(text: &Message<'_>) -> usize {
    let joins = |&at: &usize| {
        let is_in_a_list = text.is_name(at + 1) && (text.is_name(at.saturating_sub(1)) || text.before(at) == ",");
        let is_inside = text.clause_of(at).is_some_and(|clause| clause.body.first().is_some_and(|&first| first < at));
        (among!(text.word(at), and plus) || matches!(text.word(at), "&" | ","))
            && is_inside
            && !text.is_time(at)
            && !is_in_a_list
    };
    let parts = text.clauses.len() + text.all().into_iter().filter(joins).count();
    parts.max(text.times.iter().filter(|time| time.is_clock()).count().div_ceil(2)).clamp(1, MOST_STEPS)
}

pub(super) fn format(entries: &[Entry<'_>], text: &Message<'_>, is_pasted: bool) -> Value {
    let fields = |entry: &Entry<'_>| -> Map<_, _> {
        let is_offered =
            |field: &str| could_hold(&entry.spec.name, field, text) && (!is_pasted || PASTED_FIELDS.contains(&field));
        let schema = |field: &str, schema: &Value| match schema.get("enum") {
            Some(_) if field == "which" => json!({"enum": orders(text)}),
            Some(choices) => json!({"enum": choices}),
            None if schema["type"] == "boolean" => json!({"const": true}),
            None => json!({"type": schema["type"]}),
        };
        let offered = entry.fields.iter().enumerate().filter(|&(index, (real, ..))| index == 0 || is_offered(real));
        offered.map(|(_, &(_, own, field))| (own.into(), schema(own, field))).collect()
    };
    let all = text.all();
    let excepts = text.has(&all, |word| is_exception(word) || among!(word, but keep than));
    let tests = text.clauses.iter().any(|clause| clause.role == Role::Condition);
    let selector = entries
        .iter()
        .find(|entry| entry.spec.name == SELECTOR)
        .map(|entry| record(fields(entry), &[]))
        .unwrap_or_default();
    let extras = [(EXCEPT, excepts), (IF_ANY, tests), (IF_NONE, tests)]
        .into_iter()
        .filter(|&(_, is_offered)| is_offered && !is_pasted);
    // Ollama crashes on a format that gives a grammar of over 32 KB, so shared parts are written once.
    let step = |entry: &Entry<'_>, further: usize| {
        let (own, beside) = match entry.is_flat {
            true => (json!({"type": "string"}), fields(entry)),
            false => (entry.spec.schema.clone(), Map::new()),
        };
        let own = [(entry.key.clone(), own)].into_iter().chain(beside.into_iter().skip(1));
        let extras = extras.clone().map(|(key, _)| (key.into(), json!({"$ref": "#/$defs/events"})));
        // Were the list unbounded, a small model would go on until it is cut off.
        let later = json!({"type": "array", "items": {"$ref": "#/$defs/step"}, "minItems": 1, "maxItems": further});
        let later = (further > 0).then(|| (THEN.into(), later));
        record(own.chain(extras.chain(later).filter(|_| entry.is_flat)).collect(), &[&entry.key])
    };
    let further = if is_pasted { 0 } else { most_steps(text) - 1 };
    let entries = entries.iter().filter(|entry| could_ask_for(&entry.spec.name, text));
    let offered = entries.clone().filter(|entry| !is_pasted || PASTED.contains(&entry.spec.name.as_str()));
    let nothing = record(Map::from_iter([(NO_ACTION.into(), json!({"const": true}))]), &[NO_ACTION]);
    let mut root = json!({"anyOf": Value::from_iter(offered.map(|entry| step(entry, further)).chain([nothing]))});
    if extras.clone().next().is_some() {
        root["$defs"]["events"] = selector;
    }
    if further > 0 {
        let built_in = entries.filter(|entry| entry.is_flat);
        root["$defs"]["step"] = json!({"anyOf": Value::from_iter(built_in.map(|entry| step(entry, 0)))});
    }
    root
}
