//! One-letter typos.

/// Time words long enough that a word one edit away is a typo.
const TIME_WORDS: &[&str] = &[
    "monday",
    "tuesday",
    "wednesday",
    "thursday",
    "friday",
    "saturday",
    "sunday",
    "tomorrow",
    "tonight",
    "yesterday",
    "morning",
    "afternoon",
    "evening",
    "midnight",
    "minutes",
    "weekend",
    "january",
    "february",
    "august",
    "september",
    "october",
    "november",
    "december",
    "oclock",
];

/// The words that a command turns on.
const COMMAND_WORDS: &[&str] = &[
    "schedule",
    "reschedule",
    "calendar",
    "appointment",
    "meeting",
    "cancel",
    "delete",
    "postpone",
    "please",
    "remove",
    "change",
    "create",
];

super::classes! {
    /// Words and names that are one edit from a listed word.
    fn is_a_word_itself {
        sundae sundry frida mourning moaning mooring morphing augusta augusto auguste minute minuses weakened
        weekends mondays tuesdays wednesdays thursdays fridays saturdays sundays mornings afternoons evenings eventing
        cancer chancel cancels melting meetings appointments calendars scheduled schedules scheduler rescheduled deleted
        deletes deplete postponed postpones pleased reschedules remote removed remover removes chance charge
        changed changes changer chang created creates crate crease cremate
    }
}

/// Whether one insertion, deletion, replacement or swap turns one word into the other.
pub(crate) fn one_edit_apart(a: &str, b: &str) -> bool {
    a.len().abs_diff(b.len()) <= 1 && a.as_bytes().first() == b.as_bytes().first() && strsim::osa_distance(a, b) == 1
}

/// The usual spelling of a shortened or mistyped word.
pub(super) fn correct(word: &str) -> Option<&'static str> {
    let known = || TIME_WORDS.iter().chain(COMMAND_WORDS).copied();
    let may_be_mistyped = || word.len() > 4 && !is_a_word_itself(word) && !known().any(|known| known == word);
    crate::language::english::spellings(word)
        .or_else(|| may_be_mistyped().then(|| known().find(|known| one_edit_apart(word, known)))?)
}
