//! Which actions the words of an act support.

use super::{
    act::{Act, points_back},
    fields,
    lexicon::{Verb, is_device, is_frame, is_hedge, is_negation, is_past, is_service, verb_at},
    text::Text,
};
use crate::{
    when::{Lead, Piece},
    words::{among, is_calendar, is_determiner, is_event_noun, is_generic_event, is_pronoun},
};

/// An action, before its fields are read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Intent {
    Create,
    Reschedule,
    Cancel,
    Update,
    List,
    FindTime,
    Escalate,
}

impl Intent {
    pub fn name(self) -> &'static str {
        match self {
            Self::Create => "create_meeting",
            Self::Reschedule => "reschedule_meeting",
            Self::Cancel => "cancel_meeting",
            Self::Update => "update_meeting",
            Self::List => "list_meetings",
            Self::FindTime => "find_time",
            Self::Escalate => "escalate_issue",
        }
    }
}

/// What an act may be asking for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Support {
    /// The words say so.
    Sure(Intent),
    /// The words allow it, and a model must judge.
    Possible(Intent),
    /// Nothing for a calendar.
    Nothing,
}

use Support::{Nothing, Possible, Sure};

pub(super) fn support(act: &mut Act, text: &Text<'_>) -> Support {
    let Some(verb) = act.verb else { return if act.asks { question(act, text) } else { statement(act, text) } };
    let times = text.times_in(&act.words);
    let has = |test: fn(Lead, &Piece) -> bool| times.iter().any(|mention| test(mention.lead, &mention.piece));
    if matches!(verb, Verb::Look) {
        return question(act, text);
    } else if fields::update::read(act, text).is_some() {
        return Sure(Intent::Update);
    }
    let first = act.object.first().copied().unwrap_or(usize::MAX);
    let definite = among!(text.word(first), the my our it that) && !is_calendar(text.word(first + 1))
        || text.is_time(first) && text.word(first + 1) == "'s";
    let names_day = has(|_, piece| matches!(piece, Piece::Day(_) | Piece::DayPart(..) | Piece::Stamp(..)));
    let names_clock = has(|_, piece| matches!(piece, Piece::Clock(_) | Piece::Bare(..)));
    let replaces = has(|lead, piece| lead == Lead::Instead || matches!(piece, Piece::Shift(_) | Piece::Growth(_)))
        || text.has(&act.words, |word| word == "instead") && definite;
    // "Add 30 minutes to the standup".
    let lengthens = times.iter().any(|mention| {
        (mention.core == first || text.before(mention.core) == "another")
            && matches!(mention.piece, Piece::Amount(_))
            && among!(text.word(mention.tokens.end), to onto)
            && !is_calendar(text.word(mention.tokens.end + 2))
            && (is_determiner(text.word(mention.tokens.end + 1)) || !names_clock)
    });
    // "Make lunch 2 hours" and "make it end at 5" give no start.
    let gives_no_start = !times
        .iter()
        .any(|mention| matches!(mention.piece, Piece::Clock(_) | Piece::Bare(..)) && mention.lead != Lead::Ending);
    let reshapes = verb == Verb::Make
        && gives_no_start
        && !among!(text.word(first), a an me time some)
        && times.last().is_some_and(|last| {
            last.lead == Lead::Ending
                || matches!(last.piece, Piece::Amount(_))
                    && last.lead == Lead::None
                    && last.core > first
                    && !text.is_content(last.tokens.end)
        });
    let restates = reshapes
        || definite
            && (!names_day && !names_clock && !times.is_empty()
                || times.first().is_some_and(|first| first.lead == Lead::To)
                || points_back(text, &act.object)
                || text.word(first) != "my" && times.last().is_some_and(|last| last.lead == Lead::None) && !names_day);
    match verb {
        Verb::Add if lengthens => {
            act.verb = Some(Verb::Extend);
            Sure(Intent::Reschedule)
        }
        Verb::Make | Verb::Schedule | Verb::Book | Verb::Label
            if replaces
                || verb != Verb::Book && verb != Verb::Schedule && restates && !text.has(&act.words, is_calendar)
                || definite && !names_day && !names_clock && !times.is_empty() && !act.details.is_empty() =>
        {
            act.verb = Some(Verb::Change);
            Sure(Intent::Reschedule)
        }
        Verb::Schedule | Verb::Book | Verb::Make | Verb::Add | Verb::Remind | Verb::Invite
            if is_for_someone_else(act, text) =>
        {
            Nothing
        }
        Verb::Make
            if text.has(&act.object, |word| word == "coffee")
                && act
                    .object
                    .iter()
                    .all(|&at| !text.is_content(at) || among!(text.word(at), coffee cup strong fresh please))
                && !text.has(&act.object, |word| word == "with") =>
        {
            Nothing
        }
        Verb::Remind if text.has(&act.object, |word| among!(word, what when who where)) => question(act, text),
        Verb::Schedule | Verb::Book | Verb::Make | Verb::Add | Verb::Remind | Verb::Invite => Sure(Intent::Create),
        // "Mark me as busy from 2 to 4".
        Verb::Label if among!(text.word(first), me myself) && !times.is_empty() => Sure(Intent::Create),
        Verb::Cancel | Verb::Clear => Sure(Intent::Cancel),
        Verb::Change
            if text.has(&act.object, |word| word == "status") && text.has(&act.object, |word| word == "my") =>
        {
            Possible(Intent::Create)
        }
        // "Update my calendar with lunch at 1".
        Verb::Change if is_calendar(text.word(first + 1)) && text.word(first + 2) == "with" => Sure(Intent::Create),
        Verb::Move | Verb::Change | Verb::Extend | Verb::Shorten => Sure(Intent::Reschedule),
        Verb::Escalate => Sure(Intent::Escalate),
        Verb::Foreign
            if names_clock
                && text.has(&act.object, |word| word == "with" || is_calendar(word))
                && !is_for_someone_else(act, text) =>
        {
            act.object.clone_from(&act.words);
            Possible(Intent::Create)
        }
        Verb::Foreign if text.has(&act.object, is_calendar) => question(act, text),
        _ => Nothing,
    }
}

/// Whether it asks for a flight, a table or an alarm rather than for an entry about one.
fn is_for_someone_else(act: &Act, text: &Text<'_>) -> bool {
    let is_entry = |word: &str| {
        is_calendar(word)
            || is_generic_event(word) && !among!(word, one booking)
            || among!(word, call reminder remind party)
    };
    let frame_is_entry = act
        .words
        .iter()
        .any(|&at| is_entry(text.word(at)) && (text.word(at) != "schedule" || is_determiner(text.before(at))));
    let head: Vec<_> =
        act.object.iter().copied().filter(|&at| text.is_content(at) && !is_frame(text.word(at))).take(2).collect();
    let procures =
        act.verb.is_none() || act.words.iter().any(|&at| among!(text.word(at), book reserve make hold arrange get));
    let names_event = text.has(&act.object, |word| {
        is_event_noun(word) && !among!(word, dinner lunch breakfast brunch trip vacation night movie show concert game)
    });
    let is_owned =
        |at: usize| among!(text.before(at), my our the) || among!(text.word(at + 1), wash service repair inspection);
    let service = act
        .object
        .iter()
        .any(|&at| is_service(text.word(at)) && !is_owned(at) && (head.contains(&at) || text.word(at) != "room"));
    !frame_is_entry
        && text.exact.is_empty()
        && (text.has(&head, is_device)
            || text.has(&act.object, |word| among!(word, list playlist))
            || procures && service && !names_event)
}

fn question(act: &Act, text: &Text<'_>) -> Support {
    let has = |class: fn(&str) -> bool| text.has(&act.words, class);
    let is_ours = has(|word| {
        is_calendar(word)
            || is_event_noun(word)
            || is_generic_event(word) && !among!(word, one ones thing things)
            || among!(word, busy scheduled booked planned happening upcoming)
    });
    let has_time = !text.times_in(&act.words).is_empty();
    let is_mine = has(|word| among!(word, i my we me));
    let asks_free = has(|word| among!(word, free available availability clear slot slots gap gaps) || word == "open")
        && (is_mine || has_time || has(|word| among!(word, time slot slots)));
    let finds_time = has(|word| among!(word, find suggest))
        && (act
            .object
            .iter()
            .any(|&at| text.word(at) == "time" && among!(text.before(at), find suggest a some me us free))
            || text.times_in(&act.words).iter().any(|mention| matches!(mention.piece, Piece::Amount(_))));
    let finds_slot = text.times_in(&act.words).iter().any(|mention| mention.piece == Piece::FreeSlot);
    let asks_what_is_on =
        text.without_times(&act.object).iter().all(|&at| !text.is_content(at) || fields::is_asking(text.word(at)));
    if text.has(&act.object, |word| is_device(word) && word != "list") || has(is_service) && !has(|word| word == "my") {
        Nothing
    } else if asks_free || finds_time || finds_slot {
        Sure(Intent::FindTime)
    } else if is_ours && !has(|word| among!(word, why how should))
        || asks_what_is_on && (has_time || has(|word| word == "next"))
        || has(|word| among!(word, when where))
            && has(|word| among!(word, my the))
            && has(|word| word == "is" || word == "'s")
    {
        Sure(Intent::List)
    } else if is_ours || has_time || is_mine {
        Possible(Intent::List)
    } else {
        Nothing
    }
}

/// "Lunch with Alex at 1" and "I have an exam on Friday at 8" ask for an entry. Most statements do not.
fn statement(act: &mut Act, text: &Text<'_>) -> Support {
    let object = act.object.clone();
    let has = |class: fn(&str) -> bool| text.has(&object, class);
    if has(is_hedge) || has(|word| among!(word, said says told asked wish if)) {
        return Nothing;
    }
    // "My boss wants me to cancel the lunch".
    let embedded = object.iter().position(|&at| {
        !text.is_exact(at)
            && among!(text.word(at), cancel delete remove reschedule postpone move change)
            && (among!(text.before(at), to should must) || !among!(text.word(at), move change))
    });
    if let Some(index) = embedded {
        let Some((verb, _)) = verb_at(text, object[index]).filter(|_| !has(is_negation) && !has(is_past)) else {
            return Nothing;
        };
        let after = &object[index + 1..];
        if points_back(text, after) {
            act.details.push(after.to_vec());
            act.object.truncate(index);
        } else {
            act.object = after.to_vec();
        }
        (act.verb, act.indirect) = (Some(verb), true);
        return Possible(if verb == Verb::Cancel { Intent::Cancel } else { Intent::Reschedule });
    }
    if has(is_negation) || has(|word| word == "no") {
        act.indirect = true;
        let withdraws = has(|word| among!(word, anymore longer happening))
            && has(|word| among!(word, need want going happening having));
        return if withdraws { Possible(Intent::Cancel) } else { Nothing };
    }
    let times = text.times_in(&act.words);
    let is_definite = has(|word| among!(word, the my our it)) && !has(|word| among!(word, a an));
    let replaces = act.corrects
        || text.has(&act.words, |word| among!(word, instead))
        || text.has(&act.words, |word| word == "actually") && has(|word| word == "is") && !has(|word| word == "there")
        || times.iter().any(|mention| mention.lead == Lead::Instead);
    if is_definite && replaces && !times.is_empty() && !has(is_past) {
        (act.verb, act.indirect) = (Some(Verb::Change), true);
        return Sure(Intent::Reschedule);
    }
    let is_soon =
        |piece: &Piece| matches!(piece, Piece::Day(day) if day.offset.is_some_and(|offset| offset.minutes > 0));
    let has_clock = times.iter().any(|mention| {
        is_soon(&mention.piece)
            || matches!(mention.piece, Piece::Clock(_) | Piece::Stamp(..) | Piece::AllDay)
            || matches!(mention.piece, Piece::Bare(..)) && mention.lead != Lead::For
    });
    let names_event = has(|word| {
        is_event_noun(word)
            || is_generic_event(word) && !among!(word, one ones anything everything thing)
            || among!(word, reminder)
            || is_calendar(word)
    });
    let has_company = object.iter().any(|&at| text.word(at) == "with" && text.is_content(at + 1));
    if has(is_past) || is_for_someone_else(act, text) || has(is_device) {
        return Nothing;
    } else if !has_clock {
        let is_wish = has(|word| among!(word, need want new like)) && names_event;
        return if is_wish {
            Possible(Intent::Create)
        } else if names_event && !has(is_pronoun) {
            Possible(Intent::List)
        } else {
            Nothing
        };
    }
    let opening = text.without_times(&object).first().map_or("", |&at| text.word(at));
    let is_mine = among!(opening, i im ive ill id we were)
        || among!(opening, need have got going gotta there let lets)
        || among!(opening, can could) && has(|word| among!(word, i we));
    let is_fragment = !has(|word| is_pronoun(word) || among!(word, is are will would can could should has))
        && !among!(opening, the my our this that);
    let wonders =
        object.last().is_some_and(|&at| text.word(at) == "?") && !among!(opening, can could would how lets let);
    match (names_event || has_company, is_mine || is_fragment) {
        _ if wonders => Possible(Intent::List),
        // An unknown verb with an event that exists: "reconfirm my meeting at 4".
        (true, _)
            if is_fragment
                && object.get(1).is_some_and(|&at| among!(text.word(at), my the our))
                && text.is_content(object[0])
                && !is_event_noun(opening)
                && has(is_generic_event) =>
        {
            Nothing
        }
        (true, true) => Sure(Intent::Create),
        (false, false) if among!(opening, the it its this that he she they you) || opening.is_empty() => Nothing,
        _ if !object.iter().any(|&at| text.is_content(at)) => Nothing,
        _ => Possible(Intent::Create),
    }
}
