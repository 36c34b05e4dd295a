use calagent::ErrorKind;
use futures_util::future::join_all;

use super::*;
use crate::support::ollama::ScriptedOllama;

#[tokio::test(flavor = "multi_thread")]
async fn fifty_deliveries_at_once_to_two_agents_make_one_event_and_one_reply() {
    let world = World::new();
    let (agents, request) = ([world.agent(), world.agent()], world.request().idempotency_key("message-7").yes(true));
    let replies = join_all((0..50).map(|index| agents[index % 2].run(&request, LUNCH))).await;
    assert!(replies.iter().all(|reply| reply.status == Status::Done && *reply == replies[0]), "{replies:#?}");
    assert_eq!(world.starts().await, ["Fri 13:00"]);
}

#[tokio::test]
async fn deliveries_at_once_ask_the_model_once() {
    let input = r#"{"person":"Alex","datetime":"Friday at 1pm","reason":"lunch"}"#;
    let server = ScriptedOllama::saying([format!(r#"{{"action":"create_meeting","input":{input}}}"#)]);
    let world = World::new();
    let agent = world.builder().reader(Reader::Model).model(Arc::new(server.client())).build().unwrap();
    let request = world.request().idempotency_key("k");
    for reply in join_all((0..5).map(|_| agent.run(&request, LUNCH))).await {
        expect(reply, Status::Done);
    }
    assert_eq!(server.attempts(), 1);
}

#[tokio::test]
async fn a_key_belongs_to_one_command_of_one_user_whatever_the_clock_says() {
    let world = World::new();
    let (agent, mut request) = (world.agent(), world.request().idempotency_key("k").yes(true));
    let first = agent.run(&request, LUNCH).await;
    request.context.now += TimeDelta::days(3);
    assert_eq!(agent.run(&request, LUNCH).await, first);
    assert_eq!(agent.run(&request, CLASH).await.kind, Some(ErrorKind::KeyReused));
    expect(agent.run(&request.user("bo"), CLASH).await, Status::Done);
    assert_eq!(world.starts().await, ["Fri 13:00", "Fri 13:30"]);
}

#[tokio::test]
async fn a_name_that_cannot_be_stored_is_refused() {
    let world = World::new();
    for name in ["", "a\0b", &"k".repeat(257)] {
        let request = world.request();
        for request in [request.clone().user(name), request.clone().conversation(name), request.idempotency_key(name)] {
            assert_eq!(world.agent().run(&request, LUNCH).await.kind, Some(ErrorKind::Usage));
        }
    }
}
