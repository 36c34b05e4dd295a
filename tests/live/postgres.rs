//! The state in a real PostgreSQL, at the URL in `CALAGENT_TEST_POSTGRES`. Each agent stands for a server.

use std::sync::Arc;

use calagent::{Agent, ErrorKind, Request, Status, Storage, calendar::MemoryCalendar, read::Reader, when::Zone};
use chrono::TimeDelta;
use futures_util::future::join_all;

const LUNCH: &str = "Book lunch with Alex on Friday at 1pm";

fn url() -> String {
    std::env::var("CALAGENT_TEST_POSTGRES").expect("set CALAGENT_TEST_POSTGRES; .ci/start-postgres prints it")
}

fn server(url: String) -> Agent {
    Agent::builder().reader(Reader::Direct).storage(Storage::Postgres(url)).build().unwrap()
}

/// A user whom no other test or earlier run knows.
fn newcomer() -> Request {
    let request = Request::new(Arc::new(MemoryCalendar::new()), "2027-03-10T09:00:00Z".parse().unwrap(), Zone::UTC);
    request.user(uuid::Uuid::new_v4())
}

async fn events(agent: &Agent, request: &Request) -> usize {
    agent.agenda(request, &(request.context.now..request.context.now + TimeDelta::weeks(1))).await.unwrap().len()
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn fifty_deliveries_over_two_servers_make_one_event_for_each_of_thirty_users() {
    let servers = [server(url()), server(url())];
    let deliver = async |request: Request| {
        let replies = join_all((0..50).map(|index| servers[index % 2].run(&request, LUNCH))).await;
        assert!(replies.iter().all(|reply| reply.status == Status::Done && *reply == replies[0]), "{:?}", replies[0]);
        assert_eq!(events(&servers[0], &request).await, 1);
    };
    join_all((0..30).map(|_| deliver(newcomer().idempotency_key("k").yes(true)))).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_conversation_the_journal_and_escalations_pass_between_servers_and_not_between_users() {
    let (one, two, request) = (server(url()), server(url()), newcomer().conversation("chat"));
    assert_eq!(one.run(&request, LUNCH).await.status, Status::Done);
    assert_eq!(two.run(&request, LUNCH).await.status, Status::NeedsInput);
    assert_eq!(one.run(&request.clone().user(uuid::Uuid::new_v4()), "yes").await.status, Status::NeedsInput);
    assert_eq!(one.run(&request, "yes").await.status, Status::Done);
    assert_eq!(two.undo(&request, None).await.status, Status::Done);
    assert_eq!((events(&one, &request).await, one.history(&request, 9).await.unwrap().len()), (1, 2));

    one.apply_reply(&request, r#"{"action":"escalate_issue","input":{"reason":"it's 100% $1"}}"#, None).await;
    let listed = two.escalations(Some(&request.user), 9).await.unwrap();
    assert_eq!(two.close_escalation(&request.user, &listed[0].id).await.unwrap().reason, "it's 100% $1");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_database_that_is_not_there_is_named_and_nothing_is_written() {
    let mut url = url::Url::parse(&url()).unwrap();
    url.set_path("no_such_database");
    url.set_password(Some("hunter2")).unwrap();
    let (agent, request) = (server(url.into()), newcomer());
    let outcome = agent.run(&request, LUNCH).await;
    assert_eq!(outcome.kind, Some(ErrorKind::State));
    assert!(outcome.message.contains("no_such_database") && !outcome.message.contains("hunter2"), "{outcome}");
    assert_eq!(events(&agent, &request).await, 0);
}
