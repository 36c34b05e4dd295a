//! Lists a day and books an event on large calendars, as whole processes, beside khal.
//!
//! `cargo bench --bench calendar` needs `khal` on the path, or in `KHAL`, and GNU time for the memory.
#![allow(clippy::unwrap_used, reason = "a benchmark stops at its first failure")]

mod support;

use std::{
    env, fs,
    path::Path,
    process::{Command, Output},
    time::{Duration, Instant},
};

const RUNS: usize = 11;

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
        support::file(&home.join(&name), count);
        calagent(home, &name)
    });
    support::folder(&home.join("10000"), 10_000);
    let (folder, peer) = (calagent(home, "10000/"), khal(home, "10000/"));
    for (store, ours) in [("file", file), ("folder", folder)] {
        let [list, book] = [0, 1].map(|job| peer[job].div_duration_f64(ours[job]));
        println!("10,000 events in a {store}: listing {list:.1}x, booking {book:.1}x as fast as khal");
    }
}
