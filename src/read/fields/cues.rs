//! What the words say besides the action's fields.

use super::{people, target, title};
use crate::{
    action::{Cues, Target},
    read::{
        intent::Intent,
        lexicon::{Verb, is_past},
        syntax::{Act, Doubt},
        text::{Text, Words},
    },
    when::{Base, Lead, Mention, Piece},
    words::{among, is_calendar},
};

/// `subject` is the event of the last turn.
pub(super) fn read(intent: Intent, act: &Act, text: &Text<'_>, subject: Option<&Target>) -> Result<Cues, Doubt> {
    let except = match (&act.spares, intent) {
        (None, _) => None,
        (Some(words), Intent::Cancel | Intent::Reschedule) => Some(target::spared(words, text)?),
        (Some(_), _) => return Err(Doubt::about(text, &act.words)),
    };
    Ok(Cues {
        days: days(intent, act, text, subject),
        person: person(act, text),
        except,
        postpones: intent == Intent::Reschedule && postpones(act, text),
        is_known: intent == Intent::Create && is_known(act, text),
    })
}

/// The days of the nearest clause that sets the scene: "I'm away on Friday", but not "I must prepare for Friday".
fn days(intent: Intent, act: &Act, text: &Text<'_>, subject: Option<&Target>) -> Option<String> {
    let is_relative =
        |mention: &Mention| matches!(mention.piece, Piece::Day(day) if matches!(day.base, Some(Base::Event(_))));
    let points_back = text.says(&act.words, is_relative);
    let of_clause = |words: &Words| {
        let days: Vec<_> = text.times_in(words).into_iter().filter(|day| day.is_day() && !is_relative(day)).collect();
        let sets_the_scene =
            matches!(days.first()?.lead, Lead::None | Lead::On | Lead::Of) && !text.has(words, is_past);
        text.phrase(&days, |_| false).filter(|_| sets_the_scene || points_back)
    };
    // Another request's day is its own, unless this one points to it or would otherwise fall on today.
    let earlier = Some(&act.earlier).filter(|_| points_back || intent == Intent::Create);
    let test = act.condition.as_ref().map(|(test, _)| test);
    let clauses = [&act.setting].into_iter().chain(test).chain(act.asides.iter().rev()).chain(earlier);
    let of_subject = || Some(subject?.datetime.as_ref()?.split('T').next()?.to_owned()).filter(|_| points_back);
    clauses.into_iter().find_map(of_clause).or_else(of_subject)
}

/// Who "our" takes in: the subject of a clause before.
fn person(act: &Act, text: &Text<'_>) -> Option<String> {
    let is_ours = text.has(&act.words, |word| word == "our");
    is_ours.then(|| people::field(&people::mentioned(text, &act.asides))).flatten()
}

fn postpones(act: &Act, text: &Text<'_>) -> bool {
    let says = |class: fn(&str) -> bool| act.words.iter().any(|&at| class(text.word(at)) && !text.is_exact(at));
    says(|word| among!(word, postpone postponing postponed delay delayed defer following))
        || says(|word| among!(word, push pushing pushed)) && !says(|word| among!(word, up forward ahead earlier))
        || says(|word| word == "put") && says(|word| word == "off")
}

/// "Put the retro at 3", unlike "add the retro" and "put the retro on my calendar".
fn is_known(act: &Act, text: &Text<'_>) -> bool {
    let words = text.without_times(title::clause(act, text));
    let opening = words.iter().copied().find(|&at| text.is_content(at) && !among!(text.word(at), reminder alert));
    let is_definite = opening.is_some_and(|at| among!(text.before(at), the my our));

    is_definite
        && !text.has(&act.words, is_calendar)
        && text.exact.is_empty()
        && (act.verb != Some(Verb::Add) || text.has(&words, |word| word == "reminder"))
}
