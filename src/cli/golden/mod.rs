//! `calagent golden`.

mod args;
mod session;

use std::{path::Path, process::ExitCode};

pub use args::Args;
use console::style;
use session::Session;

use super::{
    agent,
    output::{self, inert},
};
use crate::{
    Result,
    config::Settings,
    error::usage,
    files,
    golden::{self, Baseline, Report, Suite},
    read::Reader,
};

const FELL_SHORT: u8 = 5;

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
    let accepted = args.accept.then(|| {
        let mut accepted = baseline.filter(|_| !whole).unwrap_or_default();
        runs.iter().for_each(|run| accepted.accept(run));
        accepted
    });
    let report = Report::new(runs, args.gates());
    show(&report, settings, args)?;
    match accepted {
        Some(accepted) if report.passed() => {
            accepted.save(&baseline_path)?;
            output::note(format!("Accepted as the baseline in {}.", shown(&baseline_path)));
        }
        Some(_) => output::note("Not accepted, because it falls short."),
        None if !report.passed() && args.compare.is_empty() && args.min_right.is_none() && args.max_wrong.is_none() => {
            let source = if args.replay || args.record { " --replay" } else { "" };
            let command = session.command(settings.model_name());
            output::note(format!("If this is as it should be: {command}{source} --accept"));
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
        let file = shown(file);
        output::line(format!("Added {id} to {file}. It holds events from your calendar: read it before you share it."));
    }
    Ok(ExitCode::SUCCESS)
}
