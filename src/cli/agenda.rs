//! `calagent agenda`.

use std::{
    fmt::Write,
    ops::{Range, RangeInclusive},
    process::ExitCode,
};

use chrono::{Datelike, Days, NaiveDate};
use console::style;

use super::{
    agent,
    output::{self, inert},
};
use crate::{
    Result,
    agent::Listing,
    config::Settings,
    error::usage,
    language::say,
    outcome::{Event, rows},
    when::{self, Context},
};

/// iCalendar's years, less one for the end of the range.
const YEARS: RangeInclusive<i32> = 1..=9998;

#[derive(clap::Args)]
pub struct Args {
    /// The first day: a date, or a phrase such as "tomorrow" [default: today]
    #[arg(long, value_name = "DAY")]
    from: Option<String>,
    /// The day after the last [default: the day after the first]
    #[arg(long, value_name = "DAY")]
    to: Option<String>,
    /// Show seven days
    #[arg(long, conflicts_with = "to")]
    week: bool,
}

pub async fn run(settings: &Settings, args: &Args) -> Result<ExitCode> {
    let request = super::request(settings)?;
    let context = &request.context;
    let from = args.from.as_ref().map_or(Ok(context.today()), |from| day("--from", from, context))?;
    let length = Days::new(if args.week { 7 } else { 1 });
    let to = args.to.as_ref().map_or(Ok(from + length), |to| day("--to", to, context))?;
    if to <= from {
        return Err(usage(format!("--to is the day after the last, so it must be later than {from}")));
    }
    let window = context.zone.midnight(from)..context.zone.midnight(to);
    let Listing { events, notices, .. } = agent(settings)?.listing(&request, &window).await?;
    notices.iter().for_each(|notice| output::note(inert(notice)));
    match settings.json() {
        true => output::json(&events),
        false => output::line(render(&events, from..to, context)),
    }
    Ok(ExitCode::SUCCESS)
}

fn day(flag: &str, text: &str, context: &Context) -> Result<NaiveDate> {
    let date = text.trim().parse().or_else(|_| when::resolve(text, context).map(|resolved| resolved.date));
    let date = date.ok().filter(|date| YEARS.contains(&date.year()));
    date.ok_or_else(|| usage(format!("{flag} {text:?} is not a day; give one such as 2027-03-12 or \"tomorrow\"")))
}

fn render(events: &[Event], range: Range<NaiveDate>, context: &Context) -> String {
    let mut days = rows::by_day(events, range.clone());
    // A short range shows its empty days too.
    if (range.end - range.start).num_days() <= rows::MOST_DAYS as i64 {
        range.start.iter_days().take_while(|day| *day < range.end).for_each(|day| _ = days.entry(day).or_default());
    }
    let (mut view, language) = (String::new(), context.language);
    for (day, indices) in days {
        let row = |index: usize| {
            let [time, title, details] = rows::row(&events[index], day, language).map(|part| inert(&part));
            format!("  {}  {title}{}", style(time).cyan(), style(details).dim())
        };
        let today = if day == context.today() { format!(" ({})", say!(language, today)) } else { String::new() };
        let lines: Vec<_> = indices.into_iter().map(row).collect();
        let lines = if lines.is_empty() {
            style(format!("  {}", say!(language, nothing))).dim().to_string()
        } else {
            lines.join("\n")
        };
        writeln!(view, "{}{today}\n{lines}", style(rows::heading(day, language)).bold()).ok();
    }
    let none = if view.is_empty() { say!(language, no_events) + " " } else { String::new() };
    format!("{view}{none}{}", style(say!(language, times_are_in, zone = context.zone.to_string())).dim())
}
