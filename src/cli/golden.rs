//! `calagent golden`.

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
    sync::Arc,
};

use console::style;
use indicatif::{ProgressBar, ProgressStyle};

use super::{
    agent,
    output::{self, inert},
};
use crate::{
    Agent, Error, ErrorKind, Result,
    config::Settings,
    error::usage,
    files,
    golden::{self, Baseline, Gates, Report, Run, Runner, Suite, Verdict},
    model::{Model, Recorder, Wait},
    read::Reader,
};

const FELL_SHORT: u8 = 5;

#[derive(clap::Args)]
pub struct Args {
    /// Case files (.toml or .jsonl), or folders of them. The model reads them unless --reader says otherwise
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Only cases with one of these tags
    #[arg(long, value_delimiter = ',')]
    tag: Vec<String>,
    /// Only cases whose name or command holds this text
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Save the model's replies beside the cases, asking only for those that are new or stale
    #[arg(long)]
    record: bool,
    /// Use the saved replies, with no Ollama
    #[arg(long, conflicts_with = "record")]
    replay: bool,
    /// Make these results the baseline
    #[arg(long, conflicts_with = "compare")]
    accept: bool,
    /// The baseline [default: baseline.json beside the cases]
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Run these models side by side
    #[arg(long, value_name = "MODEL,MODEL", value_delimiter = ',')]
    compare: Vec<String>,
    /// Run each case this many times, to find flaky ones
    #[arg(long, value_name = "TIMES", default_value_t = 1, conflicts_with_all = ["record", "replay"])]
    #[arg(value_parser = clap::value_parser!(u8).range(1..))]
    repeat: u8,
    /// Fall short if a smaller share of cases is right
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    min_right: Option<f64>,
    /// Fall short if more cases write wrongly
    #[arg(long, value_name = "CASES")]
    max_wrong: Option<usize>,
    /// Let cases do worse than in the baseline
    #[arg(long)]
    allow_regressions: bool,
    /// Write a JUnit report
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write a report for a pull request
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
    /// Write a page with charts and diffs
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Run nothing, but add this entry of `calagent history` to PATH as a case that should write nothing
    #[arg(long, value_name = "ENTRY")]
    from_history: Option<u32>,
    /// With --from-history: a plain command that does what should have happened
    #[arg(long, value_name = "COMMAND", requires = "from_history")]
    meant: Option<String>,
}

fn percent(text: &str) -> Result<f64, &'static str> {
    match text.trim_end_matches('%').parse() {
        Ok(share) if share > 0.0 && share <= 1.0 && !text.ends_with('%') => {
            Err("give a percentage, such as 90 or 0.9%")
        }
        Ok(percent) if (0.0..=100.0).contains(&percent) => Ok(percent),
        _ => Err("give a percentage from 0 to 100"),
    }
}

pub async fn run(settings: &Settings, args: &Args) -> Result<ExitCode> {
    if settings.dry_run() && (args.record || args.accept || args.from_history.is_some()) {
        return Err(usage("--dry-run cannot go with --record, --accept or --from-history, which write files"));
    }
    if let Some(number) = args.from_history {
        return capture(settings, args, number).await;
    }
    let reader = settings.options.reader.unwrap_or(Reader::Model);
    if reader == Reader::Direct && (args.record || !args.compare.is_empty()) {
        return Err(usage("the direct reader uses no model, so there is nothing to record or compare"));
    }
    let suite = Suite::load(&args.paths)?;
    let whole = args.tag.is_empty() && args.filter.is_none() && args.paths[0].is_dir();
    let suite = suite.select(&args.tag, args.filter.as_deref().unwrap_or_default())?;
    let session = Session { settings, args, suite: &suite, reader, whole };
    let baseline_path = args.baseline.clone().unwrap_or_else(|| suite.baseline_path(reader));
    let expected = baseline_path.exists() || args.baseline.is_some() && !args.accept;
    let baseline = expected.then(|| Baseline::load(&baseline_path)).transpose()?;

    let mut runs = session.runs().await?;
    if let Some(baseline) = &baseline {
        runs.iter_mut().for_each(|run| baseline.compare(run));
    }
    let mut gates =
        Gates { min_right: args.min_right, max_wrong: args.max_wrong, allow_regressions: args.allow_regressions };
    if args.accept {
        // Accepting excuses each case, but the thresholds still hold.
        gates = Gates { min_right: gates.min_right.or(Some(0.0)), allow_regressions: true, ..gates };
    }
    let accepted = args.accept.then(|| {
        let mut accepted = baseline.filter(|_| !whole).unwrap_or_default();
        runs.iter().for_each(|run| accepted.accept(run));
        accepted
    });
    let report = Report::new(runs, gates);
    show(&report, settings, args)?;
    match accepted {
        Some(accepted) if report.passed() => {
            accepted.save(&baseline_path)?;
            output::note(format!("Accepted as the baseline in {}.", shown(&baseline_path)));
        }
        Some(_) => output::note("Not accepted, because it falls short."),
        None if !report.passed() && args.compare.is_empty() && args.min_right.is_none() && args.max_wrong.is_none() => {
            let source = if args.replay || args.record { " --replay" } else { "" };
            output::note(format!(
                "If this is as it should be: {}{source} --accept",
                session.command(settings.model_name())
            ));
        }
        None => {}
    }
    Ok(if report.passed() { ExitCode::SUCCESS } else { FELL_SHORT.into() })
}

fn shown(path: &Path) -> String {
    inert(&path.to_string_lossy())
}

fn show(report: &Report, settings: &Settings, args: &Args) -> Result<()> {
    if settings.json() {
        output::json(report);
    } else {
        let lines = report.to_string();
        let lines = lines.lines().map(|line| match line.strip_prefix("    ").and_then(|story| story.chars().next()) {
            Some('-' | '!') => style(inert(line)).red(),
            Some('+') => style(inert(line)).green(),
            Some('~') => style(inert(line)).yellow(),
            _ => style(inert(line)),
        });
        output::line(lines.map(|line| line.to_string()).collect::<Vec<_>>().join("\n"));
    }
    args.junit.iter().try_for_each(|path| files::replace(path, &report.junit()?))?;
    args.markdown.iter().try_for_each(|path| files::replace(path, &report.markdown()))?;
    args.html.iter().try_for_each(|path| files::replace(path, &report.html()?))
}

async fn capture(settings: &Settings, args: &Args, number: u32) -> Result<ExitCode> {
    let [file] = args.paths.as_slice() else { return Err(usage("name one file to add the case to")) };
    let entry = agent(settings)?.entry(&settings.request()?, number).await?;
    let id = golden::capture(&entry, args.meant.as_deref(), settings.preferences()?, file).await?;
    if settings.json() {
        output::json(&serde_json::json!({"file": file.to_string_lossy(), "id": id}));
    } else {
        output::line(format!(
            "Added {id} to {}. It holds events from your calendar: read it before you share it.",
            shown(file)
        ));
    }
    Ok(ExitCode::SUCCESS)
}

struct Session<'a> {
    settings: &'a Settings,
    args: &'a Args,
    suite: &'a Suite,
    reader: Reader,
    /// Whether every case of the folder runs, so that what is kept for others can go.
    whole: bool,
}

impl Session<'_> {
    /// A run for each model. One model finishes before the next starts, so that each is loaded once.
    async fn runs(&self) -> Result<Vec<Run>> {
        let Args { compare, repeat, .. } = self.args;
        let models = if compare.is_empty() { &[self.settings.model_name().to_owned()][..] } else { compare };
        let style = ProgressStyle::with_template("{prefix} {wide_bar} {pos}/{len}, {eta} left {msg}");
        let bar = ProgressBar::new((self.suite.count() * models.len() * usize::from(*repeat)) as u64)
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
            .with_finish(indicatif::ProgressFinish::AndClear);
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
        let progress = |case: &golden::CaseResult| {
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
        let ollama = self.settings.ollama(model)?.on_wait(move |wait| {
            let message = if wait == Wait::Over { "" } else { "(warming up the model)" };
            waiting.upgrade().iter().for_each(|bar| bar.set_message(message));
        });
        let recorder = Recorder::record(Arc::new(ollama)).await?;
        if self.args.record {
            recorder.reuse(&recording)?;
        }
        let resumed = recorder.resume(&self.progress_path(&recording, take))?;
        if resumed > 0 {
            bar.suspend(|| output::note(format!("Resuming with {resumed} replies of {}.", inert(recorder.name()))));
        }
        Ok(Some(Arc::new(recorder)))
    }

    /// The same for each start of the same run, and away from the cases, which may be read-only.
    fn progress_path(&self, recording: &Path, take: u8) -> PathBuf {
        use sha2::Digest;
        let paths = self.args.paths.iter().map(PathBuf::as_path).chain([recording]);
        let run = format!(
            "{:?}",
            (
                paths.map(|path| std::path::absolute(path).ok()).collect::<Vec<_>>(),
                &self.args.tag,
                &self.args.filter,
                take
            )
        );
        self.settings
            .folders
            .data
            .join("golden")
            .join(format!("{}.jsonl", hex::encode(&sha2::Sha256::digest(run)[..8])))
    }

    fn advise_recording(&self, error: &Error, model: &str) -> Error {
        Error::new(error.kind, format!("{error}; record with: {} --record", self.command(model)))
    }

    /// The command for this run's cases, reader and model.
    fn command(&self, model: &str) -> String {
        let Args { paths, tag, filter, baseline, .. } = self.args;
        let mut words: Vec<_> = paths.iter().map(|path| shown(path)).collect();
        let mut flag = |name: &str, value: Option<String>| {
            words.extend(value.into_iter().flat_map(|value| [name.to_owned(), value]))
        };
        flag("--tag", (!tag.is_empty()).then(|| tag.join(",")));
        flag("--filter", filter.clone());
        flag("--baseline", baseline.as_deref().map(shown));
        flag("--reader", (self.reader != Reader::Model).then(|| self.reader.to_string()));
        flag("--model", (self.reader != Reader::Direct).then(|| model.to_owned()));
        let quoted =
            |word: &String| match word.chars().all(|letter| letter.is_alphanumeric() || "-_./:,".contains(letter)) {
                true => word.clone(),
                false => format!("'{}'", inert(word).replace('\'', r"'\''")),
            };
        format!("calagent golden {}", words.iter().map(quoted).collect::<Vec<_>>().join(" "))
    }
}
