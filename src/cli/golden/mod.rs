//! `calagent golden`.

mod args;
mod column;
mod session;

use std::{path::Path, process::ExitCode};

pub use args::Args;
use column::Column;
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
    let columns = Column::all(settings, args);
    if args.accept && columns.len() > 1 {
        return Err(usage("--accept takes one agent, since all share a baseline"));
    }
    if reader == Reader::Direct && (args.record && args.agent.is_empty() || !args.compare.is_empty()) {
        return Err(usage("the direct reader uses no model, so there is nothing to record or compare"));
    }
    let suite = Suite::load(&args.paths)?;
    let whole = args.tag.is_empty() && args.filter.is_none() && args.paths[0].is_dir();
    let suite = suite.select(&args.tag, args.filter.as_deref().unwrap_or_default())?;
    let session = Session { settings, args, suite: &suite, reader, whole };
    let baseline_path = |column: &Column| match (&args.baseline, column) {
        (Some(path), _) => path.clone(),
        (None, Column::Agent(_)) => suite.agent_baseline_path(),
        (None, Column::Model { .. }) => suite.baseline_path(reader),
    };
    let load = |column| {
        let path = baseline_path(column);
        (path.exists() || args.baseline.is_some() && !args.accept).then(|| Baseline::load(&path)).transpose()
    };
    let mut baselines = columns.iter().map(load).collect::<Result<Vec<_>>>()?;
    let mut runs = session.runs(&columns).await?;
    runs.iter_mut()
        .zip(&baselines)
        .for_each(|(run, baseline)| baseline.iter().for_each(|baseline| baseline.compare(run)));
    let accepted = args.accept.then(|| {
        let mut accepted = baselines.swap_remove(0).unwrap_or_default();
        accepted.accept(&runs[0]);
        (accepted, std::mem::take(&mut runs[0].vanished))
    });
    let stale = columns.iter().zip(&runs).filter(|(_, run)| run.stale > 0);
    let stale: Vec<_> = stale.map(|(column, _)| session.command(column)).collect();
    let report = Report::new(runs, args.gates());
    show(&report, settings, args)?;
    if !stale.is_empty() {
        stale
            .iter()
            .for_each(|command| output::note(format!("The recording is stale; record with: {command} --record")));
        return Ok(ExitCode::FAILURE);
    }
    match accepted {
        Some((accepted, vanished)) if report.passed() => {
            let path = baseline_path(&columns[0]);
            accepted.save(&path)?;
            vanished
                .iter()
                .for_each(|name| output::note(format!("{} has vanished, and leaves the baseline.", inert(name))));
            output::note(format!("Accepted as the baseline in {}.", shown(&path)));
        }
        Some(_) => output::note("Not accepted, because it falls short."),
        None if !report.passed() && columns.len() == 1 && args.min_right.is_none() && args.max_wrong.is_none() => {
            let source = if args.replay || args.record { " --replay" } else { "" };
            output::note(format!("If this is as it should be: {}{source} --accept", session.command(&columns[0])));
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
