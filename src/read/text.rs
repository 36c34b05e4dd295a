//! A command as tokens, with its times found and its exact titles set apart.

use std::ops::Range;

use super::lexicon::{is_street, verb_at};
use crate::{
    when::{Lead, Mention, Piece, grammar::frequency_word, mentions},
    words::{Kind, Token, among, is_calendar, is_event_noun, is_generic_event, tokenize},
};

/// Positions of tokens, in order.
pub(super) type Words = Vec<usize>;

pub(super) struct Text<'a> {
    pub source: &'a str,
    pub tokens: Vec<Token>,
    pub times: Vec<Mention>,
    /// What follows "called": text, whatever it says.
    pub exact: Vec<Range<usize>>,
    in_time: Vec<bool>,
}

impl<'a> Text<'a> {
    pub fn new(source: &'a str) -> Self {
        let tokens = tokenize(source);
        let mut text = Self {
            source,
            times: mentions(&tokens, false),
            exact: Vec::new(),
            in_time: vec![false; tokens.len()],
            tokens,
        };
        text.exact = (0..text.tokens.len()).filter_map(|at| text.title_after(at)).collect();
        text.settle_doubtful_times();
        for mention in &text.times {
            text.in_time[mention.tokens.clone()].fill(true);
        }
        text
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

    pub fn is_capital(&self, at: usize) -> bool {
        self.tokens.get(at).is_some_and(|token| token.capital)
    }

    /// Whether a time owns what follows: "tomorrow's lunch".
    pub fn is_possessive(&self, mention: &Mention) -> bool {
        self.word(mention.tokens.end - 1) == "'s"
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
        let (mut text, mut last) = (String::new(), None);
        for at in words {
            let token = &self.tokens[at];
            match last {
                Some(last) if last + 1 != at => text += gap,
                Some(_) if !token.glued => text.push(' '),
                _ => {}
            }
            text += self.written(at);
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
                inner.as_str().trim().trim_end_matches([',', '.']).to_owned()
            }
            _ => text,
        };
        Some(text).filter(|text| !text.is_empty())
    }

    /// Mentions as one time phrase. The first keeps its lead only if that is part of its meaning.
    pub fn phrase(&self, mentions: &[&Mention], keeps: impl Fn(Lead) -> bool) -> Option<String> {
        let words = mentions.iter().enumerate().flat_map(|(index, mention)| {
            let bare = matches!(mention.piece, Piece::Bare(..)) && mentions.len() > 1 && mention.lead == Lead::At;
            let keeps = keeps(mention.lead)
                || matches!(mention.lead, Lead::Before | Lead::After | Lead::Between | Lead::Ending);
            (if index > 0 || keeps || bare { mention.tokens.start } else { mention.core })..mention.tokens.end
        });
        let words: Words = words.collect();
        let words = words.iter().copied().filter(|&at| self.word(at) != "'s" || words.contains(&(at + 1)));
        Some(self.spell(words, ", ")).filter(|phrase| !phrase.is_empty())
    }

    /// The title that follows a word such as "called" at `at`.
    fn title_after(&self, at: usize) -> Option<Range<usize>> {
        let it = usize::from(among!(self.word(at), call name title label) && self.word(at + 1) == "it");
        let field = among!(self.word(at), subject title name)
            && !among!(self.before(at), my his her your)
            && (matches!(self.word(at + 1), ":" | "" | "is" | "should")
                || self.before(at) == "with"
                || self.before(at) == "the" && self.two_before(at) == "with");
        if !(among!(self.word(at), called titled named entitled labeled labelled) && self.word(at + 1) != "off"
            || it == 1
            || field)
        {
            return None;
        }
        let start = at + 1 + it;
        let start = start + 2 * usize::from(field && self.word(start) == "should");
        let start = start + usize::from(matches!(self.word(start), ":" | "," | "as" | "is"));
        if matches!(self.word(start), "." | "!")
            || among!(self.word(start), to and about) && self.word(at) == "called" && !self.tokens[start].capital
        {
            return None;
        } else if self.tokens.get(start)?.kind == Kind::Quoted {
            return Some(start..start + 1);
        }
        let is_a_time = |mention: &Mention| {
            let goes_on = self.tokens.get(mention.tokens.end).is_some_and(Token::is_content)
                && !self.times.iter().any(|next| mention.adjoins(next));
            !goes_on || mention.lead != Lead::None && !matches!(mention.piece, Piece::Anchor(_))
        };
        let ends = |&at: &usize| {
            self.times.iter().any(|mention| mention.tokens.start == at && is_a_time(mention))
                || matches!(self.word(at), "." | "," | "!" | "?" | ";")
                    && !crate::words::is_honorific(self.before(at))
                    && self.tokens.get(at + 1).is_none_or(|next| !next.glued)
                || among!(self.word(at), please because which that should needs) && !self.tokens[at].capital
                || among!(self.word(at), and then)
                    && (verb_at(self, at + 1).is_some() && !self.tokens[at + 1].capital
                        || among!(self.word(at + 1), it then please i))
                || among!(self.word(at), to on in)
                    && among!(self.word(at + 1), my the)
                    && is_calendar(self.word(at + 2))
        };
        Some(start..(start + 1..self.tokens.len()).find(ends).unwrap_or(self.tokens.len()))
    }

    /// Decides the words that are a time in one sentence and part of a name in another.
    fn settle_doubtful_times(&mut self) {
        // "Start" in "start tomorrow's lunch later" is the verb.
        for mention in &mut self.times {
            if self.tokens[mention.tokens.end - 1].is("'s")
                && among!(self.tokens[mention.tokens.start].word.as_str(), start begin end finish)
            {
                (mention.lead, mention.tokens.start) = (Lead::None, mention.core);
            }
        }
        let is_clock = |mention: &Mention| {
            matches!(mention.piece, Piece::Clock(_) | Piece::Stamp(..))
                && !matches!(mention.lead, Lead::To | Lead::Until)
        };
        let clocks = self
            .times
            .iter()
            .filter(|mention| {
                is_clock(mention) || matches!((&mention.piece, mention.lead), (Piece::Bare(..), Lead::At | Lead::From))
            })
            .count();
        let names: Vec<_> =
            self.times.iter().filter(|mention| self.is_in_a_name(mention, clocks > 0)).map(|name| name.core).collect();
        self.times.retain(|mention| !names.contains(&mention.core));
        if !self.times.iter().any(Mention::is_clock) {
            self.times.extend((0..self.tokens.len()).find_map(|at| self.hour_before_a_word(at)));
        }
        self.times.extend((1..self.tokens.len()).find_map(|at| self.lone_hour(at)));
        self.times.sort_by_key(|mention| mention.core);
    }

    fn is_in_a_name(&self, mention: &Mention, has_clock: bool) -> bool {
        let (before, word, end) = (self.before(mention.core), self.word(mention.core), mention.tokens.end);
        let describes = self.is_content(end) && !self.times.iter().any(|next| mention.adjoins(next));
        let is_definite = among!(before, the my our next all this) || before == "'s";
        // "To discuss daily standups", "to discuss the 30 minute format".
        let topic = if before == "the" { self.two_before(mention.core) } else { before };
        let is_topic = among!(topic, discuss about regarding) && describes && !mention.is_clock() && !mention.is_day();
        self.is_exact(mention.core)
            || is_topic && (has_clock || topic != "about")
            || match (mention.lead, &mention.piece) {
                // "The weekly sync" is a title, and "a weekly sync" a series.
                (Lead::None, Piece::Repeat(_)) => {
                    frequency_word(word).is_some() && describes && (is_definite || word == "quarterly")
                }
                // "My 6 month checkup at 3", "a day at the beach from 10".
                (Lead::None, Piece::Amount(amount)) if amount.minutes == 0 && !(2..7).contains(&amount.days) => {
                    has_clock && !among!(before, back up forward it) && (describes || among!(self.word(end), at in of))
                }
                // "Dinner for 6 at 7" and "dinner for two" count heads, unlike "dinner for 7".
                (Lead::For, Piece::Bare(clock, digits)) => {
                    let usual_hours: &[i64] = match self.two_before(mention.core) {
                        "dinner" | "supper" => &[5, 6, 7, 8, 9, 10],
                        "lunch" => &[11, 12, 1, 2],
                        _ => return has_clock,
                    };
                    has_clock
                        || !usual_hours.contains(&clock.hour) && clock.minute == 0
                        || clock.hour == 2 && *digits == 0
                }
                _ => false,
            }
    }

    /// The 3 of "make it 3" and of "cancel my 3 tomorrow".
    fn lone_hour(&self, at: usize) -> Option<Mention> {
        let is_led = self.two_before(at) == "make" && among!(self.before(at), it that)
            || self.before(at) == "my" && matches!(self.tokens[at].kind, Kind::Digits(_));
        let is_timed = self.times.iter().any(|next| next.tokens.start == at + 1);
        let is_free = is_timed
            || !self.is_content(at + 1)
                && !self.tokens.get(at + 1).is_some_and(|next| next.glued && next.is(":"))
                && self.word(at + 2) != "1";
        is_led.then_some(())?;
        let mention = mentions(&self.tokens[at..=at], true).pop().filter(|mention| mention.is_clock());
        Some(Mention {
            tokens: at..at + 1,
            core: at,
            ..mention.filter(|_| is_free && !self.times.iter().any(|other| other.tokens.contains(&at)))?
        })
    }

    /// "At 3 put in the dentist" has a time, and "at 3 Elm Street" has none.
    fn hour_before_a_word(&self, at: usize) -> Option<Mention> {
        let next = self.tokens.get(at + 2).filter(|next| next.kind == Kind::Word && !next.glued)?;
        let is_known = is_event_noun(&next.word) || is_generic_event(&next.word) || verb_at(self, at + 2).is_some();
        let is_free = self.word(at) == "at"
            && !self.is_exact(at)
            && !self.times.iter().any(|mention| mention.tokens.contains(&(at + 1)));
        if !is_free || !is_known || is_street(self.word(at + 3)) {
            return None;
        }
        let mention = mentions(&self.tokens[at..at + 2], false)
            .pop()
            .filter(|mention| matches!(mention.piece, Piece::Bare(..)))?;
        Some(Mention { tokens: at..at + 2, core: at + 1, ..mention })
    }
}
