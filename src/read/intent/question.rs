//! What a question supports. None writes.

use super::{
    Intent,
    Support::{self, Nothing, Possible, Sure},
};
use crate::{
    read::{
        lexicon::{is_asking, is_device, is_service},
        syntax::Act,
        text::Text,
    },
    when::{Mention, Piece},
    words::{among, is_calendar, is_event_noun, is_generic_event},
};

pub(super) fn support(act: &Act, text: &Text<'_>) -> Support {
    let has = |class: fn(&str) -> bool| text.has(&act.words, class);
    let pair = |test: fn(&str, &str) -> bool| text.has_pair(&act.words, test);
    let has_time = !text.times_in(&act.words).is_empty();
    let is_mine = has(|word| among!(word, i my we me));
    let is_other_business =
        text.has(&act.object, |word| is_device(word) && word != "list") || has(is_service) && !has(|word| word == "my");
    let asks_for_room = has(|word| among!(word, free available availability clear open slot slots gap gaps))
        && (is_mine || has_time || has(|word| among!(word, time slot slots)))
        || has(|word| among!(word, find suggest))
            && (pair(|first, second| among!(first, find suggest a some me us) && second == "time")
                || text.says(&act.words, Mention::is_amount))
        || text.says(&act.words, |mention| mention.piece == Piece::FreeSlot);
    let names_events = has(|word| {
        is_calendar(word)
            || is_event_noun(word)
            || is_generic_event(word) && !among!(word, one ones thing things)
            || among!(word, busy scheduled booked planned happening upcoming)
    });
    let asks_for_advice = has(|word| among!(word, why should))
        || pair(|first, second| first == "how" && !among!(second, many long busy much));
    // "What's on tomorrow?", "where is the critique?"
    let asks_what_is_on = act.object.iter().all(|&at| !text.is_content(at) || is_asking(text.word(at)))
        && (has_time || has(|word| word == "next"))
        || pair(|first, second| among!(first, when where) && matches!(second, "is" | "are" | "'s"))
            && has(|word| among!(word, my the));
    match () {
        () if is_other_business => Nothing,
        () if asks_for_room => Sure(Intent::FindTime),
        () if names_events && !asks_for_advice || asks_what_is_on => Sure(Intent::List),
        () if names_events || has_time || is_mine => Possible(Intent::List),
        () => Nothing,
    }
}
