//! The fields of a change to an event's title, place, guests or reminder.

use super::{people, target, trimmed, without_padding};
use crate::{
    action::{Target, UpdateMeeting},
    read::{
        lexicon::{Verb, is_attachment, is_street},
        syntax::{Act, Doubt, points_back},
        text::{Text, Words},
    },
    when::{Anchor, Lead, Mention, Piece},
    words::{Kind, among, is_calendar, is_event_noun, is_generic_event},
};

/// The words for the event, and what changes.
type Found = (Words, UpdateMeeting);

pub(in crate::read) fn is_asked_for(act: &Act, text: &Text<'_>) -> bool {
    find(act, text).is_some()
}

pub(super) fn read(act: &Act, text: &Text<'_>) -> Result<UpdateMeeting, Doubt> {
    let unclear = || Doubt::about(text, &act.words);
    let (name, mut update) = find(act, text).ok_or_else(unclear)?;
    if update.reminder.is_some() && matches!(act.verb, Some(Verb::Change | Verb::Move)) {
        return Err(Doubt("I can add a reminder, but not change one".into()));
    }
    // "Invite Bo instead of Sam" is two changes.
    if text.has_words(&act.words, ["instead", "of"]) {
        return Err(unclear());
    }
    if update.remove_person.as_deref().is_some_and(|guest| among!(guest, him her them)) {
        update.remove_person = Some(people::field(&people::mentioned(text, &act.asides)).ok_or_else(unclear)?);
    }
    let times = text.times_in(&name);
    // "Move lunch to 2 and the place to Luigi's" is more than an update.
    let also_moves = times.iter().any(|mention| mention.lead == Lead::To && mention.tokens.start > name[0]);
    if also_moves || !act.indirect && !act.details.is_empty() {
        return Err(unclear());
    }
    let mut target = target::read(act, text, &name, &times)?;
    // The grammar takes "before the review" as a time, so the event's name may be in it.
    if let Some(inner) = update.target.reason.as_deref().map(Text::new) {
        let named = target::asked_about(&Words::from_iter(0..inner.tokens.len()), &inner);
        let datetime = named.datetime.iter().chain(&target.datetime).cloned().reduce(|one, other| one + ", " + &other);
        target = Target { datetime, ..named };
    }
    Ok(UpdateMeeting { target, ..update })
}

fn find(act: &Act, text: &Text<'_>) -> Option<Found> {
    let verb = act.verb?;
    let words = without_padding(text, &if act.indirect { act.said() } else { act.object.clone() });
    match verb {
        // "The retro should be called Lookback".
        Verb::Rename if act.indirect && !text.exact.is_empty() => Some((act.object.clone(), titled(text)?)),
        Verb::Rename | Verb::Change | Verb::Make | Verb::Move => {
            new_text(verb, text, &words).or_else(|| reminder(text, &words))
        }
        Verb::Label => Some((Words::new(), titled(text)?)),
        Verb::Add | Verb::Invite => reminder(text, &words).or_else(|| guests_added(verb, text, &words)),
        Verb::Cancel | Verb::Uninvite => guests_removed(verb, text, &words),
        Verb::Remind => reminder(text, &words),
        _ => None,
    }
}

/// The change to the title that follows "called".
fn titled(text: &Text<'_>) -> Option<UpdateMeeting> {
    let new_title = text.quote(&Words::from_iter(text.exact.first()?.clone()));
    Some(UpdateMeeting { new_title, ..UpdateMeeting::default() })
}

/// "Rename X to Y", "change the location of X to Y", "move X to room 4".
fn new_text(verb: Verb, text: &Text<'_>, words: &[usize]) -> Option<Found> {
    let divides = |&at: &usize| text.word(at) == "to" || text.word(at) == "as" && verb == Verb::Rename;
    let before_quotation =
        |at: &usize| divides(at) && text.tokens.get(at + 1).is_some_and(|next| next.kind == Kind::Quoted);
    let (name, value) = words.split_at(words.iter().position(before_quotation).or(words.iter().position(divides))?);
    let value = &value[1 + usize::from(value.get(1).is_some_and(|&at| text.word(at) == "be"))..];
    let is_field = |at: usize| among!(text.word(at + 1), of for on to) && !text.tokens[at].capital;
    let field = |class: fn(&str) -> bool| name.iter().copied().find(|&at| class(text.word(at)) && is_field(at));
    let (title, place) =
        (field(|word| among!(word, name title subject)), field(|word| among!(word, location place venue room address)));
    let name: Words = name.iter().copied().filter(|&at| Some(at) != title.or(place)).collect();
    let scope = value
        .iter()
        .position(|&at| matches!((text.word(at), text.word(at + 1)), ("from", "now") | ("going", "forward")));
    let value = &value[..scope.unwrap_or(value.len())];
    let end = value.iter().rposition(|&at| !matches!(text.word(at), "." | "?" | "!" | "," | "instead"))?;
    let new = text.quote(&value[..=end]);
    if verb == Verb::Rename || title.is_some() {
        return Some((name, UpdateMeeting { new_title: new, ..UpdateMeeting::default() }));
    }
    let is_place = |word: &str| {
        among!(word, room zoom teams office boardroom cafe cafeteria building floor house library lobby hall park)
            || is_street(word)
    };
    let moves_place = verb != Verb::Make && text.has(value, is_place) && !trimmed(text, &name).is_empty()
        || verb == Verb::Move && points_back(text, &name) && text.has(value, is_place);
    ((place.is_some() || moves_place) && text.times_in(value).is_empty())
        .then(|| (name, UpdateMeeting { location: new, ..UpdateMeeting::default() }))
}

fn is_existing(text: &Text<'_>, words: &[usize]) -> bool {
    let Some(&first) = words.first() else { return false };
    (among!(text.word(first), the my our that this it)
        || text.is_time(first) && words.iter().take(4).any(|&at| text.word(at) == "'s"))
        && !text.has(words, is_calendar)
}

fn is_name_list(text: &Text<'_>, words: &[usize]) -> bool {
    let names = people::names(text, words);
    !names.is_empty()
        && names.iter().all(|name| name.len() > 1)
        && people::list_at(text, words, words[0]) == words
        && !text.has(words, |word| {
            word.ends_with("ing") && word.len() > 5
                || among!(word, time drive flight ride travel)
                || is_attachment(word)
        })
}

/// "Add Sam to the budget review". "Add a trip to the zoo" is a new event.
fn guests_added(verb: Verb, text: &Text<'_>, words: &[usize]) -> Option<Found> {
    let (guests, name) = words.split_at(words.iter().position(|&at| text.word(at) == "to")?);
    let name = &name[1..];
    let names_event = text.has(name, |word| is_event_noun(word) || is_generic_event(word))
        || points_back(text, name) && text.has(name, |word| among!(word, it that this));
    let has_clock =
        text.times_in(name).iter().any(|mention| matches!(mention.piece, Piece::Clock(_) | Piece::Bare(..)));
    let is_address = guests.iter().any(|&at| text.tokens[at].kind == Kind::Address);
    let is_update = is_existing(text, name) && (names_event || !has_clock || verb == Verb::Invite)
        || names_event && (verb == Verb::Add || !has_clock && !among!(text.word(name[0]), a an))
        || is_address && verb == Verb::Add;
    (is_update && is_name_list(text, guests)).then(|| {
        (
            name.to_vec(),
            UpdateMeeting { add_person: people::field(&people::names(text, guests)), ..UpdateMeeting::default() },
        )
    })
}

/// "Remove Sam from the review" must never remove the review.
fn guests_removed(verb: Verb, text: &Text<'_>, words: &[usize]) -> Option<Found> {
    let divider = words.iter().position(|&at| among!(text.word(at), from off)).filter(|&index| index > 0)?;
    let (guests, name) = (&words[..divider], &words[divider + 1..]);
    let names_something = name.iter().any(|&at| text.is_content(at) || text.word(at) == "it");
    let is_pronoun = matches!(guests, [only] if among!(text.word(*only), him her them));
    (names_something && (verb == Verb::Uninvite || is_pronoun || is_name_list(text, guests)))
        .then(|| (name.to_vec(), UpdateMeeting { remove_person: text.quote(guests), ..UpdateMeeting::default() }))
}

/// "Remind me 10 minutes before the review", "add a 10 minute reminder to lunch".
fn reminder(text: &Text<'_>, words: &[usize]) -> Option<Found> {
    let times = text.times_in(words);
    let is_cue = |word: &str| among!(word, reminder alert alarm notification);
    let cued = text.has(words, is_cue) || words.first().is_some_and(|&at| among!(text.before(at), remind alert notify));
    let is_ahead = |mention: &&&Mention| match mention.piece {
        Piece::Anchor(Anchor { after: false, gap: Some(_), .. }) => true,
        Piece::Amount(_) => is_cue(text.word(mention.tokens.end)) || text.word(mention.tokens.end) == "before",
        _ => false,
    };
    let mention = times.iter().find(is_ahead).filter(|_| cued)?;
    // "Remind me to buy flowers an hour before dinner" is an entry of its own.
    let opening = words.iter().copied().take_while(|&at| at < mention.core).collect::<Words>();
    if opening
        .windows(2)
        .any(|pair| text.word(pair[0]) == "to" && text.is_content(pair[1]) && !is_event_noun(text.word(pair[1])))
    {
        return None;
    }
    let amount: Words = (mention.core..mention.tokens.end).take_while(|&at| text.word(at) != "before").collect();
    let reminder = if text.word(mention.core) == "the" { Some("1 day".into()) } else { text.quote(&amount) };
    let mut update = UpdateMeeting { reminder, ..UpdateMeeting::default() };
    let name: Words =
        words.iter().copied().filter(|&at| !mention.tokens.contains(&at) && !is_cue(text.word(at))).collect();
    update.target.reason = text.quote(&(mention.core + amount.len() + 1..mention.tokens.end).collect::<Words>());
    Some((name, update))
}
