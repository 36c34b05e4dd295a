//! The verbs of a command, and the other word classes that only the readers need.

use super::text::Text;
use crate::{
    when::Mention,
    words::{among, classes, is_calendar, is_generic_event},
};

/// What a verb asks for. Some need the rest of their clause to tell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Verb {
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

classes! {
    /// Words that open or close a request and ask for nothing.
    pub(super) fn is_courtesy {
        hi hello hey ok okay alright right lol great good perfect awesome cool nice fine sure yes yeah yep no nope oh um
        uh well so and but then also now next please pls plz kindly thanks thank thx cheers sorry oops actually just
        alexa siri olly cortana google calagent assistant computer excellent wonderful finally lastly anyway
    }

    /// Words between the opening of a request and its verb: "could you", "I'd like to".
    pub(super) fn is_frame {
        can could would will you u i we id im ill wed ive me us to like love need needs want wanted wanna gonna have
        got gotta going am let lets go ahead help try be able possible possibly must should shall better mind really
        quickly do was were wondering hoping hope trying looking for it is that are think any way chance ok okay
        decided also just please now kindly first
    }

    pub(super) fn is_question_word { what whats when whens where wheres who whos whom whose which why how }

    pub(super) fn is_auxiliary { do does did is are am was were have has had should any anything isnt arent didnt havent }

    /// Words that open a clause as its subject.
    pub(super) fn is_subject { i im ill ive id we it its he she they that thats there theres nobody something }

    /// Verbs that show that words are a clause rather than a name.
    pub(super) fn is_finite { is are was were has have had will would should can could needs isnt arent wont cant am }

    pub(super) fn is_negation {
        not dont never cant cannot wont shouldnt didnt doesnt isnt arent wasnt havent hasnt couldnt wouldnt mustnt
        neither nor without avoid stop
    }

    /// Words that make a thing less than certain, or someone else's idea.
    pub(super) fn is_hedge {
        might maybe perhaps probably thinking considering wonder whether unsure suppose imagine hypothetically almost
        nearly either unless except excluding besides apart kidding joking
    }

    pub(super) fn is_past { was were had went did met saw attended missed finished ended used ate yesterday ago already }

    /// What one books with a business, or sets on another device.
    pub(super) fn is_service {
        flight flights plane airline airlines fly hotel hotels motel suite car cars rental rent table tables
        reservation reservations ticket tickets seat seats train bus restaurant people adults pto delivery room spot
    }

    pub(super) fn is_device {
        alarm alarms timer timers uber lyft taxi cab playlist list lists thermostat lights volume temperature
        weather forecast tv channel vacuum roomba oven radio song songs podcast payment
    }

    pub(super) fn is_street { street st road rd avenue ave lane drive boulevard blvd way square place }

    /// Who someone is, rather than their name.
    pub(super) fn is_role {
        wife husband mom mum dad mother father parents son daughter kids children family friend friends boss manager
        team staff client clients customer customers doctor dentist lawyer accountant everyone everybody colleagues
        sister brother girlfriend boyfriend partner general status department hr sales marketing vendor investors
    }

    pub(super) fn is_problem {
        broken problem issue error bug wrong fails failed failing crash crashes crashed complaint complain urgent
        emergency locked charged refund invoice billing support human help stuck missing outage working unhappy
    }

    pub(super) fn is_small_talk {
        you very much a lot bye goodbye morning afternoon evening night lol haha all that is be will for your help the
        appreciate it nothing else how are see later have day
    }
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
                .any(|at| among!(text.word(at), off back) && among!(text.word(at + 1), until till to by a an))
                && among!(second, my the our it) =>
        {
            (Verb::Move, 1)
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
        ("put", "off" | "back") => (Verb::Move, 2),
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
pub(super) fn verb_at(text: &Text<'_>, at: usize) -> Option<(Verb, usize)> {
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
    let class = |verb, listed: bool| listed.then_some((verb, 1));
    phrasal(text, at)
        .or_else(|| class(Verb::Schedule, among!(word, schedule scheduling create creating arrange organize organise plan setup block pencil insert enter log record save note mark hold)))
        .or_else(|| class(Verb::Book, among!(word, book booking reserve)))
        .or_else(|| class(Verb::Make, among!(word, make making set setting put putting)))
        .or_else(|| class(Verb::Add, among!(word, add adding include)))
        .or_else(|| class(Verb::Remind, among!(word, remind notify alert)))
        .or_else(|| class(Verb::Cancel, among!(word, cancel cancelling canceling delete deleting remove removing erase drop scrap nix ditch kill axe skip unschedule unbook eliminate discard trash scrub void annul abort)))
        .or_else(|| class(Verb::Clear, among!(word, clear clearing wipe)))
        .or_else(|| class(Verb::Move, among!(word, move moving reschedule rescheduling rebook rearrange shift bump push pushing delay postpone postponing defer slide prepone nudge scoot redo)))
        .or_else(|| class(Verb::Change, among!(word, change changing update updating modify edit alter adjust switch revise amend reset)))
        .or_else(|| class(Verb::Change, among!(word, start begin end finish) && (among!(next, the my our it) || text.word(at + 2) == "'s")))
        .or_else(|| class(Verb::Extend, among!(word, extend lengthen prolong increase stretch)))
        .or_else(|| class(Verb::Shorten, among!(word, shorten reduce trim decrease) || word == "cut" && (among!(next, the my our it) || text.word(at + 2) == "'s")))
        .or_else(|| class(Verb::Rename, among!(word, rename retitle)))
        .or_else(|| class(Verb::Invite, among!(word, invite)))
        .or_else(|| class(Verb::Uninvite, among!(word, uninvite disinvite)))
        .or_else(|| class(Verb::Look, among!(word, show list find check display view search know tell locate confirm suggest)))
        .or_else(|| class(Verb::Escalate, among!(word, escalate complain)))
        .or_else(|| class(Verb::Foreign, among!(word, play order wake turn send email text message tweet post rent translate convert calculate dim lock unlock pay transfer navigate ask define spell mute place open accept decline join forward share rsvp)))
}

/// A verb said of its subject: "lunch is cancelled", "the call should be an hour".
pub(super) fn passive_at(text: &Text<'_>, at: usize) -> Option<Verb> {
    let (before, word, next) = (text.before(at), text.word(at), text.word(at + 1));
    Some(match word {
        "cancelled" | "canceled" | "deleted" | "removed" | "erased" | "scrapped" => Verb::Cancel,
        "off" if among!(before, is called) => Verb::Cancel,
        "taken" | "come" if next == "off" => Verb::Cancel,
        "moved" | "rescheduled" | "postponed" | "pushed" | "delayed" | "bumped" | "shifted" => Verb::Move,
        "changed" | "updated" | "switched" => Verb::Change,
        "moving" | "rescheduling" if before == "needs" => Verb::Move,
        "cancelling" | "canceling" | "deleting" | "removing" if before == "needs" => Verb::Cancel,
        "meant" if before == "i" => Verb::Change,
        "actually" if among!(before, is) || before == "'s" => Verb::Change,
        "extended" => Verb::Extend,
        "shortened" => Verb::Shorten,
        "renamed" => Verb::Rename,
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
        "should" | "needs" if next == "end" || text.word(at + 2) == "end" => Verb::Change,
        _ => return None,
    })
}
