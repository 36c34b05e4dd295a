//! Bad input, floods and shutdown.

use std::io::Write;

use futures_util::{StreamExt, future::join_all, stream::FuturesUnordered};
use reqwest::Method;
use serde_json::json;

use super::{LUNCH, until};
use crate::support::{
    ollama::{ScriptedOllama, Turn},
    program::Program,
    server::{TOKEN, send},
};

#[tokio::test]
async fn only_this_server_s_hosts_and_pages_are_answered() {
    let program = Program::new();
    let server = program.serve(&["--allow-host", "Cal.example.org"]);
    let with = async |name, value: &str| send(server.owner().request(Method::GET, "/v1/me").header(name, value)).await;
    for host in ["localhost:1", "LOCALHOST", "[::1]:80", "cal.example.org"] {
        assert_eq!(with("host", host).await.code, 200, "{host}");
    }
    for host in ["other.example.org", "localhost.example.org", "127.0.0.1.example.org", ""] {
        with("host", host).await.refuses(403, "forbidden");
    }
    for origin in [&server.url, "https://cal.example.org"] {
        assert_eq!(with("origin", origin).await.code, 200, "{origin}");
    }
    for origin in ["null", "https://other.example.org", "http://127.0.0.1:1"] {
        with("origin", origin).await.refuses(403, "forbidden");
    }
}

#[tokio::test]
async fn bad_input_gets_an_outcome_that_names_the_cause() {
    let program = Program::new();
    let server = program.serve(&[]);
    let post = async |body: String| send(server.owner().request(Method::POST, "/v1/commands").body(body)).await;
    for (body, cause) in [
        (json!({}), "command"),
        (json!([LUNCH]), "JSON object"),
        (json!({"command": " "}), "empty"),
        (json!({"command": 3}), "command"),
        (json!({"command": LUNCH, "dryrun": true}), "dryrun"),
        (json!({"command": LUNCH, "now": "today"}), "RFC 3339"),
        (json!({"command": LUNCH, "now": "9999-12-31T23:00:00Z"}), "years"),
        (json!({"command": LUNCH, "timezone": "Mars/Olympus"}), "Mars/Olympus"),
        (json!({"command": LUNCH, "conversation": "a\0b"}), "conversation"),
    ] {
        assert!(post(body.to_string()).await.refuses(400, "usage").text.contains(cause), "{body}");
    }
    for length in [4001, 70_000] {
        post(json!({"command": "a".repeat(length)}).to_string()).await.refuses(413, "too_large");
    }
    for path in ["agenda?from=soon", "agenda?to=2020-01-01", "agenda?to=2099-01-01", "history?limit=0"] {
        server.owner().get(&format!("/v1/{path}")).await.refuses(400, "usage");
    }
    server.owner().get("/v1/commands").await.refuses(405, "usage");
    assert!(server.owner().events().await.is_empty());
    assert_eq!(post(format!("\u{feff}\r\n{}\r\n", json!({"command": LUNCH}))).await.body["status"], "done");
}

#[test]
fn a_client_that_sends_a_huge_body_before_it_reads_is_told_why() {
    let program = Program::new();
    let server = program.serve(&[]);
    let mut stream = std::net::TcpStream::connect(server.url.trim_start_matches("http://")).unwrap();
    let head = format!("POST /v1/commands HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {TOKEN}");
    let body = " ".repeat(16 << 20);
    stream.write_all(format!("{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len()).as_bytes()).unwrap();
    assert!(std::io::read_to_string(stream).unwrap().starts_with("HTTP/1.1 413"));
}

#[test]
fn a_port_in_use_stops_the_start() {
    let (program, taken) = (Program::new(), std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    let run = program.run(&["serve", "--listen", &taken.local_addr().unwrap().to_string()]).exits(2);
    assert!(run.stderr.contains("--listen"), "{run:?}");
}

#[tokio::test]
async fn three_hundred_bookings_at_once_by_one_user_are_all_made() {
    let program = Program::new();
    let server = program.serve(&[]);
    let book = async |index: usize| {
        let command = format!("Book a call with Sam on April {} at {}pm", 1 + index / 10, 1 + index % 10);
        server.owner().post("/v1/commands", json!({"command": command})).await
    };
    for reply in join_all((0..300).map(book)).await {
        assert_eq!(reply.body["status"], "done", "{reply:?}");
    }
    assert_eq!(server.owner().events().await.len(), 300);
}

#[tokio::test]
async fn a_user_past_the_rate_is_told_to_wait_and_holds_up_nobody_else() {
    let program = Program::new();
    let (ann, server) = (program.add_user(&["ann"]), program.serve(&["--rate", "1"]));
    let replies = join_all((0..100).map(|_| server.user(&ann).get("/v1/me"))).await;
    let (served, refused): (Vec<_>, Vec<_>) = replies.iter().partition(|reply| reply.code == 200);
    assert!(served.len() >= 10);
    assert_eq!(refused[0].refuses(429, "rate_limited").headers["retry-after"], "1");
    assert_eq!(server.owner().get("/v1/me").await.code, 200);
}

#[tokio::test]
async fn a_full_model_queue_gives_503_while_direct_commands_go_on() {
    let ollama = ScriptedOllama::start([Turn::Stall]);
    let program = Program { ollama: ollama.host.clone(), ..Program::new() };
    let server = program.serve(&["--timeout", "600"]);
    let vague = json!({"command": "Flurb the wibble"});
    let mut waiting: FuturesUnordered<_> =
        (0..70).map(|_| server.owner().post("/v1/commands", vague.clone())).collect();
    assert_eq!(waiting.next().await.unwrap().refuses(503, "model_busy").headers["retry-after"], "5");
    assert_eq!(server.owner().say(LUNCH).await["status"], "done");
}

#[cfg(unix)]
#[tokio::test]
async fn a_shutdown_finishes_the_request_under_way() {
    let reply = r#"{"action":"create_meeting","input":{"person":"Alex","datetime":"Friday at 1pm","reason":"lunch"}}"#;
    let ollama = ScriptedOllama::start([Turn::say(reply).after(500)]);
    let program = Program { ollama: ollama.host.clone(), ..Program::new() };
    let mut server = program.serve(&["--reader", "model"]);
    let _silent = std::net::TcpStream::connect(server.url.trim_start_matches("http://")).unwrap();
    let stop = async {
        until(|| ollama.attempts() > 0).await;
        let signal = format!("kill -TERM {}", server.process.id());
        assert!(std::process::Command::new("sh").args(["-c", &signal]).status().unwrap().success());
    };
    assert_eq!(tokio::join!(server.owner().say(LUNCH), stop).0["status"], "done");
    assert_eq!(server.process.wait().unwrap().code(), Some(0));
}

#[cfg(unix)]
#[test]
fn running_out_of_files_is_logged() {
    use std::{
        io::{BufRead, BufReader},
        net::TcpStream,
        process::{Command, Stdio},
    };
    let program = Program::new();
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", "ulimit -n 64; exec \"$0\" serve --listen 127.0.0.1:0", env!("CARGO_BIN_EXE_calagent")]);
    shell.env_clear().env("CALAGENT_HOME", program.home.path()).env("TZ", "UTC").env("CALAGENT_TOKEN", TOKEN);
    let mut server = shell.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let listening = BufReader::new(server.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    let _idle = Vec::from_iter((0..64).map(|_| TcpStream::connect(listening.rsplit('/').next().unwrap()).unwrap()));
    let (log, (sender, lines)) = (BufReader::new(server.stderr.take().unwrap()), std::sync::mpsc::channel());
    std::thread::spawn(move || sender.send(log.lines().next()));
    let logged = lines.recv_timeout(std::time::Duration::from_secs(60));
    server.kill().and_then(|()| server.wait()).unwrap();
    assert!(logged.unwrap().unwrap().unwrap().contains("cannot accept a connection"));
}
