//! The rules for questions, and for a call for help. None writes.

use super::{
    Read,
    act::Act,
    selector::{self, is_bound},
    words::without_padding,
};
use crate::{
    action::{Report, Which},
    draft::{FindTime, List, Op, Phrase, Selector},
    read::{
        Doubt,
        message::{
            Message, Verb, Words,
            lexicon::{is_clash, is_courtesy, is_exception, is_frame, is_helper, is_negation, is_question_word},
        },
    },
    when::{Day, Lead, Mention, Pick, Piece},
    words::{among, classes, is_calendar, is_determiner, is_event_noun, is_generic_event},
};

classes! {
    /// Words of a question that say nothing of which events it is about.
    fn is_asking {
        many much long time times did there anyone anybody someone know see tell show list doing going happening coming
        up planned scheduled booked got supposed attend attending upcoming busy left look looks like start starts end
        ends due set confirm really dont day date need get find else other current all met meet seen havent hasnt not no
        nothing yet already recently spoken talked caught invited unless remaining give read still double clash clashes
        conflict conflicts overlap overlaps if whether check details information next last stuff search
    }

    /// What may be asked of an event.
    fn is_a_detail { link url dial dialin passcode confirmation number notes location address hours total count mention mentions private often anywhere send saw }
    fn is_loaded { many much busy slammed packed full booked heavy }
    fn is_room { free available availability clear open slot slots gap gaps opening openings }
    fn is_answering { accept accepted decline declined rsvp responded replied }
    fn is_on_a_calendar { busy scheduled booked planned happening upcoming clash clashes conflict conflicts reminders }
}

/// "I want to talk to a human", "report a problem".
pub(super) fn ask_for_a_person(act: &Act, text: &Message<'_>) -> Read {
    let has = |class: fn(&str) -> bool| text.has(&act.object, class);
    let needs_one = act.verb.is_none()
        && text.has(&act.words, |word| among!(word, need want))
        && has(|word| is_helper(word) && !among!(word, someone somebody person));
    let asks = act.verb == Some(Verb::Escalate) || needs_one && !has(is_negation) && text.times.is_empty();
    asks.then(|| Ok(Op::Escalate(text.source.trim().to_owned())))
}

/// "When am I free on Thursday?", "find me 90 minutes".
pub(super) fn free_time(act: &Act, text: &Message<'_>) -> Read {
    let has = |class: fn(&str) -> bool| text.has(&act.words, class);
    let times = text.times_in(&act.words);
    let is_mine = text.has(&act.words, |word| among!(word, i my we me time slot slots)) || !times.is_empty();
    let looks_for_time = text.has(&act.words, |word| among!(word, find suggest))
        && (text.has_pair(&act.words, |first, second| among!(first, find suggest a some me us) && second == "time")
            || times.iter().any(|time| time.is_amount()));
    let asks = has(is_room) && is_mine || looks_for_time || times.iter().any(|time| time.piece == Piece::FreeSlot);
    (is_question(act, text) && asks).then_some(())?;
    if act.words.iter().any(|&at| among!(text.before(at), is are) && text.is_name(at)) {
        return Some(Err(Doubt::cannot("see anyone's time but yours").lasting()));
    }
    let (lengths, times): (Vec<_>, Vec<_>) =
        times.into_iter().filter(|time| time.piece != Piece::FreeSlot).partition(|time| time.is_amount());
    Some(Ok(Op::FindTime(FindTime { when: text.phrase(&times, is_bound), length: text.phrase(&lengths, |_| false) })))
}

/// "Accept the gala", "who has declined the review?" It is understood, and no reader could do it.
pub(super) fn invitations(act: &Act, text: &Message<'_>) -> Read {
    let is_about_answers = matches!(act.verb, None | Some(Verb::Foreign | Verb::Look))
        && act.words.iter().any(|&at| is_answering(text.word(at)) && !text.is_in_a_title(at))
        && (act.verb.is_some() || act.asks);
    is_about_answers.then(|| Err(Doubt::cannot("answer an invitation, or say who has").lasting()))
}

/// "What's on tomorrow?", "when is my next call with Bo?", "am I playing squash on Friday?"
pub(super) fn what_is_on(act: &Act, text: &Message<'_>) -> Read {
    let has = |class: fn(&str) -> bool| text.has(&act.words, class);
    let asks_for_advice = has(|word| among!(word, why should))
        || text.has_pair(&act.words, |first, second| {
            first == "how" && !among!(second, long often about) && !is_loaded(second)
        }) && !has(|word| among!(word, look looks looking));
    (is_question(act, text) && !asks_for_advice || asks_for_a_detail(act, text)).then_some(())?;
    let events = asked_about(&act.object, text);
    let is_of_events =
        has(|word| is_calendar(word) || among!(word, link passcode) || is_on_a_calendar(word) || is_an_event(word));
    let is_of_my_doings = text.has_pair(&act.words, |first, second| among!(first, am do did will was) && second == "i");
    // Words that are left over are a title only where they name a thing: "when is my …", "do I have a …".
    let is_telling = |&at: &usize| text.is_content(at) && !is_noise(text.word(at)) && !is_calendar(text.word(at));
    let is_understood = match act.object.iter().copied().find(is_telling).filter(|_| events.title.is_some()) {
        None => is_of_events || !events.people.is_empty() || !events.when.is_empty() || events.which.is_some(),
        Some(first) => {
            let before = text.before(first);
            let asks_when = has(|word| among!(word, when where whens wheres time));
            let is_a_name = is_determiner(before) || text.is_name(first) || is_an_event(text.word(first));
            among!(before, my our next last)
                || asks_when && (among!(before, is the) || before == "'s")
                || is_of_events && (is_a_name || before == "have" || before == "'s")
                || is_of_my_doings
                    && (asks_when || among!(before, at in about) || !text.times.is_empty())
                    && !has(is_negation)
        }
    };
    let report = match () {
        () if has(is_clash) || text.has_words(&act.words, ["double", "booked"]) => Some(Report::Clashes),
        () if has(is_loaded) && has(|word| word == "how") || has(|word| among!(word, count total)) => {
            Some(Report::Total)
        }
        () => None,
    };
    let remaining = has(|word| among!(word, left remaining rest));
    let is_of_one =
        has(|word| among!(word, long often hours) || is_a_detail(word)) && has(|word| among!(word, the my does of));
    (is_understood
        || is_of_one && events.title.is_some() && !asks_about_the_world(act, text)
        || asks_for_a_detail(act, text))
    .then_some(Ok(Op::List(List { events, report, remaining })))
}

/// "Send me the link for the demo", "last time I saw Bo".
fn asks_for_a_detail(act: &Act, text: &Message<'_>) -> bool {
    let opens = |&at: &usize| among!(text.word(at), link zoom passcode) && text.word(at + 1) == "for";
    let is_for_me =
        act.verb.is_none() || text.has_pair(&act.words, |first, second| among!(first, send get give) && second == "me");
    let recalls = text.has_words(&act.words[..1], ["last", "time"]);
    is_for_me && text.extras.is_empty() && (act.object.iter().take(5).any(opens) || recalls)
}

/// "How long does it take to fly to Rome?"
fn asks_about_the_world(act: &Act, text: &Message<'_>) -> bool {
    text.has(&act.words, |word| among!(word, take takes it you))
}

fn is_an_event(word: &str) -> bool {
    is_event_noun(word)
        || word.strip_suffix('s').is_some_and(is_event_noun)
        || is_generic_event(word) && !among!(word, one ones thing things)
}

fn is_question(act: &Act, text: &Message<'_>) -> bool {
    let has = |class: fn(&str) -> bool| text.has(&act.words, class);
    let asks = match act.verb {
        None => act.asks || text.has(&act.words, |word| among!(word, what whats anything whether checking)),
        Some(Verb::Remind) => has(is_question_word),
        Some(Verb::Foreign) => has(is_calendar) && text.has(&act.words, |word| word == "open"),
        verb => verb == Some(Verb::Look),
    };
    asks && !text.has(&act.words, |word| is_exception(word) || word == "without")
        && !text.is_for_another_service(&act.words)
}

fn is_noise(word: &str) -> bool {
    is_a_detail(word)
        || is_clash(word)
        || is_loaded(word)
        || is_asking(word)
        || is_question_word(word)
        || is_courtesy(word)
        || is_frame(word)
}

/// The events that a question is about. Of "is it on Saturday or on Sunday?" only the first part is answered.
pub(super) fn asked_about(words: &[usize], text: &Message<'_>) -> Selector {
    let words: Words = words.iter().copied().take_while(|&at| text.word(at) != "or").collect();
    let times = text.times_in(&words);
    let mut name = without_padding(text, &text.without_times(&words));
    // "The Zoom link".
    name.retain(|&at| !among!(text.word(at + 1), link url for) || !among!(text.word(at), zoom teams meet video webex));
    let mut events = selector::describe(text, &name, &times, is_noise);
    let looks_back = text.has(&words, |word| among!(word, did was were had saw));
    if let [Mention { piece: Piece::Day(day), .. }, rest @ ..] = &times[..]
        && looks_back
        && day.is_bare_weekday()
    {
        let last = Piece::Day(Day { pick: Some(Pick::Previous), ..*day });
        let words = format!("last {}", text.phrase(&times[..1], |_| false).words());
        events.when = Phrase::piece(Lead::None, last, words).and(&text.phrase(rest, |_| true));
    }
    if times.is_empty() && events.which.is_none() {
        events.which =
            if looks_back { Some(Which::Last) } else { text.has(&words, |word| word == "next").then_some(Which::Next) };
    }
    events
}
