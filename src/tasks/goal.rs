//! A goal, split by the grammar into what is to be found out and what is to change.
//!
//! No model takes part, so none can drop a "don't" or an "if" from the words that a change is read from.

use super::terms::is_question;
use crate::{
    read::{opens_with_change, plain_steps},
    words::{Token, among, ends_sentence, is_calendar, is_event_noun, is_generic_event, tokenize},
};

/// Openings that can only ask for research, each before any that it begins with.
const SURE: &[&str] = &[
    "brief me",
    "prep me",
    "prepare me",
    "catch me up",
    "give me a brief",
    "give me a briefing",
    "search my notes",
    "search the notes",
    "check my notes",
    "what do my notes say",
];
/// In an ordinary command these may begin a title: "Research sync on Friday at 3".
const LIKELY: &[&str] = &["research", "look up", "find out", "search the web", "search", "read", "fetch"];
const SUMMARIES: &[&str] = &["summarize", "summarise", "sum up"];
const SUMS: &[&str] = &["calculate", "compute", "work out"];

/// What is wanted of a topic.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Want {
    Brief,
    /// A brief, once its meeting is found.
    Meeting,
    Summary,
    Sum,
}

/// Where the user said to look.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Unsaid,
    /// In their own notes or calendar, so the words stay off the web.
    Own,
    Web,
}

/// One thing to find out, in the user's words.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Topic {
    pub want: Want,
    pub words: String,
    pub place: Place,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Goal {
    pub(super) topics: Vec<Topic>,
    /// All the other words, for the readers.
    pub rest: String,
}

impl Goal {
    /// The goal of `brief`, which changes nothing.
    pub fn brief(words: &str) -> Self {
        let tokens = tokenize(words);
        let (want, start) = opening(&tokens, &[SURE]).unwrap_or((Want::Brief, 0));
        Self { topics: vec![topic(want, words, &tokens, start)], rest: String::new() }
    }

    /// The goal of an ordinary command, which has topics only if it plainly asks for research.
    pub fn command(command: &str) -> Self {
        let lower = command.to_ascii_lowercase();
        if SURE.iter().any(|opening| lower.contains(opening)) { Self::split(command, false) } else { Self::default() }
    }

    /// The goal of `task`, where all that is not about the calendar is to be found out.
    pub fn task(words: &str) -> Self {
        let goal = Self::split(words, true);
        let tokens = tokenize(words);
        let mut starts = (0..tokens.len()).filter(|&at| at == 0 || is_joint(&tokens, at - 1));
        let changes = starts.any(|at| opens_with_change(&words[tokens[at].bytes.start..]));
        if goal.has_topics() || changes || plain_steps(words).is_some() { goal } else { Self::brief(words) }
    }

    pub fn has_topics(&self) -> bool {
        !self.topics.is_empty()
    }

    /// Whether a change hangs on what the research finds: "… and if so, cancel the retro".
    pub fn depends_on_findings(&self) -> bool {
        let tokens = tokenize(&self.rest);
        let word = |at: usize| tokens.get(at).map_or("", |token| token.word.as_str());
        let depends = |at| match word(at) {
            "if" | "unless" => !among!(word(at + 1), i im ive you possible),
            word => among!(word, accordingly depending based otherwise whoever whichever whatever whenever),
        };
        self.has_topics() && (0..tokens.len()).any(depends)
    }

    fn split(words: &str, is_task: bool) -> Self {
        let tokens = tokenize(words);
        let openings: &[&[&str]] = if is_task { &[SURE, LIKELY] } else { &[SURE] };
        let from = |at: usize| tokens.get(at).map_or("", |token| &words[token.bytes.start..]);
        let opens_topic = |at: usize, after_topic: bool| {
            let asks = || {
                let end =
                    (at..tokens.len()).find(|&end| ends_sentence(&tokens, end)).map_or(tokens.len(), |end| end + 1);
                let question = quote(words, &tokens[at..end]);
                is_question(question) && !opens_with_change(question) && !is_about_calendar(question)
            };
            let found =
                opening(&tokens[at..], openings).filter(|(want, _)| is_task || after_topic || *want == Want::Brief);
            found.or_else(|| (is_task && asks()).then_some((Want::Brief, 0)))
        };
        let (mut goal, mut kept, mut at) = (Self::default(), 0, 0);
        while at < tokens.len() {
            let is_start = (at == 0 || is_joint(&tokens, at - 1)) && !is_joint(&tokens, at);
            let Some((want, length)) = is_start.then(|| opens_topic(at, goal.has_topics())).flatten() else {
                at += 1;
                continue;
            };
            let is_factorial = |at: usize| {
                let follows_number = || tokens[at - 1].word.ends_with(|last: char| last.is_numeric() || last == ')');
                want == Want::Sum && tokens[at].is("!") && follows_number()
            };
            let ends_topic = |&end: &usize| {
                if is_factorial(end) {
                    return from(end + 1).starts_with(char::is_alphabetic);
                }
                let turns_back = |next: &Token| among!(next.word.as_str(), but actually no never wait only except);
                ends_sentence(&tokens, end)
                    || is_joint(&tokens, end)
                        && (tokens[end].is("but")
                            || tokens.get(end + 1).is_some_and(turns_back)
                            || opens_with_change(from(end + 1))
                            || opening(&tokens[end + 1..], openings).is_some())
            };
            let end = (at + length.max(1)..tokens.len()).find(ends_topic).unwrap_or(tokens.len());
            let keeps_mark = tokens.get(end).is_some_and(|mark| mark.is("?") && length == 0 || is_factorial(end));
            goal.keep(words, &tokens[kept..at]);
            goal.topics.push(topic(want, words, &tokens[at..end + usize::from(keeps_mark)], length));
            (kept, at) = (end, end);
        }
        goal.keep(words, &tokens[kept..]);
        goal
    }

    /// Adds words to the rest, without the joints that tied them to a topic.
    fn keep(&mut self, words: &str, tokens: &[Token]) {
        let says_something = |&at: &usize| !is_joint(tokens, at);
        let mut places = (0..tokens.len()).filter(says_something);
        let Some(first) = places.next() else { return };
        let last = places.next_back().unwrap_or(first);
        let gap = if self.rest.is_empty() { "" } else { ". " };
        self.rest.extend([gap, quote(words, &tokens[first..=last])]);
    }
}

/// Whether the calendar alone answers a question.
fn is_about_calendar(question: &str) -> bool {
    let is_own = |token: &Token| among!(token.word.as_str(), i im my) || is_calendar(&token.word);
    tokenize(question).iter().any(is_own) && plain_steps(question).is_some()
}

fn quote<'a>(words: &'a str, tokens: &[Token]) -> &'a str {
    tokens.first().zip(tokens.last()).map_or("", |(first, last)| &words[first.bytes.start..last.bytes.end])
}

/// The topic of a clause, whose first `opening` tokens only ask for it.
fn topic(want: Want, words: &str, clause: &[Token], opening: usize) -> Topic {
    let tokens = &clause[opening..];
    let is_padding = |token: &&Token| among!(token.word.as_str(), please thanks) || token.is(",") || token.is(".");
    let tokens = &tokens[..tokens.len() - tokens.iter().rev().take_while(is_padding).count()];
    let leads_in = |token: &Token| among!(token.word.as_str(), on for about before regarding) || token.is(":");
    let words = quote(words, &tokens[usize::from(tokens.first().is_some_and(leads_in))..]).to_owned();
    Topic { want, words, place: place(clause, opening) }
}

fn place(clause: &[Token], opening: usize) -> Place {
    let is_own =
        |word: &str| among!(word, note notes) || is_calendar(word) || is_event_noun(word) || is_generic_event(word);
    let names_own = |at: usize| match clause[at].word.as_str() {
        "my" | "our" => clause[at + 1..].iter().take(3).any(|token| is_own(&token.word)),
        "the" => clause.get(at + 1).is_some_and(|next| next.is("notes")),
        _ => false,
    };
    match () {
        () if clause[..opening].iter().any(|token| token.is("web")) => Place::Web,
        () if (0..clause.len()).any(names_own) => Place::Own,
        () => Place::Unsaid,
    }
}

/// What the tokens open by asking for, and how many of them say so.
fn opening(tokens: &[Token], briefs: &[&[&str]]) -> Option<(Want, usize)> {
    let is_polite =
        |token: &&Token| among!(token.word.as_str(), please can could would will you hey hi ok also now first);
    let start = tokens.iter().take_while(is_polite).count();
    let wants =
        briefs.iter().map(|phrases| (Want::Brief, *phrases)).chain([(Want::Summary, SUMMARIES), (Want::Sum, SUMS)]);
    wants.flat_map(|(want, phrases)| phrases.iter().map(move |phrase| (want, phrase))).find_map(|(want, phrase)| {
        let end = start + phrase.split(' ').count();
        tokens.get(start..end)?.iter().map(|token| &token.word).eq(phrase.split(' ')).then_some((want, end))
    })
}

fn is_joint(tokens: &[Token], at: usize) -> bool {
    ends_sentence(tokens, at) || tokens[at].is(",") || among!(tokens[at].word.as_str(), and then but)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_goal_is_split_into_topics_and_the_rest() {
        for (words, topics, rest) in [
            ("Could you brief me for my 3pm, please?", &["my 3pm"][..], ""),
            ("Brief me on sales and marketing and cancel the retro", &["sales and marketing"], "cancel the retro"),
            ("Don't move lunch, then look up Heron's budget", &["Heron's budget"], "Don't move lunch"),
            ("Who owns Heron? Book Dana at 3 and compute 2 * 4", &["Who owns Heron?", "2 * 4"], "Book Dana at 3"),
            ("Cancel lunch and brief me on Heron, actually no", &["Heron"], "Cancel lunch. actually no"),
            ("move standup to 10 and cancel the retro", &[], "move standup to 10 and cancel the retro"),
            ("calculate 5!", &["5!"], ""),
            ("calculate 5! / (1 + 2)! and cancel lunch", &["5! / (1 + 2)!"], "cancel lunch"),
            ("Look up room 5! Cancel lunch", &["room 5"], "Cancel lunch"),
            ("the price of the venue", &["the price of the venue"], ""),
        ] {
            let goal = Goal::task(words);
            assert_eq!(Vec::from_iter(goal.topics.iter().map(|topic| &topic.words)), topics, "{words}");
            assert_eq!(goal.rest, rest, "{words}");
        }
    }

    #[test]
    fn an_ordinary_command_is_left_to_the_readers() {
        for command in ["Research sync on Friday at 3", "Book Dana at 3 so she can brief me", "Add \"brief me\" at 2"] {
            assert!(!Goal::command(command).has_topics(), "{command}");
        }
    }
}
