//! The sections of `languages/en/words.txt`, each as a function from a word to its sense.

include!(concat!(env!("OUT_DIR"), "/english.rs"));

/// Whether it is a word of a time that is read in any language. "Sun" and "mar" may be that language's own.
pub fn is_time_word(word: &str) -> bool {
    let is_a_name = weekdays(word).or(months(word)).is_some() && word.len() > 3;
    is_a_name || time(word).or(units(word)).or(parts(word)).or(frequencies(word)).is_some()
}
