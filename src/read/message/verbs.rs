//! The verbs of a command.

use super::{
    Message,
    lexicon::{is_helper, is_problem, is_reminder},
};
use crate::{
    language::english,
    when::{Lead, Mention, Piece},
    words::{among, classes, is_calendar, is_event_noun},
};

/// What a verb asks for. Some need the rest of their clause to tell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::read) enum Verb {
    /// Only ever puts something on a calendar: "schedule".
    Schedule,
    /// Also gets things from businesses: "book".
    Book,
    /// Creates or changes: "make", "set", "put".
    Make,
    /// Creates, lengthens or invites.
    Add,
    Remind,
    Cancel,
    /// Cancels all that a time holds: "clear".
    Clear,
    /// With an amount, a shift: "move", "delay".
    Move,
    /// With an amount, a length: "change", "should be".
    Change,
    Extend,
    Shorten,
    Rename,
    Copy,
    /// Of two events, or of two guests: "swap", "replace".
    Swap,
    Invite,
    /// To an invitation: "accept", "say no to".
    Answer,
    Propose,
    Offer,
    /// Of one of the times that were offered: "Nina took Tuesday".
    Take,
    Uninvite,
    /// Says more about a new event: "mark it as busy".
    Label,
    Look,
    Escalate,
    /// Asks for what calagent does not do: "play", "order".
    Foreign,
}

/// How far a verb's particle may stand from it: "take the dentist on Friday off".
const REACH: usize = 12;

/// The verb that one word or two are, and how many.
fn listed(word: &str, next: &str) -> Option<(Verb, usize)> {
    let pair = english::verbs_of_two_words(word, next).map(|sense| (sense, 2));
    let (sense, length) = pair.or_else(|| Some((english::verbs(word)?, 1)))?;
    let verb = match sense {
        "schedule" => Verb::Schedule,
        "book" => Verb::Book,
        "make" => Verb::Make,
        "add" => Verb::Add,
        "remind" => Verb::Remind,
        "cancel" => Verb::Cancel,
        "clear" => Verb::Clear,
        "move" => Verb::Move,
        "change" => Verb::Change,
        "extend" => Verb::Extend,
        "shorten" => Verb::Shorten,
        "rename" => Verb::Rename,
        "copy" => Verb::Copy,
        "swap" => Verb::Swap,
        "invite" => Verb::Invite,
        "propose" => Verb::Propose,
        "offer" => Verb::Offer,
        "uninvite" => Verb::Uninvite,
        "escalate" => Verb::Escalate,
        "accept" => Verb::Answer,
        "show" => Verb::Look,
        _ => Verb::Foreign,
    };
    Some((verb, length))
}

classes! {
    /// Verbs with one meaning, which no reader may take for another action.
    pub(in crate::read) fn is_unmistakable {
        schedule create book cancel delete remove move reschedule postpone delay extend shorten rename
    }

    pub(in crate::read) fn is_postponing {
        postpone postponing postponed delay delayed defer push pushing pushed
    }
}

/// Verbs that only the words further on tell from others.
fn with_particle(text: &Message<'_>, at: usize) -> Option<(Verb, usize)> {
    let [first, second, third] = [0, 1, 2].map(|ahead| text.word(at + ahead));
    let later = |class: fn(&str) -> bool| (at + 1..at + REACH).any(|at| class(text.word(at)));
    let has_event = among!(second, the my our it) || is_event_noun(second) || third == "'s";
    let is_put_off = |at| among!(text.word(at), off back) && among!(text.word(at + 1), until till to by for a an);
    let leaves_the_calendar =
        |at| among!(text.word(at), off of from) && (at + 1..=at + 3).any(|at| is_calendar(text.word(at)));
    let repeats = || text.times.iter().any(|time| matches!(time.piece, Piece::Repeat(_)));
    let verb = match first {
        "take" | "shave" | "cut"
            if text.says(&[at + 1], Mention::is_amount) && later(|word| among!(word, off from)) =>
        {
            Verb::Shorten
        }
        "fit" | "squeeze" | "slot" | "pop" | "stick" if among!(second, a an) => Verb::Schedule,
        "fit" | "squeeze" | "slot" | "slip" if second == "in" => return Some((Verb::Schedule, 2)),
        "keep" if text.is_time(at + 1) && later(|word| among!(word, clear free open)) => Verb::Schedule,
        "throw" if later(|word| word == "cal" || is_calendar(word)) && later(|word| word == "on") => Verb::Schedule,
        "loop" if later(|word| among!(word, in into)) => Verb::Invite,
        "throw" if among!(second, a an) && !later(|word| word == "party") => Verb::Schedule,
        "stick" if among!(second, on in) => Verb::Add,
        "mark" | "set" | "show" if second == "status" || third == "status" => {
            if text.times.iter().any(|time| time.core < at && time.is_clock()) { Verb::Label } else { Verb::Schedule }
        }
        "take" if later(|word| word == "off") && !later(|word| word == "day") => Verb::Cancel,
        "take" | "get" if (at + 1..at + REACH).any(leaves_the_calendar) => Verb::Cancel,
        "put" if has_event && (at + 2..at + REACH).any(is_put_off) => Verb::Move,
        "bring" | "pull" if later(|word| among!(word, forward earlier)) => Verb::Move,
        "place" | "stick" | "pop" | "get" if later(is_calendar) && later(|word| among!(word, on in into)) => {
            Verb::Schedule
        }
        "give" | "get" if among!(second, me us) && (among!(third, a an) || text.is_time(at + 2)) => {
            let asks = later(|word| among!(word, list summary rundown overview));
            return Some((if asks { Verb::Look } else { Verb::Book }, 2));
        }
        "send" | "get" if among!(third, invite invitation) => {
            return Some((Verb::Schedule, 3 + usize::from(text.word(at + 3) == "out")));
        }
        "say" | "reply" | "respond" | "answer" if among!(second, yes no maybe tentative tentatively) => Verb::Answer,
        "tentatively" if among!(second, accept) => return Some((Verb::Answer, 2)),
        "turn" if later(|word| word == "down") && !later(|word| among!(word, volume music heat heating lights)) => {
            Verb::Answer
        }
        "tentative" | "maybe" | "yes"
            if at == 0
                && among!(second, on to for)
                && (text.is_content(2 + usize::from(third == "the"))
                    || text.time_from(1).is_some_and(|time| text.is_possessive(time))) =>
        {
            Verb::Answer
        }
        "send" if among!(second, regrets apologies) || among!(third, regrets apologies) => Verb::Answer,
        "mark" | "put"
            if second == "me"
                && later(|word| among!(word, tentative maybe attending going accepted declined))
                && later(|word| among!(word, for on)) =>
        {
            Verb::Answer
        }
        "change" | "switch" | "update" if among!(third, rsvp answer response reply) && second == "my" => {
            return Some((Verb::Answer, 3));
        }
        "look" if second == "for" && text.is_time(at + 2) => Verb::Look,
        "suggest" if later(|word| word == "instead") => Verb::Propose,
        "re" if second == "-" && among!(third, schedule book) => return Some((Verb::Move, 3)),
        "mark" | "show" if among!(second, it me myself) && (first == "mark" || third == "as") => Verb::Label,
        "call" | "name" | "title" | "label" if second == "it" => Verb::Label,
        "have" | "let"
            if has_event
                && later(|word| among!(word, run start begin end last repeat recur))
                && text.before(at) != "i" =>
        {
            Verb::Change
        }
        "start" | "begin"
            if has_event || text.times.iter().any(|time| matches!(time.piece, Piece::Shift(_) | Piece::SameEnd)) =>
        {
            Verb::Change
        }
        "stop"
            if text.is_content(at + 1)
                && (!second.ends_with("ing") || among!(second, doing having))
                && second != "off"
                || among!(second, the my our) =>
        {
            Verb::Cancel
        }
        "end" if text.times.iter().any(|time| time.core > at && time.lead == Lead::After && time.is_day()) => {
            Verb::Cancel
        }
        "end" if later(|word| word == "series") && text.times.is_empty() => Verb::Cancel,
        "end" | "finish" if has_event || first == "end" && text.is_content(at + 1) && !text.times.is_empty() => {
            Verb::Change
        }
        "repeat" if has_event && !text.is_time(at) => {
            if repeats() {
                Verb::Change
            } else {
                Verb::Copy
            }
        }
        "take" if repeats() && later(|word| word == "out") && text.is_time(at + 1) => Verb::Cancel,
        "turn" if second == "off" && later(is_reminder) && !later(|word| word == "alarm") => {
            return Some((Verb::Cancel, 2));
        }
        "switch" if later(|word| word == "and") && !later(|word| word == "to") => Verb::Swap,
        "cut"
            if has_event
                || text.times.iter().any(|time| time.is_amount() && matches!(time.lead, Lead::To | Lead::By)) =>
        {
            Verb::Shorten
        }
        "talk" | "speak" | "connect" if later(is_helper) && text.times.is_empty() => Verb::Escalate,
        "report" | "file" | "raise" if later(is_problem) && text.times.is_empty() => Verb::Escalate,
        _ => return None,
    };
    Some((verb, 1))
}

/// The verb that begins at a position, and how many tokens it takes.
pub(in crate::read) fn verb_at(text: &Message<'_>, at: usize) -> Option<(Verb, usize)> {
    let (word, next) = (text.word(at), text.word(at + 1));
    let begins_a_title = matches!(
        (word, next),
        ("book", "club")
            | ("drop", "off" | "by" | "in")
            | ("check", "in" | "up")
            | ("open", "house")
            | ("shift", "at" | "from")
            | ("offer", "review" | "letter" | "call" | "meeting")
            | (
                "release",
                "party" | "planning" | "review" | "meeting" | "retro" | "day" | "call" | "sync" | "at" | "on"
            )
    ) || (text.before(at), word) == ("going", "forward");
    if begins_a_title || (word, next) == ("make", "sure") || next == "-" && word != "re" && text.tokens[at + 1].glued {
        return None;
    }
    // The "in" of "pencil in two hours" may lead a time.
    with_particle(text, at).or_else(|| listed(word, if text.is_time(at + 1) { "" } else { next }))
}

/// Whether all from `from` on names one of some times: "Tuesday", "the 10am slot on Friday".
fn is_a_choice(text: &Message<'_>, from: usize) -> bool {
    let mut rest =
        (from..text.tokens.len()).take_while(|&at| text.is_time(at) || !matches!(text.word(at), "," | "." | ";" | "-"));
    rest.clone().any(|at| text.is_time(at))
        && rest.all(|at| text.is_time(at) || among!(text.word(at), the slot one hold option time with for))
}

/// The "now" of "lunch is at Luigi's now" and of "the standup is 9:15 from now on".
fn is_news(text: &Message<'_>, at: usize) -> bool {
    let is_last = (at + 1..text.tokens.len()).all(|at| text.is_mark(at) || text.word(at) == "on");
    let is_for_good = matches!((text.word(at), text.word(at + 1)), ("going", "forward") | ("now", "on"));
    text.word(at) == "now" && is_last && !text.is_time(at) || is_for_good
}

/// A verb said of its subject: "lunch is cancelled", "the call should be an hour".
pub(super) fn passive_at(text: &Message<'_>, at: usize) -> Option<Verb> {
    let (before, word, next) = (text.before(at), text.word(at), text.word(at + 1));
    let is_copula = among!(before, is are will) || before == "'s";
    let is_due = among!(before, should must) || before == "to" && among!(text.two_before(at), needs has);
    Some(match word {
        "cancelled" | "canceled" | "deleted" | "removed" | "erased" | "scrapped" | "cleared" => Verb::Cancel,
        "off" if among!(before, is called) => Verb::Cancel,
        "taken" | "come" if next == "off" => Verb::Cancel,
        "moved" if among!(next, away house abroad on) && !text.is_time(at + 1) => return None,
        "moved" | "rescheduled" | "postponed" | "pushed" | "delayed" | "bumped" | "shifted" => Verb::Move,
        "changed" | "updated" | "switched" if text.word(at + 2) != "mind" => Verb::Change,
        "actually" | "now" if is_copula => Verb::Change,
        "is" | "starts" if next != "now" && (0..text.tokens.len()).any(|at| is_news(text, at)) => Verb::Change,
        "has" if among!(next, taken picked chosen) && at <= 2 && text.is_content(0) && is_a_choice(text, at + 2) => {
            Verb::Take
        }
        "took" | "takes" | "picked" | "picks" | "chose" | "chooses" | "wants" | "confirmed" | "accepted" | "went"
            if (at == 1 || at == 2 && text.is_capital(1)) && text.is_content(0) && is_a_choice(text, at + 1) =>
        {
            Verb::Take
        }
        "extended" => Verb::Extend,
        "shortened" => Verb::Shorten,
        "renamed" => Verb::Rename,
        "called"
            if before == "be" && text.is_exact(at + 1) && (0..at).all(|at| !among!(text.word(at), it which that)) =>
        {
            Verb::Rename
        }
        "be" if is_due && among!(next, on in) && is_calendar(text.word(at + 3)) => Verb::Schedule,
        "scheduled" | "booked" | "added" if before == "be" => Verb::Schedule,
        "be" | "last" | "start" | "run" | "end" if is_due || (text.two_before(at), before) == ("it", "to") => {
            Verb::Change
        }
        _ => return None,
    })
}
