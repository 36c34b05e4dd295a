//! Tokens, and the walls between users.

use std::fs;

use reqwest::Method;
use serde_json::json;

use super::{COMPLAINT, LUNCH};
use crate::support::{
    program::Program,
    server::{Server, TOKEN, send},
};

#[tokio::test]
async fn each_described_route_under_v1_needs_a_known_token() {
    let program = Program::new();
    let (ann, server) = (program.add_user(&["ann"]), program.serve(&[]));
    program.add_user(&["bob"]);
    let description = send(server.request(Method::GET, "/openapi.json")).await.body;
    let routes = description["paths"].as_object().unwrap().iter().filter(|(path, _)| path.starts_with("/v1/"));
    assert_eq!(routes.clone().count(), 12);
    for (path, methods) in routes {
        let method = if methods.get("get").is_some() { Method::GET } else { Method::POST };
        let reply = send(server.request(method.clone(), path)).await;
        assert_eq!(reply.refuses(401, "unauthorized").headers["www-authenticate"], "Bearer");
        for token in ["", "ann.", &TOKEN[1..], &ann.replace("ann", "bob")] {
            send(server.user(token).request(method.clone(), path)).await.refuses(401, "unauthorized");
        }
    }
}

#[tokio::test]
async fn the_first_start_makes_a_private_token_that_later_starts_keep() {
    let program = Program::new();
    let start = || Server::start(program.server(&[]).env("CALAGENT_TOKEN", ""));
    drop(start());
    let token = fs::read_to_string(program.path("token")).unwrap();
    assert_eq!(start().user(token.trim()).get("/v1/me").await.body["user"], "default");
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&fs::metadata(program.path("token")).unwrap()) & 0o077, 0);
    program.serve(&[]).user(token.trim()).get("/v1/me").await.refuses(401, "unauthorized");
}

#[tokio::test]
async fn adding_changing_and_revoking_a_user_count_at_once() {
    let program = Program::new();
    let server = program.serve(&[]);
    let ann = program.add_user(&["ann"]);
    assert!(!fs::read_to_string(program.path("users/ann.token")).unwrap().contains(&ann[4..]));
    assert_eq!(server.user(&ann).say(LUNCH).await["status"], "done");
    fs::write(program.path("users/ann.toml"), "\u{feff}timezone = 'Asia/Tokyo'\r\nuser = 'default'\r\n").unwrap();
    let me = server.user(&ann).get("/v1/me").await.body;
    assert_eq!([&me["user"], &me["timezone"]], ["ann", "Asia/Tokyo"]);
    assert_eq!(program.run(&["users", "--json"]).json()[0]["user"], "ann");

    for name in ["ann", "default", "Ann", "../ann", ""] {
        program.run(&["users", "add", name]).exits(2);
    }
    program.run(&["users", "revoke", "ann"]).exits(0);
    server.user(&ann).get("/v1/me").await.refuses(401, "unauthorized");
    assert_eq!(server.user(&program.add_user(&["ann"])).events().await.len(), 1);
}

#[tokio::test]
async fn no_user_reads_answers_confirms_or_undoes_another_s_request() {
    let program = Program::new();
    let shared = program.path("owner.ics");
    let shared = shared.to_str().unwrap();
    let (bob, eve) = (program.add_user(&["bob"]), program.add_user(&["eve", shared]));
    let server = program.serve(&["--calendar", shared]);
    let owner = server.owner();
    let booked = owner.deliver("k", LUNCH).await;
    owner.say(COMPLAINT).await;
    let close = format!("/v1/escalations/{}/close", owner.get("/v1/escalations").await.body[0]["id"].as_str().unwrap());
    let plan = owner.say(LUNCH).await["plan"].clone();
    assert!(plan.is_string() && server.user(&bob).events().await.is_empty());

    // Eve shares the calendar, and still nothing else.
    for other in [server.user(&bob), server.user(&eve)] {
        assert_eq!(
            [other.get("/v1/history").await.body, other.get("/v1/escalations").await.body],
            [json!([]), json!([])]
        );
        other.post(&close, json!({})).await.refuses(404, "not_found");
        for answer in ["yes", "1", "undo that"] {
            assert_eq!(other.say(answer).await["status"], "needs_input", "{answer}");
        }
        let confirm = json!({"plan": plan, "conversation": "chat"});
        assert_eq!(other.post("/v1/confirm", confirm).await.body["status"], "needs_input");
        other.post("/v1/undo", json!({"entry": 1})).await.refuses(404, "not_found");
        for field in ["user", "calendar"] {
            other.post("/v1/commands", json!({"command": LUNCH, field: shared})).await.refuses(400, "usage");
            other.get(&format!("/v1/agenda?{field}=default")).await.refuses(400, "usage");
        }
    }
    assert_ne!(server.user(&bob).deliver("k", LUNCH).await.body["changes"], booked.body["changes"]);
    assert_eq!(owner.events().await.len(), 1);
    assert_eq!(owner.say("yes").await["status"], "done");
}

#[tokio::test]
async fn users_see_when_each_other_are_busy_and_never_why() {
    let program = Program::new();
    let ([ann, bob], server) = (["ann", "bob"].map(|name| program.add_user(&[name])), program.serve(&[]));
    assert_eq!(server.user(&bob).say("Book therapy tomorrow from 9am to 4pm").await["status"], "done");
    let outcome = server.user(&ann).say("Find an hour with Bob tomorrow").await;
    assert_eq!(outcome["slots"][0]["start"], "2027-03-11T16:00:00-08:00", "{outcome}");
    assert!(!outcome.to_string().contains("herapy"), "{outcome}");
}
