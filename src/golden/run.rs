//! Running cases through an agent, each on a calendar of its own in memory.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use futures_util::{StreamExt, stream};

use super::{
    CaseResult, Run, Suite, Verdict,
    suite::Case,
    trial::{Subject, Trial},
};
use crate::{
    Agent, AgentBuilder, Error, ErrorKind, Result, Storage,
    model::{Model, Recorder},
    read::Reader,
};

/// A case that waits for no model is too short to be worth a task of its own.
const CASES_PER_TASK: usize = 8;
/// More than one, so that a slow case leaves no thread idle.
const TASKS_PER_THREAD: usize = 4;

/// Runs suites.
#[derive(Clone)]
pub struct Runner {
    /// Unset, the recorder holds an outside agent.
    agent: Option<Agent>,
    skips_stale: bool,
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
        Ok(Self {
            agent: Some(agent.storage(Storage::Memory).build()?),
            skips_stale: false,
            recorder,
            reader,
            users: Arc::default(),
        })
    }

    /// Judges the [`OutsideAgent`](super::OutsideAgent) that `recorder` asks, or has recorded.
    pub fn outside(recorder: Arc<Recorder>) -> Self {
        Self { agent: None, skips_stale: false, recorder: Some(recorder), reader: Reader::Model, users: Arc::default() }
    }

    /// Goes on past a case that the recording lacks, and counts it in [`Run::stale`], which fails the gates.
    #[must_use]
    pub fn skip_stale(self) -> Self {
        Self { skips_stale: true, ..self }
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
        let mut run = Run {
            reader: self.reader,
            model: None,
            digest: None,
            prompt: None,
            agent: None,
            stale: 0,
            vanished: Vec::new(),
            roll: suite.roll.clone(),
            compared: false,
            cases: Vec::new(),
        };
        if let Some(recorder) = &self.recorder {
            (run.model, run.digest) = (Some(recorder.name().to_owned()), recorder.digest().await?);
        }
        run.agent = run.model.take_if(|_| self.agent.is_none());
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
        // Only a case that was passed over has no turn.
        run.stale = run.cases.iter().filter(|case| case.turns.is_empty()).count();
        Ok(run)
    }

    async fn share(self, cases: Vec<Arc<Case>>) -> Result<Vec<CaseResult>> {
        let mut results = Vec::new();
        for case in cases {
            let blame = |error: Error| Error::new(error.kind, format!("{} ({}): {error}", case.name, case.place));
            results.push(match self.case(&case).await {
                Err(error) if error.kind == ErrorKind::StaleRecording && self.skips_stale => {
                    CaseResult { verdict: Verdict::Error, fault: Some(error.message), ..CaseResult::of(&case) }
                }
                result => result.map_err(blame)?,
            });
        }
        Ok(results)
    }

    async fn case(&self, case: &Case) -> Result<CaseResult> {
        let recorder = self.recorder.as_deref();
        let subject = match (&self.agent, recorder) {
            (Some(agent), _) => {
                Subject::own(agent, self.reader, self.users.fetch_add(1, Ordering::Relaxed).to_string(), case)?
            }
            (None, Some(recorder)) => Subject::outside(recorder, case),
            (None, None) => unreachable!("each constructor gives an agent or a recorder"),
        };
        Trial::run(case, subject, recorder).await
    }
}
