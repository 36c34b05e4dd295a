//! The grammar's view of a part of a goal, for `tasks` and `agent`.

use super::{
    grammar, interpreter,
    message::{Message, Role, Verb},
};
use crate::draft::{Draft, Selector};

/// Whether the words open by asking for a change, forbidding one or setting a condition.
pub(crate) fn opens_with_change(words: &str) -> bool {
    Message::new(words).clauses.first().is_some_and(|clause| match clause.role {
        Role::Request(verb) => !matches!(verb, Verb::Look | Verb::Foreign),
        role => matches!(role, Role::Negated(_) | Role::Condition),
    })
}

/// Whether the words are only pleasantries.
pub(crate) fn is_small_talk(words: &str) -> bool {
    interpreter::is_chat(&Message::new(words))
}

/// The steps that the grammar is sure of. They have not been put to the guard, so they must not be written.
pub(crate) fn plain_steps(words: &str) -> Option<Vec<Draft>> {
    grammar::read(&Message::new(words)).ok().filter(|parsed| parsed.is_sure).map(|parsed| parsed.drafts)
}

/// The event that words such as "my 3pm" name.
pub(crate) fn named_event(words: &str) -> Option<Selector> {
    let text = Message::new(words);
    (text.clauses.len() == 1).then(|| grammar::named_event(&text))
}
