//! English words: tokens, and the word classes that the time grammar, the readers and the handlers share.

mod spelling;
mod token;

use std::borrow::Cow;

pub(crate) use spelling::one_edit_apart;
pub(crate) use token::{Kind, Token, is_blank, lex, tokenize};
use unicode_normalization::UnicodeNormalization;

/// Whether a word is one of those listed: `among!(word, a an the)`.
macro_rules! among {
    ($word:expr, $($listed:ident)+) => { matches!($word, $(stringify!($listed))|+) };
}
pub(crate) use among;

/// Declares word classes, each as a function from a word to whether it is listed.
macro_rules! classes {
    ($($(#[$doc:meta])* $visibility:vis fn $name:ident { $($listed:ident)+ })+) => {
        $($(#[$doc])* $visibility fn $name(word: &str) -> bool { $crate::words::among!(word, $($listed)+) })+
    };
}
pub(crate) use classes;

classes! {
    pub(crate) fn is_determiner { a an the my our your his her their this that these those some any another }

    pub(crate) fn is_preposition {
        at on in for with to from of by about around until till til before after between during into onto over near
        through regarding re via as
    }

    pub(crate) fn is_pronoun { i me we us you it them him he she they myself im ive id ill there youre }

    fn is_link {
        and or but so then because since if that which where is are was were be been am will would should can could has
        have had do does please pls plz thanks thank instead rather too also now only just again anymore called titled
        named entitled starting beginning lasting ending sharp every each
    }

    /// Nouns that say only that something is on a calendar.
    pub(crate) fn is_generic_event {
        event events meeting meetings appointment appointments appt appts entry entries item items thing things plan
        plans activity activities engagement engagements booking bookings one ones meetup meet mtg slot invite something
        anything everything whatever
    }

    /// Nouns for a kind of event.
    pub(crate) fn is_event_noun {
        call calls lunch dinner breakfast brunch supper coffee drinks tea party date interview review sync standup retro
        demo workshop session class lesson practice rehearsal training conference presentation exam test game match
        concert show movie trip visit vacation holiday wedding birthday anniversary gym workout yoga run hike walk
        dentist doctor doctors haircut checkup massage therapy catchup chat huddle kickoff planning briefing webinar
        seminar lecture offsite onboarding audit prep consultation reunion picnic barbecue bbq ceremony recital shift
        outing gathering celebration discussion talk tour night
    }

    /// What belongs to an event, and is no event or guest itself.
    pub(crate) fn is_attachment {
        room invite invitation rsvp reminder reminders alarm alert notification location link note notes description
        agenda slides zoom teams video guest guests attendees
    }

    pub(crate) fn is_calendar { calendar calender calandar calendars schedule agenda diary planner }

    pub(crate) fn numbers_a_thing { room rm floor sprint phase level gate suite building part round seat apt }

    /// What takes whole days unless an hour is given.
    pub(crate) fn is_time_off { ooo pto vacation wfh }

    pub(crate) fn is_honorific { mr mrs ms miss dr prof professor sir }
}

/// Whether a word carries grammar rather than content.
pub(crate) fn is_function_word(word: &str) -> bool {
    is_determiner(word) || is_preposition(word) || is_pronoun(word) || is_link(word) || word == "'s"
}

/// A word as it is compared: in lower case and without accents, since people type "Jose" for José.
pub(crate) fn folded(word: &str) -> Cow<'_, str> {
    match word.is_ascii() {
        true if !word.bytes().any(|byte| byte.is_ascii_uppercase()) => word.into(),
        true => word.to_ascii_lowercase().into(),
        false => word.to_lowercase().nfd().filter(|&character| !is_accent(character)).collect(),
    }
}

/// Whether it is an accent that stands apart from its letter.
pub(crate) fn is_accent(character: char) -> bool {
    ('\u{300}'..='\u{36f}').contains(&character)
}

/// The words of a name or title, [`folded`].
pub(crate) fn folded_words(text: &str) -> impl Iterator<Item = Cow<'_, str>> {
    let ends_word = |character: char| !character.is_alphanumeric() && !is_accent(character);
    text.split(ends_word).filter(|word| !word.is_empty()).map(folded)
}

pub(crate) fn capitalized(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// A word without its inflection. It is always the start of the word.
pub(crate) fn stem(word: &str) -> &str {
    let stem = ["ings", "ing", "es", "ed", "s", "e"].iter().find_map(|ending| word.strip_suffix(ending));
    let stem = stem.filter(|stem| stem.len() >= 3).unwrap_or(word);
    match stem.as_bytes() {
        [.., a, b] if a == b && a.is_ascii_alphabetic() => &stem[..stem.len() - 1],
        _ => stem,
    }
}

/// Whether a dot after this word marks a short form, and ends no sentence: "Dr. Lee", "Chuck E. Cheese".
pub(crate) fn takes_a_dot(word: &str, has_a_capital: bool) -> bool {
    is_honorific(word) || among!(word, st mt jr vs inc dept) || has_a_capital && word.len() == 1
}

/// Whether the token at `at` ends a sentence. A dot inside a word, as in "example.com", does not.
pub(crate) fn ends_sentence(tokens: &[Token], at: usize) -> bool {
    let is_inside = tokens.get(at + 1).is_some_and(|next| next.glued && !next.capital && next.kind != Kind::Mark);
    match tokens[at].word.as_str() {
        "." => !is_inside && !tokens[..at].last().is_some_and(|before| takes_a_dot(&before.word, before.capital)),
        mark => matches!(mark, "!" | "?" | ";"),
    }
}
