//! From a language's words to their senses. The longest entry that fits its place wins.

use super::{Entry, Language, english, numeral};
use crate::words::{Kind, Token, among, folded};

/// How far a particle may stand from its verb, in tokens.
const REACH: usize = 40;

/// A text's tokens, each with its word as entries have it.
struct Text<'a> {
    source: &'a str,
    tokens: &'a [Token],
    words: Vec<String>,
    language: Language,
}

/// Some tokens that have been recognised.
struct Found {
    senses: String,
    end: usize,
    particle: Option<usize>,
}

/// A word that its language's list lacks is put in upper case, so that no rule takes it for English.
pub(super) fn glossed(source: &str, tokens: &[Token], language: Language) -> Vec<Token> {
    let words = tokens.iter().map(|token| folded(&source[token.bytes.clone()]).into_owned()).collect();
    let text = Text { source, tokens, words, language };
    let (mut glossed, mut particles, mut at) = (Vec::<Token>::new(), Vec::new(), 0);
    while let Some(token) = tokens.get(at) {
        let found = match particles.contains(&at) {
            true => Some(Found { senses: "just".into(), end: at + 1, particle: None }),
            false => text.entry_at(at, Some(glossed.last())).or_else(|| text.compound_at(at)),
        };
        let Some(Found { senses, end, particle }) = found else {
            let is_unknown = token.kind == Kind::Word && !english::is_time_word(&token.word);
            glossed.push(Token {
                word: if is_unknown { text.words[at].to_uppercase() } else { token.word.clone() },
                ..token.clone()
            });
            at += 1;
            continue;
        };
        // The first sense stands for all of the words, and any further one for none.
        let mut bytes = token.bytes.start..tokens[end - 1].bytes.end;
        for sense in senses.split(' ') {
            glossed.push(Token::of_sense(sense, bytes.clone(), language));
            bytes.start = bytes.end;
        }
        particles.extend(particle);
        at = end;
    }
    numeral::joined(glossed)
}

/// Whether a token, or the edge of the text, is a sense or is in a class of them.
fn is(token: Option<(&str, Kind)>, wanted: &str) -> bool {
    let (word, kind) = token.unwrap_or(("", Kind::Mark));
    let is_a_number = matches!(kind, Kind::Digits(_) | Kind::Ordinal(_));
    match wanted {
        "" => true,
        "EDGE" => kind == Kind::Mark,
        "NUMBER" => is_a_number,
        "HOUR" => is_a_number || among!(word, oclock hour_mark half quarter am pm),
        "WEEKDAY" => english::weekdays(word).is_some(),
        "DAY" => english::weekdays(word).is_some() || among!(word, today tomorrow yesterday),
        "MONTH" => english::months(word).is_some(),
        "PART" => english::parts(word).is_some(),
        "UNIT" => english::units(word).is_some(),
        sense => word == sense,
    }
}

impl Text<'_> {
    /// The best entry for the words at a position. With no `before`, entries that depend on their place do not count.
    fn entry_at(&self, at: usize, before: Option<Option<&Token>>) -> Option<Found> {
        let spelled = self.source[self.tokens.get(at)?.bytes.clone()].to_lowercase();
        let fitting = self.language.entries(&self.words[at]).iter().filter_map(|entry| {
            let end = self.end_of(entry, at)?;
            let depends = !entry.after.is_empty() || !entry.before.is_empty();
            let follows = |before: Option<&Token>| is(before.map(|token| (&*token.word, token.kind)), entry.after);
            if depends && !(before.is_some_and(follows) && self.begins_with(end, entry.before)) {
                return None;
            }
            let particle = if entry.particle.is_empty() { None } else { Some(self.particle(entry.particle, end)?) };
            let rank = (entry.words.len(), particle.is_some(), depends, entry.spelled == spelled);
            Some((rank, Found { senses: entry.senses.into(), end, particle }))
        });
        fitting.rev().max_by_key(|&(rank, _)| rank).map(|(_, found)| found)
    }

    /// Where an entry's words end, if they stand at a position. Hyphens and apostrophes do not count.
    fn end_of(&self, entry: &Entry, at: usize) -> Option<usize> {
        let is_one_of = |at: usize, marks: &str| {
            self.tokens
                .get(at)
                .is_some_and(|token| token.kind == Kind::Mark && token.glued && marks.contains(&token.word))
        };
        let end = entry.words[1..].iter().try_fold(at + 1, |at, word| {
            let at = at + usize::from(is_one_of(at, "-'’"));
            (self.words.get(at)? == word).then_some(at + 1)
        })?;
        // "Rappelle-moi" and "l'atelier" are two words each, and "lundi-vendredi" is a range.
        let is_a_pronoun = |found: Found| among!(&*found.senses, me you the i we it);
        let is_joined = is_one_of(end, "-") && self.entry_at(end + 1, None).is_some_and(is_a_pronoun);
        Some(end + usize::from(is_one_of(end, "'’") || is_joined || entry.takes_a_dot && is_one_of(end, ".")))
    }

    fn begins_with(&self, at: usize, wanted: &str) -> bool {
        let Some(token) = self.tokens.get(at).filter(|_| !wanted.is_empty()) else { return is(None, wanted) };
        let found = self.entry_at(at, None).or_else(|| self.compound_at(at));
        let first =
            found.map(|found| Token::of_sense(found.senses.split(' ').next().unwrap_or_default(), 0..0, self.language));
        let token = first.as_ref().unwrap_or(token);
        is(Some((&token.word, token.kind)), wanted)
    }

    /// Where a particle closes the clause that goes on at `from`.
    fn particle(&self, particle: &str, from: usize) -> Option<usize> {
        let closes = |at: usize| ["EDGE", "and", "please", "because"].iter().any(|next| self.begins_with(at + 1, next));
        (from..self.tokens.len()).take(REACH).find(|&at| self.words[at] == particle && closes(at))
    }

    /// A word that is made of entries: "einundzwanzigsten", "ventuno", "Freitagabend", "spostamelo".
    fn compound_at(&self, at: usize) -> Option<Found> {
        let parts = self.parts(&self.words[at], 4).filter(|_| self.tokens[at].kind == Kind::Word)?;
        let senses = match parts[..] {
            [day, part]
                if is(Some((day, Kind::Word)), "WEEKDAY") && (part == "tomorrow" || english::parts(part).is_some()) =>
            {
                format!("{day} {}", if part == "tomorrow" { "morning" } else { part })
            }
            [verb, ref pronouns @ ..]
                if english::verbs(verb).is_some() && pronouns.iter().all(|&part| among!(part, me the it)) =>
            {
                parts.join(" ").replace(" the", " it")
            }
            _ => numeral::of_parts(&parts)?,
        };
        Some(Found { senses, end: at + 1, particle: None })
    }

    /// The senses of at `most` so many parts that make up a word, longest first.
    fn parts(&self, word: &str, most: usize) -> Option<Vec<&'static str>> {
        let cuts = word.char_indices().map(|(at, letter)| at + letter.len_utf8()).take(if most == 0 { 0 } else { 16 });
        Vec::from_iter(cuts).into_iter().rev().find_map(|cut| {
            let is_a_part = |entry: &&Entry| entry.words.len() == 1 && !entry.takes_a_dot;
            let entries = self.language.entries(&word[..cut]).iter().filter(is_a_part);
            let first = entries
                .min_by_key(|entry| !entry.senses.starts_with(char::is_numeric) && entry.senses != "tomorrow")?
                .senses;
            let rest = if cut == word.len() { Vec::new() } else { self.parts(&word[cut..], most - 1)? };
            Some([&[first], &rest[..]].concat())
        })
    }
}
