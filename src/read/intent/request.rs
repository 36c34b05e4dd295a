//! What a request supports. Most verbs say; "make", "set" and "add" depend on what follows.

use super::{
    Intent,
    Support::{self, Nothing, Possible, Sure},
    is_for_another_service, question,
};
use crate::{
    read::{
        fields,
        lexicon::Verb,
        syntax::{Act, points_back},
        text::Text,
    },
    when::{Lead, Mention, Piece},
    words::{among, is_calendar, is_determiner, is_event_noun, is_generic_event},
};

pub(super) fn support(verb: Verb, act: &mut Act, text: &Text<'_>) -> Support {
    if verb != Verb::Look && fields::update::is_asked_for(act, text) {
        return Sure(Intent::Update);
    }
    let request = Request { verb, act, text, first: act.object.first().copied().unwrap_or(text.tokens.len()) };
    if let Some(meant) =
        request.lengthens().then_some(Verb::Extend).or(request.changes_an_event().then_some(Verb::Change))
    {
        act.verb = Some(meant);
        return Sure(Intent::Reschedule);
    }
    let opening = [0, 1, 2].map(|ahead| text.word(request.first + ahead));
    let has = |class: fn(&str) -> bool| text.has(&act.object, class);
    let has_clock = text.says(&act.words, Mention::is_clock);
    match verb {
        Verb::Look => question::support(act, text),
        Verb::Remind if has(|word| among!(word, what when who where)) => question::support(act, text),
        Verb::Schedule | Verb::Book | Verb::Make | Verb::Add | Verb::Remind | Verb::Invite
            if is_for_another_service(act, text) =>
        {
            Nothing
        }
        Verb::Schedule | Verb::Book | Verb::Make | Verb::Add | Verb::Remind | Verb::Invite => Sure(Intent::Create),
        // "Mark me as busy from 2 to 4", "set my status to away".
        Verb::Label if among!(opening[0], me myself) && has_clock => Sure(Intent::Create),
        Verb::Change if opening[..2] == ["my", "status"] || has(|word| word == "status") && act.indirect => {
            Possible(Intent::Create)
        }
        // "Update my calendar with lunch at 1".
        Verb::Change if is_calendar(opening[1]) && opening[2] == "with" => Sure(Intent::Create),
        Verb::Cancel | Verb::Clear => Sure(Intent::Cancel),
        Verb::Move | Verb::Change | Verb::Extend | Verb::Shorten => Sure(Intent::Reschedule),
        Verb::Escalate => Sure(Intent::Escalate),
        // "Play tennis with Bo at 5".
        Verb::Foreign
            if has_clock
                && !among!(opening[0], the my our)
                && has(|word| word == "with")
                && !has(|word| is_generic_event(word) || is_event_noun(word))
                && !is_for_another_service(act, text) =>
        {
            act.object.clone_from(&act.words);
            Possible(Intent::Create)
        }
        Verb::Foreign if has(is_calendar) => question::support(act, text),
        _ => Nothing,
    }
}

struct Request<'a> {
    verb: Verb,
    act: &'a Act,
    text: &'a Text<'a>,
    /// Where the object begins.
    first: usize,
}

impl Request<'_> {
    /// "Add 30 minutes to the standup".
    fn lengthens(&self) -> bool {
        let Self { act, text, first, .. } = *self;
        let is_added = |mention: &Mention| {
            let [link, determiner, noun] = [0, 1, 2].map(|ahead| text.word(mention.tokens.end + ahead));
            let is_object = mention.core == first || text.before(mention.core) == "another";
            let to_an_event = among!(link, to onto on)
                && !is_calendar(noun)
                && (is_determiner(determiner) || !text.says(&act.words, Mention::is_clock));
            mention.is_amount() && is_object && to_an_event
        };
        self.verb == Verb::Add && text.says(&act.object, is_added)
    }

    /// Whether a verb that could create is said of an event that exists.
    fn changes_an_event(&self) -> bool {
        let Self { act, text, verb, first } = *self;
        let times = text.times_in(&act.words);
        let is_dated_owner = |mention: &Mention| mention.core == first && text.is_possessive(mention);
        let is_definite = among!(text.word(first), the my our it that) && !is_calendar(text.word(first + 1))
            || times.iter().any(|mention| is_dated_owner(mention));
        let makes_a_noun = text.before(first) == "make" && text.is_content(first) && text.word(first) != "time";
        // "Instead of 2", "an hour later", "make lunch 1:30 instead".
        let replaces = times.iter().any(|mention| {
            mention.lead == Lead::Instead
                || matches!(mention.piece, Piece::Shift(_) | Piece::Growth(_) | Piece::SameTime)
        }) || (is_definite || makes_a_noun) && text.has(&act.words, |word| word == "instead");
        let gives_start =
            times.iter().any(|mention| mention.is_clock() && !matches!(mention.lead, Lead::Ending | Lead::Until));
        let gives_day = times.iter().any(|mention| mention.is_day() && !is_dated_owner(mention));
        // "The coffee should be scheduled for an hour".
        let only_length = is_definite && !times.is_empty() && !gives_start && !gives_day;
        let is_indefinite = among!(text.word(first), a an me time some);
        // "Make lunch 2 hours", "make it end at 5", "make the sync 3pm".
        let is_predicate = |mention: &Mention| {
            mention.core > first && mention.lead == Lead::None && !text.is_content(mention.tokens.end)
        };
        let reshapes = !is_indefinite
            && !gives_start
            && times.last().is_some_and(|last| {
                matches!(last.lead, Lead::Ending | Lead::Until)
                    && times.len() == 1 + usize::from(is_dated_owner(times[0]))
                    || last.lead == Lead::Ending
                    || last.is_amount() && is_predicate(last)
            });
        let restates = is_definite
            && (points_back(text, &act.object)
                || times
                    .iter()
                    .find(|mention| !is_dated_owner(mention))
                    .is_some_and(|new| new.lead == Lead::To || is_predicate(new) && !gives_day));
        let is_reminder = text.has(&act.words, |word| among!(word, remind reminder alert));
        match verb {
            Verb::Make | Verb::Label => {
                replaces && !is_reminder || (only_length || reshapes || restates) && !text.has(&act.words, is_calendar)
            }
            Verb::Schedule | Verb::Book => replaces && !is_reminder && !is_indefinite || only_length && act.indirect,
            _ => false,
        }
    }
}
