//! Running cases through an agent, each on a calendar of its own in memory.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use futures_util::{StreamExt, stream};

use super::{CaseResult, Run, Suite, drift::Trail, result::TurnResult, scene::Scene, suite::Case};
use crate::{
    Agent, AgentBuilder, Error, ErrorKind, Request, Result, Storage,
    calendar::MemoryCalendar,
    model::{Model, Recorder, Usage},
    read::Reader,
};

/// A case that waits for no model is too short to be worth a task of its own.
const CASES_PER_TASK: usize = 8;
/// More than one, so that a slow case leaves no thread idle.
const TASKS_PER_THREAD: usize = 4;
/// As much of a request's hash as a baseline keeps.
const HASH_DIGITS: usize = 12;

/// Runs suites.
#[derive(Clone)]
pub struct Runner {
    agent: Agent,
    recorder: Option<Arc<Recorder>>,
    reader: Reader,
    /// Each case is a new user, so that it meets no other's history.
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
            threads @ 2.. if is_offline => (CASES_PER_TASK, threads * TASKS_PER_THREAD),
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

        let (name, place, tags) = (case.name.clone(), case.place.clone(), case.written.tags.clone());
        let mut result = CaseResult { name, place, tags, ..CaseResult::default() };
        let mut scene = Scene::new(&case.written, calendar.to_ics());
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
                requests: usage.requests.iter().map(|hash| hash.chars().take(HASH_DIGITS).collect()).collect(),
                stages: trace.notes.into_iter().map(|note| scene.stage(note)).collect(),
                calendar: changes,
            };
            let (command, status, message) = (command.to_owned(), outcome.status, outcome.message);
            result.turns.push(TurnResult { command, status, message, trail });
            // Later turns expect what this one should have done.
            if let Some((verdict, fault)) = finding {
                (result.verdict, result.fault) = (verdict, Some(fault));
                break;
            }
        }
        Ok(result)
    }

    /// A failure of the model breaks the run, unless the case itself was too long for it.
    fn usage(&self) -> Result<Usage> {
        let mut usage = self.recorder.as_ref().map(|recorder| recorder.take_usage()).unwrap_or_default();
        usage.failure.take().filter(|failure| failure.kind != ErrorKind::TooLarge).map_or(Ok(usage), Err)
    }
}
