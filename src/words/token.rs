//! Text as tokens. Letters and digits come apart ("3pm", "Oct2"), and a quotation is one token.

use std::ops::Range;

use super::{among, spelling};
use crate::language::Language;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Word,
    Digits(u32),
    /// "21st".
    Ordinal(u32),
    /// One character of punctuation.
    Mark,
    /// Text in quotation marks, which is never read as grammar.
    Quoted,
    /// A mail address or URL.
    Address,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Token {
    /// In lower case, with typos corrected and inner apostrophes dropped. Empty for a quotation. In another
    /// language it is the sense, or else the word in upper case.
    pub word: String,
    pub kind: Kind,
    /// Where it stands in the text, in bytes.
    pub bytes: Range<usize>,
    /// Whether it follows the token before with no space.
    pub glued: bool,
    pub capital: bool,
    pub language: Language,
}

impl Token {
    /// A token for a sense, which may be a number: "7", "7th".
    pub fn of_sense(sense: &str, bytes: Range<usize>, language: Language) -> Self {
        let ordinal = sense.strip_suffix("th").and_then(|number| number.parse().ok()).map(Kind::Ordinal);
        let kind = ordinal.or(sense.parse().ok().map(Kind::Digits)).unwrap_or(Kind::Word);
        Self { word: sense.into(), kind, bytes, glued: false, capital: false, language }
    }

    /// Whether it is a number as it was written, and not the sense of a word, which is always longer.
    pub fn is_in_digits(&self) -> bool {
        matches!(self.kind, Kind::Digits(_)) && self.word.len() == self.bytes.len()
    }

    /// Whether it is a word that its language's list lacks.
    pub fn is_unlisted(&self) -> bool {
        self.word.starts_with(char::is_uppercase)
    }

    pub fn is(&self, word: &str) -> bool {
        self.word == word
    }

    /// Whether it says what something is, rather than holding a sentence together.
    pub fn is_content(&self) -> bool {
        self.kind != Kind::Mark && !super::is_function_word(&self.word)
    }
}

/// Whether a character only stands between tokens.
pub(crate) fn is_blank(character: char) -> bool {
    character.is_whitespace() || character.is_control() || matches!(character, '\u{feff}' | '\u{200b}')
}

/// The tokens of an English text.
pub(crate) fn tokenize(text: &str) -> Vec<Token> {
    lex(text, Language::ENGLISH)
}

/// Only English has its possessives, endings and typos read here.
pub(crate) fn lex(text: &str, language: Language) -> Vec<Token> {
    let is_english = language.is_english();
    let mut tokens: Vec<Token> = Vec::with_capacity(text.len() / 4 + 1);
    let mut start = 0;
    while let Some(first) = text[start..].chars().next() {
        if is_blank(first) {
            start += first.len_utf8();
            continue;
        }
        let rest = &text[start..];
        let before = tokens.last();
        let glued = before.is_some_and(|token| token.bytes.end == start);
        let in_word = glued && before.is_some_and(|token| token.kind != Kind::Mark);
        let (length, kind, word) = (if in_word {
            possessive(rest).filter(|_| is_english)
        } else {
            quotation(rest).or_else(|| address(rest)).or_else(|| bracketed_address(rest))
        })
        .or_else(|| dotted_meridiem(rest, before?))
        .or_else(|| shorthand(rest, in_word))
        .or_else(
            || if is_english { text_speak(rest).or_else(|| digits(rest)).or_else(|| word(rest)) } else { run(rest) },
        )
        .unwrap_or_else(|| mark(first));
        tokens.push(Token { word, kind, bytes: start..start + length, glued, capital: first.is_uppercase(), language });
        start += length;
    }
    tokens
}

/// A token's length in bytes, kind and word.
type Lexed = (usize, Kind, String);

fn is_apostrophe(character: char) -> bool {
    matches!(character, '\'' | '’')
}

fn starts_with_letter(text: &str) -> bool {
    text.starts_with(char::is_alphabetic)
}

fn possessive(text: &str) -> Option<Lexed> {
    let rest = text.strip_prefix(is_apostrophe)?.strip_prefix(['s', 'S'])?;
    (!starts_with_letter(rest)).then(|| (text.len() - rest.len(), Kind::Word, "'s".into()))
}

fn quotation(text: &str) -> Option<Lexed> {
    let open = text.chars().next()?;
    let closes: &[char] = match open {
        '"' | '“' | '”' | '„' => &['"', '”', '“'],
        '«' | '»' => &['"', '»', '«'],
        '\'' | '‘' => &['\'', '’'],
        _ => return None,
    };
    let inner = &text[open.len_utf8()..];
    // An apostrophe inside a word does not close the quotation.
    let mut ends = inner.match_indices(closes).map(|(at, close)| at + close.len());
    let end = ends.find(|&end| closes.contains(&'"') || !starts_with_letter(&inner[end..]))?;
    Some((open.len_utf8() + end, Kind::Quoted, String::new()))
}

fn address(text: &str) -> Option<Lexed> {
    const LONGEST_LOCAL_PART: usize = 64;
    let in_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"._+-".contains(byte);
    let name = text.bytes().take(LONGEST_LOCAL_PART).take_while(in_name).count();
    let after = &text[name..];
    if name == 0 || !after.starts_with('@') && !after.starts_with("://") {
        return None;
    }
    let whole = text.split([' ', '\n', '\t', '\r', ',', ';', '>']).next()?.trim_end_matches(['.', '!', '?', ')', '"']);
    let has_domain = whole.get(name..)?.rsplit_once('.').is_some_and(|(_, top)| starts_with_letter(top));
    (has_domain || after.starts_with(':')).then(|| (whole.len(), Kind::Address, whole.to_lowercase()))
}

/// The end of "Ann <ann@example.org>".
fn bracketed_address(text: &str) -> Option<Lexed> {
    let (length, kind, word) = address(text.strip_prefix('<')?)?;
    (text[1 + length..].starts_with('>') && !word.contains("://")).then_some((length + 2, kind, word))
}

/// "p.m.", "p. m" and "p . m ."
fn dotted_meridiem(text: &str, before: &Token) -> Option<Lexed> {
    let word = if text.starts_with(['a', 'A']) { "am" } else { "pm" };
    let after_letter = text.strip_prefix(['a', 'A', 'p', 'P'])?.trim_start_matches(' ');
    let dotted = after_letter.strip_prefix('.');
    if dotted.is_none() && !matches!(before.kind, Kind::Digits(_)) && !is_spoken_number(&before.word) {
        return None;
    }
    let rest = dotted.unwrap_or(after_letter).trim_start_matches(' ').strip_prefix(['m', 'M'])?;
    if starts_with_letter(rest) {
        return None;
    }
    // A dot before a capital may also end the sentence, so it stays a token.
    let after_dot = rest.trim_start_matches(' ').strip_prefix('.');
    let rest =
        after_dot.filter(|rest| dotted.is_some() && !rest.trim_start().starts_with(char::is_uppercase)).unwrap_or(rest);
    Some((text.len() - rest.len(), Kind::Word, word.into()))
}

super::classes! {
    fn is_spoken_number { one two three four five six seven eight nine ten eleven twelve fifteen thirty }
}

/// "->" and "w/".
fn shorthand(text: &str, in_word: bool) -> Option<Lexed> {
    let short = [("->", "to"), ("=>", "to"), ("→", "to"), ("w/ ", "with")]
        .into_iter()
        .find(|(short, _)| text.starts_with(short));
    short.filter(|_| !in_word).map(|(short, word)| (short.trim_end().len(), Kind::Word, word.into()))
}

/// "2day", "2moro".
fn text_speak(text: &str) -> Option<Lexed> {
    let (length, _, sound) = word(text.strip_prefix('2')?)?;
    let meant = match sound.as_str() {
        "day" => "today",
        "moro" | "morrow" | "mrw" => "tomorrow",
        "nite" | "night" => "tonight",
        _ => return None,
    };
    Some((length + 1, Kind::Word, meant.into()))
}

fn digits(text: &str) -> Option<Lexed> {
    let length = text.bytes().take_while(u8::is_ascii_digit).count();
    if length == 0 {
        return None;
    }
    let value = text[..length].parse().unwrap_or(u32::MAX);
    let suffix = text.get(length..length + 2).map(str::to_ascii_lowercase);
    Some(if suffix.is_some_and(|suffix| among!(suffix.as_str(), st nd rd th)) {
        (length + 2, Kind::Ordinal(value), text[..length + 2].to_ascii_lowercase())
    } else {
        (length, Kind::Digits(value), text[..length].into())
    })
}

fn is_letter(character: char) -> bool {
    character.is_alphabetic() || super::is_accent(character)
}

/// Digits or letters, as they stand.
fn run(text: &str) -> Option<Lexed> {
    let [digits, letters] = [|character: char| character.is_ascii_digit(), is_letter]
        .map(|class: fn(char) -> bool| &text[..text.find(|character| !class(character)).unwrap_or(text.len())]);
    match (digits, letters) {
        ("", "") => None,
        ("", word) => Some((word.len(), Kind::Word, word.to_lowercase())),
        _ => Some((digits.len(), Kind::Digits(digits.parse().unwrap_or(u32::MAX)), digits.into())),
    }
}

fn word(text: &str) -> Option<Lexed> {
    let inner_apostrophe = |at: usize, character: char| {
        at > 0
            && is_apostrophe(character)
            && starts_with_letter(&text[at + character.len_utf8()..])
            && possessive(&text[at..]).is_none()
    };
    let end = text.char_indices().find(|&(at, character)| !is_letter(character) && !inner_apostrophe(at, character));
    let length = end.map_or(text.len(), |(at, _)| at);
    let mut word = text[..length].to_lowercase();
    // Without their apostrophes, "we'll", "we'd" and "she'll" would be other words.
    if let Some((subject, _)) =
        word.split_once(is_apostrophe).filter(|(subject, _)| among!(*subject, we he she they it))
    {
        word.truncate(subject.len());
    }
    word.retain(|character| !is_apostrophe(character));
    (length > 0).then(|| (length, Kind::Word, spelling::correct(&word).map_or(word, String::from)))
}

fn mark(character: char) -> Lexed {
    let plain = if matches!(character, '–' | '—' | '‑' | '−') { '-' } else { character };
    (character.len_utf8(), Kind::Mark, plain.into())
}
