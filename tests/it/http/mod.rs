//! `calagent serve`, through the built program.

mod actions;
mod limits;
mod team;
mod users;

use futures_util::future::join_all;
use reqwest::Method;
use serde_json::json;

use crate::support::{
    calendar::ics,
    program::Program,
    server::{Server, send},
    webhook::{Receiver, SECRET},
};

const LUNCH: &str = "Book lunch with Alex on Friday at 1pm";
const COMPLAINT: &str = "Escalate this: the room was locked";

#[tokio::test]
async fn a_command_takes_its_clock_and_zone_from_the_body_and_books_on_the_flag_s_calendar() {
    let program = Program::new();
    let calendar = program.path("work.ics");
    let server = program.serve(&["--calendar", calendar.to_str().unwrap(), "--reader", "direct"]);
    let body = json!({"command": LUNCH, "now": "2027-06-01T09:00:00Z", "timezone": "Asia/Tokyo"});
    let reply = server.owner().post("/v1/commands", body).await;
    assert_eq!((reply.code, &reply.body["status"], &reply.body["reader"]), (200, &json!("done"), &json!("direct")));
    assert_eq!(reply.body["changes"][0]["event"]["start"], "2027-06-04T13:00:00+09:00");
    assert_eq!(server.owner().events().await[0]["start"], "2027-06-03T21:00:00-07:00");
    assert!(std::fs::read_to_string(calendar).unwrap().contains("Alex"));
}

#[tokio::test]
async fn a_guess_is_confirmed_by_its_plan() {
    let program = Program::new();
    let server = program.serve(&["--reader", "direct"]);
    let guess = server.owner().say("I have a regatta on Saturday at 9").await;
    assert!(guess["guess"] == true && server.owner().events().await.is_empty(), "{guess}");
    server.owner().post("/v1/confirm", json!({"plan": guess["plan"], "conversation": "chat"})).await;
    assert_eq!(server.owner().events().await[0]["title"], "Regatta");
}

#[tokio::test]
async fn a_question_a_plan_and_undo_outlast_a_restart() {
    let program = Program::new();
    assert_eq!(program.serve(&[]).owner().say("Book lunch with Alex on Friday").await["status"], "needs_input");
    let server = program.serve(&[]);
    assert_eq!(server.owner().say("1pm").await["status"], "done");
    let plan = server.owner().say(LUNCH).await["plan"].clone();
    drop(server);

    let server = program.serve(&[]);
    let owner = server.owner();
    owner.post("/v1/confirm", json!({"plan": plan})).await.refuses(400, "usage");
    let confirm = || owner.post("/v1/confirm", json!({"plan": plan, "conversation": "chat"}));
    assert_eq!([&confirm().await.body["status"], &confirm().await.body["status"]], ["done", "needs_input"]);
    assert_eq!(owner.events().await.len(), 2);
    assert_eq!(send(owner.request(Method::POST, "/v1/undo")).await.body["status"], "done");
    assert_eq!(owner.events().await.len(), 1);
    assert_eq!(owner.get("/v1/history?limit=1").await.body[0]["undone"], true);
}

#[tokio::test]
async fn fifty_redeliveries_make_one_event_and_the_key_fits_no_other_command() {
    let program = Program::new();
    let server = program.serve(&[]);
    let replies = join_all((0..50).map(|_| server.owner().deliver("k", LUNCH))).await;
    assert!(replies.iter().all(|reply| reply.code == 200 && reply.text == replies[0].text), "{:?}", replies[0]);
    server.owner().deliver("k", "Book a call with Sam on Monday at 2pm").await.refuses(422, "key_reused");
    assert_eq!(server.owner().events().await.len(), 1);
}

#[tokio::test]
async fn a_dry_run_writes_nothing_and_a_server_s_cannot_be_turned_off() {
    let program = Program::new();
    let ann = program.add_user(&["ann"]);
    for (flag, dry_run) in [("--dry-run=false", true), ("--dry-run", false)] {
        let server = program.serve(&[flag]);
        for client in [server.owner(), server.user(&ann)] {
            let reply = client.post("/v1/commands", json!({"command": LUNCH, "dry_run": dry_run})).await;
            assert_eq!((&reply.body["status"], client.events().await.len()), (&json!("done"), 0));
        }
    }
}

#[tokio::test]
async fn a_server_delivers_the_escalation_that_an_earlier_run_left() {
    let (program, receiver) = (Program::new(), Receiver::start(0).await);
    let serve =
        |webhook: &str| Server::start(program.server(&["--webhook", webhook]).env("CALAGENT_WEBHOOK_SECRET", SECRET));
    let failing = Receiver::start(usize::MAX).await;
    let server = serve(&failing.url);
    assert_eq!(server.owner().say(COMPLAINT).await["status"], "escalated");
    until(|| !failing.bodies().is_empty()).await;
    drop(server);
    let server = serve(&receiver.url);
    until(|| !receiver.bodies().is_empty()).await;
    let close = format!("/v1/escalations/{}/close", receiver.bodies()[0]["id"].as_str().unwrap());
    assert_eq!(server.owner().post(&close, json!({})).await.body["closed"], true);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_server_s_dry_run_posts_no_queued_escalation() {
    let (program, receiver) = (Program::new(), Receiver::start(1).await);
    let settings = format!("webhook = '{}'\nwebhook_secret = '{SECRET}'", receiver.url);
    std::fs::write(program.path("config.toml"), settings).unwrap();
    program.run(&[COMPLAINT]).exits(4);
    let _server = program.serve(&["--dry-run"]);
    // The second try falls due after a second.
    tokio::time::sleep(std::time::Duration::from_millis(1500)).await;
    assert_eq!(receiver.bodies().len(), 1);
}

#[tokio::test]
async fn health_metrics_and_the_page_need_no_token_and_show_nobody_s_data() {
    let program = Program::new();
    let server = program.serve(&["--user", "zelda"]);
    server.owner().say(LUNCH).await;
    server.owner().get("/Alex").await.refuses(404, "not_found");
    let open = async |path| send(server.request(Method::GET, path)).await;
    assert_eq!(open("/health").await.body, json!({"status": "ok"}));
    let metrics = open("/metrics").await.text;
    assert!(metrics.contains(r#"calagent_outcomes_total{status="done",reader="direct",kind=""} 1"#), "{metrics}");
    assert!(metrics.contains(r#"calagent_http_requests_total{route="/v1/commands",code="200"} 1"#), "{metrics}");
    assert!(!metrics.contains("Alex") && !metrics.contains("zelda"));
    let page = open("/").await;
    let policy = page.headers["content-security-policy"].to_str().unwrap();
    assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"), "{policy}");
}

async fn until(condition: impl Fn() -> bool) {
    let wait = async {
        while !condition() {
            tokio::time::sleep(std::time::Duration::from_millis(10)).await;
        }
    };
    tokio::time::timeout(std::time::Duration::from_secs(60), wait).await.unwrap();
}

#[tokio::test]
async fn the_agenda_names_what_it_leaves_out_and_the_history_is_erased() {
    let program = Program::new();
    std::fs::write(program.path("calendar.ics"), ics(&["SUMMARY:Café, odd|DTSTART:00000000"])).unwrap();
    let server = program.serve(&[]);
    let owner = server.owner();
    let agenda = owner.request(Method::GET, "/v1/agenda").send().await.unwrap();
    assert!(agenda.headers()["calagent-notice"].to_str().unwrap().contains("Caf%C3%A9%2C odd"));
    owner.say(LUNCH).await;
    assert_eq!(send(owner.request(Method::DELETE, "/v1/history")).await.body, json!({"erased": 1}));
    assert_eq!((owner.get("/v1/history").await.body, owner.events().await.len()), (json!([]), 1));
}
