//! Running the cases with each model: live, recorded or replayed, with a progress bar.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use indicatif::ProgressBar;
use sha2::{Digest, Sha256};

use super::{Args, Column, shown};
use crate::{
    Agent, Error, Result,
    cli::{
        output::{self, inert},
        progress,
    },
    config::Settings,
    files,
    golden::{CaseResult, OutsideAgent, Run, Runner, Suite, Verdict},
    model::{Model, Recorder, Wait},
    read::{Prompt, Reader},
};

/// An outside agent may have to start, and load a model.
const AGENT_TIMEOUT: Duration = Duration::from_secs(60);

pub struct Session<'a> {
    pub settings: &'a Settings,
    pub args: &'a Args,
    pub suite: &'a Suite,
    pub reader: Reader,
    /// Whether every case of the folder runs, so that what is kept for others can go.
    pub whole: bool,
}

impl Session<'_> {
    /// A run for each column. One finishes before the next starts, so that each model is loaded once.
    pub async fn runs(&self, columns: &[Column]) -> Result<Vec<Run>> {
        let repeat = &self.args.repeat;
        let cases = self.suite.count() * columns.len() * usize::from(*repeat);
        // A mistake in the last prompt should not wait for the first model's run.
        let prompt = |column: &Column| match column {
            Column::Model { prompt: Some(file), .. } => Prompt::load(file),
            _ => Ok(Prompt::default()),
        };
        let prompts = columns.iter().map(prompt).collect::<Result<Vec<_>>>()?;
        let bar = progress::bar("{prefix} {wide_bar} {pos}/{len}, {eta} left {msg}", cases as u64);
        let (mut runs, mut recorders) = (Vec::<Run>::new(), Vec::new());
        for (column, prompt) in columns.iter().zip(prompts) {
            for take in 0..*repeat {
                let recorder = self.recorder(column, take, &bar).await?;
                let run = self.run(column, prompt.clone(), recorder.clone(), &bar).await?;
                match runs.last_mut() {
                    Some(first) if take > 0 => first.add_repeat(run),
                    _ => runs.push(run),
                }
                recorders.extend(recorder);
            }
        }
        bar.finish_and_clear();
        recorders.iter().try_for_each(|recorder| recorder.finish())?;
        Ok(runs)
    }

    async fn run(
        &self,
        column: &Column,
        prompt: Prompt,
        recorder: Option<Arc<Recorder>>,
        bar: &ProgressBar,
    ) -> Result<Run> {
        let runner = match (column, &recorder) {
            (Column::Agent(_), Some(recorder)) => Runner::outside(recorder.clone()),
            _ => {
                let agent = recorder
                    .iter()
                    .fold(Agent::builder().prompt(prompt), |agent, recorder| agent.model(recorder.clone()));
                Runner::new(agent, recorder.clone())?.reader(self.reader)
            }
        };
        bar.set_prefix(recorder.as_ref().map_or_else(|| self.reader.to_string(), |recorder| inert(recorder.name())));
        let mut faults = 0;
        let progress = |case: &CaseResult| {
            faults += usize::from(case.verdict != Verdict::Right);
            bar.set_message(format!("({faults} not right)"));
            bar.inc(1);
        };
        let mut run = runner.skip_stale().run(self.suite, progress).await?;
        run.prompt = column.prompt_name().filter(|_| recorder.is_some());
        if let Some(recorder) = recorder.filter(|_| self.args.record) {
            // The auto reader asks the model about only some of the cases.
            recorder.save(
                &self.suite.recording_path(&column.recording_name()),
                !self.whole || self.reader != Reader::Model,
            )?;
        }
        Ok(run)
    }

    async fn recorder(&self, column: &Column, take: u8, bar: &ProgressBar) -> Result<Option<Arc<Recorder>>> {
        let recording = self.suite.recording_path(&column.recording_name());
        if self.reader == Reader::Direct && matches!(column, Column::Model { .. }) {
            return Ok(None);
        }
        if self.args.replay {
            let advise = |error: Error| {
                Error::new(error.kind, format!("{error}; record with: {} --record", self.command(column)))
            };
            let missing = |error| if recording.exists() { error } else { advise(error) };
            return Ok(Some(Arc::new(Recorder::replay(&recording).map_err(missing)?)));
        }
        let model = match column {
            Column::Model { name, .. } => name,
            // Nothing tells whether an agent has changed, so each run asks it afresh.
            Column::Agent(agent) => {
                let agent = OutsideAgent::new(agent, self.settings.timeout()?.unwrap_or(AGENT_TIMEOUT))?;
                let recorder = Recorder::record(Arc::new(agent)).await?;
                if self.args.record && !self.whole {
                    recorder.keep(&recording)?;
                }
                return Ok(Some(Arc::new(recorder)));
            }
        };
        let waiting = bar.downgrade();
        let server = self.settings.server(model, move |wait| {
            let message = if wait == Wait::Over { "" } else { "(warming up the model)" };
            waiting.upgrade().iter().for_each(|bar| bar.set_message(message));
        })?;
        let recorder = Recorder::record(server.model()).await?;
        if self.args.record {
            recorder.reuse(&recording)?;
        }
        let resumed = recorder.resume(&self.progress_path(&recording, take)?)?;
        if resumed > 0 {
            bar.suspend(|| output::note(format!("Resuming with {resumed} replies of {}.", inert(recorder.name()))));
        }
        Ok(Some(Arc::new(recorder)))
    }

    /// The same for each start of the same run, and away from the cases, which may be read-only.
    fn progress_path(&self, recording: &Path, take: u8) -> Result<PathBuf> {
        let Args { paths, tag, filter, .. } = self.args;
        let paths = paths.iter().map(PathBuf::as_path).chain([recording]);
        let paths: Vec<_> = paths.map(|path| std::path::absolute(path).ok()).collect();
        let run = Sha256::digest(format!("{:?}", (paths, tag, filter, take)));
        let folder = self.settings.folders.data.join("golden");
        files::create_private_folder(&folder).map_err(|cause| files::cannot("write", &folder, cause))?;
        Ok(folder.join(format!("{}.jsonl", hex::encode(&run[..8]))))
    }

    /// The command for this run's cases, reader and model.
    pub fn command(&self, column: &Column) -> String {
        let (model, prompt, agent) = match column {
            Column::Model { name, prompt } => (Some(name.clone()), prompt.as_deref().map(shown), None),
            Column::Agent(agent) => (None, None, Some(OutsideAgent::name_of(agent))),
        };
        let Args { paths, tag, filter, baseline, .. } = self.args;
        let flags = [
            ("--tag", (!tag.is_empty()).then(|| tag.join(","))),
            ("--filter", filter.clone()),
            ("--baseline", baseline.as_deref().map(shown)),
            ("--reader", (self.reader != Reader::Model).then(|| self.reader.to_string())),
            ("--model", model.filter(|_| self.reader != Reader::Direct)),
            ("--prompt", prompt),
            ("--agent", agent),
        ];
        let paths = paths.iter().map(|path| format!(" {}", quoted(&shown(path))));
        let flags = flags.into_iter().filter_map(|(flag, value)| Some(format!(" {flag} {}", quoted(&value?))));
        format!("calagent golden{}", paths.chain(flags).collect::<String>())
    }
}

/// The word as a POSIX shell takes it.
fn quoted(word: &str) -> String {
    let is_plain = !word.is_empty() && word.chars().all(|letter| letter.is_alphanumeric() || "-_./:,".contains(letter));
    if is_plain { word.to_owned() } else { format!("'{}'", inert(word).replace('\'', r"'\''")) }
}
