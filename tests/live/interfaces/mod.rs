//! The interfaces against their real peers. `.ci/start-clients` prints the Python that has the clients.
#![allow(dead_code, reason = "the tests without a server use the rest of the helpers")]

#[path = "../../it/support/ollama.rs"]
mod ollama;
#[path = "../../it/support/program.rs"]
mod program;
#[path = "../../it/support/server.rs"]
mod server;
mod two_servers;

use std::{env, fs, process::Command};

use program::Program;
use server::TOKEN;

fn setting(name: &str) -> String {
    env::var(name).unwrap_or_else(|_| panic!("{name} is not set; see .ci/run"))
}

/// Runs Python in the program's home, and fails unless it succeeds.
fn python(program: &Program, args: &[&str]) {
    let mut python = Command::new(setting("CALAGENT_TEST_CLIENTS"));
    python.args(args).current_dir(program.home.path()).env("NO_PROXY", "127.0.0.1").env("no_proxy", "127.0.0.1");
    assert!(python.status().unwrap().success());
}

#[test]
#[ignore = "needs the reference MCP client"]
fn the_reference_client_books_confirms_and_undoes() {
    python(&Program::new(), &["-c", include_str!("mcp_client.py"), env!("CARGO_BIN_EXE_calagent")]);
}

/// Set `CALAGENT_TEST_SCREENSHOTS` to a folder to keep pictures of the page.
#[test]
#[ignore = "needs Chromium and Playwright"]
fn the_page_books_asks_confirms_and_undoes_in_chromium() {
    let program = Program::new();
    fs::write(program.path("calendar.ics"), include_str!("week.ics")).unwrap();
    let server = program.serve(&["--reader", "direct"]);
    python(&program, &["-c", include_str!("page.py"), &server.url, TOKEN]);
}

#[test]
#[ignore = "needs Bolt for Python"]
fn three_users_arrange_move_and_cancel_a_meeting_through_the_slack_example() {
    let program = Program::new();
    let server = program.serve(&["--reader", "direct"]);
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/slack");
    python(&program, &["-c", include_str!("slack.py"), &server.url, TOKEN, example]);
}

#[test]
#[ignore = "needs schemathesis"]
fn schemathesis_finds_no_server_error_and_no_reply_off_the_description() {
    let program = Program::new();
    let server = program.serve(&["--reader", "direct"]);
    let (description, token) = (format!("{}/openapi.json", server.url), format!("Authorization: Bearer {TOKEN}"));
    let checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance,\
                  ignored_auth,unsupported_method";
    let run = ["-c", "from schemathesis.cli import schemathesis; schemathesis()", "run", &description];
    python(&program, &[&run[..], &["-H", &token, "--checks", checks, "--seed", "1", "--max-examples", "100"]].concat());
    // It got past the token, as far as booking the description's example.
    assert!(program.path("calendar.ics").exists());
}
