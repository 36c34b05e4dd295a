//! The grammar's view of a part of a goal, for `tasks` and `agent`.

use super::{
    Reading, direct,
    lexicon::Verb,
    syntax::{Role, clauses},
    text::Text,
};
use crate::action::{Step, Target};

/// Whether the words open by asking for a change, forbidding one or setting a condition.
pub(crate) fn opens_with_change(words: &str) -> bool {
    clauses(&Text::new(words)).first().is_some_and(|clause| match clause.role {
        Role::Request(verb) => !matches!(verb, Verb::Look | Verb::Foreign),
        role => matches!(role, Role::Negated | Role::Condition),
    })
}

/// Whether the words are only pleasantries.
pub(crate) fn is_small_talk(words: &str) -> bool {
    direct::is_chat(&Text::new(words))
}

/// The steps that the direct reader finds.
pub(crate) fn plain_steps(words: &str) -> Option<Vec<Step>> {
    let text = Text::new(words);
    match direct::read(&text, &direct::parse(&text), None) {
        Ok(Reading::Steps(steps)) => Some(steps),
        _ => None,
    }
}

/// The event that words such as "my 3pm" name. The grammar reads a target only as the object of a verb.
pub(crate) fn named_event(words: &str) -> Option<Target> {
    match plain_steps(&format!("cancel {words}"))?.as_slice() {
        [step] => step.action.target().cloned(),
        _ => None,
    }
}
