//! The rules for questions, and for a call for help. None writes.

use super::{
    Read,
    act::Act,
    people,
    selector::{self, is_bound},
    words::without_padding,
};
use crate::{
    action::{Report, Which},
    draft::{FindTime, List, Names, Op, Phrase, Selector},
    read::message::{
        Message, Verb, Words,
        lexicon::{is_clash, is_courtesy, is_exception, is_frame, is_helper, is_negation, is_question_word},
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
    fn is_a_detail { link url dial dialin passcode confirmation number notes location address hours total count mention mentions private often anywhere send saw everyone }
    fn is_loaded { many much busy slammed packed full booked heavy }
    fn is_room { free available availability clear open slot slots gap gaps opening openings }
    fn is_answering {
        accept accepted decline declined rsvp rsvps rsvpd rsvped respond responded response responses reply replied answer
        answered said yes
    }

    fn is_waiting { pending waiting outstanding unanswered awaiting open }
    fn is_an_invitation { invite invites invitation invitations rsvp rsvps }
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

/// "When am I free on Thursday?", "find me 90 minutes", "when are Ann and I both free?", "what's on Bo's calendar?"
pub(super) fn free_time(act: &Act, text: &Message<'_>) -> Read {
    let has = |class: fn(&str) -> bool| text.has(&act.words, class);
    let times = text.times_in(&act.words);
    let (people, is_their_subject) = whose_time(act, text);
    let is_mine = has(|word| among!(word, i my we me time slot slots)) || !times.is_empty() || !people.is_empty();
    let looks_for_time = has(|word| among!(word, find suggest))
        && (text.has_pair(&act.words, |first, second| {
            among!(first, find suggest a some me us) && among!(second, time times slot)
        }) || times.iter().any(|time| time.is_amount()));
    // "Look for an hour", "is there half an hour", but not "is there a 30 minute meeting".
    let is_sought = |time: &&Mention| {
        time.is_amount()
            && !text.is_content(time.tokens.end)
            && (text.before(time.core) == "there" || text.two_before(time.core) == "look")
    };
    let looks_for_time = looks_for_time || times.iter().any(is_sought);
    let may_meet =
        has(|word| word == "when") && has(|word| among!(word, can could)) && has(|word| among!(word, meet get see));
    let is_of_their_day = is_their_subject
        && has(|word| is_calendar(word) || among!(word, busy anything doing around away what whats day));
    let asks = has(is_room) && is_mine
        || looks_for_time
        || times.iter().any(|time| matches!(time.piece, Piece::FreeSlot(_)))
        || !people.is_empty() && (may_meet || is_of_their_day || text.asks_what_suits || has(|word| word == "overlap"));
    (is_question(act, text) && asks).then_some(())?;
    let (lengths, times): (Vec<_>, Vec<_>) =
        times.into_iter().filter(|time| time.piece != Piece::FreeSlot(None)).partition(|time| time.is_amount());
    let (when, length) = (text.phrase(&times, is_bound), text.phrase(&lengths, |_| false));
    let names_the_user = act
        .words
        .iter()
        .any(|&at| among!(text.word(at), i me we us my) && !among!(text.before(at), tell show let give));
    Some(Ok(Op::FindTime(FindTime {
        when,
        length,
        people,
        without_user: is_their_subject && !names_the_user && !may_meet,
    })))
}

/// The other people in a question about time, and whether it is put of them: "is Bo free?", but not "find a time with Bo".
fn whose_time(act: &Act, text: &Message<'_>) -> (Names, bool) {
    let is_no_name = |word: &str| {
        is_room(word) || is_noise(word) || is_calendar(word) || among!(word, both all around away meet) || word == "'s"
    };
    let words: Words =
        act.words.iter().copied().filter(|&at| !is_no_name(text.word(at)) || among!(text.word(at), i me and)).collect();
    let names_after = |at: usize| match &people::list_at(text, &words, at + 1)[..] {
        owner @ [.., last] if text.word(last + 1) == "'s" => text.quote(owner).into_iter().collect(),
        list => people::names(text, list),
    };
    let is_followed_by = |at: usize, class: fn(&str) -> bool| {
        people::list_at(text, &words, at + 1).last().is_some_and(|last| class(text.word(last + 1)))
    };
    let as_subject = act.words.iter().copied().filter(|&at| match text.word(at) {
        _ if is_followed_by(at, |word| word == "'s") => true,
        "is" | "are" | "'s" | "if" | "whether" | "can" | "could" | "when" => is_followed_by(at, |word| {
            is_room(word) || among!(word, both all busy around away doing meet get is are can could)
        }),
        "does" | "do" | "has" => is_followed_by(at, |word| among!(word, have got both all)),
        _ => false,
    });
    let is_owner = |at: usize| {
        let owned = people::list_at(text, &words, at + 1).last().copied().filter(|&last| text.word(last + 1) == "'s");
        owned.is_none_or(|last| is_calendar(text.word(last + 2)) || among!(text.word(last + 2), availability day week))
    };
    if let Some(names) = as_subject.filter(|&at| is_owner(at)).map(names_after).find(|names| !names.is_empty()) {
        return (Names(names), true);
    }
    let introduces = |&at: &usize| match text.word(at) {
        "with" | "meet" | "see" => true,
        "for" => {
            people::list_at(text, &words, at + 1).iter().any(|&at| text.is_name(at) || among!(text.word(at), and me))
        }
        _ => false,
    };
    (Names(act.words.iter().copied().filter(introduces).flat_map(names_after).collect()), false)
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
    let asks_of_the_user = !has(|word| among!(word, who whos anyone everyone anybody))
        && (has(|word| among!(word, i we me my any)) || has(is_waiting));
    let is_unanswered = has(is_an_invitation)
        && (asks_of_the_user || events.title.is_none())
        && !has(|word| among!(word, who whos did))
        || has(is_answering) && asks_of_the_user && events.title.is_none();
    let report = match () {
        () if is_unanswered => Some(Report::Unanswered),
        () if has(is_clash) || text.has_words(&act.words, ["double", "booked"]) => Some(Report::Clashes),
        () if has(is_loaded) && has(|word| word == "how") || has(|word| among!(word, count total)) => {
            Some(Report::Total)
        }
        () => None,
    };
    let remaining = has(|word| among!(word, left remaining rest));
    let is_of_one =
        has(|word| among!(word, long often hours) || is_a_detail(word)) && has(|word| among!(word, the my does of));
    let is_of_answers = is_unanswered
        || has(|word| is_answering(word) || word == "coming") && (events.title.is_some() || !events.when.is_empty());
    (is_understood
        || is_of_answers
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
        || is_answering(word)
        || is_waiting(word)
        || is_an_invitation(word)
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
