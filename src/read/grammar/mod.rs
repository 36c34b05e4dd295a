//! The grammar: named rules for plain commands. It is the fast path, and the reader where there is no model.
//!
//! A message's clauses are grouped into acts, one for each request (`act`). The first of [`RULES`] that knows an act
//! reads it. Whether the reading is safe is not the grammar's business: the guard judges that.

mod act;
mod cancel;
mod change;
mod condition;
mod create;
mod details;
mod invitation;
mod pair;
mod people;
mod question;
mod reminder;
mod selector;
mod surroundings;
mod title;
mod update;
mod words;

use act::Act;
pub(super) use people::guests;

use super::{
    Doubt, MOST_STEPS,
    message::{Message, Verb},
};
use crate::draft::{Draft, Op, Selector};

/// A rule's answer: none if the act is not its kind, or else the step or the reason that there is none.
type Read = Option<Result<Op, Doubt>>;

struct Rule {
    name: &'static str,
    /// Whether the words say so, or only allow it.
    is_sure: bool,
    read: fn(&Act, &Message<'_>) -> Read,
}

macro_rules! rules {
    ($($certainty:ident $file:ident::$name:ident,)+) => {
        &[$(Rule { name: stringify!($name), is_sure: matches!(stringify!($certainty).as_bytes(), b"sure"), read: $file::$name },)+]
    };
}

/// In order. Edits come before the rules for their verbs, since "remove Sam from lunch" must never remove the lunch.
const RULES: &[Rule] = rules![
    sure question::ask_for_a_person,
    sure invitation::answer,
    sure invitation::propose,
    sure invitation::offer,
    sure invitation::take,
    sure details::set_details,
    possible details::confirm_a_hold,
    sure question::free_time,
    sure question::what_is_on,
    sure details::change_calendar,
    sure details::remove_a_part,
    sure update::rename,
    sure update::change_place,
    sure reminder::set_reminders,
    sure update::add_guests,
    sure update::remove_guests,
    sure update::replace_guest,
    possible details::remove_what_may_be_a_part,
    sure pair::copy,
    sure pair::swap,
    sure cancel::cancel,
    sure change::move_or_resize,
    sure change::add_time,
    sure change::make_it,
    sure change::correct_time,
    sure create::book,
    possible cancel::no_longer_needed,
    possible cancel::none_that_day,
    possible pair::same_again,
    possible change::told_new_time,
    possible change::told_length,
    sure create::need_an_event,
    sure create::name_and_time,
    possible create::told_event,
];

/// What the grammar made of a message.
pub(super) struct Parsed {
    pub drafts: Vec<Draft>,
    /// The rule that read each.
    pub rules: Vec<&'static str>,
    pub is_sure: bool,
}

pub(super) fn read(text: &Message<'_>) -> Result<Parsed, Doubt> {
    let acts = act::acts(text)?;
    if acts.len() > MOST_STEPS {
        return Err(Doubt::cannot(format!("do more than {MOST_STEPS} things at once")));
    }
    let mut parsed = Parsed { drafts: Vec::new(), rules: Vec::new(), is_sure: true };
    for act in &acts {
        let unread = || match act.verb {
            Some(Verb::Foreign) => Doubt::out_of_scope(),
            _ => Doubt::unread(text, &act.words),
        };
        let (rule, op) = RULES.iter().find_map(|rule| Some((rule, (rule.read)(act, text)?))).ok_or_else(unread)?;
        let mut op = op?;
        details::attach(act, &mut op, text);
        let only_if = condition::read(act, &mut op, text)?;
        let is_vague = may_be_another_kind(act, &op, text);
        parsed.drafts.push(Draft { cues: surroundings::cues(act, &op, text)?, op, only_if });
        parsed.rules.push(rule.name);
        parsed.is_sure &= rule.is_sure && !act.is_pieced && !is_vague;
    }
    Ok(parsed)
}

/// Whether a step with no time may be of another kind: "update the sync to include Bo" is no move.
fn may_be_another_kind(act: &Act, op: &Op, text: &Message<'_>) -> bool {
    match op {
        Op::Create(new) => act.indirect && new.when.is_empty(),
        Op::Move(change) => {
            change.to.is_empty()
                && change.length.is_empty()
                && (act.indirect || text.has(&act.object, |word| word == "to"))
        }
        _ => false,
    }
}

/// The events that a whole text names: "my 3pm", "the budget review".
pub(super) fn named_event(text: &Message<'_>) -> Selector {
    selector::read(
        &Act { object: text.all(), words: text.all(), ..Act::default() },
        text,
        &text.all(),
        &text.times_in(&text.all()),
    )
}
