//! Every feature through every interface, on each store and size, as one Markdown table.
//!
//! `cargo bench --bench interfaces` runs all stores, and `-- file vdir caldav` those named. CalDAV needs the variables that
//! `.ci/start-radicale` prints.
//!
//! A cell is the median time in milliseconds and, in brackets, what the interface added: the caller's wait less the time
//! that the library reports in the trace of that same request. For the command line, the wait for `calagent when` just
//! before is taken off too, as start-up, and a second figure is what it added until its reply was printed, before the
//! system took back its memory. Its library part is longer, since each run opens the state and the calendar.
#![allow(clippy::unwrap_used, reason = "a benchmark stops at its first failure")]

#[path = "../tests/it/support/mcp.rs"]
mod mcp;
#[path = "support/program.rs"]
mod program;
mod support;

use std::{
    env, fs,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::Command,
    time::{Duration, Instant},
};

use calagent::{
    Agent, Request, Storage,
    calendar::{self, OpenOptions},
    read::Reader,
    when::Zone,
};
use chrono::{Days, NaiveDate};
use mcp::Mcp;
use program::{Client, NOW, Server, TOKEN, percentile, program, timed};
use serde_json::{Value, json};

const FEATURES: [&str; 7] = ["List a day", "Find time", "Book", "Brief", "Move", "Undo", "Cancel"];
const SIZES: [usize; 3] = [100, 10_000, 100_000];
const INTERFACES: [&str; 4] = ["library", "CLI", "HTTP", "MCP"];
/// A calendar gets this many rounds, or as many as begin within `PATIENCE`.
const MOST_ROUNDS: usize = 21;
const PATIENCE: Duration = Duration::from_secs(15);
const CALDAV_USER: &str = "tester";
const CALDAV_PASSWORD: &str = "secret";

/// One request, as words and as an MCP tool's call if there is one.
struct Job {
    words: String,
    tool: Option<(&'static str, Value)>,
    status: &'static str,
}

/// A job for each feature, with other words in each round. Together they leave the calendar as it was.
/// The move and the cancellation name no day, so they search two years.
fn jobs(round: usize) -> [Job; FEATURES.len()] {
    let day = |after| {
        let day = NaiveDate::from_ymd_opt(2027, 3, 2).unwrap() + Days::new((round * 11 + after) as u64);
        day.format(["%B %-d", "%-d %B %Y", "%Y-%m-%d"][round % 3]).to_string()
    };
    let person = ["Robin", "Amara", "Joost", "Wei", "Ines"][round % 5];
    let title = ["rehearsal", "workshop", "demo", "lesson"][round % 4];
    let (listed, free, start, moved) = (day(0), day(3), format!("{} at 7pm", day(5)), format!("{}pm", 9 + round % 2));
    let job = |status, words, tool| Job { words, tool, status };
    [
        job("answered", format!("What is on {listed}?"), Some(("list_meetings", json!({"datetime": listed})))),
        job("answered", format!("When am I free on {free}?"), Some(("find_time", json!({"datetime": free})))),
        job(
            "done",
            format!("{} a {title} with {person} on {start}", ["Book", "Schedule", "Set up"][round % 3]),
            Some(("create_meeting", json!({"reason": title, "person": person, "datetime": start}))),
        ),
        job("answered", format!("Brief me on my {title} with {person}"), None),
        job(
            "done",
            format!("{} the {title} with {person} to {moved}", ["Move", "Push"][round % 2]),
            Some(("reschedule_meeting", json!({"reason": title, "person": person, "new_datetime": moved}))),
        ),
        job("done", "undo that".to_owned(), Some(("undo", json!({})))),
        job(
            "done",
            format!("{} the {title} with {person}", ["Cancel", "Delete", "Remove"][round % 3]),
            Some(("cancel_meeting", json!({"reason": title, "person": person}))),
        ),
    ]
}

/// The milliseconds that a job took, those of them that the interface added, and those that it added before its reply.
type Timing = [f64; 3];

/// The four ways to one calendar. Each has a state of its own.
struct Interfaces<'a> {
    program: &'a dyn Fn(&str) -> Command,
    agent: Agent,
    request: Request,
    http: Client<'static>,
    mcp: Mcp,
}

impl Interfaces<'_> {
    /// Runs the program. Gives its outcome, and the milliseconds until it ended and until it had replied.
    fn run(&self, args: &[&str]) -> (Value, [f64; 2]) {
        let begun = Instant::now();
        let mut process = (self.program)("CLI").args(args).arg("--json").spawn().unwrap();
        let reply = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let replied = begun.elapsed();
        process.wait().unwrap();
        let times = [begun.elapsed(), replied].map(|time| time.as_secs_f64() * 1000.0);
        (serde_json::from_str(&reply).unwrap(), times)
    }

    async fn time(&mut self, interface: &str, Job { words, tool, status }: &Job) -> Option<Timing> {
        let (mut start_up, mut exit) = ([0.0; 2], 0.0);
        let (outcome, time) = match interface {
            "CLI" => {
                start_up = self.run(&["when", "noon"]).1;
                let (outcome, [ended, replied]) = self.run(&[words]);
                exit = ended - replied;
                (outcome, ended)
            }
            "HTTP" => {
                let body = json!({"command": words, "explain": true}).to_string();
                let (reply, time) = timed(self.http.send("POST /v1/commands", "", &body)).await;
                (serde_json::from_str(&reply).unwrap(), time)
            }
            "MCP" => {
                let (tool, input) = tool.clone()?;
                timed(async { self.mcp.call(tool, input) }).await
            }
            _ => {
                let (outcome, time) = timed(self.agent.run(&self.request, words)).await;
                (json!(outcome), time)
            }
        };
        // A server may refuse to send very many events.
        if outcome["kind"] == "calendar_unreadable" {
            return Some([f64::INFINITY; 3]);
        }
        assert_eq!(outcome["status"], *status, "{words} through {interface}: {}", outcome["message"]);
        let added = time - outcome["trace"]["micros"].as_f64().unwrap() / 1000.0;
        Some([time, added - start_up[0], added - exit - start_up[1]])
    }
}

/// Prints a row for each interface.
async fn measure(store: &str, events: usize, location: &str, ca_file: Option<&Path>) {
    let home = program::home();
    let program = |interface: &str| {
        let mut command = program(&home.path().join(interface), &[]);
        command.envs([("CALAGENT_CALENDAR", location), ("CALAGENT_EXPLAIN", "true")]);
        command.envs([("CALAGENT_CALDAV_USER", CALDAV_USER), ("CALAGENT_CALDAV_PASSWORD", CALDAV_PASSWORD)]);
        command.envs(ca_file.map(|file| ("CALAGENT_CALDAV_CA_FILE", file)));
        command
    };
    let account = OpenOptions {
        user: Some(CALDAV_USER.into()),
        password: Some(CALDAV_PASSWORD.into()),
        ca_file: ca_file.map(PathBuf::from),
        ..OpenOptions::default()
    };
    let agent = Agent::builder().reader(Reader::Direct).storage(Storage::Sqlite(home.path().join("state.db")));
    let server = Server::start(program("HTTP"));
    let mut interfaces = Interfaces {
        program: &program,
        agent: agent.build().unwrap(),
        request: Request::new(calendar::open(location, &account).unwrap(), NOW.parse().unwrap(), Zone::UTC)
            .explain(true),
        http: server.connect(TOKEN).await,
        mcp: Mcp::start(program("MCP").arg("mcp")),
    };

    // A server may first have to index the calendar.
    let patient = OpenOptions { timeout: Some(Duration::from_secs(600)), ..account };
    let now = interfaces.request.context.now;
    calendar::open(location, &patient).unwrap().read(&(now..now)).await.unwrap();

    let mut times: [[Vec<Timing>; FEATURES.len()]; INTERFACES.len()] = Default::default();
    let begun = Instant::now();
    for round in (0..MOST_ROUNDS).take_while(|_| begun.elapsed() < PATIENCE) {
        for (interface, times) in INTERFACES.iter().zip(&mut times) {
            // On a slow store, the other interfaces' turns outlast an idle connection.
            if *interface == "HTTP" && begun.elapsed() > PATIENCE {
                interfaces.http = server.connect(TOKEN).await;
            }
            for (job, times) in jobs(round).iter().zip(times) {
                times.extend(interfaces.time(interface, job).await);
            }
        }
    }
    for (interface, times) in INTERFACES.iter().zip(&times) {
        let cells = times.each_ref().map(|times| {
            let median = |part: usize| percentile(&mut Vec::from_iter(times.iter().map(|time| time[part])), 50);
            match *interface {
                _ if times.is_empty() => "no tool".to_owned(),
                _ if median(0).is_infinite() => "refused".to_owned(),
                "library" => format!("{:.1}", median(0)),
                "CLI" => format!("{:.1} ({:+.1}, {:+.1})", median(0), median(1), median(2)),
                _ => format!("{:.1} ({:+.1})", median(0), median(1)),
            }
        });
        println!("| {store} | {events} | {} | {interface} | {} |", times[0].len(), cells.join(" | "));
    }
}

/// Radicale reads every event for each query, and parses them all for the first.
async fn measure_radicale(server: &str, ca_file: &Path) {
    for events in SIZES {
        let account = ca_file.with_file_name("collections/collection-root").join(CALDAV_USER);
        fs::create_dir_all(&account).unwrap();
        let folder = tempfile::Builder::new().prefix("bench").tempdir_in(account).unwrap();
        support::folder(folder.path(), events);
        fs::write(folder.path().join(".Radicale.props"), r#"{"tag": "VCALENDAR"}"#).unwrap();
        let url = format!("{server}/{CALDAV_USER}/{}/", folder.path().file_name().unwrap().display());
        measure("CalDAV", events, &url, Some(ca_file)).await;
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let named: Vec<_> = env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let is_wanted = |store: &str| named.is_empty() || named.iter().any(|name| name == store);
    println!("| Store | Events | Rounds | Interface | {} |", FEATURES.join(" | "));
    println!("|---|--:|--:|---|{}", "--:|".repeat(FEATURES.len()));
    let stores = [("file", support::file as fn(&Path, usize)), ("vdir", support::folder)];
    for (store, fill) in stores.into_iter().filter(|(store, _)| is_wanted(store)) {
        for events in SIZES {
            let home = program::home();
            let path = home.path().join("calendar");
            fill(&path, events);
            measure(store, events, path.to_str().unwrap(), None).await;
        }
    }
    match env::var("CALAGENT_TEST_RADICALE").ok().zip(env::var("CALAGENT_TEST_RADICALE_CA").ok()) {
        _ if !is_wanted("caldav") => {}
        Some((server, ca_file)) => measure_radicale(&server, ca_file.as_ref()).await,
        None => eprintln!("CalDAV is left out: see .ci/start-radicale"),
    }
}
