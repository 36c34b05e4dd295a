//! Short replies in a conversation: "yes", "undo that", "2", "the Friday one", "3pm".

use super::message::{
    Message, Words,
    lexicon::{is_auxiliary, is_courtesy, is_negation, is_question_word},
    verb_at,
};
use crate::{
    draft::{Draft, Op, Phrase},
    handlers::{Choice, Missing, Question},
    language::{Language, Spoken},
    when::{
        Mention, Piece,
        grammar::{cardinal_word, ordinal_word},
    },
    words::{Kind, Token, among},
};

/// A reply that steers the conversation rather than the calendar.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Control {
    /// Go ahead.
    Yes,
    /// Drop the question.
    No,
    /// Take back the last change.
    Undo,
}

/// The control that a whole reply is, if it is one.
pub fn control(reply: &str) -> Option<Control> {
    control_in(reply, Language::ENGLISH)
}

/// The same in a conversation in the `usual` language, where another's yes and no count too.
pub(crate) fn control_in(reply: &str, usual: Language) -> Option<Control> {
    let reply = Some(reply).filter(|reply| reply.len() <= 60)?;
    let own = match Spoken::of(reply, Language::ENGLISH) {
        Spoken::Known(own) => Some(own).filter(|&own| own != usual),
        Spoken::Other => None,
    };
    [usual].into_iter().chain(own).find_map(|language| control_of(reply, &language.tokens(reply)))
}

fn control_of(reply: &str, tokens: &[Token]) -> Option<Control> {
    let words: Vec<_> =
        tokens.iter().filter(|token| token.kind != Kind::Mark).map(|token| token.word.as_str()).collect();
    let is = |key: fn(&str) -> bool, rest: fn(&str) -> bool| {
        words.iter().any(|word| key(word))
            && words
                .iter()
                .all(|&word| key(word) || rest(word) || among!(word, please thanks thank you it that) || word == "'s")
    };
    if is(
        |word| among!(word, undo revert),
        |word| among!(word, the my last change can could no oops sorry wait actually this),
    ) || matches!(
        &words[words.iter().take_while(|word| is_courtesy(word)).count()..],
        ["scratch", "that"] | ["put" | "change", "it", "back"]
    ) {
        Some(Control::Undo)
    } else if is(
        |word| among!(word, no n nope nah dont never nevermind stop abort forget leave neither none),
        |word| among!(word, mind do not way of them those),
    ) {
        Some(Control::No)
    } else if is(
        |word| among!(word, yes y yeah yep yup sure ok okay confirm confirmed ahead correct anyway do),
        |word| among!(word, go book fine right),
    ) {
        // "That's correct" agrees, but "correct that" and "sure?" do not.
        let asks_for_a_change = words.windows(2).any(|pair| matches!(pair, ["correct", "it" | "that"]));
        (!asks_for_a_change && !reply.trim_end().ends_with('?')).then_some(Control::Yes)
    } else {
        None
    }
}

/// Whether a reply to a change could be about the change or about its event: "cancel that".
pub(crate) fn may_mean_undo(reply: &str, language: Language) -> bool {
    let tokens = language.tokens(reply.get(..reply.floor_char_boundary(60)).unwrap_or_default());
    let words = tokens.iter().filter(|token| token.kind != Kind::Mark).map(|token| token.word.as_str());
    let words: Vec<_> = words.filter(|word| !is_courtesy(word) && *word != "wait").collect();
    matches!(words[..], ["cancel" | "delete" | "remove", "that"] | ["remove", "it"])
}

/// The new time in a reply to a booking or a move: "no, Friday at 1", "actually 4pm".
pub(crate) fn correction(reply: &str, language: Language) -> Option<Phrase> {
    let tokens = language.tokens(Some(reply).filter(|reply| reply.len() <= 200)?);
    let corrects = |token: &Token| among!(token.word.as_str(), no actually sorry oops wait meant);
    let opening =
        tokens.iter().take_while(|token| corrects(token) || token.kind == Kind::Mark || token.is("i")).count();
    let time = Phrase::parse(&reply[tokens.get(opening)?.bytes.start..], language);
    let is_a_time = time.when().is_ok_and(|when| when.clock.is_some() || !when.day.is_empty());
    // "No, tomorrow's" names another event.
    let is_an_owner = tokens.iter().any(|token| token.is("'s"));
    (is_a_time && !is_an_owner && tokens[..opening].iter().any(corrects)).then_some(time)
}

/// The command as it is once `reply` has answered `question`; none if the reply is a command of its own.
pub(crate) fn answer(reply: &str, question: &Question, language: Language) -> Option<Vec<Draft>> {
    let text = Message::in_language(Some(reply).filter(|reply| reply.len() <= 200)?, language);
    let words: Words = (0..text.tokens.len()).filter(|&at| !text.is_mark(at)).collect();
    let mut steps = question.steps.clone();
    let step = steps.get_mut(question.step)?;
    if let Some(index) = chosen(reply, &text, &words, question) {
        step.clone_from(&question.choices.get(index)?.step);
        return Some(steps);
    }
    match question.missing {
        Missing::Time => {
            let opening = words.iter().find(|&&at| {
                text.is_time(at)
                    || !among!(text.word(at), make it how what about let lets do say try ok okay then no actually)
                        && text.word(at) != "'s"
            })?;
            let closing =
                words.iter().rfind(|&&at| !among!(text.word(at), please then thanks works is fine good instead))?;
            let time =
                Phrase::parse(reply.get(text.tokens[*opening].bytes.start..text.tokens[*closing].bytes.end)?, language);
            time.when().ok()?;
            let field = match &mut step.op {
                Op::Create(new) => &mut new.when,
                Op::Move(change) => &mut change.to,
                Op::Copy(copy) => &mut copy.to,
                Op::Respond(answer) => &mut answer.proposal,
                op => return op.selector_mut().map(|event| event.when = time).map(|()| steps),
            };
            *field = refined(field, &time);
        }
        Missing::Event | Missing::Person => {
            let is_command = words.iter().any(|&at| verb_at(&text, at).is_some() || is_negation(text.word(at)))
                || words.first().is_none_or(|&at| is_question_word(text.word(at)) || is_auxiliary(text.word(at)));
            let name: Words = words
                .iter()
                .copied()
                .filter(|&at| text.is_content(at) && !among!(text.word(at), one ones mean meant))
                .collect();
            let fits = |label: &str| {
                name.iter().all(|&at| {
                    language.tokens(&label.replace(['“', '”', '<', '>', '@'], " ")).iter().any(|token| {
                        token.is(text.word(at))
                            || label.contains(text.word(at)) && text.tokens[at].kind == Kind::Address
                    })
                })
            };
            let named: Vec<_> = question.choices.iter().filter(|choice| fits(&choice.label)).collect();
            let time = Some(text.phrase(&text.times_in(&words), |_| false)).filter(|time| !time.is_empty());
            match (named.as_slice(), time) {
                _ if is_command => return None,
                ([choice], None) if !name.is_empty() => step.clone_from(&choice.step),
                (_, time)
                    if question.missing == Missing::Event
                        && (time.is_some() && name.is_empty()
                            || !name.is_empty() && (!named.is_empty() || question.choices.is_empty())) =>
                {
                    let target = step.op.selector_mut()?;
                    if let Some(time) = time {
                        target.when = refined(&target.when, &time);
                    }
                    target.title = Some(
                        [target.title.take(), text.quote(&name)].into_iter().flatten().collect::<Vec<_>>().join(" "),
                    )
                    .filter(|reason| !reason.is_empty())
                    .or(Some("event".into()));
                }
                _ => return None,
            }
        }
        Missing::Command | Missing::Nothing => return None,
    }
    Some(steps)
}

/// The index that "2", "the second one", "the last" or "yes" picks.
fn chosen(reply: &str, text: &Message<'_>, words: &[usize], question: &Question) -> Option<usize> {
    let count = question.choices.len();
    if count == 1 && question.missing != Missing::Nothing && control_in(reply, text.language) == Some(Control::Yes) {
        return Some(0);
    }
    let is_label = |choice: &Choice| choice.label.eq_ignore_ascii_case(reply.trim().trim_end_matches('.'));
    if let Some(index) = question.choices.iter().position(is_label) {
        return Some(index);
    }
    let mut telling: Words = words
        .iter()
        .copied()
        .filter(
            |&at| !among!(text.word(at), the number option choice please book take slot time lets do go with ok okay),
        )
        .collect();
    if telling.len() == 2 && text.word(telling[1]) == "one" {
        telling.pop();
    }
    let [at] = telling[..] else { return None };
    let place = match (text.tokens[at].kind, text.word(at)) {
        (Kind::Digits(place), _) => place,
        // "The 2nd" may be a date.
        (Kind::Ordinal(place), _) if text.word(at + 1) == "one" => place,
        (_, "last") => count.try_into().ok()?,
        (_, word) => ordinal_word(word).or_else(|| cardinal_word(word))?,
    };
    usize::try_from(place).ok()?.checked_sub(1).filter(|&index| index < count)
}

/// A reply's time, with whatever the earlier phrase said that it does not say again.
fn refined(earlier: &Phrase, reply: &Phrase) -> Phrase {
    let is_clock = |mention: &Mention| mention.is_clock() || mention.piece == Piece::AllDay;
    let (new_day, new_clock) = (reply.mentions().any(Mention::is_day), reply.mentions().any(is_clock));
    let when = reply.when().ok();
    let settles_half = when
        .as_ref()
        .is_some_and(|when| when.clock.is_some_and(|clock| clock.exact) || when.part.is_some() || when.all_day);
    // "Friday" picks from "next week" or is checked against "March 19", and "the 12th" picks from "May".
    let narrows = |mention: &Mention| match (&mention.piece, &when) {
        (Piece::Day(day), Some(when)) if when.day.is_bare_weekday() => {
            day.weekday.is_none() && (day.pick.is_some() || day.number.is_some())
        }
        (Piece::Day(day), Some(when)) => when.day.is_bare_number() && day.month.is_some() && day.number.is_none(),
        _ => false,
    };
    let stays = |mention: &Mention| match mention.piece {
        Piece::Day(_) | Piece::DayPart(..) => !new_day || narrows(mention),
        Piece::Clock(_) | Piece::Bare(..) => !new_clock,
        Piece::Part(_) => !settles_half,
        Piece::Zone(..) | Piece::Repeat(_) | Piece::Count(_) | Piece::Amount(_) => true,
        _ => !new_day && !new_clock,
    };
    earlier.filtered(stays).and(reply)
}
