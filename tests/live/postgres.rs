//! The state in a real PostgreSQL, at the URL in `CALAGENT_TEST_POSTGRES`. Each agent stands for a server.

use std::sync::Arc;

use calagent::{Agent, ErrorKind, Request, Status, Storage, calendar::MemoryCalendar, read::Reader, when::Zone};
use chrono::TimeDelta;
use futures_util::future::join_all;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{TcpListener, TcpStream},
};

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

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn users_of_one_calendar_on_two_servers_get_one_slot_once() {
    let (servers, request) = ([server(url()), server(url())], newcomer());
    let users: Vec<_> = (0..50).map(|_| request.clone().user(uuid::Uuid::new_v4())).collect();
    let replies = join_all(users.iter().enumerate().map(|(index, user)| servers[index % 2].run(user, LUNCH))).await;
    assert!(replies.iter().all(|reply| reply.status != Status::Error), "{replies:?}");
    assert_eq!(events(&servers[0], &request).await, 1);
    let erased = join_all(users.iter().map(|user| servers[0].erase_history(user))).await;
    assert_eq!(erased.into_iter().map(Result::unwrap).sum::<usize>(), 1);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_database_that_goes_silent_in_a_request_is_given_up_on() {
    let mut url = url::Url::parse(&url()).unwrap();
    let (real, relay) = (url.socket_addrs(|| None).unwrap(), TcpListener::bind("127.0.0.1:0").await.unwrap());
    url.set_port(Some(relay.local_addr().unwrap().port())).unwrap();
    url.set_query(Some("sslmode=disable"));
    tokio::spawn(async move {
        loop {
            let (mut from_client, mut to_client) = relay.accept().await.unwrap().0.into_split();
            let (mut from_server, mut to_server) = TcpStream::connect(&*real).await.unwrap().into_split();
            tokio::spawn(async move { tokio::io::copy(&mut from_server, &mut to_client).await });
            tokio::spawn(async move {
                let mut buffer = [0; 8192];
                while let Ok(size @ 1..) = from_client.read(&mut buffer).await {
                    if String::from_utf8_lossy(&buffer[..size]).contains("INSERT INTO calagent_records") {
                        std::future::pending::<()>().await;
                    }
                    to_server.write_all(&buffer[..size]).await.unwrap();
                }
            });
        }
    });
    let request = newcomer();
    let outcome = server(url.into()).run(&request, LUNCH).await;
    assert!(outcome.kind == Some(ErrorKind::State) && outcome.message.contains("no answer within"), "{outcome}");
    assert_eq!(events(&Agent::builder().build().unwrap(), &request).await, 0);
}
