//! The guard: holds steps to the message that they were read from, whoever read them.
//!
//! It calls neither reader and changes no step. Each check may add doubts, which make the steps a guess, or refuse.

mod extras;
mod language;
mod leftover;
mod mood;
mod stray;
mod times;
mod values;
mod verb;

pub(super) use values::check_custom;

use super::{
    Doubt,
    message::{Clause, Message},
};
use crate::{draft::Draft, language::wording, when::Context, words::among};

#[derive(Debug)]
pub(super) enum Checked {
    Sure,
    /// Plausible, but not verified.
    Unsure(Vec<Doubt>),
    Refused(Doubt),
}

/// Some steps on their way through the checks.
struct Case<'a> {
    drafts: &'a [Draft],
    text: &'a Message<'a>,
    context: &'a Context,
    /// For each token, the value that holds it. One more place stands for all lifted tokens.
    held: Vec<Held>,
    /// The first token of each time that gives an event its new day or hour.
    new_times: Vec<usize>,
    doubts: Vec<Doubt>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Held {
    No,
    /// It helps to find an event, so the calendar will check it.
    InSelector,
    /// It will be written as it is: in a title, a place or a name.
    InText,
}

type Check = fn(&mut Case<'_>) -> Result<(), Doubt>;

/// In order: the later ones look at what the first two could not account for.
const CHECKS: &[Check] = &[
    values::check,
    times::check,
    extras::check,
    mood::check,
    verb::check,
    stray::check,
    leftover::check,
    language::check,
];
/// Other people's text asks for nothing and is full of other words, so only the values can be checked.
const CHECKS_OF_PASTED: &[Check] = &[values::check, times::check_sources, verb::check_pasted];

/// Checks steps against the user's own words.
pub(super) fn guard(drafts: &[Draft], text: &Message<'_>, context: &Context) -> Checked {
    run(CHECKS, drafts, text, context)
}

/// Checks steps against other people's text. They are never sure.
pub(super) fn guard_pasted(drafts: &[Draft], text: &Message<'_>, context: &Context) -> Checked {
    match run(CHECKS_OF_PASTED, drafts, text, context) {
        Checked::Refused(doubt) => Checked::Refused(doubt),
        _ => Checked::Unsure(vec![Doubt::unverified()]),
    }
}

/// Whether the message asks for what its verbs say, with nothing to hold it back.
pub(super) fn is_plain_request(text: &Message<'_>) -> bool {
    mood::is_plain(text)
}

fn run(checks: &[Check], drafts: &[Draft], text: &Message<'_>, context: &Context) -> Checked {
    let held = vec![Held::No; text.tokens.len() + 1];
    let mut case = Case { drafts, text, context, held, new_times: Vec::new(), doubts: Vec::new() };
    match checks.iter().try_for_each(|check| check(&mut case)) {
        Err(doubt) => Checked::Refused(doubt),
        Ok(()) if case.doubts.is_empty() => Checked::Sure,
        Ok(()) => Checked::Unsure(case.doubts),
    }
}

impl Case<'_> {
    fn writes(&self) -> bool {
        self.drafts.iter().any(|draft| draft.op.writes())
    }

    /// Whether a clause has a time or a word of some step, or may point at it. Any other is a remark.
    fn bears_on_a_step(&self, clause: &Clause) -> bool {
        let text = self.text;
        let bears = |&at: &usize| text.is_time(at) || text.is_content(at) && self.held[at] != Held::No;
        clause.words.iter().any(bears)
            || clause.body.first().is_some_and(|&at| among!(text.word(at), it its that thats))
    }

    fn left_out(&mut self, words: &[usize]) {
        self.doubts.push(Doubt::of(wording!(is_left_out, words = Doubt::quoted(self.text, words))).lasting());
    }
}
