//! The Markdown that a run returns. Only a source that was read can be cited.

use super::{
    Limits, Research, Source, SourceKind, Stop, clipped,
    goal::{Topic, Want},
    passage::{Document, Passage, sentences},
    place_of,
    rank::coverage,
    support::{points_to, supports},
    terms::{is_question, term, words},
};

const LONGEST_DESCRIPTION: usize = 1200;
const MAX_REMARKS: usize = 8;
/// With this share of a topic's terms, a passage is worth showing; with the second, it is likely to be the answer.
pub(super) const RELATED: f64 = 0.5;
const CLOSE: f64 = 0.6;

#[derive(Default)]
pub(super) struct Report {
    blocks: Vec<String>,
    cited: Vec<Source>,
    /// The meetings that are being briefed.
    pub meetings: Vec<Source>,
    remarks: Vec<String>,
    /// What the model wrote about the open topics. It is shown only where a passage bears it out.
    drafts: Vec<String>,
    /// Whether a sum, and whether a summary, has been added since the last topic was closed.
    has_sum: bool,
    has_summary: bool,
}

impl Report {
    /// Adds a sentence on something that went wrong.
    pub fn remark(&mut self, remark: String) {
        if !self.remarks.contains(&remark) {
            self.remarks.push(remark);
        }
    }

    pub fn draft(&mut self, text: &str) {
        self.drafts.extend(text.lines().flat_map(sentences).map(str::to_owned));
    }

    pub fn sum(&mut self, equation: &str) {
        self.blocks.push(inert(equation));
        self.has_sum = true;
    }

    /// Adds a sentence of a summary.
    pub fn point(&mut self, sentence: &str, source: &Source) {
        let point = format!("- {}{}", inert(sentence), self.cite(source));
        match self.blocks.last_mut().filter(|last| last.starts_with("- ")) {
            Some(list) => list.extend(["\n", &point]),
            None => self.blocks.push(point),
        }
        self.has_summary = true;
    }

    pub fn meeting(&mut self, meeting: &Document) {
        self.meetings.push(meeting.source.clone());
        self.blocks.push(format!("## {}", inert(&meeting.source.title)));
        if meeting.text != meeting.source.title {
            let shown = clipped(&meeting.text, LONGEST_DESCRIPTION);
            let cut = if shown.len() < meeting.text.len() { "…" } else { "" };
            self.quote(&format!("{shown}{cut}"), &meeting.source);
        }
    }

    pub fn lack_meeting(&mut self, words: &str) {
        let named = if words.is_empty() { "coming meeting".to_owned() } else { format!("“{}”", inert(words)) };
        self.blocks.push(format!("I found no {named} on the calendar. Which meeting do you mean?"));
    }

    /// Writes what the best passages say of a topic: the model's sentences that they bear out, and then their words.
    pub fn close(&mut self, topic: &Topic, best: &[Passage], research: &Research) {
        let question = topic.words.as_str();
        let (has_sum, has_summary) = (std::mem::take(&mut self.has_sum), std::mem::take(&mut self.has_summary));
        let is_open_ended = !is_question(question);
        let mut shown: Vec<&Passage> = Vec::new();
        let mut answer = Vec::new();
        for draft in self.drafts.clone() {
            if let Some(passage) = best.iter().find(|passage| supports(passage, &draft, question)) {
                answer.push(format!("{}{}", inert(&draft), self.cite(&passage.source)));
                shown.push(passage);
                self.drafts.retain(|other| *other != draft);
            }
        }
        let unknown = unknown_name(question, best).filter(|_| topic.want != Want::Meeting);
        let is_pointed_to = |passage: &Passage| self.drafts.iter().any(|draft| points_to(passage, draft, question));
        let is_worth_showing = |(place, passage): &(usize, &Passage)| match () {
            () if topic.want == Want::Meeting => true,
            () if has_summary && is_open_ended => false,
            () if !answer.is_empty() && !is_open_ended => *place == 0,
            () => coverage(passage, question) >= RELATED || unknown.is_none() && is_pointed_to(passage),
        };
        let others: Vec<_> = best.iter().enumerate().filter(is_worth_showing).map(|(_, passage)| passage).collect();
        let is_close = is_open_ended || others.iter().any(|passage| coverage(passage, question) >= CLOSE);
        let lead = match unknown {
            _ if !answer.is_empty() => answer.join(" "),
            _ if others.is_empty() && (has_sum || has_summary) => return,
            _ if others.is_empty() => nothing(topic, research),
            Some(name) => format!("I found nothing on “{}”. The closest passages:", inert(name)),
            None if is_close => "The sources say:".to_owned(),
            None => "The closest passages, which may not hold the answer:".to_owned(),
        };
        self.blocks.push(lead);
        shown.extend(others);
        for (place, passage) in shown.iter().enumerate() {
            if !shown[..place].iter().any(|earlier| earlier.is(passage)) {
                let headings = (!passage.headings.is_empty()).then(|| format!("{}:\n", passage.headings));
                self.quote(&format!("{}{}", headings.unwrap_or_default(), passage.text), &passage.source);
            }
        }
    }

    pub fn finish(mut self, stopped: Option<Stop>, limits: &Limits) -> String {
        let limit = stopped.map(|stop| match stop {
            Stop::Steps => format!("after {} steps (--max-steps)", limits.steps),
            Stop::Cost => format!("at a cost of ${} (--max-cost)", limits.cost),
            Stop::Deadline => format!("after {} s (--deadline)", limits.deadline.as_secs_f32()),
            Stop::Repeat => "because the model repeated a call".to_owned(),
        });
        self.blocks.extend(limit.map(|limit| format!("Stopped {limit}; this is what was found so far.")));
        self.blocks.extend(self.remarks.iter().take(MAX_REMARKS).map(|remark| inert(remark)));
        if self.remarks.len() > MAX_REMARKS {
            self.blocks.push(format!("There were {} more such problems.", self.remarks.len() - MAX_REMARKS));
        }
        if !self.cited.is_empty() {
            let entry = |(number, source): (usize, &Source)| match source.kind {
                SourceKind::Note => format!("{number}. {}", inert(&source.title)),
                SourceKind::Meeting => format!("{number}. Calendar: {}", inert(&source.title)),
                SourceKind::Page => {
                    format!("{number}. <{}> {}", source.address, inert(&source.title)).trim_end().into()
                }
            };
            self.blocks.extend(["## Sources".into(), Vec::from_iter((1..).zip(&self.cited).map(entry)).join("\n")]);
        }
        self.blocks.join("\n\n")
    }

    fn cite(&mut self, source: &Source) -> String {
        format!(" [{}]", place_of(&mut self.cited, source) + 1)
    }

    fn quote(&mut self, text: &str, source: &Source) {
        let lines = text.lines().map(inert).filter(|line| !line.is_empty()).map(|line| format!("> {line}"));
        let quote = Vec::from_iter(lines).join("\n") + &self.cite(source);
        self.blocks.push(quote);
    }
}

/// A name in the question that none of the passages' sources holds.
fn unknown_name<'a>(question: &'a str, passages: &[Passage]) -> Option<&'a str> {
    let mut names = words(question).skip(1).filter(|word| word.starts_with(char::is_uppercase) && term(word).is_some());
    names.find(|name| passages.iter().all(|passage| coverage(passage, name) == 0.0))
}

fn nothing(topic: &Topic, research: &Research) -> String {
    let about = match topic.want {
        Want::Meeting => "more on this meeting".into(),
        _ => format!("on “{}”", inert(&topic.words)),
    };
    let hint = if research.notes.is_none() { " To search your notes too, pass --notes FOLDER." } else { "" };
    format!("I found nothing {about}.{hint}")
}

/// Other people's text on one line, unable to make a link, an image, a tag, a heading or a citation.
fn inert(text: &str) -> String {
    let mut safe = String::new();
    for word in text.split(|letter: char| letter.is_whitespace() || letter.is_control()).filter(|word| !word.is_empty())
    {
        if !safe.is_empty() {
            safe.push(' ');
        }
        for letter in word.chars() {
            if matches!(letter, '\\' | '[' | ']' | '<' | '`') || safe.is_empty() && matches!(letter, '#' | '~') {
                safe.push('\\');
            }
            safe.push(letter);
        }
    }
    safe
}
