//! No step acts on half a sentence: what a request says, its step holds.

use super::{Case, Held};
use crate::{
    draft::{Draft, Op},
    read::{
        Doubt,
        message::{
            Clause, Role, Verb, Words,
            lexicon::{is_attending, is_courtesy, is_frame, is_reminder, is_role, is_surrounding},
            verb_at,
        },
    },
    when::{Mention, Piece, grammar::zone_of_place},
    words::{among, classes, is_attachment, is_calendar, is_determiner, is_generic_event},
};

/// With no verb that we know, so many other words may be the verb and its particles: "kick it down the road".
const UNKNOWN_VERB: usize = 3;
/// A new event's title may be shorter than the words for it.
const SHORTENED_TITLE: usize = 4;

classes! {
    /// Words that name a field, or say how it changes.
    fn names_a_field {
        name title subject location place venue room address guest guests attendees not rid personal work main outlook online
        link url note notes description zoom teams video
    }
}

pub(super) fn check(case: &mut Case<'_>) -> Result<(), Doubt> {
    if !case.writes() {
        return Ok(());
    }
    let text = case.text;
    let only_creates = case.drafts.iter().all(|draft| matches!(draft.op, Op::Create(_)));
    let cancels = case.drafts.iter().any(|draft| matches!(draft.op, Op::Cancel(_)));
    let requests: Vec<_> = text.clauses.iter().filter(|clause| clause.verb().is_some()).collect();
    let words_of = |clause: &&Clause| [&clause.body[..], &clause.predicate].concat();
    let said: Words = if requests.is_empty() {
        text.clauses
            .iter()
            .filter(|clause| case.bears_on_a_step(clause))
            .flat_map(|clause| clause.words.clone())
            .collect()
    } else {
        requests.iter().flat_map(words_of).collect()
    };
    let left = left_of(&said, case);
    // The subject of a passive may be a whole story: "I had lunch with Bo at 3 but that is now on Friday".
    let is_plain = !requests.is_empty() && requests.iter().all(|clause| matches!(clause.role, Role::Request(_)));
    let allowed = match (only_creates, is_plain || cancels) {
        (true, _) => SHORTENED_TITLE,
        (false, true) => 0,
        (false, false) => UNKNOWN_VERB,
    };
    // A title that is spelled out may not be shortened, nor a named place dropped.
    let is_a_place = |at: usize| {
        text.is_capital(at)
            && matches!(if text.before(at) == "the" { text.two_before(at) } else { text.before(at) }, "at" | "@" | "in")
    };
    let allowed = if left.iter().any(|&at| text.is_exact(at) || is_a_place(at)) { 0 } else { allowed };
    if left.len() > allowed && requests.is_empty() {
        case.doubts.push(Doubt::unverified());
    } else if left.len() > allowed {
        case.left_out(&left);
    } else if let Some(&guest) = left.iter().find(|&&at| is_a_guest(at, case)) {
        case.left_out(&[guest]);
    }
    if only_creates {
        check_titles(case);
        text.clauses
            .iter()
            .filter(|clause| clause.verb().is_none())
            .try_for_each(|clause| check_statement(clause, case))?;
        requests.iter().try_for_each(|clause| check_is_an_event(clause, case))?;
    }
    let removes_a_part =
        |draft: &Draft| matches!(&draft.op, Op::Update(change) if change.cleared.is_some() || change.reminds());
    let may_cancel =
        |clause: &Clause| cancels || clause.verb() == Some(Verb::Cancel) && !case.drafts.iter().any(removes_a_part);
    if requests.iter().any(|clause| may_cancel(clause) && is_about_a_part(clause, case)) {
        return Err(Doubt::new("that may be about only a part of an event"));
    }
    Ok(())
}

/// Those of the `words` that say something and that no step holds.
fn left_of(words: &[usize], case: &Case<'_>) -> Words {
    let text = case.text;
    let cancels = case.drafts.iter().any(|draft| matches!(draft.op, Op::Cancel(_)));
    let edits = case.drafts.iter().any(|draft| matches!(draft.op, Op::Update(_)));
    let is_left = |&at: &usize| {
        let word = text.word(at);
        let is_padding = is_courtesy(word) && word != "next"
            || is_frame(word) && word != "first"
            || is_surrounding(word) && (word != "last" || !cancels)
            || is_generic_event(word) && word != "everything"
            || is_calendar(word)
            || is_calendar(text.word(at + 1));
        let is_a_field = !cancels && (names_a_field(word) || is_reminder(word)) || word == "reminder";
        // "My meeting with Bo and his manager" is found by Bo.
        let is_company = among!(text.before(at), his her their) && text.two_before(at) == "and" && !edits;
        let is_a_verb = || verb_at(text, at).is_some() && !text.is_in_a_title(at);
        text.is_content(at) && case.held[at] == Held::No && !is_padding && !is_a_field && !is_company && !is_a_verb()
    };
    words.iter().copied().filter(is_left).collect()
}

/// A name after "with", or after another guest, is never surplus.
fn is_a_guest(at: usize, case: &Case<'_>) -> bool {
    let text = case.text;
    let follows_one = matches!(text.before(at), "and" | ",") && case.held[at.saturating_sub(2)] != Held::No;
    text.is_name(at) && !is_role(text.word(at)) && (text.before(at) == "with" || follows_one)
}

/// A title that has swallowed a link, or a length: "a quick 10 with Bo".
fn check_titles(case: &mut Case<'_>) {
    let text = case.text;
    let is_a_length = |at: usize| {
        let is_round = text.number(at).is_some_and(|minutes| minutes % 5 == 0 && minutes <= 120);
        is_round && among!(text.word(at + 1), with w) && (at == 0 || !text.is_name(at - 1)) && !text.is_time(at)
    };
    let is_held = |&at: &usize| case.held[at] == Held::InText && !text.is_exact(at);
    let has_a_link =
        |draft: &Draft| matches!(&draft.op, Op::Create(new) if new.title.iter().any(|title| title.contains("://")));
    if (0..text.tokens.len()).filter(is_held).any(is_a_length) || case.drafts.iter().any(has_a_link) {
        case.doubts.push(Doubt::unverified());
    }
}

/// A statement beside a booking may name its guests, or tell what is at its time.
fn check_statement(clause: &Clause, case: &mut Case<'_>) -> Result<(), Doubt> {
    let text = case.text;
    let left = left_of(&clause.body, case);
    // "…at 12:30, she'll be in London" may be on either clock.
    let zone_at = |at: usize| {
        zone_of_place(text.word(at)).or_else(|| zone_of_place(&format!("{}_{}", text.word(at), text.word(at + 1))))
    };
    let is_abroad = |&&at: &&usize| {
        text.before(at) == "in" && zone_at(at).is_some_and(|zone| zone.wall(case.context.now) != case.context.wall())
    };
    if let Some(&place) = clause
        .body
        .iter()
        .find(is_abroad)
        .filter(|&&at| case.held[at] == Held::No)
        .filter(|_| !text.times.iter().any(|time| matches!(time.piece, Piece::Zone(..))))
        && text.times.iter().any(Mention::is_clock)
        && text.clauses.len() > 1
    {
        let zone = zone_at(place).map(|zone| zone.to_string()).unwrap_or_default();
        return Err(Doubt::new(format!(
            "that may be on the clock of {zone} or on yours; name the zone after the hour"
        ))
        .lasting());
    }
    let tells_who_comes = text.has(&clause.words, is_attending) && !text.is_bad_news(&clause.words);
    let gives_the_time = text.clauses.len() > 1 && case.new_times.iter().any(|time| clause.words.contains(time));
    let is_unheld_object = |&at: &usize| among!(text.two_before(at), have got) && among!(text.before(at), a an);
    if let Some(&guest) = left.iter().find(|&&at| tells_who_comes && text.is_name(at)) {
        case.left_out(&[guest]);
    } else if gives_the_time && left.len() > 1 && left.iter().any(is_unheld_object) {
        case.left_out(&left);
    }
    Ok(())
}

/// What is added must be an event, and go on this calendar: not "a note to the review", nor "to the family calendar".
fn check_is_an_event(clause: &Clause, case: &mut Case<'_>) -> Result<(), Doubt> {
    let text = case.text;
    let is_own = |&at: &usize| !text.is_exact(at) && !text.is_in_a_title(at);
    let is_attached = |&at: &usize| {
        let to_an_event = among!(text.word(at + 2), the my our) && !is_calendar(text.word(at + 3))
            || text.times.iter().any(|time| time.tokens.contains(&(at + 2)) && text.is_possessive(time));
        among!(text.word(at), note notes link description agenda slides)
            && among!(text.word(at + 1), to in)
            && to_an_event
    };
    if matches!(clause.verb(), Some(Verb::Add | Verb::Make))
        && clause.body.iter().take(4).filter(|at| is_own(at)).any(is_attached)
    {
        return Err(Doubt::new("that does not give the note or link; put it after a colon").lasting());
    }
    let names_a_calendar = |&at: &usize| {
        let is_named = text.is_content(at - 1) && !names_a_field(text.before(at)) && !is_courtesy(text.before(at));
        text.word(at) == "calendar" && is_determiner(text.two_before(at)) && is_named
    };
    if let Some(at) = clause.body.iter().copied().filter(|&at| at > 1).find(names_a_calendar) {
        case.doubts.push(Doubt::new(format!("I know no {}", Doubt::quoted(text, &[at - 1, at]))).lasting());
    }
    // "Add soccer on Saturday at 9 to Family".
    if let [.., to, name] = clause.body[..]
        && clause.verb() == Some(Verb::Add)
        && text.word(to) == "to"
        && text.time_before(to).is_some()
        && text.is_name(name)
        && !is_calendar(text.word(name))
    {
        case.doubts.push(Doubt::new(format!("{} may be a calendar", Doubt::quoted(text, &[name]))).lasting());
    }
    Ok(())
}

/// "Remove April 14 from my vacation", "cancel the room for the review", "remove him".
fn is_about_a_part(clause: &Clause, case: &Case<'_>) -> bool {
    let text = case.text;
    let removes_guests = case.drafts.iter().any(|draft| matches!(draft.op, Op::Update(_)));
    let takes_from = |&at: &usize| {
        let is_a_whole = is_determiner(text.word(at + 1))
            && text.is_content(at + 2)
            && case.held[at + 2] != Held::No
            && !is_calendar(text.word(at + 2))
            && !is_calendar(text.word(at + 3))
            && !among!(text.word(at + 2), list day plans events event appointments);
        // People call an entry a reminder.
        let is_a_part = |word: &str| is_attachment(word) || among!(word, day half part);
        match text.word(at) {
            _ if text.is_time(at) || text.is_exact(at) => false,
            "from" if text.before(at) == "apart" => false,
            "from" if text.time_before(at).is_some_and(|days| matches!(days.piece, Piece::Repeat(_))) => false,
            "from" | "off" => is_a_whole && !removes_guests && clause.body.first() != Some(&at),
            "for" | "to" | "of" | "on" => is_a_whole && is_a_part(text.before(at)),
            word => {
                among!(word, him her)
                    && text.before(at) != "with"
                    && !removes_guests
                    && !text.has(&clause.words, |word| is_calendar(word) || word == "list")
                    && (!text.is_content(at + 1) || among!(text.word(at + 1), off out))
            }
        }
    };
    clause.body.iter().any(takes_from)
}
