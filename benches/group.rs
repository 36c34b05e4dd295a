//! Times a month's search for a time that suits 50 colleagues, beside reading their calendars.
#![allow(clippy::unwrap_used, reason = "a benchmark stops at its first failure")]

#[expect(dead_code, reason = "the other benchmarks use the rest")]
mod support;

use std::{
    fs,
    hint::black_box,
    time::{Duration, Instant},
};

use calagent::{
    Agent, Request,
    action::Action,
    calendar::{Colleague, MemoryCalendar, OpenOptions, open},
    read::Reader,
    when::Zone,
};
use chrono::{DateTime, TimeDelta, Utc};
use futures_util::{StreamExt, stream};
use serde_json::json;

const RUNS: usize = 11;

async fn median(label: &str, job: impl AsyncFn()) -> Duration {
    let mut times = Vec::new();
    for _ in 0..RUNS {
        let begun = Instant::now();
        job().await;
        times.push(begun.elapsed());
    }
    times.sort();
    println!("{label:<40} {:>8.1} ms", times[RUNS / 2].as_secs_f64() * 1000.0);
    times[RUNS / 2]
}

#[tokio::main]
async fn main() {
    let home = tempfile::tempdir().unwrap();
    let names: Vec<_> = (0..50).map(|number| format!("member{number}@example.org")).collect();
    let path = |name: &String| home.path().join(format!("{name}.ics"));
    names.iter().for_each(|name| support::file(&path(name), 10_000));
    // Opened anew for each run, so that nothing is remembered.
    let calendar = |name| open(path(name).to_str().unwrap(), &OpenOptions::default()).unwrap();
    let now: DateTime<Utc> = "2027-03-01T00:00:00Z".parse().unwrap();
    let month = now..now + TimeDelta::days(31);

    let bytes = median("the bytes of 50 files", async || {
        names.iter().for_each(|name| drop(black_box(fs::read(path(name)).unwrap())));
    });
    let bytes = bytes.await;
    let read = median("50 calendars read, eight at a time", async || {
        let reads = stream::iter(&names).map(async |name| drop(calendar(name).read(&month).await.unwrap()));
        reads.buffered(8).count().await;
    });
    let read = read.await;
    let agent = Agent::builder().reader(Reader::Direct).build().unwrap();
    let input = json!({"datetime": "March 1 through March 31", "duration": "30 minutes", "person": names.join(", ")});
    let action: Action = serde_json::from_value(json!({"action": "find_time", "input": input})).unwrap();
    let search = median("a month's search", async || {
        let mut request = Request::new(std::sync::Arc::new(MemoryCalendar::new()), now, Zone::UTC);
        request.colleagues = names.iter().map(|name| Colleague::new(name, calendar(name))).collect();
        let outcome = agent.apply(&request, &action, None).await;
        assert!(!outcome.slots.is_empty() && !outcome.message.contains("cannot see"), "{outcome}");
    });
    let search = search.await;
    let [read, bytes] = [read, bytes].map(|time| search.div_duration_f64(time));
    println!("the search takes {read:.1}x the time to read the calendars, and {bytes:.1}x that of their bytes");
}
