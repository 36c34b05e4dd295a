//! The title of a new event: the user's words, less those that only ask for it.

use super::{
    act::Act,
    people,
    words::{run, trimmed},
};
use crate::{
    read::message::{Message, Verb, Words, lexicon::is_frame},
    words::{Kind, among, capitalized, classes, is_determiner, is_function_word, is_generic_event},
};

classes! {
    /// Words that ask for an entry without saying what it is: "a new event for …".
    fn is_carrier { new event entry item reminder time slot block something down up in out off note placeholder hold there }

    /// Words that led up to a time which has been taken out.
    fn dangles { is for on at that starts start be will a an maybe probably }

    fn is_asked_for { scheduled booked blocked added made created set put }
}

/// Whether words say no more of an event than who it is with.
pub(super) fn is_vague(text: &Message<'_>, words: &[usize]) -> bool {
    let says_nothing = |word: &str| is_generic_event(word) || is_carrier(word) || is_frame(word);
    words
        .iter()
        .take_while(|&&at| text.word(at) != "with")
        .all(|&at| !text.is_content(at) || says_nothing(text.word(at)))
}

/// The clause that names the event. In "I'm seeing Bo on Friday at 3, create an event" it is not the request.
pub(super) fn clause<'a>(act: &'a Act, text: &Message<'_>) -> &'a Words {
    let lacks_name = is_vague(text, &act.object) && !text.has(&act.object, |word| word == "with");
    let names_it = |clause: &&Words| {
        let leads_up = !text.times_in(clause).is_empty() && act.object.first().is_none_or(|&first| clause[0] < first);
        lacks_name && !is_vague(text, clause) && (leads_up || act.verb.is_none()) && !text.is_bad_news(clause)
    };
    act.details.iter().chain(&act.asides).find(names_it).unwrap_or(&act.object)
}

/// What follows "called", or a quotation that stands for the event.
pub(super) fn exact(act: &Act, text: &Message<'_>) -> Option<String> {
    let called = text.exact.iter().find(|title| act.words.contains(&title.start)).map(|title| title.clone().collect());
    let said = act.said();
    let is_title = |&at: &usize| {
        let is_part = among!(text.before(at), at in with about of see watch read discuss) && said.contains(&(at - 1));
        text.tokens[at].kind == Kind::Quoted && !is_part
    };
    text.quote(&called.or_else(|| said.iter().copied().find(is_title).map(|at| vec![at]))?)
}

pub(super) fn read(act: &Act, text: &Message<'_>, mut words: Words, guests: &[String]) -> Option<String> {
    // "With status set to busy".
    if let Some(status) = words.iter().copied().find(|&at| (text.word(at), text.word(at + 1)) == ("with", "status")) {
        let status = run(&words, status, |at| text.word(at) == "for");
        words.retain(|at| !status.contains(at));
    }
    words.retain(|&at| !text.is_address_of_a_name(at));
    if people::open_the_object(act, text) {
        let purpose = words.iter().skip(1).position(|&at| among!(text.word(at), to for about));
        words.drain(..purpose.map_or(words.len(), |index| index + 1));
    }
    let words = &words[words.iter().position(|&at| !only_leads_up(act, text, at))?..];
    let kept: Words =
        (0..words.len()).filter(|&index| !is_left_over(act, text, words, index)).map(|index| words[index]).collect();
    // "After school club".
    let lead = usize::from(kept.len() > 1 && among!(text.word(kept[0]), after before));
    let kept = [&kept[..lead], trimmed(text, &kept[lead..])].concat();
    let title = text.quote(&kept)?;
    let is_bare = matches!(kept[..], [only] if is_generic_event(text.word(only)) || act.verb == Some(Verb::Invite));
    Some(match text.word(words[0]) {
        "with" if text.asks_what_suits && !guests.is_empty() => format!("Meeting with {}", guests.join(", ")),
        "with" => format!("Meeting with {title}"),
        "for" if text.is_name(words[0] + 1) => format!("Hold for {title}"),
        _ if is_bare && !guests.is_empty() => format!("{} with {}", capitalized(&title), guests.join(", ")),
        _ => capitalized(&title),
    })
}

pub(super) fn says_out_of_office(text: &Message<'_>, words: &[usize]) -> bool {
    text.has_words(words, ["out", "of"]) && text.has(words, |word| word == "office")
}

/// "Me a new event for". "Block party" and "New York trip" begin titles.
fn only_leads_up(act: &Act, text: &Message<'_>, at: usize) -> bool {
    let (word, next, capital) = (text.word(at), text.word(at + 1), text.is_capital(at));
    let describes =
        among!(word, new time block note) && text.is_content(at + 1) && !is_generic_event(next) && next != "reminder";
    let carries = is_carrier(word) && !describes && !(capital && text.is_name(at + 1));
    let frames =
        is_frame(word) && !among!(word, first help love) && (at == 0 || !capital || among!(word, i im id ill ive));
    let asks = act.verb.is_none() && among!(word, let make sure start add supposed);
    let is_small =
        is_determiner(word) || is_function_word(word) && !capital || text.is_mark(at) && word != "#" && word.is_ascii();
    let is_held_for = word == "for" && text.is_name(at + 1) && text.has(&act.words, |word| word == "hold");
    let is_a_start = word == "with"
        || is_held_for
        || word == "out" && says_out_of_office(text, &[at, at + 2, at + 3])
        || among!(word, after before) && text.is_content(at + 1);
    !is_a_start && (carries || frames || asks || is_small)
}

/// Whether a word belongs to the request, or to a time that was taken out beside it.
fn is_left_over(act: &Act, text: &Message<'_>, words: &[usize], index: usize) -> bool {
    let (at, word) = (words[index], text.word(words[index]));
    let before_gap = words.get(index + 1).is_some_and(|&next| next != at + 1);
    let after_gap = index > 0 && words[index - 1] + 1 != at;
    before_gap && (dangles(word) || word == ",")
        || after_gap && matches!(word, "," | ".")
        || word == "down" && text.has(&act.words, |word| word == "put")
        || (is_asked_for(word) || (text.before(at), word) == ("set", "up")) && (act.verb.is_none() || act.indirect)
}
