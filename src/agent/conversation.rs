//! What a conversation remembers from one turn to the next.

use std::time::Duration;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use super::{Request, prepared::Proposal, wall_clock};
use crate::{
    Language, Outcome, Result,
    draft::{Bearing, Cues, Phrase, Selector},
    handlers::Question,
    outcome::ChangeKind,
    state::{Record, Session},
};

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Memory {
    /// The event that "it" means.
    pub subject: Option<Selector>,
    /// The days that the last turn asked about or changed.
    #[serde(default)]
    pub days: Phrase,
    /// What the last turn did to the subject, if it wrote.
    #[serde(default)]
    pub change: Option<ChangeKind>,
    /// Whether it gave the subject a start and nothing else, so that "no, 4" is a start too.
    #[serde(default)]
    pub gave_start: bool,
    /// The question that the next turn may answer.
    pub question: Option<Question>,
    /// An id for each of its choices.
    #[serde(default)]
    pub choice_ids: Vec<String>,
    /// The plan that the next turn may confirm.
    pub proposal: Option<Box<Proposal>>,
    /// What the user has said so far of the command in question.
    pub words: Vec<String>,
    /// The language of the last reply.
    #[serde(default)]
    pub language: Option<Language>,
}

impl Memory {
    /// Gives a command the days of the last turn: those of a question always, those of a change if it goes on from it.
    pub fn remind(&self, cues: &mut Cues) {
        match self.change {
            Some(_) => cues.follow(self.days.clone()),
            None if cues.days.is_empty() && !self.days.is_empty() => {
                (cues.days, cues.bearing) = (self.days.clone(), Some(Bearing::Asked))
            }
            None => {}
        }
    }

    /// What is remembered of a write.
    pub fn of_change(outcome: &Outcome, subject: Option<Selector>) -> Self {
        let last = outcome.changes.last();
        let (change, days) =
            (last.map(|last| last.kind), last.map(|last| Phrase::day(last.event.start.date())).unwrap_or_default());
        let has = |field| outcome.input.as_ref().is_some_and(|input| input.get(field).is_some());
        let gave_start = change == Some(ChangeKind::Created) || has("new_datetime") && !has("duration");
        Self { change, days, gave_start, ..Self::about(subject) }
    }

    pub fn about(subject: Option<Selector>) -> Self {
        Self { subject, ..Self::default() }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Conversation {
    calendar: String,
    /// By the request's clock.
    last_turn: DateTime<Utc>,
    memory: Memory,
}

impl Record for Conversation {
    const KIND: &'static str = "conversation";

    fn rank(&self) -> i64 {
        wall_clock()
    }
}

impl Conversation {
    pub fn new(request: &Request, memory: Memory) -> Self {
        let memory = Memory { language: Some(request.context.language), ..memory };
        Self { calendar: request.calendar.id().to_owned(), last_turn: request.context.now, memory }
    }

    /// What the request's conversation remembers: nothing, if it has expired or was about another calendar.
    pub async fn recall(session: &mut Session<'_>, request: &Request, lifetime: Duration) -> Result<Memory> {
        let Some(name) = &request.conversation else { return Ok(Memory::default()) };
        let stored = session.get::<Self>(&request.user, name).await?.filter(|stored| {
            let silence = (request.context.now - stored.last_turn).abs().to_std().unwrap_or_default();
            silence <= lifetime && stored.calendar == request.calendar.id()
        });
        Ok(stored.map(|stored| stored.memory).unwrap_or_default())
    }
}
