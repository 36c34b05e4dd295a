//! The rules for a change to an event's title, place or guests.

use super::{
    Read,
    act::Act,
    people, selector,
    words::{points_back, take_place, trimmed, without_padding},
};
use crate::{
    draft::{Names, Op, Update},
    read::{
        Doubt,
        message::{Message, Verb, Words, lexicon::is_street},
    },
    when::Mention,
    words::{Kind, among, classes, is_attachment, is_calendar, is_event_noun, is_generic_event},
};

classes! {
    fn is_title_field { name title subject }
    fn is_place_field { location place venue room address }
    fn is_place { room zoom teams office boardroom cafe cafeteria building floor house library lobby hall park }
}

/// "Rename the retro to Lookback", "change its title to Lookback", "the retro should be called Lookback".
pub(super) fn rename(act: &Act, text: &Message<'_>) -> Read {
    if let (Some(Verb::Rename | Verb::Label), Some(title)) = (act.verb, text.exact.first())
        && (act.indirect || act.verb == Some(Verb::Label))
    {
        let name = if act.indirect { act.object.clone() } else { Words::new() };
        return edit(
            act,
            text,
            &name,
            Update { title: text.quote(&Words::from_iter(title.clone())), ..Update::default() },
        );
    }
    let (name, value, has_field) = new_text(act, text, is_title_field)?;
    (has_field || act.verb == Some(Verb::Rename)).then_some(())?;
    edit(act, text, &name, Update { title: text.quote(&value), ..Update::default() })
}

/// "Change the location of the demo to Luigi's", "move the demo to room 4", "lunch is at Luigi's now".
pub(super) fn change_place(act: &Act, text: &Message<'_>) -> Read {
    if let (Some(Verb::Change), true, [told]) = (act.verb, act.indirect, &act.details[..])
        && text.times_in(told).is_empty()
        && let Some(place) = take_place(text, &mut told.iter().copied().filter(|&at| text.word(at) != "now").collect())
    {
        return edit(act, text, &act.object, Update { place: Some(place), ..Update::default() });
    }
    let (name, value, has_field) = new_text(act, text, is_place_field)?;
    let names_an_event = !trimmed(text, &name).is_empty() || points_back(text, &name);
    let goes_there =
        act.verb != Some(Verb::Make) && names_an_event && text.has(&value, |word| is_place(word) || is_street(word));
    ((has_field || goes_there) && text.times_in(&value).is_empty()).then_some(())?;
    edit(act, text, &name, Update { place: text.quote(&value), ..Update::default() })
}

/// "Add Sam to the budget review". "Add a trip to the zoo" is a new event.
pub(super) fn add_guests(act: &Act, text: &Message<'_>) -> Read {
    let verb = act.verb.filter(|verb| matches!(verb, Verb::Add | Verb::Invite))?;
    let words = own_words(act, text);
    let (guests, [_, name @ ..]) = words.split_at(words.iter().position(|&at| among!(text.word(at), to into))?) else {
        return None;
    };
    let first = *name.first()?;
    let is_existing = (among!(text.word(first), the my our that this it)
        || text.time_before(first + 2).is_some_and(|day| text.is_possessive(day))
        || text.is_time(first) && text.has_pair(name, |_, next| next == "'s"))
        && !text.has(name, is_calendar);
    let names_event =
        text.has(name, |word| is_event_noun(word) || is_generic_event(word) || among!(word, it that this));
    let has_clock = text.says(name, Mention::is_clock);
    let is_update = is_existing && (names_event || !has_clock || verb == Verb::Invite)
        || names_event && (verb == Verb::Add || !has_clock && !among!(text.word(first), a an))
        || verb == Verb::Add && guests.iter().any(|&at| text.tokens[at].kind == Kind::Address);
    edit(act, text, name, Update { add: name_list(text, guests).filter(|_| is_update)?, ..Update::default() })
}

/// "Remove Sam from the review", "take him off the retro".
pub(super) fn remove_guests(act: &Act, text: &Message<'_>) -> Read {
    act.verb.filter(|verb| {
        matches!(verb, Verb::Cancel | Verb::Uninvite) && !text.has(&act.words, |word| among!(word, pause suspend skip))
    })?;
    let leads_to_the_event = |&at: &usize| among!(text.word(at), from off);
    let words = own_words(act, text);
    let (guests, [_, name @ ..]) = words.split_at(words.iter().position(leads_to_the_event)?) else {
        return None;
    };
    name.iter()
        .find(|&&at| text.is_content(at) || text.is_time(at) || text.word(at) == "it")
        .filter(|_| !text.has(name, |word| word == "list"))?;
    let remove = match guests {
        [only] if among!(text.word(*only), him her them) => people::mentioned(text, &act.asides),
        _ => name_list(text, guests)?,
    };
    if remove.is_empty() {
        return Some(Err(Doubt::new("I cannot tell who should be removed")));
    }
    edit(act, text, name, Update { remove, ..Update::default() })
}

/// "Replace Tom with Marcus in the review".
pub(super) fn replace_guest(act: &Act, text: &Message<'_>) -> Read {
    act.verb.filter(|&verb| verb == Verb::Swap)?;
    let words = own_words(act, text);
    let split = |words: &[usize], joins: fn(&str) -> bool| words.iter().position(|&at| joins(text.word(at)));
    let (old, rest) = words.split_at(split(&words, |word| among!(word, with for by))?);
    let (new, name) = rest[1..].split_at(split(&rest[1..], |word| among!(word, in on at for))?);
    let old: Words = old.iter().copied().filter(|&at| text.word(at) != "out").collect();
    name.iter().find(|&&at| text.is_content(at) || text.word(at) == "'s")?;
    edit(act, text, name, Update { remove: name_list(text, &old)?, add: name_list(text, new)?, ..Update::default() })
}

pub(super) fn own_words(act: &Act, text: &Message<'_>) -> Words {
    without_padding(text, &if act.indirect { act.said() } else { act.object.clone() })
}

fn edit(act: &Act, text: &Message<'_>, name: &[usize], update: Update) -> Read {
    Some(Ok(Op::Update(Update { event: selector::read(act, text, name, &text.times_in(name)), ..update })))
}

/// The words before and after the "to" of a change, and whether those before name a field of some kind.
fn new_text(act: &Act, text: &Message<'_>, is_field: fn(&str) -> bool) -> Option<(Words, Words, bool)> {
    let verb = act.verb.filter(|verb| matches!(verb, Verb::Rename | Verb::Change | Verb::Make | Verb::Move))?;
    let words = own_words(act, text);
    let divides = |&at: &usize| text.word(at) == "to" || text.word(at) == "as" && verb == Verb::Rename;
    let before_quotation =
        |at: &usize| divides(at) && text.tokens.get(at + 1).is_some_and(|next| next.kind == Kind::Quoted);
    let (name, value) = words.split_at(words.iter().position(before_quotation).or(words.iter().position(divides))?);
    let value = &value[1 + usize::from(value.get(1).is_some_and(|&at| text.word(at) == "be"))..];
    let field = name
        .iter()
        .find(|&&at| is_field(text.word(at)) && among!(text.word(at + 1), of for on to) && !text.is_capital(at));
    let scope = value
        .iter()
        .position(|&at| matches!((text.word(at), text.word(at + 1)), ("from", "now") | ("going", "forward")));
    let value = &value[..scope.unwrap_or(value.len())];
    let last = value.iter().rposition(|&at| !matches!(text.word(at), "." | "?" | "!" | "," | "instead"))?;
    Some((name.iter().filter(|&at| Some(at) != field).copied().collect(), value[..=last].to_vec(), field.is_some()))
}

/// The names that some words are, if they are nothing else.
fn name_list(text: &Message<'_>, words: &[usize]) -> Option<Names> {
    let is_a_thing = |word: &str| {
        word.ends_with("ing") && word.len() > 5 || among!(word, time drive flight ride travel) || is_attachment(word)
    };
    let names = people::names(text, words);
    let is_list = !names.is_empty() && people::list_at(text, words, words[0]) == words && !text.has(words, is_a_thing);
    is_list.then_some(Names(names))
}
