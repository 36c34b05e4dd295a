//! What the words say besides the action's fields.

use super::{people, target, title};
use crate::{
    action::{Bearing, Cues, Target},
    read::{
        intent::Intent,
        lexicon::{Verb, is_frame, is_past},
        syntax::{Act, Doubt, is_bad_news},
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
    let scene = scene(intent, act, text);
    if matches!(intent, Intent::Cancel | Intent::Reschedule) && scene.is_some_and(|words| says_more(words, act, text)) {
        return Err(Doubt("I cannot tell which days and hours that covers".into()));
    }
    let of_subject = || {
        let start = subject.filter(|subject| subject.uid.is_some() && points_back(act, text))?.datetime.as_ref()?;
        Some(start.split('T').next()?.to_owned())
    };
    let bearing = |words: &Words| {
        let is_meant = !act.asides.contains(words) || points_back(act, text) || is_absence(words, text);
        if is_meant { Bearing::Meant } else { Bearing::InPassing }
    };
    Ok(Cues {
        days: scene.and_then(|words| text.phrase(&days_in(words, text), |_| false)).or_else(of_subject),
        bearing: scene.map(bearing),
        follows_on: follows_on(act, text),
        person: person(act, text),
        except,
        postpones: intent == Intent::Reschedule && postpones(act, text),
        is_known: intent == Intent::Create && is_known(act, text),
    })
}

/// "I'm away on Friday", but not "I'm ill, back on Friday" or "I'm busy with Friday's demo".
fn is_absence(words: &[usize], text: &Text<'_>) -> bool {
    let is_away = |word: &str| {
        is_bad_news(word) && !among!(word, because since)
            || among!(word, holiday vacation travelling traveling trip flight flying ill conflict)
    };
    text.has(words, is_away)
        && !text.has(words, |word| among!(word, back return returning returns))
        && !text.says(words, |mention| text.is_possessive(mention))
}

/// "That day", "the day before".
fn is_relative(mention: &Mention) -> bool {
    matches!(mention.piece, Piece::Day(day) | Piece::DayPart(day, _) if matches!(day.base, Some(Base::Event(_))))
}

fn points_back(act: &Act, text: &Text<'_>) -> bool {
    text.says(&act.words, is_relative)
}

/// The mentions in a clause that give days, or parts of them.
fn days_in<'t>(words: &[usize], text: &'t Text<'_>) -> Vec<&'t Mention> {
    let times = text.times_in(words);
    let is_days = |&(index, mention): &(usize, &&Mention)| match mention.piece {
        Piece::Part(_) => true,
        // "April 12 to 16".
        Piece::Bare(..) => matches!(mention.lead, Lead::To | Lead::Until) && index > 0 && times[index - 1].is_day(),
        _ => mention.is_day() && !is_relative(mention),
    };
    times.iter().enumerate().filter(is_days).map(|(_, &mention)| mention).collect()
}

/// The nearest clause that sets the scene: "I'm away on Friday", but not "I must prepare for Friday".
fn scene<'a>(intent: Intent, act: &'a Act, text: &Text<'_>) -> Option<&'a Words> {
    let points_back = points_back(act, text);
    let sets_it = |words: &&Words| {
        let first = days_in(words, text).into_iter().find(|mention| mention.is_day());
        let is_plain = |day: &Mention| matches!(day.lead, Lead::None | Lead::On | Lead::Of | Lead::From);
        first.is_some_and(|day| points_back || is_plain(day) && !text.has(words, is_past))
    };
    // Another request's day is its own, unless this one points to it or would otherwise fall on today.
    let earlier = Some(&act.earlier).filter(|_| points_back || intent == Intent::Create);
    let test = act.condition.as_ref().map(|(test, _)| test);
    [&act.setting].into_iter().chain(test).chain(act.asides.iter().rev()).chain(earlier).find(sets_it)
}

/// Whether a scene says more than its days: "I'm away on May 20 and 27", "I leave at 3 on Friday, so clear the rest".
fn says_more(scene: &Words, act: &Act, text: &Text<'_>) -> bool {
    let days = days_in(scene, text);
    let goes_on = |day: &&Mention| {
        let next = day.tokens.end + 1;
        text.before(next) == "and" && !text.is_time(next) && text.word(next).starts_with(char::is_numeric)
    };
    // "The rest of the day" names none.
    let names_a_day = |mention: &Mention| mention.is_day() && text.word(mention.tokens.end - 1) != "day";
    let has_hours = text.says(scene, |mention| mention.is_clock() && !days.contains(&mention));
    let leans_on_it =
        act.is_plural(text) && !text.says(&act.object, |mention| mention.is_clock() || names_a_day(mention));
    days.iter().any(goes_on) || has_hours && leans_on_it && act.asides.contains(scene)
}

fn follows_on(act: &Act, text: &Text<'_>) -> bool {
    let opens_turn = act.words.first() == Some(&0) && among!(text.word(0), and also then);
    opens_turn || points_back(act, text) || text.has(&act.words, |word| among!(word, too also instead))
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

/// "Put the retro at 3" and "let's do the retro at 3", unlike "book the retro" and "put the retro on my calendar".
fn is_known(act: &Act, text: &Text<'_>) -> bool {
    let words = text.without_times(title::clause(act, text));
    let opening = words.into_iter().find(|&at| text.is_content(at) && !is_frame(text.word(at)));
    let may_change =
        matches!(act.verb, None | Some(Verb::Make)) || text.has(&act.words, |word| among!(word, mark hold));
    opening.is_some_and(|at| among!(text.before(at), the my our))
        && may_change
        && !text.has(&act.words, is_calendar)
        && !text.says(&act.words, |mention| matches!(mention.piece, Piece::Repeat(_)))
        && text.exact.is_empty()
}
