//! The rules for a new event.

use super::{
    Read,
    act::Act,
    people, reminder, title,
    words::{points_back, take_place, without_padding},
};
use crate::{
    draft::{Create, Op},
    read::{
        Doubt,
        message::{
            Message, Verb, Words,
            lexicon::{is_finite, is_hedge, is_negation, is_past, is_question_word, is_reported},
        },
    },
    when::{Base, Lead, Mention, Piece, Side, When},
    words::{among, classes, is_calendar, is_event_noun, is_generic_event, is_pronoun, is_time_off},
};

classes! {
    fn is_first_person { i im ive ill id we need have got going gotta there let lets }
    /// Openings of a statement about the world: "the shop closes at 9".
    fn is_third_person { the it its this that he she they you }
}

/// "Book lunch with Alex on Friday at 1", "mark me as busy from 2 to 4".
pub(super) fn book(act: &Act, text: &Message<'_>) -> Read {
    let [first, second] = [0, 1].map(|index| act.object.get(index).map_or("", |&at| text.word(at)));
    let books = match act.verb? {
        Verb::Schedule | Verb::Book | Verb::Make | Verb::Add | Verb::Remind | Verb::Invite => true,
        Verb::Label => among!(first, me myself),
        Verb::Change => is_calendar(second) && text.has(&act.object, |word| word == "with"),
        _ => false,
    };
    books.then(|| read(act, text))
}

/// "I have a meeting with Wade at noon", "I need a dentist appointment".
pub(super) fn need_an_event(act: &Act, text: &Message<'_>) -> Read {
    let opening = opening(act, text)?;
    let is_polite = among!(opening, can could) && text.has(&act.object, |word| among!(word, i we));
    let is_wish =
        text.has(&act.object, |word| among!(word, need want like)) && text.has(&act.object, |word| among!(word, a an));
    let wonders = text.has(&act.object, |word| word == "?") && !is_polite;
    let asks = (is_first_person(opening) || is_polite)
        && names_an_event(act, text)
        && (has_start(act, text) || is_wish || !text.times_in(&act.object).is_empty());
    (asks && !wonders).then(|| read(act, text))
}

/// "Lunch with Alex on Friday at 1".
pub(super) fn name_and_time(act: &Act, text: &Message<'_>) -> Read {
    let is_sentence = text
        .has(&act.object, |word| is_pronoun(word) || is_finite(word) || among!(word, the my our this) || word == "?");
    let has_time = has_start(act, text) || text.says(&act.object, Mention::is_day);
    (opening(act, text).is_some() && !is_sentence && names_an_event(act, text) && has_time).then(|| read(act, text))
}

/// "I have a regatta on May 2 at 9", "Janice is coming by at 3".
pub(super) fn told_event(act: &Act, text: &Message<'_>) -> Read {
    let opening = opening(act, text)?;
    let is_news = (is_third_person(opening) && act.details.is_empty()
        || text.is_bad_news(&act.object) && !is_first_person(opening))
        && !names_an_event(act, text);
    let says_what = act.object.iter().any(|&at| text.is_content(at));
    let spans_days = text.says(&act.said(), |time| time.is_day() && matches!(time.lead, Lead::To | Lead::Until));
    let is_off = text.has(&act.object, is_time_off) || title::says_out_of_office(text, &act.object);
    let is_my_day = (is_off || is_first_person(opening) && !text.is_bad_news(&act.object))
        && text.says(&act.said(), Mention::is_day);
    ((has_start(act, text) || spans_days || is_my_day)
        && says_what
        && (!is_news || is_off && opening == "out")
        && !text.has(&act.object, |word| word == "?"))
    .then(|| read(act, text))
}

/// The first word of a statement that may tell of something to come.
fn opening<'t>(act: &Act, text: &'t Message<'_>) -> Option<&'t str> {
    let is_no_plan = |word: &str| {
        is_negation(word)
            || is_hedge(word)
            || is_past(word)
            || is_reported(word)
            || is_question_word(word)
            || among!(word, no still if)
    };
    // "The 10 o'clock with Sergio" exists, and "copy the review to Monday" is no booking.
    let times = text.times_in(&act.object);
    let is_about_another = times.first().is_some_and(|first| {
        first.lead == Lead::To
            || text.is_possessive(first) && among!(text.before(first.tokens.start), do have)
            || first.is_clock() && among!(text.before(first.core), the my our)
    });
    let is_plan = act.verb.is_none() && !act.asks && !text.has(&act.object, is_no_plan) && !is_about_another;
    is_plan.then(|| text.without_times(&act.object).first().map_or("", |&at| text.word(at)))
}

fn names_an_event(act: &Act, text: &Message<'_>) -> bool {
    let is_named = |word: &str| {
        is_event_noun(word)
            || is_time_off(word)
            || is_calendar(word)
            || word == "reminder"
            || is_generic_event(word) && !among!(word, one ones anything everything thing)
    };
    text.has(&act.object, is_named) || act.object.iter().any(|&at| text.word(at) == "with" && text.is_content(at + 1))
}

fn has_start(act: &Act, text: &Message<'_>) -> bool {
    text.says(&act.said(), |time| match time.piece {
        Piece::Day(day) => day.offset.is_some_and(|offset| offset.minutes > 0),
        Piece::Bare(..) => time.lead != Lead::For,
        Piece::Anchor(ref anchor) => {
            anchor.is_definite && anchor.side != Side::During && text.says(&act.object, Mention::is_amount)
        }
        _ => time.is_clock() || time.piece == Piece::AllDay,
    })
}

fn read(act: &Act, text: &Message<'_>) -> Result<Op, Doubt> {
    if text.is_for_another_service(&act.words) {
        return Err(Doubt::out_of_scope());
    }
    let to_an_event = |&at: &usize| {
        text.word(at) == "to" && among!(text.word(at + 1), the my our) && is_event_noun(text.word(at + 2))
    };
    if act.verb == Some(Verb::Add) && text.times_in(&act.object).is_empty() && act.object.iter().any(to_an_event) {
        return Err(Doubt::new("I cannot tell what to add to that event; put a note after a colon"));
    }
    let said = said(act, text);
    let mut times = text.times_in(&said);
    let mut name = title::clause(act, text).clone();
    amend(act, text, &mut times);
    let titular = take_titular_day(text, &mut times);
    let reminders = reminder::take(act, text, &mut times, &mut name);
    let twice = || Doubt::new(format!("{:?} names more than one time", text.phrase(&times, |_| false).words()));
    let when = When::of(times.iter().copied()).ok_or_else(twice)?;
    let is_length = |time: &&Mention| matches!(time.piece, Piece::Amount(amount) if when.length == Some(amount));
    let (lengths, times): (Vec<&Mention>, Vec<_>) = times.into_iter().partition(is_length);
    let (repeats, times): (Vec<&Mention>, Vec<_>) =
        times.into_iter().partition(|time| when.repeat.is_some() && is_of_the_series(time, text));

    name.retain(|at| !text.is_time(*at) || titular.contains(at));
    let name = without_padding(text, &name);
    let mut without_place = name.clone();
    let mut details = without_padding(text, &text.without_times(&act.details.concat()));
    let place = take_place(text, &mut without_place).or_else(|| take_place(text, &mut details));
    let people = people::invited(act, text, &without_padding(text, &said));
    // "Meeting at the bank" says more than "Meeting".
    let name = if title::is_vague(text, &without_place) && people.is_empty() { name } else { without_place };
    let is_bound = |lead| {
        matches!(lead, Lead::By | Lead::Until) || lead == Lead::From && (when.free_slot || when.repeat.is_some())
    };
    Ok(Op::Create(Create {
        title: title::exact(act, text).or_else(|| title::read(act, text, name, &people)),
        people,
        when: text.phrase(&times, is_bound),
        length: text.phrase(&lengths, |_| false),
        place,
        repeat: text.phrase(&repeats, |lead| lead == Lead::Until),
        reminders,
        ..Create::default()
    }))
}

/// The words about the event. In "if I'm free on Monday at 3, book a call then" the test gives its time.
fn said(act: &Act, text: &Message<'_>) -> Words {
    let mut said = act.said();
    if let Some((test, _)) = &act.condition
        && text.times_in(&said).iter().all(|time| time.is_amount())
        && text.has(test, |word| among!(word, free available))
    {
        said.extend(test.iter().filter(|&&at| text.is_time(at)));
    }
    said
}

/// "…next Friday? Make it this Friday": a day or an hour in a later request about the event replaces the first.
fn amend(act: &Act, text: &Message<'_>, times: &mut Vec<&Mention>) {
    let is_amendment =
        |clause: &&Words| text.find(clause, |word| word == "make").is_some_and(|at| points_back(text, &[at + 1]));
    let Some(later) = act.details.iter().rfind(is_amendment) else { return };
    for kind in [Mention::is_day, Mention::is_clock] {
        if text.says(later, |time| kind(time) && !matches!(time.lead, Lead::Until | Lead::Ending)) {
            times.retain(|time| !kind(time) || later.contains(&time.core));
        }
    }
}

/// Takes a day that belongs to the title out of the times, where another day is given: "Ruby Tuesday on Friday",
/// "on Friday, to plan next week's launch". Gives its tokens.
fn take_titular_day(text: &Message<'_>, times: &mut Vec<&Mention>) -> Words {
    let is_titular = |day: &&Mention| {
        let (start, end) = (day.tokens.start, day.tokens.end);
        let is_topic = text.is_possessive(day) && text.is_content(end) && !is_calendar(text.word(end));
        let beside_name = text.is_name(end) || start > 0 && text.is_name(start - 1) && text.two_before(start) != "with";
        let has_another = times.iter().any(|other| {
            other.is_day()
                && !other.adjoins(day)
                && !day.adjoins(other)
                && other.core != day.core
                && (is_topic || matches!(other.lead, Lead::On | Lead::For))
        });
        day.is_day() && has_another && (is_topic || day.lead == Lead::None && text.is_capital(start) && beside_name)
    };
    let found = times.iter().position(is_titular);
    found.map(|index| times.remove(index).tokens.clone().collect()).unwrap_or_default()
}

pub(super) fn is_of_the_series(time: &Mention, text: &Message<'_>) -> bool {
    match time.piece {
        Piece::Repeat(_) | Piece::Count(_) | Piece::Amount(_) => true,
        Piece::Part(_) => among!(text.before(time.core), every each),
        Piece::Day(day) => {
            matches!(time.lead, Lead::Until | Lead::Ending) || matches!(day.base, Some(Base::Stretch(_)))
        }
        _ => false,
    }
}
