//! Which language a message is in. Commands are too short for statistics alone, so the word lists vote first, and
//! whatlang settles what they leave open.

use std::{collections::HashSet, sync::LazyLock};

use whatlang::{Detector, Lang};

use super::{Entry, Language, english};
use crate::words::{Token, among, folded, is_accent, is_calendar, is_event_noun, is_function_word, is_generic_event};

const OTHER_DAYS: &str = include_str!("../../languages/other-days.txt");
/// A language shows in this many words.
const MOST_WORDS: usize = 200;

/// What a message is written in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Spoken {
    Known(Language),
    /// A language that has no folder.
    Other,
}

/// A word that is not known as English.
struct Word<'a> {
    folded: std::borrow::Cow<'a, str>,
    /// Whether it is written as a name is.
    has_a_capital: bool,
}

fn is_english(word: &str) -> bool {
    let in_the_list = || {
        english::verbs(word)
            .or(english::numbers(word))
            .or(english::negations(word))
            .or(english::spellings(word))
            .or(english::weekdays(word))
            .or(english::months(word))
            .or(english::ordinals(word))
    };
    is_function_word(word)
        || english::is_time_word(word)
        || in_the_list().is_some()
        || is_generic_event(word)
        || is_event_noun(word)
        || is_calendar(word)
        || among!(word, what whats when how who no ok okay yes hi hey sorry free busy off out up down all time)
}

fn is_listed(word: &str) -> bool {
    Language::all().any(|language| !language.entries(word).is_empty())
}

fn is_a_day(entry: &Entry) -> bool {
    let sense = entry.senses.rsplit(' ').next().unwrap_or_default();
    entry.words[0].len() > 2
        && !entry.takes_a_dot
        && (entry.words.len() == 1 || entry.words[0].len() > 6)
        && (english::weekdays(sense).is_some() || among!(sense, today tomorrow next oclock))
}

fn is_another_day(word: &str) -> bool {
    static DAYS: LazyLock<HashSet<&str>> = LazyLock::new(|| {
        OTHER_DAYS.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace).collect()
    });
    word.len() > 3 && DAYS.contains(word)
}

/// Whether a word, in lower case and without accents, tells of a day in any language but English.
pub(crate) fn names_a_day(word: &str) -> bool {
    Language::all().any(|language| language.entries(word).iter().any(is_a_day)) || is_another_day(word)
}

/// Whether a word, in lower case and without accents, is short for a weekday in any language but English.
pub(crate) fn abbreviates_a_day(word: &str) -> bool {
    let is_one = |entry: &Entry| entry.takes_a_dot && english::weekdays(entry.senses).is_some();
    Language::all().skip(1).any(|language| language.entries(word).iter().any(is_one))
}

impl Spoken {
    /// The language of a message. If its words do not show that, it is the `usual` one.
    pub fn of(message: &str, usual: Language) -> Self {
        let words = message.split(|letter: char| !letter.is_alphabetic() && !is_accent(letter));
        let (mut english, mut others) = (Vec::new(), Vec::new());
        for (index, word) in words.filter(|word| word.len() > 1).take(MOST_WORDS).enumerate() {
            let (folded, has_a_capital) = (folded(word), index > 0 && word.starts_with(char::is_uppercase));
            if word.is_ascii() && is_english(&folded) {
                english.push(folded)
            } else {
                others.push(Word { folded, has_a_capital })
            }
        }
        if others.is_empty() && (usual.is_english() || english.is_empty()) {
            return Self::Known(usual);
        }
        let has_another_day = || others.iter().any(|word| !word.has_a_capital && is_another_day(&word.folded));
        if english.len() < 3 && has_another_day() {
            return Self::Other;
        }
        let leads: Vec<_> = Language::all()
            .skip(1)
            .filter_map(|language| Some((language, lead(language, &english, &others)?)))
            .collect();
        let most = leads.iter().map(|&(_, lead)| lead).max();
        let best: Vec<_> =
            leads.iter().filter(|&&(_, lead)| Some(lead) == most).map(|&(language, _)| language).collect();
        let (known, plain) =
            (english.len() + most.unwrap_or(0), others.iter().filter(|word| !word.has_a_capital).count());
        if plain > 2 * known && is_in_another(message, known == 0 && plain > 2) {
            return Self::Other;
        }
        // A number may be in no list as a whole: "am zwölften".
        let is_all_listed = |language: &Language| !language.tokens(message).iter().any(Token::is_unlisted);
        if best.is_empty()
            && english.len() < 2
            && matches!(&others[..], [only] if only.folded.len() > 5 && !only.has_a_capital && !is_listed(&only.folded))
            && let Some(language) = Language::all().skip(1).find(is_all_listed)
        {
            return Self::Known(language);
        }
        Self::Known(match best[..] {
            [] if english.iter().any(|word| usual.entries(word).is_empty()) => Language::ENGLISH,
            [only] => only,
            _ if best.is_empty() || best.contains(&usual) => usual,
            _ => likeliest(message, &best).unwrap_or(best[0]),
        })
    }
}

/// By how many words a language is ahead of English, if it plainly is.
fn lead(language: Language, english: &[std::borrow::Cow<'_, str>], others: &[Word<'_>]) -> Option<usize> {
    let (mut own, mut short_dates, mut is_plain) = (0, 0, false);
    for Word { folded, has_a_capital } in others {
        // An abbreviation or an ending may be anything, and "La Casa" a place.
        let counts = |entry: &&Entry| {
            !entry.takes_a_dot
                && entry.after.is_empty()
                && (!has_a_capital
                    || is_a_day(entry)
                    || language.definition().has_compounds
                        && (entry.names_things || english::months(entry.senses).is_some()))
        };
        let is_a_short_date = |entry: &Entry| {
            entry.takes_a_dot && english::weekdays(entry.senses).or(english::months(entry.senses)).is_some()
        };
        let Some(entry) = language.entries(folded).iter().find(counts) else {
            short_dates += usize::from(language.entries(folded).iter().any(is_a_short_date));
            continue;
        };
        own += 1;
        // Nouns such as "hotel" are in many languages, and a short word may be English: "essay due 17:00".
        is_plain |= !entry.names_things && (folded.len() > 3 || others.len() == 1)
            || entry.senses == "hour_article" && folded.len() > 2
            || own > 1 && folded.len() < 4;
    }
    is_plain |= own > 1 && short_dates > 0;
    let against = english.iter().filter(|word| is_plain && language.entries(word).is_empty()).count();
    (is_plain && own + short_dates > against).then(|| own + short_dates - against)
}

fn lang(language: Language) -> Option<Lang> {
    Lang::from_code(language.definition().iso)
}

fn likeliest(message: &str, among: &[Language]) -> Option<Language> {
    let found = Detector::with_allowlist(among.iter().copied().filter_map(lang).collect()).detect_lang(message);
    among.iter().copied().find(|&language| lang(language) == found)
}

/// Where the lists `know_nothing` of a message, the detector need not be sure.
fn is_in_another(message: &str, know_nothing: bool) -> bool {
    whatlang::detect(message).is_some_and(|found| {
        let is_plain = found.is_reliable() || know_nothing || found.script() != whatlang::Script::Latin;
        is_plain && Language::all().all(|language| lang(language) != Some(found.lang()))
    })
}
