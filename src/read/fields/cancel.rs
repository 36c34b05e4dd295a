//! The fields of a cancellation.

use super::{target, without_padding};
use crate::{
    action::{Target, Which},
    read::{
        lexicon::{Verb, is_attachment, is_frame, verb_at},
        syntax::{Act, Doubt},
        text::{Text, Words},
    },
    when::{Lead, Mention, Piece},
    words::{among, is_event_noun},
};

pub(super) fn read(act: &Act, text: &Text<'_>) -> Result<Target, Doubt> {
    let times = text.times_in(&act.said());
    // "Cancel lunch to Friday" may be a slip for "move".
    let leads_elsewhere = |mention: &&Mention| {
        mention.lead == Lead::Instead || matches!(mention.piece, Piece::Shift(_) | Piece::Growth(_))
    };
    if times.iter().any(leads_elsewhere) || times.first().is_some_and(|first| first.lead == Lead::To) {
        return Err(Doubt::about(text, &act.object));
    }
    if is_about_a_part(act, text) {
        return Err(Doubt("That may be about only a part of an event or a day".into()));
    }
    let is_request = |at: usize| matches!(verb_at(text, at), Some((Verb::Cancel, _))) || is_frame(text.word(at));
    let details = act.details.iter().filter(|detail| describes_it(text, detail)).flatten();
    let words: Words = act.object.iter().chain(details.filter(|&&at| !is_request(at))).copied().collect();
    let mut target = target::read(act, text, &words, &times)?;
    // "I have two lessons on Friday. Cancel them".
    let is_plural = |word: &str| word.strip_suffix('s').is_some_and(is_event_noun) && word != "doctors";
    let all_of_them =
        text.has(&act.details.concat(), |word| among!(word, all them)) && text.has(&act.object, is_plural);
    if all_of_them && target.which.is_none() && target.scope.is_none() {
        target.which = Some(Which::All);
    }
    Ok(target)
}

/// "Remove April 14 from my vacation", "cancel the room for the review", "remove him", "clear an hour on Friday".
fn is_about_a_part(act: &Act, text: &Text<'_>) -> bool {
    let own = if act.indirect { act.details.concat() } else { act.object.clone() };
    let words = without_padding(text, &text.without_times(&own));
    let takes_from = |&at: &usize| {
        let is_a_whole = among!(text.word(at + 1), the my our)
            && text.is_content(at + 2)
            && !among!(text.word(at + 2), list day plans phone app books records system schedule events appointments);
        // People call an entry a reminder.
        let is_a_part = |word: &str| is_attachment(word) && word != "reminder" || among!(word, day half part);
        match text.word(at) {
            "from" | "off" => is_a_whole,
            "for" | "to" | "of" | "on" => is_a_whole && is_a_part(text.before(at)),
            word => {
                among!(word, him her)
                    && text.before(at) != "with"
                    && (!text.is_content(at + 1) || among!(text.word(at + 1), off out))
            }
        }
    };
    let makes_room = act.verb == Some(Verb::Clear)
        && (text.says(&own, Mention::is_amount) || text.has(&words, |word| among!(word, time room space)));
    makes_room || words.iter().any(takes_from)
}

/// Whether a further clause says which event is meant: "Cancel an event. It's the baby shower".
fn describes_it(text: &Text<'_>, detail: &[usize]) -> bool {
    !text.times_in(detail).is_empty()
        || text.has(detail, |word| among!(word, with all future upcoming ones called))
        || detail.get(2).is_some_and(|&at| among!(text.word(at), the my) && text.two_before(at) == "it")
}
