//! One server under load from 100 users, and the time that HTTP and MCP add to the library's.
//!
//! `cargo bench --bench http` runs both; `-- load` or `-- doors` runs one. The memory is read from Linux's `/proc`.
//! The clients share the machine with the server, so they speak just enough HTTP to cost little.
#![allow(clippy::unwrap_used, reason = "a benchmark stops at its first failure")]

#[path = "../tests/it/support/mcp.rs"]
mod mcp;
mod support;

use std::{
    fs,
    io::BufRead,
    path::Path,
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use calagent::{Agent, Request, Status, Storage, calendar, read::Reader, when::Zone};
use chrono::{Days, NaiveDate};
use futures_util::future::join_all;
use serde_json::{Value, json};
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    net::TcpStream,
};

const USERS: usize = 100;
const PHASE: Duration = Duration::from_secs(10);
const ROUNDS: usize = 101;
const NOW: &str = "2027-03-01T08:00:00Z";
const TOKEN: &str = "bench";

fn program(home: &Path, args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_calagent"));
    command.env_clear().env("CALAGENT_HOME", home).env("CALAGENT_TOKEN", TOKEN).args(args);
    command.args(["--now", NOW, "--timezone", "UTC", "--reader", "direct"]).stdout(Stdio::piped());
    command
}

/// It is killed when dropped, with no chance to save anything.
struct Server {
    process: Child,
    address: String,
}

impl Server {
    fn start(home: &Path) -> Self {
        let mut process = program(home, &["serve", "--listen", "127.0.0.1:0"]).spawn().unwrap();
        let line = std::io::BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { process, address: line.split_once("://").unwrap().1.to_owned() }
    }

    async fn connect<'a>(&self, token: &'a str) -> Client<'a> {
        Client { stream: BufReader::new(TcpStream::connect(&self.address).await.unwrap()), token }
    }

    fn peak_megabytes(&self) -> f64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id())).unwrap();
        let kibibytes = status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap();
        kibibytes.parse::<f64>().unwrap() * 1024.0 / 1e6
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}

struct Client<'a> {
    stream: BufReader<TcpStream>,
    token: &'a str,
}

impl Client<'_> {
    async fn send(&mut self, target: &str, key: usize, body: &str) -> String {
        let (token, length) = (self.token, body.len());
        let request = format!(
            "{target} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\nIdempotency-Key: {key}\r\n\
             Content-Length: {length}\r\n\r\n{body}"
        );
        self.stream.write_all(request.as_bytes()).await.unwrap();
        let mut head = String::new();
        while self.stream.read_line(&mut head).await.unwrap() > "\r\n".len() {}
        let length = head.split_once("content-length: ").unwrap().1.lines().next().unwrap();
        let mut reply = vec![0; length.parse().unwrap()];
        self.stream.read_exact(&mut reply).await.unwrap();
        String::from_utf8(reply).unwrap()
    }

    async fn book(&mut self, slot: usize, dry_run: bool) {
        let body = json!({"command": command(slot), "dry_run": dry_run}).to_string();
        let reply = self.send("POST /v1/commands", slot, &body).await;
        assert!(reply.starts_with(r#"{"status":"done""#), "{reply}");
    }

    async fn count(&mut self, target: &str) -> usize {
        serde_json::from_str::<Vec<Value>>(&self.send(target, 0, "").await).unwrap().len()
    }
}

/// A free evening hour for each number.
fn time(slot: usize) -> String {
    let day = NaiveDate::from_ymd_opt(2027, 3, 2).unwrap() + Days::new(slot as u64 / 4);
    format!("{} at {}pm", day.format("%B %-d %Y"), 7 + slot % 4)
}

fn command(slot: usize) -> String {
    format!("Book a call with Robin on {}", time(slot))
}

fn percentile(times: &mut [f64], percent: usize) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() * percent / 100]
}

async fn milliseconds(work: impl Future<Output = ()>) -> f64 {
    let begun = Instant::now();
    work.await;
    begun.elapsed().as_secs_f64() * 1000.0
}

/// Each user sends one request after another. Gives how many each sent.
async fn phase(label: &str, server: &Server, tokens: &[String], dry_run: bool) -> Vec<usize> {
    let begun = Instant::now();
    let user = async |token| {
        let (mut client, mut times) = (server.connect(token).await, Vec::new());
        while begun.elapsed() < PHASE {
            let slot = if dry_run { 2000 + times.len() % 100 } else { times.len() };
            times.push(milliseconds(client.book(slot, dry_run)).await);
        }
        times
    };
    let times = join_all(tokens.iter().map(|token| user(token.as_str()))).await;
    let mut all = times.concat();
    let rate = all.len() as f64 / begun.elapsed().as_secs_f64();
    let [median, slow] = [50, 99].map(|percent| percentile(&mut all, percent));
    println!("{label:<18} {rate:>7.0} a second; median {median:.1} ms, 99th percentile {slow:.1} ms");
    times.iter().map(Vec::len).collect()
}

async fn load(home: &Path) {
    let add = |user| program(home, &["users", "add", &format!("user{user}")]).output().unwrap().stdout;
    let tokens: Vec<_> = (0..USERS).map(|user| String::from_utf8(add(user)).unwrap().trim().to_owned()).collect();
    let server = Server::start(home);
    let booked = phase("durable bookings", &server, &tokens, false).await;
    phase("direct dry runs", &server, &tokens, true).await;
    println!("peak memory        {:>7.1} MB", server.peak_megabytes());

    drop(server);
    let server = Server::start(home);
    for (token, &booked) in tokens.iter().zip(&booked) {
        let mut client = server.connect(token).await;
        assert_eq!(client.count("GET /v1/agenda?to=2036-01-01").await, booked);
        assert_eq!(client.count("GET /v1/history?limit=1000").await, booked.min(1000));
    }
    println!("after a kill, all {} bookings are in the calendars and the history", booked.iter().sum::<usize>());
}

/// The same requests through each door in turn, each door on its own copy of the calendar.
async fn doors(home: &Path, events: usize, dry_run: bool) {
    let [run, apply, http, mcp] = ["run", "apply", "http", "mcp"].map(|door| {
        let home = home.join(format!("{door}-{events}-{dry_run}"));
        fs::create_dir(&home)
            .and_then(|()| fs::write(home.join("calendar.ics"), support::calendar(0..events)))
            .unwrap();
        home
    });
    let [run, apply] = [run, apply].map(|home| {
        let agent = Agent::builder().reader(Reader::Direct).storage(Storage::Sqlite(home.join("state.db")));
        let calendar = calendar::open(home.join("calendar.ics").to_str().unwrap(), &Default::default()).unwrap();
        (agent.build().unwrap(), Request::new(calendar, NOW.parse().unwrap(), Zone::UTC).dry_run(dry_run))
    });
    let server = Server::start(&http);
    let mut http = server.connect(TOKEN).await;
    let mut mcp = mcp::Mcp::start(&mut program(&mcp, &["mcp", &format!("--dry-run={dry_run}")]));

    let mut rounds = Vec::new();
    for slot in 0..ROUNDS {
        let (command, input) = (command(slot), json!({"person": "Robin", "datetime": time(slot)}));
        let reply = json!({"action": "create_meeting", "input": input}).to_string();
        let (keyed, chatting) = (run.1.clone().idempotency_key(slot.to_string()), apply.1.clone().conversation("c"));
        rounds.push([
            milliseconds(async { assert_eq!(run.0.run(&keyed, &command).await.status, Status::Done) }).await,
            milliseconds(http.book(slot, dry_run)).await,
            milliseconds(async { assert_eq!(apply.0.apply_reply(&chatting, &reply, None).await.status, Status::Done) })
                .await,
            milliseconds(async { assert_eq!(mcp.call("create_meeting", input)["status"], "done") }).await,
        ]);
    }
    let job = if dry_run { "dry run" } else { "booking" };
    for (door, library) in [("HTTP", 0), ("MCP", 2)] {
        let median = |of: &dyn Fn(&[f64]) -> f64| {
            percentile(&mut Vec::from_iter(rounds.iter().map(|round| of(&round[library..]))), 50)
        };
        let (alone, added) = (median(&|pair| pair[0]), median(&|pair| pair[1] - pair[0]));
        println!("{job}, {events:>5} events: the library takes {alone:>6.2} ms, and {door:<4} adds {added:>5.2} ms");
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    // Beside the build, because the system's temporary folder may be in memory, where a sync costs nothing.
    let home = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let given = |word| std::env::args().any(|arg| arg == word);
    if !given("doors") {
        load(home.path()).await;
    }
    if !given("load") {
        for (events, dry_run) in [(10, true), (10, false), (10_000, true), (10_000, false)] {
            doors(home.path(), events, dry_run).await;
        }
    }
}
