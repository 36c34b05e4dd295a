//! One server under load from 100 users: `cargo bench --bench http`. The memory is read from Linux's `/proc`.
#![allow(clippy::unwrap_used, reason = "a benchmark stops at its first failure")]

#[path = "support/program.rs"]
mod program;

use std::{
    fs,
    time::{Duration, Instant},
};

use chrono::{Days, NaiveDate};
use futures_util::future::join_all;
use program::{Client, Server, percentile, program, timed};
use serde_json::{Value, json};

const USERS: usize = 100;
const PHASE: Duration = Duration::from_secs(10);

/// Books a free evening hour, another for each number.
async fn book(client: &mut Client<'_>, slot: usize, dry_run: bool) {
    let day = NaiveDate::from_ymd_opt(2027, 3, 2).unwrap() + Days::new(slot as u64 / 4);
    let command = format!("Book a call with Robin on {} at {}pm", day.format("%B %-d %Y"), 7 + slot % 4);
    let body = json!({"command": command, "dry_run": dry_run}).to_string();
    let reply = client.send("POST /v1/commands", &format!("Idempotency-Key: {slot}\r\n"), &body).await;
    assert!(reply.starts_with(r#"{"status":"done""#), "{reply}");
}

async fn count(client: &mut Client<'_>, target: &str) -> usize {
    serde_json::from_str::<Vec<Value>>(&client.send(target, "", "").await).unwrap().len()
}

fn peak_megabytes(server: &Server) -> f64 {
    let status = fs::read_to_string(format!("/proc/{}/status", server.process.id())).unwrap();
    let kibibytes = status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap();
    kibibytes.parse::<f64>().unwrap() * 1024.0 / 1e6
}

/// Each user sends one request after another. Gives how many each sent.
async fn phase(label: &str, server: &Server, tokens: &[String], dry_run: bool) -> Vec<usize> {
    let begun = Instant::now();
    let user = async |token| {
        let (mut client, mut times) = (server.connect(token).await, Vec::new());
        while begun.elapsed() < PHASE {
            let slot = if dry_run { 2000 + times.len() % 100 } else { times.len() };
            times.push(timed(book(&mut client, slot, dry_run)).await.1);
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

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let home = program::home();
    let home = home.path();
    let add = |user| program(home, &["users", "add", &format!("user{user}")]).output().unwrap().stdout;
    let tokens: Vec<_> = (0..USERS).map(|user| String::from_utf8(add(user)).unwrap().trim().to_owned()).collect();
    let server = Server::start(program(home, &[]));
    let booked = phase("durable bookings", &server, &tokens, false).await;
    phase("direct dry runs", &server, &tokens, true).await;
    println!("peak memory        {:>7.1} MB", peak_megabytes(&server));

    drop(server);
    let server = Server::start(program(home, &[]));
    for (token, &booked) in tokens.iter().zip(&booked) {
        let mut client = server.connect(token).await;
        assert_eq!(count(&mut client, "GET /v1/agenda?to=2036-01-01").await, booked);
        assert_eq!(count(&mut client, "GET /v1/history?limit=1000").await, booked.min(1000));
    }
    println!("after a kill, all {} bookings are in the calendars and the history", booked.iter().sum::<usize>());
}
