//! The rules for a cancellation.

use super::{Read, act::Act, selector};
use crate::{
    action::{Scope, Which},
    draft::Op,
    read::{
        Doubt,
        message::{
            Message, Verb, Words,
            lexicon::{is_frame, is_negation},
            verb_at,
        },
    },
    when::{Lead, Mention},
    words::{among, is_event_noun},
};

/// "Cancel tomorrow's call with Sam", "clear Friday afternoon".
pub(super) fn cancel(act: &Act, text: &Message<'_>) -> Read {
    matches!(act.verb?, Verb::Cancel | Verb::Clear).then(|| read(act, text))
}

/// "I don't need the haircut any more".
pub(super) fn no_longer_needed(act: &Act, text: &Message<'_>) -> Read {
    let has = |class: fn(&str) -> bool| text.has(&act.object, class);
    let is_over = has(|word| among!(word, anymore longer))
        || text.has_pair(&act.object, |first, second| matches!((first, second), ("any", "more") | ("after", "all")));
    let withdraws = is_over
        && has(|word| is_negation(word) || word == "no")
        && has(|word| among!(word, need want going happening having attend attending));
    (act.verb.is_none() && !act.asks && withdraws).then(|| read(&Act { indirect: true, ..act.clone() }, text))
}

/// "No standup on Friday".
pub(super) fn none_that_day(act: &Act, text: &Message<'_>) -> Read {
    (act.verb.is_none() && act.object.first() == Some(&1) && text.word(0) == "no").then(|| read(act, text))
}

fn read(act: &Act, text: &Message<'_>) -> Result<Op, Doubt> {
    let (said, details) = (act.said(), act.details.concat());
    if act.verb == Some(Verb::Clear)
        && (text.says(&said, Mention::is_amount) || text.has(&act.object, |word| among!(word, time room space)))
    {
        return Err(Doubt::cannot("choose which events should make room"));
    }
    // "Cancel an event. It's the one with Bo".
    let describes_it = |detail: &&Words| {
        !text.times_in(detail).is_empty() || text.has(detail, |word| among!(word, with all future upcoming ones called))
    };
    let is_request = |at: usize| matches!(verb_at(text, at), Some((Verb::Cancel, _))) || is_frame(text.word(at));
    let further = act.details.iter().filter(describes_it).flatten().filter(|&&at| !is_request(at));
    let words: Words = act.object.iter().chain(further).copied().collect();
    let mut event = selector::read(act, text, &words, &text.times_in(&said));
    // "I have two lessons on Friday. Cancel them".
    let is_plural = |word: &str| word.strip_suffix('s').is_some_and(is_event_noun) && word != "doctors";
    if text.has(&details, |word| among!(word, all them)) && text.has(&act.object, is_plural) && event.scope.is_none() {
        event.which.get_or_insert(Which::All);
    }
    let verb = act.words.iter().map(|&at| text.word(at)).find(|word| among!(*word, pause suspend stop end skip));
    let is_for_a_while = text
        .says(&said, |time| time.lead == Lead::Until && time.is_day() || time.is_amount() && time.lead == Lead::For);
    match verb {
        Some("pause" | "suspend") if event.when.is_empty() => {
            return Err(Doubt::new("That does not say until when").lasting());
        }
        Some("pause" | "suspend") => (event.which, event.scope) = (Some(Which::All), None),
        _ if text.has_pair(&said, |first, second| among!(first, all rest) && second == "of")
            && text.says(&said, Mention::is_day) =>
        {
            event.which = event.which.or(Some(Which::All));
        }
        Some(_) if is_for_a_while => (event.which, event.scope) = (Some(Which::All), None),
        Some("stop" | "end")
            if verb_at(text, act.object.first().map_or(0, |first| first.saturating_sub(1))).is_some() =>
        {
            event.scope = Some(Scope::Following);
        }
        _ => {}
    }
    Ok(Op::Cancel(event))
}
