//! Running the cases with each model: live, recorded or replayed, with a progress bar.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use indicatif::ProgressBar;
use sha2::{Digest, Sha256};

use super::{Args, shown};
use crate::{
    Agent, Error, ErrorKind, Result,
    cli::{
        output::{self, inert},
        progress,
    },
    config::Settings,
    files,
    golden::{CaseResult, Run, Runner, Suite, Verdict},
    model::{Model, Recorder, Wait},
    read::Reader,
};

pub struct Session<'a> {
    pub settings: &'a Settings,
    pub args: &'a Args,
    pub suite: &'a Suite,
    pub reader: Reader,
    /// Whether every case of the folder runs, so that what is kept for others can go.
    pub whole: bool,
}

impl Session<'_> {
    /// A run for each model. One model finishes before the next starts, so that each is loaded once.
    pub async fn runs(&self) -> Result<Vec<Run>> {
        let Args { compare, repeat, .. } = self.args;
        let models = if compare.is_empty() { &[self.settings.model_name().to_owned()][..] } else { compare };
        let cases = self.suite.count() * models.len() * usize::from(*repeat);
        let bar = progress::bar("{prefix} {wide_bar} {pos}/{len}, {eta} left {msg}", cases as u64);
        let (mut runs, mut recorders) = (Vec::<Run>::new(), Vec::new());
        for model in models {
            for take in 0..*repeat {
                let recorder = self.recorder(model, take, &bar).await?;
                let run = self.run(model, recorder.clone(), &bar).await?;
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

    async fn run(&self, model: &str, recorder: Option<Arc<Recorder>>, bar: &ProgressBar) -> Result<Run> {
        let agent = recorder.iter().fold(Agent::builder(), |agent, recorder| agent.model(recorder.clone()));
        bar.set_prefix(recorder.as_ref().map_or_else(|| self.reader.to_string(), |_| inert(model)));
        let mut faults = 0;
        let progress = |case: &CaseResult| {
            faults += usize::from(case.verdict != Verdict::Right);
            bar.set_message(format!("({faults} not right)"));
            bar.inc(1);
        };
        let run = Runner::new(agent, recorder.clone())?.reader(self.reader).run(self.suite, progress).await;
        let run = run.map_err(|error| match error.kind {
            ErrorKind::StaleRecording => self.advise_recording(&error, model),
            _ => error,
        })?;
        if let Some(recorder) = recorder.filter(|_| self.args.record) {
            // The auto reader asks the model about only some of the cases.
            recorder.save(&self.suite.recording_path(model), !self.whole || self.reader != Reader::Model)?;
        }
        Ok(run)
    }

    async fn recorder(&self, model: &str, take: u8, bar: &ProgressBar) -> Result<Option<Arc<Recorder>>> {
        let recording = self.suite.recording_path(model);
        if self.reader == Reader::Direct {
            return Ok(None);
        }
        if self.args.replay {
            let missing = |error| if recording.exists() { error } else { self.advise_recording(&error, model) };
            return Ok(Some(Arc::new(Recorder::replay(&recording).map_err(missing)?)));
        }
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

    fn advise_recording(&self, error: &Error, model: &str) -> Error {
        Error::new(error.kind, format!("{error}; record with: {} --record", self.command(model)))
    }

    /// The command for this run's cases, reader and model.
    pub fn command(&self, model: &str) -> String {
        let Args { paths, tag, filter, baseline, .. } = self.args;
        let flags = [
            ("--tag", (!tag.is_empty()).then(|| tag.join(","))),
            ("--filter", filter.clone()),
            ("--baseline", baseline.as_deref().map(shown)),
            ("--reader", (self.reader != Reader::Model).then(|| self.reader.to_string())),
            ("--model", (self.reader != Reader::Direct).then(|| model.to_owned())),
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
