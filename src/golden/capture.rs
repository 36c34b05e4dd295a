//! Turns a mistake in the history into a case.

use std::{path::Path, sync::Arc};

use chrono::TimeDelta;
use toml::{Table, Value};

use super::{
    case::{Given, MAIN},
    ics::to_ics,
    source,
    suite::ends_in,
};
use crate::{
    Agent, Request, Result, Status,
    agent::Entry,
    calendar::MemoryCalendar,
    error::usage,
    files,
    outcome::{Change, ChangeKind, Event, Moment},
    read::Reader,
    when::Preferences,
};

/// How many starts of a new series a case expects, and how far ahead they are looked for.
const SERIES_STARTS: usize = 8;
const SERIES_REACH: TimeDelta = TimeDelta::days(731);
const NO_CHANGE: &str = "expect.changes = []";

/// Adds the command of `entry`, with its clock and the events around it, to a TOML case file. Gives the case's id.
///
/// The case expects what the plain command `meant` does or, without one, that nothing is written.
///
/// # Errors
///
/// If the entry has no words, `meant` is not understood, or the file cannot take the case. The file is unchanged.
pub async fn capture(entry: &Entry, meant: Option<&str>, preferences: Preferences, file: &Path) -> Result<String> {
    if !ends_in(file, "toml") {
        return Err(usage("a case from the history goes in a .toml file; name one"));
    }
    let Some(last) = entry.words.len().checked_sub(1) else {
        return Err(usage(format!("entry {} came without words, so there is no command to test", entry.number)));
    };
    let calendar: Vec<_> = entry.nearby.iter().map(given).collect();
    let expect = match meant {
        Some(command) => carry_out(command, entry, &calendar, preferences).await?,
        None => NO_CHANGE.to_owned(),
    };

    let id = format!("{}-history-{}", entry.now.date_naive(), entry.number);
    let mut case =
        format!("[case.{id}]\nnow = {}\ntimezone = {}\n", text(entry.now.to_rfc3339()), text(&entry.timezone));
    case += &format!("default_minutes = {}\n", preferences.length.num_minutes());
    case.extend(preferences.day_first.map(|day_first| format!("day_first = {day_first}\n")));
    case += &format!("calendar = [\n{}]\n", calendar.iter().map(|event| format!("  {event},\n")).collect::<String>());
    for (turn, command) in entry.words.iter().enumerate() {
        if turn > 0 {
            case += &format!("[[case.{id}.then]]\n");
        } else if last > 0 && crate::read::control(&entry.words[last]).is_some() {
            case += "yes = false\n";
        }
        case += &format!("command = {}\n{}\n", text(command), if turn == last { &expect } else { NO_CHANGE });
    }

    let all = if file.exists() { format!("{}\n\n{case}", files::read_text(file)?.trim_end()) } else { case };
    let unfit = |(line, cause)| files::cannot("add the case to", file, format!("line {line} would be wrong: {cause}"));
    source::toml(&all, &mut |_, _| Ok(())).map_err(unfit)?;
    files::replace_private(file, &all)?;
    Ok(id)
}

fn text(text: impl Into<String>) -> Value {
    Value::String(text.into())
}

fn given(event: &Event) -> Value {
    let mut fields = Table::from_iter([("title".to_owned(), text(&event.title))]);
    let (start, unit, length) = match (event.start, event.end) {
        (Moment::Time(start), Moment::Time(end)) => (start.to_rfc3339(), "minutes", (end - start).num_minutes()),
        (Moment::Date(start), Moment::Date(end)) => (start.to_string(), "days", (end - start).num_days()),
        (Moment::Time(start), _) => (start.to_rfc3339(), "minutes", 0),
        (Moment::Date(start), _) => (start.to_string(), "days", 1),
    };
    fields.extend([("start".to_owned(), text(start)), (unit.to_owned(), length.into())]);
    fields.extend((!event.people.is_empty()).then(|| ("people".to_owned(), event.people.clone().into())));
    fields.extend(event.location.iter().map(|place| ("location".to_owned(), text(place))));
    fields.into()
}

/// What the direct reader does for `command`, as the line of a case that expects it.
async fn carry_out(command: &str, entry: &Entry, calendar: &[Value], preferences: Preferences) -> Result<String> {
    let unfit = |cause: String| usage(format!("cannot tell what was meant: {cause}"));
    let zone = entry.timezone.parse()?;
    let events: Vec<Given> = Value::from(calendar.to_vec()).try_into().map_err(|cause| unfit(cause.to_string()))?;
    let mut request =
        Request::new(Arc::new(MemoryCalendar::from_ics(&to_ics(MAIN, &events, &zone))?), entry.now.to_utc(), zone);
    request.context.preferences = preferences;
    let (agent, request) = (Agent::builder().reader(Reader::Direct).build()?, request.yes(true));
    let outcome = agent.run(&request, command).await;
    if outcome.status != Status::Done {
        return Err(unfit(format!("{} Say it as one plain command.", outcome.message)));
    }
    let coming = agent.agenda(&request, &(request.context.now..request.context.now + SERIES_REACH)).await?;
    let starts = |change: &Change| {
        let own = coming.iter().filter(|event| event.uid == change.event.uid).take(SERIES_STARTS);
        Vec::from_iter(own.map(|event| given(event)["start"].clone()))
    };
    match outcome.changes.as_slice() {
        changes if changes.iter().all(|change| starts(change).len() < 2) => {
            Ok(format!("expect.changes = {}", Value::Array(changes.iter().map(expected).collect())))
        }
        // An entry of `changes` stands for one occurrence.
        [series] => {
            let mut fields = given(&series.event).as_table().cloned().unwrap_or_default();
            fields.retain(|name, _| matches!(name, "minutes" | "people" | "location"));
            fields
                .extend([("action".to_owned(), text("create_meeting")), ("series".to_owned(), starts(series).into())]);
            Ok(format!("expect = {}", Value::from(fields)))
        }
        _ => Err(usage("a case cannot expect a new series beside other changes; give --meant one of them")),
    }
}

fn expected(Change { kind, event }: &Change) -> Value {
    let index = event.uid.strip_prefix("event-").and_then(|index| index.parse().ok()).map(Value::Integer);
    let mut fields = given(event).as_table().cloned().unwrap_or_default();
    fields.remove("days");
    let field = |name: &str, value: Value| Table::from_iter([(name.to_owned(), value)]);
    match (kind, index) {
        (ChangeKind::Cancelled, Some(index)) => fields = field("cancel", index),
        (ChangeKind::Updated, Some(index)) => fields.extend(field("update", index)),
        _ => {
            // Other words give another title, which is no mistake.
            fields.remove("title");
            fields = field("create", fields.into());
        }
    }
    fields.into()
}
