//! What a message and its conversation say of a step besides its fields. It is the same whoever read the fields.

use super::{
    Doubt,
    message::{
        Message, Verb, is_postponing,
        lexicon::{is_frame, is_past},
        verb_at,
    },
};
use crate::{
    action::Firmness,
    draft::{Draft, Op, Phrase, Selector},
    when::{Base, Mention, Part, Piece},
    words::{among, is_calendar, is_event_noun, is_generic_event},
};

/// Fills in the cues of checked steps. `subject` is the event that "it" means.
pub(super) fn add(drafts: &mut [Draft], text: &Message<'_>, subject: Option<&Selector>) -> Result<(), Doubt> {
    let all = text.all();
    let points_back = text.says(&all, is_relative);
    for (index, Draft { op, cues, .. }) in drafts.iter_mut().enumerate() {
        cues.language = text.language;
        // A later step's day may be that of the step before.
        cues.follows_on = index > 0 && matches!(op, Op::Create(_))
            || points_back
            || among!(text.word(0), and also then)
            || text.has(&all, |word| among!(word, too also instead));
        if let Some(subject) = subject {
            take_up(op, subject, text);
            if cues.days.is_empty() && points_back && subject.uid.is_some() {
                cues.days = day_of(subject);
            }
        }
        if let Op::Create(new) = op {
            let verb = text
                .clauses
                .iter()
                .filter(|clause| clause.verb().is_some())
                .find_map(|clause| clause.words.iter().copied().find(|&at| verb_at(text, at).is_some()));
            let (verb, object) = verb.map_or(("", ""), |at| (text.word(at), text.word(at + 1)));
            // To hold a meeting is to have it.
            let holds = verb == "hold" && !among!(object, a an) || text.has_words(&all, ["a", "hold"]);
            new.details.status = new.details.status.or((holds || verb == "pencil").then_some(Firmness::Tentative));
            // "The first hour of Monday" is not all of it.
            let is_measured = text.has(&text.without_times(&all), |word| {
                among!(word, hour hours minutes half) || Part::named(word).is_some()
            });
            cues.fills = (among!(verb, block protect keep) || holds) && !is_measured;
            cues.suits_guests = text.asks_what_suits;
            cues.plans_ahead = !among!(verb, log record add put note enter save);
            cues.is_past = among!(verb, log record) && text.has(&all, |word| is_past(word) || word == "earlier");
        }
        match op {
            Op::Move(change) => {
                (cues.postpones, cues.assumes_morning) = (postpones(text), assumes_morning(&change.to, text))
            }
            Op::Create(new) if subject.is_some() && new.title.is_none() && text.has(&all, |word| word == "it") => {
                return Err(Doubt::new("That may be about the last event or a new one"));
            }
            Op::Create(new) if new.repeat.is_empty() => {
                (cues.is_known, cues.may_exist) = familiarity(new.title.as_deref(), text)
            }
            _ => {}
        }
    }
    Ok(())
}

/// "That day", "the day before".
pub(super) fn is_relative(time: &Mention) -> bool {
    matches!(time.piece, Piece::Day(day) | Piece::DayPart(day, _) if matches!(day.base, Some(Base::Event(_))))
}

/// Fills in what "it" or "the second one" leaves to the events that were `meant` before.
pub(super) fn take_up(op: &mut Op, meant: &Selector, text: &Message<'_>) {
    let writes = op.writes();
    let Some(event) = op
        .selector_mut()
        .filter(|event| writes && event.people.is_empty() && event.when.is_empty() && event.uid.is_none())
    else {
        return;
    };
    let counts = meant.uid.is_none() && text.has(&text.all(), |word| among!(word, one ones them));
    if event.which.is_none() && event.title.is_none()
        || counts && event.title.as_deref().is_none_or(|title| title == "one")
    {
        *event = Selector { which: event.which.or(meant.which), scope: event.scope.or(meant.scope), ..meant.clone() };
    }
}

fn day_of(event: &Selector) -> Phrase {
    let day = event.when.when().ok().and_then(|when| when.day.date());
    day.map(Phrase::day).unwrap_or_default()
}

fn assumes_morning(to: &Phrase, text: &Message<'_>) -> bool {
    let Some(new) = to.when().ok().and_then(|to| to.clock).filter(|new| new.exact && new.hour < 12) else {
        return false;
    };
    let is_bare = |time: &Mention| matches!(time.piece, Piece::Clock(said) | Piece::Bare(said, _) if !said.exact && said.readings().contains(&new.readings()[0]));
    text.times.iter().any(is_bare)
        && !text.times.iter().any(|time| matches!(time.piece, Piece::Part(_) | Piece::DayPart(..)))
}

fn postpones(text: &Message<'_>) -> bool {
    let says = |class: fn(&str) -> bool| (0..text.tokens.len()).any(|at| class(text.word(at)) && !text.is_exact(at));
    says(|word| is_postponing(word) || word == "following") && !says(|word| among!(word, up forward ahead earlier))
        || says(|word| word == "put") && says(|word| word == "off")
}

/// Whether a new event is spoken of as one that exists ("put the retro at 3"), and whether it may be one.
fn familiarity(title: Option<&str>, text: &Message<'_>) -> (bool, bool) {
    let all = text.all();
    let verb = text.clauses.iter().find_map(|clause| clause.verb());
    let may_change =
        matches!(verb, None | Some(Verb::Make | Verb::Foreign)) || text.has(&all, |word| among!(word, mark hold));
    let title = text.language.tokens(title.unwrap_or_default());
    let first = title.iter().find(|token| token.is_content()).and_then(|first| text.find(&all, |word| first.is(word)));
    let Some(first) = first.filter(|_| may_change && text.exact.is_empty() && !text.has(&all, is_calendar)) else {
        return (false, false);
    };
    let opening = all.iter().copied().find(|&at| text.is_content(at) && !is_frame(text.word(at))).unwrap_or(first);
    let opens_with_its_name = is_event_noun(text.word(opening)) || is_generic_event(text.word(opening));
    let is_known = among!(text.before(first), the my our that);
    (is_known, !is_known && !among!(text.before(first), a an another new) && !opens_with_its_name)
}
