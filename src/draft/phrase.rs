//! A time, a length or a repetition in a draft: its pieces, each with its words.

use chrono::{DateTime, NaiveDate, TimeDelta, Timelike, Utc};
use serde::{Deserialize, Serialize};

use crate::{
    language::Language,
    when::{Amount, Clock, Day, Days, Lead, Mention, Minutes, Piece, Span, When, WhenError, Zone},
    words::Token,
};

/// A value, and the words that it came from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Cited<T> {
    pub value: T,
    pub words: String,
}

/// It is stored as its words, which give the same pieces again. With words and no pieces, it was not understood.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Option<String>", into = "Option<String>")]
pub(crate) struct Phrase {
    words: String,
    parts: Vec<Cited<Mention>>,
}

impl Phrase {
    pub fn parse(words: &str, language: Language) -> Self {
        let words = words.trim();
        let (tokens, mentions) = When::pieces(words, language).unwrap_or_default();
        Self { words: words.into(), ..Self::among(words, &tokens, mentions) }
    }

    /// The mentions that were found among the tokens of some words.
    pub fn among(words: &str, tokens: &[Token], mentions: Vec<Mention>) -> Self {
        Self::of(mentions.into_iter().map(|mention| {
            let bytes = tokens[mention.tokens.start].bytes.start..tokens[mention.tokens.end - 1].bytes.end;
            (mention, format!(", {}", words[bytes].trim_start_matches([',', ' '])))
        }))
    }

    /// Pieces that were found in a message, in order. The words of each begin with what joins it to the one before.
    pub fn of(parts: impl IntoIterator<Item = (Mention, String)>) -> Self {
        let mut phrase = Self::default();
        for (value, words) in parts {
            let own = words.trim_start_matches([',', ' ']);
            phrase.words += if phrase.is_empty() { own } else { &words };
            phrase.parts.push(Cited { value, words: own.into() });
        }
        phrase
    }

    /// One piece, and how it is written in an action.
    pub fn piece(lead: Lead, piece: Piece, words: String) -> Self {
        Self::of([(Mention::of(lead, piece), words)])
    }

    /// The start of an event: RFC 3339, or a date.
    pub fn start(span: &Span, zone: &Zone) -> Self {
        match *span {
            Span::Timed { start, .. } => Self::instant(start, zone),
            Span::Days { start, .. } => Self::day(start),
        }
    }

    pub fn instant(instant: DateTime<Utc>, zone: &Zone) -> Self {
        let shown = zone.show(instant);
        let clock = Clock::exact(shown.hour().into(), shown.minute().into());
        let stamp = Piece::Stamp(Day::on(shown.date_naive()), clock, Zone::fixed(shown.offset().local_minus_utc()));
        Self::piece(Lead::None, stamp, shown.to_rfc3339_opts(chrono::SecondsFormat::Secs, false))
    }

    pub fn day(day: NaiveDate) -> Self {
        Self::piece(Lead::None, Piece::Day(Day::on(day)), day.to_string())
    }

    pub fn days(days: &Days) -> Self {
        let last = days.end - TimeDelta::days(1);
        Self::day(days.start).and(&Self::piece(Lead::To, Piece::Day(Day::on(last)), format!("to {last}")))
    }

    pub fn clock(minutes: Minutes) -> Self {
        let (hour, minute) = (minutes / 60 % 24, minutes % 60);
        Self::piece(Lead::None, Piece::Clock(Clock::exact(hour, minute)), format!("{hour:02}:{minute:02}"))
    }

    pub fn length(length: impl Into<Amount>) -> Self {
        let length = length.into();
        Self::piece(Lead::None, Piece::Amount(length), length.to_string())
    }

    pub fn shift(by: Amount) -> Self {
        let way = if by.length() < TimeDelta::zero() { "earlier" } else { "later" };
        Self::piece(Lead::None, Piece::Shift(by), format!("{by} {way}"))
    }

    pub fn growth(by: Amount) -> Self {
        let way = if by.length() < TimeDelta::zero() { "shorter" } else { "longer" };
        Self::piece(Lead::None, Piece::Growth(by), format!("{by} {way}"))
    }

    /// The same day or hour, as an end.
    pub fn until(mut self) -> Self {
        if let Some(first) = self.parts.first_mut() {
            (first.value.lead, first.words) = (Lead::Until, format!("until {}", first.words));
            self.words.insert_str(0, "until ");
        }
        self
    }

    /// Both as one. If either was not understood, neither is.
    pub fn and(&self, other: &Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self }.clone();
        }
        let is_understood = self.is_understood() && other.is_understood();
        let parts = if is_understood { [&self.parts[..], &other.parts].concat() } else { Vec::new() };
        Self { words: format!("{}, {}", self.words, other.words), parts }
    }

    /// Only the pieces that pass a test.
    pub fn filtered(&self, keeps: impl Fn(&Mention) -> bool) -> Self {
        let kept = self.parts.iter().filter(|part| keeps(&part.value));
        Self::of(kept.map(|part| (part.value.clone(), format!(", {}", part.words))))
    }

    /// The value of the `RRULE` that its words are, if they are one.
    pub fn rule(&self) -> Option<String> {
        let words = self.words.to_ascii_uppercase();
        Some(words.trim_start_matches("RRULE:").to_owned())
            .filter(|rule| rule.split(';').any(|part| part.starts_with("FREQ=")))
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    pub fn is_understood(&self) -> bool {
        self.is_empty() || !self.parts.is_empty()
    }

    pub fn words(&self) -> &str {
        &self.words
    }

    pub fn mentions(&self) -> impl Iterator<Item = &Mention> + Clone {
        self.parts.iter().map(|part| &part.value)
    }

    /// All that it says, unless that is not understood or contradicts itself.
    pub fn when(&self) -> Result<When, WhenError> {
        if !self.is_understood() {
            return Err(WhenError::not_understood(&self.words));
        }
        When::of(self.mentions()).ok_or_else(|| WhenError::twice(&self.words))
    }
}

impl From<Option<String>> for Phrase {
    fn from(field: Option<String>) -> Self {
        Self::parse(&field.unwrap_or_default(), Language::ENGLISH)
    }
}

impl From<Phrase> for Option<String> {
    fn from(phrase: Phrase) -> Self {
        Some(phrase.words).filter(|words| !words.is_empty())
    }
}
