//! The words for an event, sorted into its guests, its title, its time and its order.

use super::reach;
use crate::{
    action::{Target, Which},
    read::{
        fields::{people, trimmed},
        text::{Text, Words},
    },
    when::Mention,
    words::{among, is_function_word},
};

/// The target of `words` and `times`. Words that are `noise` count only where they are part of a title.
pub(super) fn describe(text: &Text<'_>, words: &[usize], times: &[&Mention], noise: impl Fn(&str) -> bool) -> Target {
    let order = reach::order(text, words);
    let which = order.map(|(_, which)| which).or(reach::is_all(text, words).then_some(Which::All));
    let (names, company) = company(text, words);
    let gives_scope = |at: usize| {
        among!(text.word(at), all subsequent onward onwards later every)
            && at != words[0]
            && !matches!(text.word(at + 1), "hands" | "staff" | "-")
            || (text.before(at), text.word(at)) == ("for", "good")
    };
    let is_used = |at: usize| company.contains(&at) || order.is_some_and(|(own, _)| own == at) || gives_scope(at);
    let is_title =
        |&at: &usize| text.is_exact(at) || !is_used(at) && (!noise(text.word(at)) || is_part_of_title(text, at));
    let title: Words = words.iter().copied().filter(is_title).collect();

    Target {
        person: people::field(&names),
        reason: text.quote(trimmed(text, &title)),
        datetime: reach::phrase(text, times, which, false),
        which,
        ..Target::default()
    }
}

/// The names after "with", and the tokens that they take up.
fn company(text: &Text<'_>, words: &[usize]) -> (Vec<String>, Words) {
    let Some(with) = text.find(words, |word| word == "with") else { return Default::default() };
    let mut list = people::list_at(text, words, with + 1);
    let names = people::names(text, &list);
    list.retain(|&at| names.iter().any(|name| name.contains(text.written(at))));
    list.extend((!names.is_empty()).then_some(with));
    (names, list)
}

/// "Roll Out", "stand up", "follow-up" and "Year End" keep their small words.
pub(in crate::read::fields) fn is_part_of_title(text: &Text<'_>, at: usize) -> bool {
    let (token, before, word) = (&text.tokens[at], text.before(at), text.word(at));
    let phrasal = among!(before, stand catch sync follow check wrap roll work kick pick drop meet hang take sign)
        && among!(word, up out off over back);
    let is_marked = token.capital && !is_function_word(word) || token.glued && before == "-";
    phrasal || at > 0 && is_marked && word != "i"
}
