//! `calagent agenda`.

use std::{
    collections::BTreeMap,
    fmt::Write,
    ops::{Range, RangeInclusive},
    process::ExitCode,
};

use chrono::{Datelike, Days, NaiveDate, NaiveTime};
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
    outcome::{Event, Moment},
    when::{self, Context},
};

/// A range of at most this many days shows its empty days too, and an event is repeated on at most as many.
const SHORT_RANGE: usize = 31;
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
    let days = |from: NaiveDate, to: NaiveDate| from.iter_days().take_while(move |day| *day < to).take(SHORT_RANGE);
    let mut rows = BTreeMap::<NaiveDate, Vec<String>>::new();
    if (range.end - range.start).num_days() <= SHORT_RANGE as i64 {
        rows.extend(days(range.start, range.end).map(|day| (day, Vec::new())));
    }
    for event in events {
        let (start, end) = (wall(event.start), wall(event.end));
        let covered = |day: &NaiveDate| *day == start.date() || day.and_time(NaiveTime::MIN) < end;
        for day in days(start.date().max(range.start), range.end).take_while(covered) {
            rows.entry(day).or_default().push(row(event, day));
        }
    }
    let mut view = String::new();
    for (day, rows) in rows {
        let today = if day == context.today() { " (today)" } else { "" };
        let rows = if rows.is_empty() { style("  nothing").dim().to_string() } else { rows.join("\n") };
        writeln!(view, "{}{today}\n{rows}", style(day.format("%A %-d %B %Y")).bold()).ok();
    }
    let none = if view.is_empty() { "No events. " } else { "" };
    format!("{view}{none}{}", style(format!("Times are in {}.", context.zone)).dim())
}

/// The event's line on one of its days. Dots stand for a start or end on another day.
fn row(event: &Event, day: NaiveDate) -> String {
    let clock = |moment| match wall(moment) {
        wall if wall.date() == day => wall.format("%H:%M").to_string(),
        wall if Some(wall.date()) == day.succ_opt() && wall.time() == NaiveTime::MIN => "24:00".to_owned(),
        _ => " ... ".to_owned(),
    };
    let time = match event.start {
        Moment::Date(_) => "all day    ".to_owned(),
        Moment::Time(_) => format!("{}-{}", clock(event.start), clock(event.end)),
    };
    let people = (!event.people.is_empty()).then(|| format!("  with {}", event.people.join(", ")));
    let place = event.location.as_ref().map(|at| format!("  at {at}"));
    let details: String = [people, place, event.declined.then(|| "  declined".into())].into_iter().flatten().collect();
    format!("  {}  {}{}", style(time).cyan(), inert(&event.title), style(inert(&details)).dim())
}

fn wall(moment: Moment) -> chrono::NaiveDateTime {
    match moment {
        Moment::Time(time) => time.naive_local(),
        Moment::Date(date) => date.and_time(NaiveTime::MIN),
    }
}
