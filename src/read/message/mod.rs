//! A message as the readers and the guard both see it: its tokens, its times, its exact titles and its clauses.

mod boundary;
mod clause;
mod doubtful;
mod exact;
mod extras;
pub(super) mod lexicon;
mod markup;
mod notes;
mod owner;
mod sense;
mod service;
mod slips;
mod suits;
mod verbs;

use std::ops::Range;

pub(super) use clause::{Clause, Role};
pub(super) use extras::{Extra, is_notes};
pub(super) use sense::Way;
pub(super) use verbs::{Verb, is_postponing, is_unmistakable, verb_at};

use crate::{
    draft::Phrase,
    language::{Language, Spoken},
    when::{
        Lead, Mention, Piece,
        grammar::{cardinal_word, is_arriving, ordinal_word},
        mentions,
    },
    words::{Kind, Token, among},
};

/// Positions of tokens, in order.
pub(super) type Words = Vec<usize>;

/// The names that a user's commands may hold.
#[derive(Default)]
pub(crate) struct Household<'a> {
    /// Whose calendar it is.
    pub owner: Option<&'a str>,
    /// The calendars beside the main one.
    pub calendars: Vec<&'a str>,
}

pub(super) struct Message<'a> {
    pub source: &'a str,
    pub language: Language,
    /// Whether it is in a language that has no word list, so that only its digits are understood.
    pub is_in_another_language: bool,
    pub tokens: Vec<Token>,
    pub times: Vec<Mention>,
    /// What follows "called": text, whatever it says.
    pub exact: Vec<Range<usize>>,
    /// The clauses that say something. "Hello" and "can you do that for me?" do not.
    pub clauses: Vec<Clause>,
    /// Notes, links and the like, whose words are in `lifted` and not among the tokens.
    pub extras: Vec<Extra>,
    /// The tokens that were taken out, or given another word.
    pub lifted: Vec<Token>,
    /// Whether it asks for a time that suits other people.
    pub asks_what_suits: bool,
    in_time: Vec<bool>,
}

impl<'a> Message<'a> {
    /// A whole command, read as the calendar's owner would have said it, and with its extras set apart.
    pub fn command(source: &'a str, household: &Household<'_>, usual: Language) -> Self {
        let mut text = match Spoken::of(source, usual) {
            Spoken::Known(language) => Self::of_tokens(source, language),
            Spoken::Other => Self { is_in_another_language: true, ..Self::of_tokens(source, Language::ENGLISH) },
        };
        text.drop_markup();
        text.lift_extras(&household.calendars);
        household.owner.into_iter().for_each(|owner| text.speak_as(owner));
        text.read_whom_it_suits();
        text.read(true)
    }

    /// Some of the user's own words.
    pub fn new(source: &'a str) -> Self {
        Self::in_language(source, Language::ENGLISH)
    }

    pub fn in_language(source: &'a str, language: Language) -> Self {
        Self::of_tokens(source, language).read(true)
    }

    /// Other people's text, in which "called" and "Subject:" do not make text of the times that follow.
    pub fn pasted(source: &'a str) -> Self {
        Self::of_tokens(source, Language::ENGLISH).read(false)
    }

    fn of_tokens(source: &'a str, language: Language) -> Self {
        let (times, exact, clauses, extras, lifted, in_time) = Default::default();
        Self {
            source,
            language,
            is_in_another_language: false,
            tokens: language.tokens(source),
            times,
            exact,
            clauses,
            extras,
            lifted,
            asks_what_suits: false,
            in_time,
        }
    }

    /// Takes tokens out, before any time or clause has been found.
    fn lift(&mut self, tokens: Range<usize>) {
        if let Some(next) = self.tokens.get_mut(tokens.end).filter(|next| next.kind != Kind::Mark) {
            next.glued = false;
        }
        self.lifted.extend(self.tokens.drain(tokens));
    }

    fn read(self, has_titles: bool) -> Self {
        let mut text = self;
        text.times = mentions(&text.tokens, false);
        if let Some(slip) = slips::find(&text.tokens, &text.times) {
            text.tokens.drain(slip);
            text.times = mentions(&text.tokens, false);
        }
        text.in_time = vec![false; text.tokens.len()];
        text.exact = (0..text.tokens.len()).filter(|_| has_titles).filter_map(|at| text.title_after(at)).collect();
        text.settle_doubtful_times();
        for mention in &text.times {
            text.in_time[mention.tokens.clone()].fill(true);
        }
        text.clauses = clause::clauses(&text);
        text
    }

    /// The extras that stood among `words`, or just after them.
    pub fn extras_of(&self, words: &[usize]) -> Vec<&Extra> {
        let is_own = |extra: &&Extra| {
            let before = self.tokens.iter().rposition(|token| token.bytes.start < extra.at && token.kind != Kind::Mark);
            before.is_none_or(|before| words.contains(&before) || self.clause_of(before).is_none())
        };
        self.extras.iter().filter(is_own).collect()
    }

    pub fn all(&self) -> Words {
        (0..self.tokens.len()).collect()
    }

    /// Whether a token is the first on its line.
    pub fn opens_line(&self, at: usize) -> bool {
        let from = self.tokens[..at].last().map_or(0, |before| before.bytes.end);
        at == 0 || self.source[from..self.tokens[at].bytes.start].contains('\n')
    }

    pub fn clause_of(&self, at: usize) -> Option<&Clause> {
        self.clauses.iter().find(|clause| clause.words.contains(&at))
    }

    /// The word at a position; empty past the end.
    pub fn word(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |token| &token.word)
    }

    /// The token at a position as the user wrote it.
    pub fn written(&self, at: usize) -> &str {
        &self.source[self.tokens[at].bytes.clone()]
    }

    pub fn before(&self, at: usize) -> &str {
        at.checked_sub(1).map_or("", |at| self.word(at))
    }

    pub fn two_before(&self, at: usize) -> &str {
        self.before(at.saturating_sub(1))
    }

    pub fn is_time(&self, at: usize) -> bool {
        self.in_time.get(at) == Some(&true)
    }

    pub fn is_exact(&self, at: usize) -> bool {
        self.exact.iter().any(|title| title.contains(&at))
    }

    /// Whether a token says what something is, and is no part of a time.
    pub fn is_content(&self, at: usize) -> bool {
        self.tokens.get(at).is_some_and(Token::is_content) && !self.is_time(at)
    }

    /// Whether a word is written as a name is: with a capital that does not just begin the command.
    pub fn is_name(&self, at: usize) -> bool {
        at > 0 && self.is_content(at) && self.tokens[at].capital
    }

    /// The value of a number, in digits or in words.
    pub fn number(&self, at: usize) -> Option<u32> {
        match self.tokens.get(at)?.kind {
            Kind::Digits(value) | Kind::Ordinal(value) => Some(value),
            _ => cardinal_word(self.word(at)).or_else(|| ordinal_word(self.word(at))),
        }
    }

    pub fn is_capital(&self, at: usize) -> bool {
        self.tokens.get(at).is_some_and(|token| token.capital)
    }

    /// Whether a time owns what follows: "tomorrow's lunch".
    pub fn is_possessive(&self, mention: &Mention) -> bool {
        self.word(mention.tokens.end - 1) == "'s"
    }

    /// Whether it is the address in "Ann <ann@example.org>".
    pub fn is_address_of_a_name(&self, at: usize) -> bool {
        self.tokens.get(at).is_some_and(|token| token.kind == Kind::Address) && self.written(at).starts_with('<')
    }

    pub fn is_mark(&self, at: usize) -> bool {
        self.tokens.get(at).is_some_and(|token| token.kind == Kind::Mark)
    }

    /// The first of `words` that is in a class, outside times and exact titles.
    pub fn find(&self, words: &[usize], class: impl Fn(&str) -> bool) -> Option<usize> {
        words.iter().copied().find(|&at| !self.is_time(at) && class(self.word(at)) && !self.is_exact(at))
    }

    pub fn has(&self, words: &[usize], class: impl Fn(&str) -> bool) -> bool {
        self.find(words, class).is_some()
    }

    /// Whether one of `words`, outside exact titles, and the word after it pass a test.
    pub fn has_pair(&self, words: &[usize], test: impl Fn(&str, &str) -> bool) -> bool {
        words.iter().any(|&at| test(self.word(at), self.word(at + 1)) && !self.is_exact(at))
    }

    /// Whether two words stand together.
    pub fn has_words(&self, words: &[usize], wanted: [&str; 2]) -> bool {
        self.has_pair(words, |first, second| [first, second] == wanted)
    }

    /// The time that begins at a position.
    pub fn time_from(&self, at: usize) -> Option<&Mention> {
        self.times.iter().find(|mention| mention.tokens.start == at)
    }

    /// Whether "with him", "with her" or "with them" starts here. The "her" of "with her team" is not the guest.
    pub fn is_with_pronoun(&self, at: usize) -> bool {
        self.word(at) == "with" && among!(self.word(at + 1), him her them) && !self.is_content(at + 2)
    }

    /// The time that ends just before a position.
    pub fn time_before(&self, at: usize) -> Option<&Mention> {
        self.times.iter().find(|mention| mention.tokens.end == at)
    }

    pub fn times_in(&self, words: &[usize]) -> Vec<&Mention> {
        self.times.iter().filter(|mention| words.contains(&mention.core)).collect()
    }

    /// Whether `words` hold a mention of some kind.
    pub fn says(&self, words: &[usize], kind: impl Fn(&Mention) -> bool) -> bool {
        self.times.iter().any(|mention| kind(mention) && words.contains(&mention.core))
    }

    pub fn without_times(&self, words: &[usize]) -> Words {
        words.iter().copied().filter(|&at| !self.is_time(at)).collect()
    }

    /// The user's own text for some tokens. `gap` stands wherever others were left out.
    fn spell(&self, words: impl IntoIterator<Item = usize>, gap: &str) -> String {
        let (mut text, mut last) = (String::new(), None::<usize>);
        for at in words {
            let token = &self.tokens[at];
            match last {
                Some(last) if last + 1 != at => text += gap,
                Some(last) if !token.glued && self.tokens[last].bytes.end < token.bytes.start => text.push(' '),
                _ => {}
            }
            text += match token.word.as_str() {
                // The owner's name, as it was read.
                word if !self.lifted.iter().any(|own| own.bytes == token.bytes && own.word != word) => self.written(at),
                "im" => "I'm",
                "i" => "I",
                word => word,
            };
            last = Some(at);
        }
        text
    }

    /// Some words as the user wrote them, without the marks round a lone quotation.
    pub fn quote(&self, words: &[usize]) -> Option<String> {
        let text = self.spell(words.iter().copied(), " ");
        let text = match *words {
            [only] if self.tokens[only].kind == Kind::Quoted => {
                let mut inner = text.chars();
                inner.next().and(inner.next_back());
                inner.as_str().trim().trim_end_matches([',', '.', ' ']).to_owned()
            }
            _ => text.trim().to_owned(),
        };
        Some(text).filter(|text| !text.is_empty())
    }

    /// The words of a mention, with what only its place in the message said, so that they are read alike on their own.
    fn with_what_it_implies(&self, mention: &Mention, words: String) -> String {
        match mention.piece {
            Piece::Amount(_) if mention.core + 1 == mention.tokens.end && self.number(mention.core).is_some() => {
                words + " minutes"
            }
            _ if mention.arrives && !mention.tokens.clone().any(|at| is_arriving(self.word(at))) => {
                format!("arriving {}", words.trim_start_matches([',', ' ']))
            }
            _ => words,
        }
    }

    /// Mentions as one phrase. The first keeps its lead only if that is part of its meaning.
    pub fn phrase(&self, mentions: &[&Mention], keeps: impl Fn(Lead) -> bool) -> Phrase {
        Phrase::of(mentions.iter().enumerate().map(|(index, &mention)| {
            let is_hour = matches!(mention.piece, Piece::Bare(..)) && mentions.len() > 1 && mention.lead == Lead::At;
            let is_bound = matches!(mention.lead, Lead::Before | Lead::After | Lead::Between | Lead::Ending);
            let has_lead = index > 0 || is_hour || is_bound || keeps(mention.lead);
            // One word may be both a lead and an article: "alle".
            let start = if has_lead || self.tokens[mention.core].bytes.is_empty() {
                mention.tokens.start
            } else {
                mention.core
            };
            let words = self.spell(start..mention.tokens.end - usize::from(self.is_possessive(mention)), "");
            let words = self.with_what_it_implies(mention, words);
            let joint = match index.checked_sub(1).map(|before| mentions[before].adjoins(mention)) {
                Some(true) if self.tokens[start].glued => "",
                Some(true) => " ",
                _ if self.word(start) == "," => "",
                _ => ", ",
            };
            let lead = if has_lead { mention.lead } else { Lead::None };
            (Mention { lead, through: mention.through && has_lead, ..mention.clone() }, [joint, &words].concat())
        }))
    }
}
