//! Puts a model's values where the draft wants them. Nothing is added that the model did not write.

use crate::{
    Language,
    action::Which,
    draft::{Create, Move, Names, Op, Phrase, Selector, Update},
    read::{grammar::guests, message::Message},
    when::{Lead, Mention, Piece, grammar::weekday_word, mentions},
    words::{Token, among, capitalized, folded, folded_words, is_generic_event},
};

/// Small models fill a field that they have nothing for: "to be determined", "the event's date".
pub(super) fn drop_placeholders(op: &mut Op, text: &Message<'_>) {
    let source = text.source.to_lowercase();
    let is_said = |value: &str| {
        let is_there =
            |token: &Token| source.contains(&token.word) || source.contains(&value[token.bytes.clone()].to_lowercase());
        text.language.tokens(value).iter().all(|token| !token.is_content() || is_there(token))
    };
    if let Op::Create(Create { place, .. }) | Op::Move(Move { place, .. }) | Op::Update(Update { place, .. }) = op {
        place.take_if(|place| !is_said(place) || weekday_word(&place.to_lowercase()).is_some());
    }
    // "Meeting" for "reunión" is not in the user's words.
    if let Op::Create(new) = op
        && !text.language.is_english()
    {
        new.title.take_if(|title| {
            is_generic_event(&folded(title)) && folded_words(text.source).all(|word| word != folded(title))
        });
    }
    if let Op::Create(Create { length, .. }) | Op::Move(Move { length, .. }) = op
        && !length.is_understood()
        && mentions(&text.language.tokens(length.words()), false).is_empty()
    {
        *length = Phrase::default();
    }
    if let Some(Selector { when, .. }) = op.selector_mut()
        && !is_said(when.words())
        && text
            .language
            .tokens(when.words())
            .iter()
            .any(|token| among!(token.word.as_str(), current original date time))
    {
        *when = Phrase::default();
    }
}

/// Takes out of a title the words that the message has set apart: a link, "private", the owner's name.
pub(super) fn drop_lifted(op: &mut Op, text: &Message<'_>) {
    let is_lifted = |token: &Token| {
        (token.is_content() || token.is("'s"))
            && text.lifted.iter().any(|own| own.word == token.word)
            && !text.tokens.iter().any(|own| own.word == token.word)
    };
    let title = match op {
        Op::Create(new) => Some(&mut new.title),
        op => op.selector_mut().map(|event| &mut event.title),
    };
    let Some(title) = title.filter(|_| !text.lifted.is_empty()) else { return };
    let whole = title.take().unwrap_or_default();
    let own = Message::in_language(&whole, text.language);
    *title = own.quote(&Vec::from_iter(own.all().into_iter().filter(|&at| !is_lifted(&own.tokens[at]))));
}

pub(super) fn tidy(op: &mut Op, text: &Message<'_>) {
    let keep_times = |phrase: &mut Phrase| keep_times(phrase, text);
    match op {
        Op::Create(new) => {
            [&mut new.when, &mut new.length, &mut new.repeat].into_iter().for_each(keep_times);
            let (title, times) = split_title(new.title.take(), text.language);
            // "Lunch tomorrow" at "noon" is lunch, and "Ruby Tuesday" on "Friday" stays as it is.
            new.title = if adds_nothing_new(&times, &new.when) { title.shorter } else { title.whole }
                .map(|title| capitalized(&title));
            new.when = joined(&times, &new.when);
            let named = new
                .title
                .as_deref()
                .map(|title| Message::in_language(title, text.language))
                .map(|title| guests(&title, &title.all()))
                .unwrap_or_default();
            if new.people.is_empty() {
                new.people = Names(named);
            }
        }
        Op::Move(change) => [&mut change.to, &mut change.length].into_iter().for_each(keep_times),
        Op::Copy(copy) => keep_times(&mut copy.to),
        Op::Respond(answer) => keep_times(&mut answer.proposal),
        Op::Offer(offer) => [&mut offer.when, &mut offer.length].into_iter().for_each(keep_times),
        Op::Swap(_, other) => tidy_selector(other, text),
        Op::FindTime(wanted) => [&mut wanted.when, &mut wanted.length].into_iter().for_each(keep_times),
        _ => {}
    }
    op.selector_mut().into_iter().for_each(|event| tidy_selector(event, text));
}

pub(super) fn tidy_selector(event: &mut Selector, text: &Message<'_>) {
    keep_times(&mut event.when, text);
    // Small models give "next meeting" beside "next".
    if let Some((first, rest)) = event.title.as_deref().and_then(|title| title.split_once(' '))
        && event.which.is_some_and(|which| which != Which::All && Which::named(&first.to_lowercase()) == Some(which))
    {
        event.title = Some(rest.to_owned());
    }
    let (title, times) = split_title(event.title.take(), text.language);
    event.title = if adds_nothing_new(&times, &event.when) { title.shorter } else { title.whole };
    event.when = joined(&times, &event.when);
    // The people of "lunch with Bo" must fit, where a word of a title may be spare.
    let Some(title) = event.title.clone() else { return };
    let text = Message::in_language(&title, text.language);
    let (names, with) = (guests(&text, &text.all()), text.find(&text.all(), |word| word == "with"));
    if let Some(with) = with.filter(|_| !names.is_empty() && event.people.is_empty()) {
        let is_a_name = |&at: &usize| {
            at >= with && (!text.is_content(at) || names.iter().any(|name| name.contains(text.written(at))))
        };
        event.title = text.quote(&Vec::from_iter(text.all().into_iter().filter(|at| !is_a_name(at))));
        event.people = Names(names);
    }
}

/// "At least 2 hours" and "the 19th at the cafe at 11" hold a time among other words, which the guard then finds left over.
/// In a language that we do not know, those may be its day.
fn keep_times(phrase: &mut Phrase, text: &Message<'_>) {
    if !phrase.is_understood() && !text.is_in_another_language && phrase.rule().is_none() {
        let tokens = text.language.tokens(phrase.words());
        let found = Phrase::among(phrase.words(), &tokens, mentions(&tokens, false));
        *phrase = if found.is_empty() { phrase.clone() } else { found };
    }
}

struct Title {
    whole: Option<String>,
    /// Without its times.
    shorter: Option<String>,
}

/// A title, and the days and hours at either end of it: "tomorrow's lunch", "the game on Sunday".
fn split_title(title: Option<String>, language: Language) -> (Title, Phrase) {
    let whole =
        title.filter(|title| language.tokens(title).iter().any(|token| token.is_content() || token.word.is_empty()));
    let text = Message::in_language(whole.as_deref().unwrap_or_default(), language);
    let is_apart = |time: &&Mention| {
        let is_told = time.lead != Lead::None
            || time.is_clock()
            || text.is_possessive(time)
            || !text.tokens[time.tokens.end..].iter().any(Token::is_content)
                && !text.is_name(time.core.saturating_sub(1));
        (time.is_day() || time.is_clock() || matches!(time.piece, Piece::Anchor(_) | Piece::Part(_))) && is_told
    };
    let times: Vec<_> = text.times.iter().filter(is_apart).collect();
    let rest: Vec<_> = text.all().into_iter().filter(|at| !times.iter().any(|time| time.tokens.contains(at))).collect();
    let shorter = text.quote(&rest).filter(|_| rest.iter().any(|&at| !text.is_mark(at)));
    let phrase = text.phrase(&times, |_| false);
    (Title { shorter: if times.is_empty() { whole.clone() } else { shorter }, whole: whole.clone() }, phrase)
}

/// Whether times from a title agree with those in the field for them.
fn adds_nothing_new(from_title: &Phrase, own: &Phrase) -> bool {
    from_title.and(own).when().is_ok()
}

fn joined(from_title: &Phrase, own: &Phrase) -> Phrase {
    let more = from_title.filtered(|time| own.mentions().all(|other| other.piece != time.piece));
    if adds_nothing_new(from_title, own) { more.and(own) } else { own.clone() }
}
