//! Each step is the kind of thing that the message asks for, and each request in the message has its step.

use std::mem::discriminant;

use super::{Case, Held};
use crate::{
    action::{Details, Scope, Which},
    draft::{Draft, Op},
    read::{
        Doubt,
        message::{
            Clause, Message, Verb, is_unmistakable,
            lexicon::{is_absence, is_finite, is_frame},
            verb_at,
        },
    },
    when::{Lead, Mention, Piece},
    words::{Kind, among, classes, is_determiner, is_event_noun, is_generic_event, is_pronoun},
};

classes! {
    /// Openings of a statement about the world: "the shop closes at 9".
    fn is_third_person { the it its this that he she they you }
}

/// Whether a verb can ask for a step.
pub(super) fn asks_for(verb: Verb, op: &Op) -> bool {
    use Verb::{
        Add, Answer, Book, Cancel, Change, Clear, Copy, Escalate, Extend, Invite, Label, Look, Make, Move, Offer,
        Propose, Remind, Rename, Schedule, Shorten, Swap, Take, Uninvite,
    };
    match op {
        Op::Create(_) => matches!(verb, Schedule | Book | Make | Add | Remind | Invite | Label),
        Op::Move(_) => matches!(verb, Move | Change | Extend | Shorten | Make | Add | Label | Schedule | Book),
        Op::Cancel(_) => matches!(verb, Cancel | Clear),
        Op::Update(change) if !change.remove.is_empty() => matches!(verb, Cancel | Uninvite | Change | Swap),
        Op::Update(change) if matches!(verb, Cancel | Clear) => {
            change.cleared.is_some() || !change.remove_reminders.is_empty()
        }
        Op::Update(change) if matches!(verb, Schedule | Swap | Look) => change.details != Details::default(),
        Op::Respond(_) => matches!(verb, Answer | Propose),
        Op::Offer(_) => verb == Offer,
        Op::Take(_) => verb == Take,
        Op::Copy(_) => verb == Copy,
        Op::Swap(..) => verb == Swap,
        Op::Update(_) => matches!(verb, Rename | Change | Move | Make | Add | Invite | Remind | Label),
        Op::List(_) | Op::FindTime(_) => matches!(verb, Look | Remind),
        Op::Escalate(_) => verb == Escalate,
    }
}

pub(super) fn check(case: &mut Case<'_>) -> Result<(), Doubt> {
    let text = case.text;
    let requests: Vec<_> = text.clauses.iter().filter_map(|clause| Some((clause, clause.verb()?))).collect();
    let has_step = |verb: Verb| case.drafts.iter().any(|draft| asks_for(verb, &draft.op));
    let said = |clause: &Clause| Doubt::new(format!("the message says {}", Doubt::quoted(text, &clause.words)));
    for op in case.drafts.iter().map(|draft| &draft.op) {
        let is_asked = requests.iter().any(|&(_, verb)| asks_for(verb, op)) || is_update_of_the_calendar(op, text);
        let plain = requests.iter().find(|(clause, _)| {
            clause
                .words
                .iter()
                .any(|&at| is_unmistakable(text.word(at)) && verb_at(text, at).is_some() && !clause.body.contains(&at))
        });
        match plain.filter(|_| !is_asked) {
            Some((clause, _)) => return Err(said(clause)),
            None if op.writes() && !(if is_asked { fits_its_verb(op, case) } else { needs_no_verb(op, case) }) => {
                case.doubts.push(Doubt::unverified())
            }
            None => {}
        }
    }
    // A request that lists nothing is for one thing, whatever else the message names: "Ann is ill, so delete it".
    let names_its_own = |clause: &Clause| !matches!(clause.body[..], [only] if among!(text.word(only), it that));
    let is_one_request = requests.iter().filter(|(clause, _)| names_its_own(clause)).count() <= 1;
    let is_repeated = |draft: &Draft| {
        let alike = case.drafts.iter().filter(|other| discriminant(&other.op) == discriminant(&draft.op));
        draft.op.writes() && alike.count() > 1
    };
    let lists = |word: &str| matches!(word, "and" | "," | "&" | ";" | "/" | "+" | "plus" | "then");
    if let Some((clause, _)) = requests.last().filter(|_| is_one_request)
        && !requests.iter().any(|(clause, _)| text.has(&clause.body, lists))
        && case.drafts.iter().any(is_repeated)
        && requests.iter().all(|&(_, verb)| verb == requests[0].1)
    {
        case.doubts.push(said(clause));
    }
    // "Cancel lunch and put it on Friday" is one move, and "find my 3pm and cancel it" one cancellation.
    let moves = case.drafts.iter().any(|draft| matches!(draft.op, Op::Move(_)));
    let is_met = |clause: &Clause, verb: Verb| {
        let points_back = text.has(&text.all(), |word| among!(word, it that));
        has_step(verb)
            || verb == Verb::Look
            || matches!(verb, Verb::Schedule | Verb::Book | Verb::Cancel)
                && case.drafts.iter().any(|draft| matches!(draft.op, Op::Take(_)))
            || matches!(verb, Verb::Schedule | Verb::Book)
                && text.has(&clause.words, |word| among!(word, hold holds))
                && has_step(Verb::Offer)
            || verb == Verb::Cancel && moves && points_back
            || verb == Verb::Change && !clause.body.iter().any(|&at| case.held[at] == Held::No && text.is_name(at))
    };
    let writes = case.writes();
    let unmet = requests.iter().filter(|&&(clause, verb)| writes && !is_met(clause, verb));
    let unmet: Vec<_> = unmet
        .map(|&(clause, verb)| if verb == Verb::Foreign { said(clause).lasting() } else { said(clause) })
        .collect();
    case.doubts.extend(unmet);
    Ok(())
}

/// Other people's text yields one step about one event, and invites nobody.
pub(super) fn check_pasted(case: &mut Case<'_>) -> Result<(), Doubt> {
    let [draft] = case.drafts else { return Err(Doubt::new("pasted text gives one action")) };
    let is_one = draft
        .op
        .selector()
        .is_none_or(|event| event.which != Some(Which::All) && event.scope.is_none_or(|scope| scope == Scope::This));
    match &draft.op {
        Op::Create(new) if new.people.is_empty() && new.details.optional_person.is_none() => Ok(()),
        Op::Move(_) | Op::Cancel(_) if is_one => Ok(()),
        _ => Err(Doubt::new("pasted text can only add, move or cancel the one event that it tells of, with no guests")),
    }
}

/// "Update my calendar with lunch at 1".
fn is_update_of_the_calendar(op: &Op, text: &Message<'_>) -> bool {
    matches!(op, Op::Create(_)) && text.has_words(&text.all(), ["calendar", "with"])
}

/// Whether the message tells of a time in place of another: "to 4", "instead", "an hour later", "now at 3".
fn tells_of_a_change(case: &Case<'_>) -> bool {
    let text = case.text;
    let is_goal = |time: &&Mention| case.new_times.first() == Some(&time.core) && time.lead == Lead::To;
    let is_relative = |time: &Mention| {
        time.lead == Lead::Instead
            || time.is_amount() && time.lead == Lead::By
            // "I'll be 5 minutes late" moves nothing.
            || matches!(time.piece, Piece::Shift(_) | Piece::Growth(_)) && !among!(text.word(time.tokens.end - 1), early late)
    };
    let is_now = |&at: &usize| {
        text.word(at) == "now"
            && at > 1
            && (text.is_time(at + 1) || text.is_time(at - 1) || among!(text.word(at + 1), a an))
    };
    let is_an_arrow = |&at: &usize| matches!(text.word(at), ">" | "→") && text.is_time(at + 1);
    text.times.iter().any(|time| is_goal(&time) || is_relative(time))
        || text.has(&text.all(), |word| among!(word, instead rather not))
        || text.all().iter().any(|at| is_now(at) || is_an_arrow(at))
}

/// "Make" and "book" can create or change, so the other words must agree.
fn fits_its_verb(op: &Op, case: &Case<'_>) -> bool {
    let text = case.text;
    let has_verb = |wanted: fn(Verb) -> bool| text.clauses.iter().filter_map(Clause::verb).any(wanted);
    match op {
        Op::Create(new) => {
            let replaces_one = text.has_words(&text.without_times(&text.all()), ["instead", "of"])
                || text.times.iter().any(|time| time.lead == Lead::Instead || matches!(time.piece, Piece::Growth(_)));
            let is_shifted = new.when.when().is_ok_and(|when| when.shift.is_some() && !when.day.is_empty());
            !replaces_one
                && !is_shifted
                && !text
                    .clauses
                    .iter()
                    .any(|clause| clause.verb().is_some() && text.is_for_another_service(&clause.words))
        }
        Op::Move(change) => {
            let all = text.all();
            let only_resizes = !(change.length.is_empty() && change.repeat.is_empty()) && change.to.is_empty();
            let is_definite = text
                .has_pair(&all, |first, second| among!(first, make set put mark) && among!(second, the my our it that))
                || change.event.title.is_none() && text.has(&all, |word| word == "make")
                || text.has(&all, |word| word == "make") && text.has(&all, |word| among!(word, be end run go));
            has_verb(|verb| matches!(verb, Verb::Move | Verb::Change | Verb::Extend | Verb::Shorten | Verb::Cancel))
                || tells_of_a_change(case)
                || only_resizes
                || is_definite && !text.has(&all, |word| among!(word, a an))
        }
        _ => true,
    }
}

/// Whether a step is plain without a verb that we know: "lunch with Alex at 1", "punt the review to Thursday".
fn needs_no_verb(op: &Op, case: &Case<'_>) -> bool {
    let (text, all) = (case.text, case.text.all());
    let words = text.without_times(&all);
    let opening = words.iter().find(|&&at| !text.is_mark(at)).map_or("", |&at| text.word(at));
    match op {
        Op::Create(new) => {
            let names_one = text.has(&all, |word| is_event_noun(word) || is_generic_event(word) || word == "with");
            let timed = case.new_times.first().and_then(|&at| text.clause_of(at)).map_or(&all, |clause| &clause.words);
            let is_mine = text.has(&all, |word| among!(word, i im ive ill id we my me please))
                || text.has_pair(&all, |first, second| matches!((first, second), ("can" | "could" | "would", "you")));
            let is_news = (is_third_person(opening) || text.has(timed, |word| is_finite(word) || word == "'s"))
                && !is_mine
                && !names_one
                || text.has(&all, is_absence);
            // A time and nothing else may answer a question that we did not ask.
            let is_dated = (new.when.mentions().any(|time| time.is_day()) || !new.repeat.is_empty())
                && (0..text.tokens.len()).any(|at| case.held[at] == Held::InText && !text.is_time(at));
            // "Lunch at 1 sounds awful": the time splits the words of the title.
            let goes_on = |&at: &usize| {
                let after_time = at > 0
                    && text.is_time(at - 1)
                    && words.first().is_some_and(|&first| first < at && text.is_content(first));
                after_time
                    && text.is_content(at)
                    && text.tokens[at].kind == Kind::Word
                    && !text.is_name(at)
                    && !is_frame(text.word(at))
                    && text.word(at).ends_with('s')
            };
            let is_order =
                words.get(1).is_some_and(|&second| is_determiner(text.word(second)) || is_pronoun(text.word(second)));
            (names_one || is_dated || is_order)
                && !is_news
                && !words.iter().any(goes_on)
                && !(among!(opening, have let) && words.iter().any(|&at| is_a_verb_after_a_name(at, text)))
                && !tells_of_a_change(case)
                && !text.is_for_another_service(&all)
        }
        // An amount that the words go on from may be a gap or a delay: "15 minutes on both sides".
        Op::Move(change) if change.to.is_empty() && text.says(&all, |time| is_qualified(time, text)) => false,
        Op::Move(change) => {
            tells_of_a_change(case)
                || change.to.is_empty()
                || !change.event.when.is_empty() && case.text.times.iter().any(|time| time.lead == Lead::To)
        }
        _ => false,
    }
}

fn is_qualified(time: &Mention, text: &Message<'_>) -> bool {
    let mut after = (time.tokens.end..text.tokens.len()).take_while(|&at| !text.is_mark(at));
    time.is_amount() && (text.before(time.core) == "with" || after.any(|at| text.is_content(at) && !text.is_time(at)))
}

/// The "wrap" of "have lunch with Bo wrap at 1".
fn is_a_verb_after_a_name(at: usize, text: &Message<'_>) -> bool {
    at > 1 && text.is_name(at - 1) && text.is_content(at) && !text.is_capital(at)
}
