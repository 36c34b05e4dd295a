//! From what the caller sent to what is to be done. Nothing here writes or holds a lock.

use serde::Serialize;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{Agent, Request, conversation::Memory};
use crate::{
    Result, Status,
    draft::{Draft, Move, Op, Selector},
    handlers::{Missing, plain},
    language::{Language, Spoken, say},
    outcome::{ChangeKind, ReadBy},
    read::{self, Caller, Control, Reading, Setting, Valid},
    tasks::{Findings, Goal, Mode},
    trace::{Stage, Trace},
};

/// What the caller sent.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Input<'a> {
    Command(&'a str),
    Reply {
        reply: &'a str,
        words: Option<&'a str>,
    },
    /// An action from a program or a model that has its own view of the calendar.
    #[cfg_attr(not(any(feature = "http", feature = "mcp")), expect(dead_code, reason = "only the servers take calls"))]
    Call {
        action: &'a Value,
        words: Option<&'a str>,
        caller: Caller,
    },
    Choose(&'a str),
    Brief(&'a str, Mode),
    Task(&'a str, Mode),
    Import(&'a str),
    Confirm(&'a str),
    #[cfg(feature = "mcp")]
    Decline,
    Undo(Option<u32>),
}

impl Input<'_> {
    /// The language to reply in. A word or two, such as "ok" or "Friday", do not change a conversation's.
    pub fn language(&self, memory: &Memory, usual: Language) -> Language {
        let usual = memory.language.unwrap_or(usual);
        let (Self::Command(words) | Self::Reply { words: Some(words), .. } | Self::Call { words: Some(words), .. }) =
            self
        else {
            return usual;
        };
        let is_a_short_reply = memory.language.is_some() && words.split_whitespace().nth(2).is_none();
        match Spoken::of(read::own_words(words), usual) {
            Spoken::Known(own) if !is_a_short_reply => own,
            _ => usual,
        }
    }

    /// The same for each delivery of a request, whatever its clock says.
    pub fn fingerprint(&self, request: &Request) -> String {
        hex::encode(Sha256::digest(json!([self, request.calendar.id(), request.conversation]).to_string()))
    }
}

pub(super) enum Intent {
    Steps(Vec<Draft>),
    Custom {
        name: String,
        input: Value,
    },
    /// Only the findings are to be told. Holds the meeting that they are about.
    Brief(Status, Option<Selector>),
    Import(String),
    SmallTalk(String),
    NotUnderstood(String),
    /// Names the plan that was waiting when the user said yes.
    Confirm(Option<String>),
    Choose(String),
    Decline,
    Undo(Option<u32>),
}

impl Intent {
    pub fn may_write(&self) -> bool {
        match self {
            Self::Steps(steps) => steps.iter().any(|step| step.op.writes()),
            Self::Confirm(plan) => plan.is_some(),
            Self::Undo(_) | Self::Import(_) | Self::Choose(_) => true,
            _ => false,
        }
    }
}

impl From<Reading> for Intent {
    fn from(reading: Reading) -> Self {
        match reading {
            Reading::Steps(steps) => Self::Steps(steps),
            Reading::Custom { name, input } => Self::Custom { name, input },
            Reading::SmallTalk(reply) => Self::SmallTalk(reply),
            Reading::NotUnderstood(message) => Self::NotUnderstood(message),
        }
    }
}

/// An intent, and where it came from.
pub(super) struct Understood {
    pub intent: Intent,
    /// The command, then each answer to a question about it.
    pub words: Vec<String>,
    pub reader: Option<ReadBy>,
    pub findings: Option<Box<Findings>>,
}

impl Agent {
    pub(super) async fn understand(
        &self,
        request: &Request,
        input: Input<'_>,
        memory: &Memory,
        trace: &mut Trace,
    ) -> Result<Understood> {
        let (intent, words) = match input {
            Input::Command(command) => return self.understand_command(request, command, memory, trace).await,
            Input::Reply { reply, words } => (self.understand_reply(request, reply, words, trace)?, words),
            Input::Brief(topic, mode) => return self.research(request, topic, Goal::brief, mode, memory, trace).await,
            Input::Task(goal, mode) => return self.research(request, goal, Goal::task, mode, memory, trace).await,
            Input::Call { action, words, caller } => {
                (self.understand_call(request, action.clone(), words, caller, trace)?, words)
            }
            Input::Choose(id) => (Intent::Choose(id.to_owned()), None),
            Input::Import(ics) => (Intent::Import(ics.to_owned()), None),
            Input::Confirm(plan) => (Intent::Confirm(Some(plan.to_owned())), None),
            #[cfg(feature = "mcp")]
            Input::Decline => (Intent::Decline, None),
            Input::Undo(entry) => (Intent::Undo(entry), None),
        };
        Ok(Understood { intent, words: words.into_iter().map(str::to_owned).collect(), reader: None, findings: None })
    }

    async fn understand_command(
        &self,
        request: &Request,
        command: &str,
        memory: &Memory,
        trace: &mut Trace,
    ) -> Result<Understood> {
        let command = &*if read::is_pasted(command) { command.into() } else { read::unmarked(command) };
        let (addressee, rest) = read::addressed(command);
        let command = if addressee.is_some_and(|id| self.is_no_teammate(id)) { rest } else { command };
        let stranger = read::mentioned_guests(command).find(|id| self.is_no_teammate(id));
        let unknown =
            stranger.map(|id| Intent::NotUnderstood(say!(request.context.language, no_such_user, id = plain(id))));
        if let Some(intent) = unknown.or_else(|| follow_up(rest, memory, request.context.language)) {
            let words = [&memory.words[..], &[command.to_owned()]].concat();
            return Ok(Understood { intent, words, reader: Some(ReadBy::Direct), findings: None });
        }
        self.research(request, command, Goal::command, Mode::Workflow, memory, trace).await
    }

    /// Reads words that ask for no research.
    pub(super) async fn understand_plain(
        &self,
        request: &Request,
        command: &str,
        subject: Option<&Selector>,
        trace: &mut Trace,
    ) -> Result<Understood> {
        let reader = request.reader.unwrap_or(self.0.reader);
        let setting = Setting { subject, household: request.household(), context: &request.context };
        let (reading, reader) = self.0.interpreter.read_turn(command, reader, &setting, trace).await?;
        Ok(Understood { intent: reading.into(), words: vec![command.to_owned()], reader: Some(reader), findings: None })
    }

    fn understand_reply(
        &self,
        request: &Request,
        reply: &str,
        words: Option<&str>,
        trace: &mut Trace,
    ) -> Result<Intent> {
        trace.passed(Stage::Reply, reply);
        let cleaned = read::cleaned(reply, trace)?;
        self.understand_call(request, cleaned, words, Caller::Reader, trace)
    }

    fn understand_call(
        &self,
        request: &Request,
        action: Value,
        words: Option<&str>,
        caller: Caller,
        trace: &mut Trace,
    ) -> Result<Intent> {
        let valid = self
            .0
            .interpreter
            .validate(action, caller, request.context.language)
            .inspect_err(|error| trace.refused(Stage::Validated, &error.message))?;
        if let Valid::Action(action) = &valid {
            trace.passed(Stage::Validated, json!(action).to_string());
        }
        Ok(match (valid, words) {
            (valid, Some(words)) => {
                let setting = Setting { subject: None, household: request.household(), context: &request.context };
                self.0.interpreter.check(valid, words, caller, &setting, trace)?.into()
            }
            (Valid::Action(action), None) => Intent::Steps(vec![action.into()]),
            (Valid::Custom { name, input }, None) => Intent::Custom { name, input },
        })
    }
}

/// Reads `reply` as a response to the last turn, if it is one.
fn follow_up(reply: &str, memory: &Memory, language: Language) -> Option<Intent> {
    let answer = || read::answer(reply, memory.question.as_ref()?, language).map(Intent::Steps);
    match (read::control_in(reply, language), &memory.proposal) {
        (Some(Control::Yes), Some(proposal)) => Some(Intent::Confirm(Some(proposal.name.clone()))),
        (Some(Control::Yes), None) => answer().or(Some(Intent::Confirm(None))),
        // While something is in question, that is what "undo that" means, and not the change before it.
        (Some(Control::Undo), None)
            if memory.question.as_ref().is_none_or(|question| question.missing == Missing::Nothing) =>
        {
            Some(Intent::Undo(None))
        }
        (Some(Control::Undo | Control::No), _) => Some(Intent::Decline),
        // The number of a choice whose question has expired.
        (None, _) if memory.question.is_none() && matches!(reply.trim().as_bytes(), [b'1'..=b'9']) => {
            Some(Intent::Choose(String::new()))
        }
        (None, _) => answer().or_else(|| second_thought(reply, memory, language)),
    }
}

/// Reads `reply` as a remark on the change that the last turn made, if it is one.
fn second_thought(reply: &str, memory: &Memory, language: Language) -> Option<Intent> {
    let (event, change) = (memory.subject.clone()?, memory.change?);
    if change == ChangeKind::Updated && read::may_mean_undo(reply, language) {
        let message = say!(language, undo_or_cancel);
        return Some(Intent::NotUnderstood(message));
    }
    let to = read::correction(reply, language).filter(|_| memory.gave_start)?;
    Some(Intent::Steps(vec![Op::Move(Move { event, to, ..Move::default() }).into()]))
}
