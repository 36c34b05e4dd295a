//! The verbs of a command.

use crate::{
    read::text::Text,
    when::{Lead, Mention, Piece},
    words::{among, is_calendar, is_generic_event},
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
    Invite,
    Uninvite,
    /// Says more about a new event: "mark it as busy".
    Label,
    Look,
    Escalate,
    /// Asks another kind of assistant: "play", "order".
    Foreign,
}

macro_rules! verbs {
    ($($verb:ident: $($word:ident)+;)+) => {
        fn one_word(word: &str) -> Option<Verb> {
            match word {
                $($(stringify!($word))|+ => Some(Verb::$verb),)+
                _ => None,
            }
        }
    };
}

verbs! {
    Schedule: schedule scheduling create creating arrange organize organise plan setup block pencil insert enter log
        record save note mark hold;
    Book: book booking reserve;
    Make: make making set setting put putting;
    Add: add adding include;
    Remind: remind notify alert;
    Cancel: cancel cancelling canceling delete deleting remove removing erase drop scrap nix ditch kill axe skip
        unschedule unbook eliminate discard trash scrub void annul abort bin;
    Clear: clear clearing wipe;
    Move: move moving reschedule rescheduling rebook rearrange shift bump push pushing delay postpone postponing defer
        slide prepone nudge scoot redo;
    Change: change changing update updating modify edit alter adjust switch revise amend reset;
    Extend: extend lengthen prolong increase stretch;
    Shorten: shorten reduce trim decrease;
    Rename: rename retitle relabel;
    Invite: invite;
    Uninvite: uninvite disinvite;
    Look: show list find check verify display view search know tell locate confirm suggest;
    Escalate: escalate complain;
    Foreign: play order wake turn send email text message tweet post rent translate convert calculate dim lock unlock
        pay transfer navigate ask define spell mute place open accept decline join forward share rsvp
        duplicate clone reject restore undo recommend;
}

/// Verbs of more than one word.
fn phrasal(text: &Text<'_>, at: usize) -> Option<(Verb, usize)> {
    let [first, second, third] = [0, 1, 2].map(|ahead| text.word(at + ahead));
    let later = |class: fn(&str) -> bool| (at + 1..at + 12).any(|at| class(text.word(at)));
    Some(match (first, second) {
        ("get", "rid") => (Verb::Cancel, 2 + usize::from(third == "of")),
        ("call" | "cross" | "take" | "knock", "off") | ("cross" | "rub" | "strike", "out") => (Verb::Cancel, 2),
        ("take" | "shave" | "knock" | "cut" | "chop", _)
            if text.says(&[at + 1], Mention::is_amount) && later(|word| among!(word, off from)) =>
        {
            (Verb::Shorten, 1)
        }
        ("lock", "in") | ("make", "room") if !text.times.is_empty() => {
            (Verb::Schedule, 1 + usize::from(!text.is_time(at + 1)))
        }
        ("take", "out") | ("toss", _) if later(|word| is_generic_event(word) || word == "reminder") => {
            (Verb::Cancel, 1)
        }
        ("give", "the" | "my" | "our")
            if later(|word| among!(word, extra more another))
                && text.times.iter().any(|mention| matches!(mention.piece, Piece::Amount(_) | Piece::Growth(_))) =>
        {
            (Verb::Extend, 1)
        }
        ("double", "check") => (Verb::Look, 2),
        ("take", "it" | "that") if third == "away" => (Verb::Cancel, 1),
        ("keep", _) if later(|word| among!(word, blocked reserved)) => (Verb::Schedule, 1),
        ("pull", "in") => (Verb::Move, 2),
        ("transfer", "my" | "the" | "our")
            if !text.times.is_empty() && !later(|word| among!(word, money funds balance account)) =>
        {
            (Verb::Move, 1)
        }
        ("have", "the" | "my" | "our") if later(|word| among!(word, run start begin end last)) => (Verb::Change, 1),
        ("stick" | "pop" | "throw", "it" | "that") if among!(third, in on) => (Verb::Schedule, 1),
        ("take", "it" | "that") if among!(third, out down) => (Verb::Cancel, 1),
        ("put", _)
            if (at + 2..at + 8)
                .any(|at| among!(text.word(at), off back) && among!(text.word(at + 1), until till to by for a an))
                && among!(second, my the our it) =>
        {
            (Verb::Move, 1)
        }
        ("take", "my" | "the") if later(|word| word == "put") && later(|word| word == "it") => (Verb::Look, 1),
        ("fit" | "squeeze", "a" | "an") if later(|word| among!(word, into in)) || !text.times.is_empty() => {
            (Verb::Schedule, 1)
        }
        ("tack", _) => (Verb::Add, 1 + usize::from(second == "on")),
        ("toss" | "throw", "out" | "away") => (Verb::Cancel, 2),
        ("kick" | "roll", "the" | "my" | "our" | "it") if later(|word| among!(word, out over back to)) => {
            (Verb::Move, 1)
        }
        ("get" | "pull" | "knock" | "strike", _)
            if later(|word| among!(word, off from))
                && later(is_calendar)
                && (first != "get" || later(|word| word == "off")) =>
        {
            (Verb::Cancel, 1)
        }
        ("take", _)
            if later(|word| among!(word, off)) && !later(|word| word == "day")
                || later(|word| among!(word, out from)) && later(is_calendar) =>
        {
            (Verb::Cancel, 1)
        }
        ("free", "up") | ("clear" | "wipe", "out") => (Verb::Clear, 2),
        ("put", "off") | ("put" | "set", "back") => (Verb::Move, 2),
        ("re", "-" | "schedule") if among!(third, schedule book) || second == "schedule" => {
            (Verb::Move, 2 + usize::from(second == "-"))
        }
        ("bring" | "pull", _) if later(|word| among!(word, forward earlier)) => (Verb::Move, 1),
        ("give" | "get", "me" | "us")
            if among!(third, a an) && !later(|word| among!(word, list summary rundown overview))
                || text.is_time(at + 2) && among!(text.word(at + 3), an hour hours minutes) =>
        {
            (Verb::Book, 2)
        }
        ("get", "a" | "an") if !among!(third, invite invitation) && later(is_generic_event) => (Verb::Book, 1),
        ("show", "it" | "me") if third == "as" => (Verb::Label, 1),
        ("place" | "stick" | "throw" | "pop" | "get", _)
            if later(is_calendar) && later(|word| among!(word, on in into onto)) && second != "rid" =>
        {
            (Verb::Schedule, 1)
        }
        ("scratch", "the" | "my") => (Verb::Cancel, 1),
        ("swap", _) if !later(|word| among!(word, and with)) => (Verb::Move, 1),
        ("bring" | "pull" | "look", "up") | ("tell" | "give" | "read", "me") => (Verb::Look, 2),
        ("set" | "line" | "fix", "up") | ("set", "aside") | ("block" | "mark" | "carve", "off" | "out") => {
            (Verb::Schedule, 2)
        }
        ("put" | "jot" | "write" | "note" | "mark", "down")
        | ("put" | "pencil" | "slot" | "add" | "squeeze" | "fit", "in")
            if !text.is_time(at + 1) =>
        {
            (Verb::Schedule, 2)
        }
        ("send" | "get", "an" | "a") if among!(third, invite invitation) => {
            (Verb::Schedule, 3 + usize::from(text.word(at + 3) == "out"))
        }
        ("mark" | "have", "it" | "me" | "myself") | ("call" | "name" | "title" | "label", "it") => (Verb::Label, 1),
        ("talk" | "speak" | "connect" | "transfer" | "get", _)
            if later(|word| among!(word, human representative operator support))
                && !later(|word| among!(word, at on)) =>
        {
            (Verb::Escalate, 1)
        }
        ("talk" | "speak", "to" | "with")
            if (at + 2..at + 5).any(|at| among!(text.word(at), person someone somebody agent))
                && text.times.is_empty() =>
        {
            (Verb::Escalate, 1)
        }
        ("report" | "file" | "raise", _) if later(|word| among!(word, problem issue bug complaint)) => {
            (Verb::Escalate, 1)
        }
        _ => return None,
    })
}

/// The verb that begins at a position, and how many tokens it takes.
pub(in crate::read) fn verb_at(text: &Text<'_>, at: usize) -> Option<(Verb, usize)> {
    let (word, next) = (text.word(at), text.word(at + 1));
    // These begin titles.
    let is_noun = matches!(
        (word, next),
        ("book", "club")
            | ("drop", "off" | "by" | "in")
            | ("check", "in" | "up")
            | ("open", "house")
            | ("pick", "up")
            | ("trash", "day" | "pickup")
            | ("shift", "at" | "from")
    );
    if is_noun || (word, next) == ("make", "sure") || next == "-" && word != "re" && text.tokens[at + 1].glued {
        return None;
    }
    // These are verbs only before an event: "start the review later", "cut Friday's call".
    let has_object = among!(next, the my our it) || text.word(at + 2) == "'s";
    let single = match word {
        "start" | "begin" | "end" | "finish" => (has_object
            || text.times.iter().any(|mention| matches!(mention.piece, Piece::Shift(_))))
        .then_some(Verb::Change),
        "correct" | "fix" => {
            (has_object && text.times.iter().any(|mention| mention.lead == Lead::To)).then_some(Verb::Change)
        }
        "copy" => has_object.then_some(Verb::Foreign),
        "cut" => has_object.then_some(Verb::Shorten),
        _ => one_word(word),
    };
    phrasal(text, at).or(single.map(|verb| (verb, 1)))
}

/// A verb said of its subject: "lunch is cancelled", "the call should be an hour".
pub(in crate::read) fn passive_at(text: &Text<'_>, at: usize) -> Option<Verb> {
    let (before, word, next) = (text.before(at), text.word(at), text.word(at + 1));
    Some(match word {
        "cancelled" | "canceled" | "deleted" | "removed" | "erased" | "scrapped" => Verb::Cancel,
        "off" if among!(before, is called) => Verb::Cancel,
        "taken" | "come" if next == "off" => Verb::Cancel,
        "moved" | "rescheduled" | "postponed" | "pushed" | "delayed" | "bumped" | "shifted" => Verb::Move,
        "changed" if text.word(at + 2) == "mind" => return None,
        "changed" | "updated" | "switched" => Verb::Change,
        "moving" | "rescheduling" if before == "needs" => Verb::Move,
        "cancelling" | "canceling" | "deleting" | "removing" if before == "needs" => Verb::Cancel,
        "meant" if before == "i" => Verb::Change,
        "actually" if among!(before, is) || before == "'s" => Verb::Change,
        "extended" => Verb::Extend,
        "shortened" => Verb::Shorten,
        "renamed" => Verb::Rename,
        "called" | "named" | "titled"
            if before == "be"
                && text.two_before(at) == "should"
                && text.is_exact(at + 1)
                && (0..at).all(|at| !among!(text.word(at), it which that)) =>
        {
            Verb::Rename
        }
        "scheduled" | "booked" | "added" if among!(before, be) => Verb::Schedule,
        "now" if among!(before, is are will) || before == "'s" => Verb::Change,
        "be" | "last" | "start" | "run"
            if among!(before, should must) || before == "to" && among!(text.two_before(at), needs has) =>
        {
            Verb::Change
        }
        // "I want the yard work to begin at 8".
        "be" | "start" | "begin"
            if before == "to"
                && (1..at).any(|at| among!(text.word(at), the my our) && among!(text.before(at), want like need)) =>
        {
            Verb::Change
        }
        "go" if before == "to" && next == "to" && among!(text.two_before(at), needs has) => Verb::Move,
        "should" | "needs" if next == "end" || text.word(at + 2) == "end" => Verb::Change,
        _ => return None,
    })
}
