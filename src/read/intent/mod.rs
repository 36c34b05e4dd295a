//! Which action the words of an act support.

mod question;
mod request;
mod statement;

use super::{
    lexicon::{is_device, is_frame, is_service},
    syntax::Act,
    text::Text,
};
use crate::words::{among, is_calendar, is_determiner, is_event_noun, is_generic_event};

/// An action, before its fields are read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Intent {
    Create,
    Reschedule,
    Cancel,
    Update,
    List,
    FindTime,
    Escalate,
}

impl Intent {
    pub fn name(self) -> &'static str {
        match self {
            Self::Create => "create_meeting",
            Self::Reschedule => "reschedule_meeting",
            Self::Cancel => "cancel_meeting",
            Self::Update => "update_meeting",
            Self::List => "list_meetings",
            Self::FindTime => "find_time",
            Self::Escalate => "escalate_issue",
        }
    }
}

/// What an act may be asking for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Support {
    /// The words say so.
    Sure(Intent),
    /// The words allow it, and a model must judge.
    Possible(Intent),
    /// Nothing for a calendar.
    Nothing,
}

/// What an act supports. Where that settles what a vague verb means, the act is changed to say so.
pub(super) fn support(act: &mut Act, text: &Text<'_>) -> Support {
    let support = match act.verb {
        Some(verb) => request::support(verb, act, text),
        None if act.asks => question::support(act, text),
        None => statement::support(act, text),
    };
    match support {
        Support::Sure(Intent::Create) if act.pieced => Support::Possible(Intent::Create),
        support => support,
    }
}

/// Whether it asks for a flight, a table or an alarm rather than for an entry about one.
fn is_for_another_service(act: &Act, text: &Text<'_>) -> bool {
    let names_an_entry = |&at: &usize| match text.word(at) {
        "schedule" => is_determiner(text.before(at)),
        "one" | "booking" => false,
        word => is_calendar(word) || is_generic_event(word) || among!(word, call reminder remind party),
    };
    if act.words.iter().any(names_an_entry) || !text.exact.is_empty() {
        return false;
    }
    let content: Vec<_> =
        act.object.iter().copied().filter(|&at| text.is_content(at) && !is_frame(text.word(at))).collect();
    let head = &content[..content.len().min(2)];
    // One books a table "for dinner", but no table "for the design review".
    let names_event = text.has(&act.object, |word| {
        is_event_noun(word) && !among!(word, dinner lunch breakfast brunch trip vacation night movie show concert game)
    });
    let is_bought = |&at: &usize| {
        let is_owned = among!(text.before(at), my our the) || among!(text.word(at + 1), wash service repair inspection);
        is_service(text.word(at)) && !is_owned && (head.contains(&at) || text.word(at) != "room")
    };
    let is_owned =
        text.has_pair(&act.words, |first, second| among!(first, have got) && among!(second, tickets reservations));
    let procures = act.verb.is_none() && !is_owned
        || text.has(&act.words, |word| among!(word, book reserve make hold arrange get));
    let brews = text.has(&act.words, |word| word == "make")
        && text.has(head, |word| word == "coffee")
        && content.len() == 1 + usize::from(text.has(head, |word| word == "make" || word == "cup"));
    brews
        || !names_event && (text.has(head, is_device) || procures && content.iter().any(is_bought))
        || text.has(&act.object, |word| among!(word, list playlist dvr thermostat))
        || text.has_words(&act.object, ["on", "channel"])
}
