//! Lists a day and books an event on large calendars, as whole processes, beside khal.
//!
//! `cargo bench --bench calendar` needs `khal` on the path, or in `KHAL`, and GNU time for the memory.
#![allow(clippy::unwrap_used, reason = "a benchmark stops at its first failure")]

use std::{
    env, fs,
    path::Path,
    process::{Command, Output},
    time::{Duration, Instant},
};

use chrono::{NaiveDate, TimeDelta};

const RUNS: usize = 11;
const HEAD: &str = "BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//calagent//bench//EN\r\n";
const TAIL: &str = "END:VCALENDAR\r\n";

/// Four years of meetings with two guests each. Every 20th is a series.
fn event(number: usize) -> String {
    let scattered = number * 7919;
    let morning = NaiveDate::from_ymd_opt(2025, 1, 1).unwrap().and_hms_opt(8, 0, 0).unwrap();
    let start = morning + TimeDelta::days((scattered % 1461) as i64) + TimeDelta::minutes((scattered % 19 * 30) as i64);
    let [start, end] = [start, start + TimeDelta::minutes(30)].map(|time| time.format("%Y%m%dT%H%M%SZ"));
    let rules = ["WEEKLY;COUNT=20", "DAILY;COUNT=5", "MONTHLY;COUNT=6", "WEEKLY;INTERVAL=2;UNTIL=20290101T000000Z"];
    let rule =
        if number.is_multiple_of(20) { format!("RRULE:FREQ={}\r\n", rules[number / 20 % 4]) } else { String::new() };
    let guest = |id| format!("ATTENDEE;CN=Colleague {id}:mailto:colleague{id}@example.org\r\n");
    format!(
        "BEGIN:VEVENT\r\nUID:bench-{number}\r\nDTSTAMP:20250101T000000Z\r\nDTSTART:{start}\r\nDTEND:{end}\r\n\
         SUMMARY:Project meeting {number}\r\n{rule}{}{}END:VEVENT\r\n",
        guest(scattered % 97),
        guest(100 + scattered % 89),
    )
}

fn run(home: &Path, words: &[&str]) -> Output {
    let output =
        Command::new(words[0]).args(&words[1..]).current_dir(home).env("CALAGENT_HOME", home).output().unwrap();
    assert!(output.status.success(), "{words:?}: {output:?}");
    output
}

/// Prints the peak memory and the median time of a command. The run before those lets khal fill its cache.
fn measure(label: &str, home: &Path, words: &[&str]) -> Duration {
    run(home, words);
    let report = String::from_utf8(run(home, &[&["time", "-f", "%M"], words].concat()).stderr).unwrap();
    let megabytes = report.lines().last().unwrap().parse::<f64>().unwrap() / 1000.0;
    let timed = |_| {
        let begun = Instant::now();
        run(home, words);
        begun.elapsed()
    };
    let mut times: Vec<_> = (0..RUNS).map(timed).collect();
    times.sort();
    println!("{label:<32} {:>8.1} ms {megabytes:>6.1} MB", times[RUNS / 2].as_secs_f64() * 1000.0);
    times[RUNS / 2]
}

fn calagent(home: &Path, calendar: &str) -> [Duration; 2] {
    let flags = ["--calendar", calendar, "--timezone", "UTC", "--now", "2027-03-01T08:00:00Z"];
    let list = ["agenda", "--from", "2027-03-10", "--to", "2027-03-11"];
    let book = ["Book a call with Robin on March 10 at 9pm", "--reader", "direct", "--yes"];
    [("list", &list[..]), ("book", &book)].map(|(job, words)| {
        let words = [&[env!("CARGO_BIN_EXE_calagent")], words, &flags].concat();
        measure(&format!("calagent {job} {calendar}"), home, &words)
    })
}

fn khal(home: &Path, folder: &str) -> [Duration; 2] {
    let config = format!(
        "[calendars]\n[[own]]\npath={folder}\n[sqlite]\npath=./khal.db\n[locale]\nlocal_timezone=UTC\n\
         default_timezone=UTC\ntimeformat=%H:%M\ndateformat=%m-%d\nlongdateformat=%Y-%m-%d\n\
         datetimeformat=%m-%d %H:%M\nlongdatetimeformat=%Y-%m-%d %H:%M\n"
    );
    fs::write(home.join("khal.conf"), config).unwrap();
    let program = env::var("KHAL").unwrap_or_else(|_| "khal".into());
    let book = ["new", "-a", "own", "2027-03-10", "21:00", "Call with Robin"];
    [("list", &["list", "2027-03-10", "1d"][..]), ("book", &book)].map(|(job, words)| {
        measure(&format!("khal {job} {folder}"), home, &[&[program.as_str(), "-c", "khal.conf"], words].concat())
    })
}

fn main() {
    let home = tempfile::tempdir().unwrap();
    let home = home.path();
    let [_, file, _] = [10, 10_000, 100_000].map(|count| {
        let name = format!("{count}.ics");
        fs::write(home.join(&name), [HEAD, &(0..count).map(event).collect::<String>(), TAIL].concat()).unwrap();
        calagent(home, &name)
    });
    fs::create_dir(home.join("10000")).unwrap();
    for number in 0..10_000 {
        fs::write(home.join(format!("10000/bench-{number}.ics")), [HEAD, &event(number), TAIL].concat()).unwrap();
    }
    let (folder, peer) = (calagent(home, "10000/"), khal(home, "10000/"));
    for (store, ours) in [("file", file), ("folder", folder)] {
        let [list, book] = [0, 1].map(|job| peer[job].div_duration_f64(ours[job]));
        println!("10,000 events in a {store}: listing {list:.1}x, booking {book:.1}x as fast as khal");
    }
}
