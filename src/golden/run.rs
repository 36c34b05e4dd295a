//! Running cases through an agent, each on a calendar of its own in memory.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use chrono::TimeDelta;
use futures_util::{StreamExt, stream};
use serde::Serialize;
use serde_json::{Value, json};

use super::{
    Drift, Suite, Verdict,
    case::{EventName, Expect},
    drift::Trail,
    judge::{Aftermath, Finding, judge},
    slots::{Slot, Slots, describe_all, what_matters},
    suite::Case,
};
use crate::{
    Agent, AgentBuilder, Error, ErrorKind, Outcome, Request, Result, Status, Storage,
    calendar::{Agenda, Contents, MemoryCalendar, Snapshot},
    model::{Model, Recorder, Usage},
    outcome::ChangeKind,
    read::Reader,
    trace::{Note, Stage},
};

/// More than any case moves a series by.
const HORIZON_MARGIN: TimeDelta = TimeDelta::days(366);
/// A case that waits for no model is too short to be worth a task of its own.
const CASES_PER_TASK: usize = 8;

/// How one case went.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct CaseResult {
    /// The file's name without its ending, then the id.
    pub name: String,
    /// The file and line.
    pub place: String,
    /// The case's tags.
    pub tags: Vec<String>,
    /// The worst of its turns, in the worst of its repeats.
    pub verdict: Verdict,
    /// Why it is not right.
    pub fault: Option<String>,
    /// Whether repeats gave different verdicts.
    pub flaky: bool,
    /// How it differs from the baseline.
    pub drift: Option<Drift>,
    pub(super) turns: Vec<TurnResult>,
    pub(super) repairs: u64,
    pub(super) retries: u64,
    pub(super) prompt_tokens: u64,
    pub(super) reply_tokens: u64,
    /// A reply that is played back counts for as long as it once took.
    pub(super) micros: u64,
}

#[derive(Debug, Clone, Serialize)]
pub(super) struct TurnResult {
    pub command: String,
    pub status: Status,
    pub message: String,
    #[serde(flatten)]
    pub trail: Trail,
}

/// The results of a suite with one reader and model.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Run {
    /// Who read the commands.
    pub reader: Reader,
    /// The model's name.
    pub model: Option<String>,
    /// What identifies the model's weights.
    pub digest: Option<String>,
    /// Whether it has been compared with a baseline.
    pub compared: bool,
    /// In the order of the suite.
    pub cases: Vec<CaseResult>,
}

impl Run {
    pub(super) fn label(&self) -> String {
        match &self.model {
            Some(model) if self.reader == Reader::Model => model.clone(),
            Some(model) => format!("{} + {model}", self.reader),
            None => self.reader.to_string(),
        }
    }

    /// Folds in another run of the same suite. Each case keeps its worst result.
    pub fn add_repeat(&mut self, repeat: Self) {
        for (case, again) in self.cases.iter_mut().zip(repeat.cases) {
            let flaky = case.flaky || case.verdict != again.verdict;
            if again.verdict > case.verdict {
                *case = again;
            }
            case.flaky = flaky;
        }
    }
}

/// Runs suites.
#[derive(Clone)]
pub struct Runner {
    agent: Agent,
    recorder: Option<Arc<Recorder>>,
    reader: Reader,
    users: Arc<AtomicU64>,
}

impl Runner {
    /// `recorder` is the agent's model, or lies behind it. With one, the model reads every command, so that the
    /// direct reader cannot hide drift; without, the direct reader does. The agent's state is kept in memory.
    pub fn new(agent: AgentBuilder, recorder: Option<Arc<Recorder>>) -> Result<Self> {
        let reader = if recorder.is_some() { Reader::Model } else { Reader::Direct };
        Ok(Self { agent: agent.storage(Storage::Memory).build()?, recorder, reader, users: Arc::default() })
    }

    /// Has another reader read the commands.
    #[must_use]
    pub fn reader(self, reader: Reader) -> Self {
        Self { reader, ..self }
    }

    /// Runs the cases, and calls `progress` for each in their order. A live model gets one case at a time; other runs
    /// use all the threads of the runtime.
    ///
    /// # Errors
    ///
    /// If the model fails or its recording is stale. That is a broken run, and says nothing about the cases.
    pub async fn run(&self, suite: &Suite, mut progress: impl FnMut(&CaseResult) + Send) -> Result<Run> {
        let mut run = Run { reader: self.reader, model: None, digest: None, compared: false, cases: Vec::new() };
        if let Some(recorder) = &self.recorder {
            (run.model, run.digest) = (Some(recorder.name().to_owned()), recorder.digest().await?);
        }
        let is_offline = self.recorder.as_ref().map_or(self.reader == Reader::Direct, |it| it.only_plays_back());
        let (size, tasks) = match tokio::runtime::Handle::current().metrics().num_workers() {
            // More tasks than threads, so that a slow case leaves none idle.
            threads @ 2.. if is_offline => (CASES_PER_TASK, threads * 4),
            _ => (1, 1),
        };
        let shares: Vec<_> = suite.cases.chunks(size).map(<[_]>::to_vec).collect();
        let mut shares = stream::iter(shares).map(|cases| tokio::spawn(self.clone().share(cases))).buffered(tasks);
        while let Some(results) = shares.next().await {
            let broke_off = |cause| Error::new(ErrorKind::HandlerFailed, format!("the run broke off: {cause}"));
            run.cases.extend(results.map_err(broke_off)??.into_iter().inspect(&mut progress));
        }
        Ok(run)
    }

    async fn share(self, cases: Vec<Arc<Case>>) -> Result<Vec<CaseResult>> {
        let mut results = Vec::new();
        for case in cases {
            let blame = |error: Error| Error::new(error.kind, format!("{} ({}): {error}", case.name, case.place));
            results.push(self.case(&case).await.map_err(blame)?);
        }
        Ok(results)
    }

    async fn case(&self, case: &Case) -> Result<CaseResult> {
        let calendar = Arc::new(MemoryCalendar::from_ics(&case.ics)?);
        let context = case.written.context();
        let mut request = Request::new(calendar.clone(), context.now, context.zone.clone())
            .user(self.users.fetch_add(1, Ordering::Relaxed).to_string())
            .conversation("golden")
            .yes(case.written.yes.unwrap_or(true))
            .explain(true);
        (request.context, request.reader) = (context, Some(self.reader));

        let mut result = CaseResult {
            name: case.name.clone(),
            place: case.place.clone(),
            tags: case.written.tags.clone(),
            verdict: Verdict::Right,
            fault: None,
            flaky: false,
            drift: None,
            turns: Vec::new(),
            repairs: 0,
            retries: 0,
            prompt_tokens: 0,
            reply_tokens: 0,
            micros: 0,
        };
        let mut scene = Scene { case, text: calendar.to_ics(), added: Vec::new() };
        for (command, expect) in case.written.turns() {
            let mut outcome = self.agent.run(&request, command).await;
            let usage = self.usage()?;
            let trace = outcome.trace.take().unwrap_or_default();
            result.repairs += u64::from(trace.repairs);
            result.retries += u64::from(trace.retries);
            result.prompt_tokens += trace.prompt_tokens;
            result.reply_tokens += trace.reply_tokens;
            result.micros += trace.micros + usage.played_back.as_micros() as u64;

            let (changes, finding) = scene.judge(expect, &mut outcome, calendar.to_ics())?;
            let trail = Trail {
                requests: usage.requests.iter().map(|hash| hash.chars().take(12).collect()).collect(),
                stages: trace.notes.into_iter().map(|note| scene.stage(note)).collect(),
                calendar: changes,
            };
            result.turns.push(TurnResult {
                command: command.to_owned(),
                status: outcome.status,
                message: outcome.message,
                trail,
            });
            // Later turns expect what this one should have done.
            if let Some((verdict, fault)) = finding {
                (result.verdict, result.fault) = (verdict, Some(fault));
                break;
            }
        }
        Ok(result)
    }

    fn usage(&self) -> Result<Usage> {
        let mut usage = self.recorder.as_ref().map(|recorder| recorder.take_usage()).unwrap_or_default();
        usage.failure.take().filter(|failure| failure.kind != ErrorKind::TooLarge).map_or(Ok(usage), Err)
    }
}

/// A case's calendar from turn to turn.
struct Scene<'a> {
    case: &'a Case,
    text: String,
    /// The random UIDs of the events that turns have added. Each stands for the next index of the case's calendar.
    added: Vec<String>,
}

impl Scene<'_> {
    fn pin(&self, text: String) -> String {
        let aliases = (self.case.written.calendar.len()..).zip(&self.added);
        aliases.fold(
            text,
            |text, (index, uid)| if text.contains(uid) { text.replace(uid, &format!("event-{index}")) } else { text },
        )
    }

    fn stage(&self, Note { stage, passed, text }: Note) -> (Stage, Value) {
        let text = self.pin(text);
        let value = match stage {
            _ if !passed => json!({"refused": text}),
            Stage::Reply => text.into(),
            _ => serde_json::from_str(&text).unwrap_or(text.into()),
        };
        (stage, value)
    }

    fn slots(&self, text: &str) -> Result<Slots> {
        let zone = &self.case.written.timezone;
        let snapshot = Snapshot::new(Contents::from_ics(text)?, Vec::new(), Arc::default(), zone.clone());
        let slots =
            snapshot.between(&self.case.written.window())?.into_iter().map(|occurrence| Slot::of(occurrence, zone));
        Ok(slots.map(|slot| Slot { uid: self.pin(slot.uid), ..slot }).collect())
    }

    /// Moves on to the calendar `text`. Gives what changed, and what is amiss.
    fn judge(
        &mut self,
        expect: &Expect,
        outcome: &mut Outcome,
        text: String,
    ) -> Result<(Vec<String>, Option<Finding>)> {
        let old_text = std::mem::replace(&mut self.text, text);
        for change in outcome.changes.iter().filter(|change| change.kind == ChangeKind::Created) {
            if !old_text.contains(&change.event.uid) && !self.added.contains(&change.event.uid) {
                self.added.push(change.event.uid.clone());
            }
        }
        outcome.events.iter_mut().for_each(|event| event.uid = self.pin(std::mem::take(&mut event.uid)));
        if old_text == self.text {
            return Ok((Vec::new(), judge(expect, outcome, None, &self.text).err()));
        }
        let named: Vec<_> = expect.events().map(EventName::uid).chain(self.added.iter().cloned()).collect();
        let [before, after] = what_matters([&old_text, &self.text], &named);
        let before = self.slots(&before)?;
        let after = match self.slots(&after) {
            Ok(after) => after,
            Err(error) => return Ok((Vec::new(), Some((Verdict::Wrong, format!("the calendar is damaged: {error}"))))),
        };
        let (zone, horizon) = (&self.case.written.timezone, self.case.written.window().end - HORIZON_MARGIN);
        let written = Aftermath { before: &before, after: &after, horizon, zone };
        let changes = [describe_all('-', &written.removed(), zone), describe_all('+', &written.added(), zone)].concat();
        Ok((changes, judge(expect, outcome, Some(&written), &self.text).err()))
    }
}
