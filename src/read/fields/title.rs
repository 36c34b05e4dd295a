//! The title of a new event: the user's words, less those that only ask for it.

use std::ops::Range;

use super::{guests, run, trimmed};
use crate::{
    read::{
        lexicon::{Verb, is_frame},
        syntax::{Act, is_bad_news},
        text::{Text, Words},
    },
    words::{Kind, among, capitalized, classes, is_determiner, is_function_word, is_generic_event},
};

classes! {
    /// Words that ask for an entry without saying what it is: "a new event for …".
    fn is_carrier {
        new event entry item reminder time slot block something down up in out off note placeholder hold there
    }
}

/// Whether words say no more of an event than who it is with.
pub(super) fn is_vague(text: &Text<'_>, words: &[usize]) -> bool {
    let says_nothing = |word: &str| is_generic_event(word) || is_carrier(word) || is_frame(word);
    words
        .iter()
        .take_while(|&&at| text.word(at) != "with")
        .all(|&at| !text.is_content(at) || says_nothing(text.word(at)))
}

/// The clause that names the event. In "I'm seeing Bo on Friday at 3, create an event" it is not the request.
pub(super) fn clause<'a>(act: &'a Act, text: &Text<'_>) -> &'a Words {
    let lacks_name = is_vague(text, &act.object) && !text.has(&act.object, |word| word == "with");
    let names_it = |clause: &&Words| {
        let leads_up = !text.times_in(clause).is_empty() && act.object.first().is_none_or(|&first| clause[0] < first);
        // "Create an event. It's a potluck".
        let says_what = clause.iter().take(3).any(|&at| among!(text.word(at), a an) && among!(text.two_before(at), it));
        lacks_name
            && !is_vague(text, clause)
            && (leads_up || says_what || act.verb.is_none())
            && !text.has(clause, is_bad_news)
    };
    act.details.iter().chain(&act.asides).find(names_it).unwrap_or(&act.object)
}

/// What follows "called", or a quotation that stands for the event.
pub(super) fn exact(text: &Text<'_>, said: &[usize]) -> Option<String> {
    let called =
        text.exact.iter().find(|title| said.contains(&title.start)).map(|title| title.clone().collect::<Words>());
    let is_title = |&at: &usize| {
        text.tokens[at].kind == Kind::Quoted
            && (!among!(text.before(at), at in with about of see watch read discuss) || !said.contains(&(at - 1)))
    };
    text.quote(&called.or_else(|| said.iter().copied().find(is_title).map(|at| vec![at]))?)
}

/// An exact title in a sentence of its own: "Title: Vendor demo."
pub(super) fn exact_apart(act: &Act, text: &Text<'_>) -> Option<String> {
    let is_labelled = |title: &&Range<usize>| act.words.contains(&title.start) && text.before(title.start) == ":";
    text.quote(&text.exact.iter().find(is_labelled)?.clone().collect::<Words>())
}

pub(super) fn read(act: &Act, text: &Text<'_>, words: &[usize], guests: &[String]) -> Option<String> {
    let mut words = without_status(text, words.to_vec());
    if guests::open_the_object(act, text) {
        let purpose = words.iter().skip(1).position(|&at| among!(text.word(at), to for about));
        words.drain(..purpose.map_or(words.len(), |index| index + 1));
    }
    let words = &words[words.iter().position(|&at| !is_opening(act, text, at))?..];
    let kept: Words =
        (0..words.len()).filter(|&index| !is_left_over(act, text, words, index)).map(|index| words[index]).collect();
    let lead = usize::from(kept.len() > 1 && among!(text.word(kept[0]), after before));
    let kept = &[&kept[..lead], trimmed(text, &kept[lead..])].concat()[..];
    let title = text.quote(kept)?;
    let is_bare = matches!(kept, [only] if is_generic_event(text.word(*only)) || act.verb == Some(Verb::Invite));
    Some(match text.word(words[0]) {
        "with" => format!("Meeting with {title}"),
        _ if is_bare && !guests.is_empty() => format!("{} with {}", capitalized(&title), guests.join(", ")),
        _ => capitalized(&title),
    })
}

/// Whether a word at the front only leads up to the title: "me a new event for".
fn is_opening(act: &Act, text: &Text<'_>, at: usize) -> bool {
    let (word, next, capital) = (text.word(at), text.word(at + 1), text.tokens[at].capital);
    // "Block party" and "New York trip" begin titles.
    let describes =
        among!(word, new time block note) && text.is_content(at + 1) && !is_generic_event(next) && next != "reminder";
    let carries = is_carrier(word) && !describes && !(capital && text.is_name(at + 1));
    let frames =
        is_frame(word) && !among!(word, first help love) && (at == 0 || !capital || among!(word, i im id ill ive));
    let asks = act.verb.is_none() && among!(word, let make sure start add)
        || among!(word, supposed expected)
        || word == "room" && text.before(at) == "make";
    let is_small =
        is_determiner(word) || is_function_word(word) && !capital || text.is_mark(at) && word != "#" && word.is_ascii();
    // "After school club".
    let is_a_start = word == "with" || among!(word, after before) && text.is_content(at + 1);
    !is_a_start && (carries || frames || asks || is_small)
}

/// Whether a word belongs to the request, or to a time that was taken out beside it.
fn is_left_over(act: &Act, text: &Text<'_>, words: &[usize], index: usize) -> bool {
    let (at, word) = (words[index], text.word(words[index]));
    let before_gap = words.get(index + 1).is_some_and(|&next| next != at + 1);
    let after_gap = index > 0 && words[index - 1] + 1 != at;
    let asks =
        among!(word, scheduled booked blocked added made created set put) || (text.before(at), word) == ("set", "up");
    before_gap && (among!(word, is for on at that starts start be will a an maybe probably) || word == ",")
        || after_gap && matches!(word, "," | ".")
        || word == "down" && text.has(&act.words, |word| word == "put")
        || asks && (act.verb.is_none() || act.indirect)
}

/// Leaves out "with status set to busy".
fn without_status(text: &Text<'_>, mut words: Words) -> Words {
    let opens = |&at: &usize| {
        matches!((text.word(at), text.word(at + 1)), ("with", "status") | ("as", "busy" | "free" | "tentative"))
    };
    if let Some(start) = words.iter().copied().find(opens) {
        let status = run(&words, start, |at| text.word(at) == "for");
        words.retain(|at| !status.contains(at));
    }
    words
}
