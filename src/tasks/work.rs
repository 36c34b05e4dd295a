//! Carrying a job out, and what its tools share.

use std::time::Duration;

use tokio::sync::Semaphore;

use super::{Findings, Job, Mode, Source, Stop, failure, planner, react, workflow};
use crate::Result;

/// The most threads that research takes, so that the others stay free for calendars.
const MAX_THREADS: usize = 4;
static THREADS: Semaphore = Semaphore::const_new(MAX_THREADS);

impl Job {
    /// Works on the goal until it is met or a limit is reached.
    pub async fn carry_out(mut self) -> Result<Findings> {
        self.workspace.research.check()?;
        let deadline = self.workspace.research.limits.deadline;
        let work = async {
            match self.run.mode {
                Mode::Workflow => workflow::run(&mut self).await,
                Mode::Plan => planner::run(&mut self).await,
                Mode::Loop => react::run(&mut self).await,
            }
        };
        match tokio::time::timeout(deadline, work).await {
            Err(_) => self.run.stopped = Some(Stop::Deadline),
            Ok(Err(_)) if self.run.stopped.is_some() => {}
            Ok(Err(error)) if self.run.facts.is_empty() => return Err(error),
            Ok(Err(error)) => self.report.remark(format!("The run broke off: {error}.")),
            Ok(Ok(())) => {}
        }
        while self.close_topic() {}
        let markdown = self.report.finish(self.run.stopped, &self.workspace.research.limits);
        Ok(Findings { markdown, lacks_meeting: self.lacks_meeting, subject: self.workspace.subject, run: self.run })
    }
}

/// Runs work that would hold up the runtime on a thread of its own.
pub(super) async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    let permit = THREADS.acquire().await.map_err(|cause| failure(cause.to_string()))?;
    // The work goes on when its caller stops waiting, so it is the work that holds the permit.
    let permitted = move || {
        let _permit = permit;
        work()
    };
    tokio::task::spawn_blocking(permitted).await.map_err(|cause| failure(cause.to_string()))?
}

pub(super) async fn within<T>(limit: Duration, work: impl Future<Output = Result<T>>) -> Result<T> {
    let late = |_| Err(failure(format!("it did not finish within {} s", limit.as_secs_f32())));
    tokio::time::timeout(limit, work).await.unwrap_or_else(late)
}

/// The start of a text, at most `bytes` long.
pub(super) fn clipped(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

/// The index of a source in a list, to which it is added if it is new.
pub(super) fn place_of(sources: &mut Vec<Source>, source: &Source) -> usize {
    sources.iter().position(|known| known == source).unwrap_or_else(|| {
        sources.push(source.clone());
        sources.len() - 1
    })
}

#[cfg(test)]
mod tests {
    use std::sync::{Arc, RwLock};

    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn research_leaves_threads_free_even_once_nobody_waits_for_it() {
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        let runtime = runtime.enable_time().max_blocking_threads(MAX_THREADS + 1).build().unwrap();
        let gate = Arc::new(RwLock::new(()));
        let _closed = gate.write().unwrap();
        runtime.block_on(async {
            for gate in vec![gate.clone(); 3 * MAX_THREADS] {
                assert!(off_thread(move || Ok(gate.read().is_ok())).now_or_never().is_none());
            }
            let other_work = tokio::task::spawn_blocking(|| ());
            tokio::time::timeout(Duration::from_secs(60), other_work).await.unwrap().unwrap();
        });
    }
}
