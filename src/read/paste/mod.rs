//! Pasted text: a mail, chat, invitation or confirmation. It is other people's words, so it only ever gives a guess.

mod clean;
mod event;

use std::sync::LazyLock;

use chrono::NaiveDate;
pub(super) use event::{complete, objection, read};
use regex::Regex;

use super::message::{Message, Role, Verb, lexicon::is_negation};
use crate::words::{among, classes, is_calendar};

/// What is taken to be asked where the user says nothing of the text.
pub(crate) const PASTE_OPENING: &str = "Add this to my calendar";
/// The user's own words before pasted text are no longer than this.
const LONGEST_OPENING: usize = 160;

classes! {
    fn is_filing { add put save book schedule calendar update create make enter log note stick pop get pencil record }
    fn points_ahead { this these following below attached }
}

/// What only a mail or a chat has: a header, a quotation, a timestamp in brackets, or a greeting on a line of its own.
static MAIL: LazyLock<Regex> = LazyLock::new(|| {
    clean::pattern(
        r"(?im)^[ \t]*(>|(from|to|sent|subject|topic|when|organi[sz]er):[ \t]|-{3,}|\[[^\]\n]*\d:\d\d|(dear|hi|hello|hey)\b[^\n]{1,30},[ \t\r]*$|[^\n]*(  |\[)\d{1,2}:\d\d( ?[ap]m)?\]?[ \t\r]*$|on [^\n]* wrote:)",
    )
});

pub(super) struct Paste {
    /// The user's own words.
    pub opening: String,
    /// The text without its headers, signatures and older mail.
    pub body: String,
    /// The day on which it was written, if its header says.
    pub sent: Option<NaiveDate>,
}

/// The user's own words, and the text that follows them.
fn split(command: &str) -> Option<(&str, &str)> {
    let command = command.trim_start_matches('\u{feff}').trim();
    let is_joint =
        |&(at, mark): &(usize, char)| mark == '\n' || mark == ':' && command[at + 1..].starts_with(char::is_whitespace);
    let (joint, _) = command.char_indices().find(is_joint)?;
    let (opening, rest) = (command[..joint].trim(), command[joint + 1..].trim());
    if opening.len() <= LONGEST_OPENING && opens_a_paste(opening) {
        return Some((opening, rest));
    }
    let lines = command.lines().filter(|line| !line.trim().is_empty());
    let is_a_letter = || {
        lines.clone().count() > 3
            && !lines
                .clone()
                .all(|line| line.len() < 400 && Message::new(line).clauses.iter().all(|clause| clause.verb().is_some()))
    };
    (command.contains('\n') && (MAIL.is_match(command) || is_a_letter())).then_some(("", command))
}

/// Whether words ask for something that follows to be put in the calendar: "add this", "update my calendar from this".
pub(crate) fn opens_a_paste(words: &str) -> bool {
    let text = Message::new(words);
    let all = text.all();
    let asks_for_another_thing =
        text.clauses.iter().any(|clause| matches!(clause.verb(), Some(Verb::Escalate | Verb::Rename)));
    let is_vague = |at: usize| points_ahead(text.word(at)) && !text.is_time(at);
    text.times.is_empty()
        && !asks_for_another_thing
        && all.iter().any(|&at| is_vague(at))
        && text.has(&all, |word| is_filing(word) || is_calendar(word))
}

/// Whether a command is, or ends in, other people's text.
pub(crate) fn is_pasted(command: &str) -> bool {
    split(command).is_some()
}

impl Paste {
    pub fn of(command: &str) -> Option<Self> {
        let (opening, text) = split(command)?;
        let (body, sent) = clean::clean(text);
        Some(Self { opening: if opening.is_empty() { PASTE_OPENING } else { opening }.into(), body, sent })
    }

    /// Whether the user's own words forbid a change: "don't add this".
    pub fn is_declined(&self) -> bool {
        let text = Message::new(&self.opening);
        text.clauses.iter().any(|clause| matches!(clause.role, Role::Negated(_)))
            || text.has(&text.all(), is_negation) && !text.has(&text.all(), |word| word == "forget")
    }

    /// Whether the user speaks of an event that is on the calendar already.
    pub fn is_an_update(&self) -> bool {
        crate::words::tokenize(&self.opening).iter().any(|token| among!(token.word.as_str(), update change move fix))
    }

    /// As the model sees it.
    pub fn shown(&self) -> String {
        format!("{}:\n{}", self.opening, self.body)
    }
}

/// A command without the text that is pasted into it.
pub(crate) fn own_words(command: &str) -> &str {
    split(command).map_or(command, |(opening, _)| opening)
}
