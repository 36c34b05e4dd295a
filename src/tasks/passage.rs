//! Texts, cut into pieces that a small model can read.

use std::{borrow::Cow, sync::Arc};

use super::{Source, clipped};
use crate::words::takes_a_dot;

/// In bytes: about a hundred tokens.
const LONGEST_PASSAGE: usize = 420;
const LONGEST_HEADING: usize = 100;
/// A line this long that ends in a word was wrapped by an editor.
const WRAPPED_LINE: usize = 60;

/// A note, page or event text.
#[derive(Clone)]
pub(super) struct Document {
    pub source: Source,
    pub text: String,
}

/// Neighbouring sentences under one heading.
#[derive(Clone)]
pub(super) struct Passage {
    pub source: Arc<Source>,
    /// The headings above it.
    pub headings: String,
    /// A sentence or list item a line.
    pub text: String,
    /// The terms of the search that stand anywhere in its source.
    pub nearby: Arc<[String]>,
    /// How well it fitted that search, from 0 to about 1.
    pub score: f64,
}

impl Passage {
    /// What it is about, apart from its own words.
    pub fn context(&self) -> String {
        format!("{} {}", self.source.title, self.headings).trim().to_owned()
    }

    pub fn is(&self, other: &Self) -> bool {
        self.source == other.source && self.text == other.text
    }
}

impl Document {
    /// They are made one at a time: with its headings, a passage can be far larger than its part of the text.
    pub fn passages(&self) -> impl Iterator<Item = Passage> {
        let (source, nearby) = (Arc::new(self.source.clone()), Arc::<[String]>::from([]));
        let mut headings = Vec::<(usize, String)>::new();
        let mut open = None::<Passage>;
        // A heading closes the passage before it, so one is added at the end.
        unwrapped(&self.text).chain(["# ".into()]).flat_map(move |line| {
            let level = line.bytes().take_while(|&byte| byte == b'#').count();
            if (1..=6).contains(&level) && line[level..].starts_with(' ') {
                headings.retain(|(outer, _)| *outer < level);
                headings.push((level, clipped(line[level..].trim(), LONGEST_HEADING).to_owned()));
                return Vec::from_iter(open.take());
            }
            let mut closed = Vec::new();
            for sentence in sentences(&line) {
                match open.as_mut().filter(|open| open.text.len() + sentence.len() < LONGEST_PASSAGE) {
                    Some(open) => open.text.extend(["\n", sentence]),
                    None => closed.extend(open.replace(Passage {
                        source: source.clone(),
                        headings: Vec::from_iter(headings.iter().map(|(_, heading)| heading.as_str())).join(", "),
                        text: sentence.to_owned(),
                        nearby: nearby.clone(),
                        score: 0.0,
                    })),
                }
            }
            closed
        })
    }
}

/// The lines that say something, with wrapped ones joined again.
fn unwrapped(text: &str) -> impl Iterator<Item = Cow<'_, str>> {
    let mut lines = text.lines().flat_map(|line| line.split('\r')).map(str::trim).peekable();
    std::iter::from_fn(move || {
        let mut last = lines.find(|line| line.contains(char::is_alphanumeric))?;
        let mut whole = Cow::from(["- ", "* ", "> "].iter().find_map(|mark| last.strip_prefix(mark)).unwrap_or(last));
        while last.len() >= WRAPPED_LINE
            && !last.starts_with('#')
            && last.ends_with(|end: char| end.is_alphanumeric() || end == ',')
            && let Some(line) = lines.next_if(|line| line.starts_with(char::is_alphanumeric))
        {
            whole.to_mut().extend([" ", line]);
            last = line;
        }
        Some(whole)
    })
}

/// The sentences of a line. One that is longer than a passage is cut between words.
pub(super) fn sentences(line: &str) -> impl Iterator<Item = &str> {
    let mut rest = line.trim();
    std::iter::from_fn(move || {
        let head = clipped(rest, LONGEST_PASSAGE);
        let ends_sentence = |&at: &usize| {
            let word = head[..at].rsplit(' ').next().unwrap_or_default();
            let is_short_form = |word: &str| takes_a_dot(&word.to_lowercase(), word.starts_with(char::is_uppercase));
            word.ends_with(['.', '!', '?'])
                && !word.strip_suffix('.').is_some_and(is_short_form)
                && rest[at..].trim_start().starts_with(char::is_uppercase)
        };
        let cut = (head.len() < rest.len()).then(|| head.rfind(' ')).flatten();
        let end = head.match_indices(' ').map(|(at, _)| at).find(ends_sentence).or(cut).unwrap_or(head.len());
        let sentence = &rest[..end];
        rest = rest[end..].trim_start();
        (!sentence.is_empty()).then_some(sentence)
    })
}
