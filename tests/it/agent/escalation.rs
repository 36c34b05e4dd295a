use std::time::Duration;

use calagent::{ErrorKind, agent::Webhook};

use super::*;
use crate::support::webhook::{Receiver, SECRET};

const TROUBLE: &str = r#"{"action":"escalate_issue","input":{"reason":"the room is locked"}}"#;

#[tokio::test]
async fn an_escalation_is_queued_once_and_only_its_user_sees_or_closes_it() {
    let world = World::new();
    let (agent, request) = (world.agent(), world.request().idempotency_key("k"));
    for _ in 0..2 {
        expect(agent.apply_reply(&request, TROUBLE, None).await, Status::Escalated);
    }
    expect(agent.run(&world.request(), "Thanks").await, Status::Answered);
    let [escalation] = &agent.escalations(None, 9).await.unwrap()[..] else { panic!("not one") };
    assert_eq!((&*escalation.reason, escalation.raised.to_utc()), ("the room is locked", request.context.now));
    assert_eq!(agent.escalations(Some("bo"), 9).await.unwrap(), []);
    assert_eq!(agent.close_escalation("bo", &escalation.id).await.unwrap_err().kind, ErrorKind::NotFound);
    agent.close_escalation("ann", &escalation.id).await.unwrap();
    assert!(agent.escalations(Some("ann"), 9).await.unwrap()[0].closed);
}

#[tokio::test]
async fn the_webhook_is_signed_and_retried_until_it_is_delivered() {
    let (world, receiver) = (World::new(), Receiver::start(1).await);
    let agent =
        world.builder().escalation_handler(Arc::new(Webhook::new(&receiver.url, SECRET).unwrap())).build().unwrap();
    agent.apply_reply(&world.request(), TROUBLE, None).await;
    let second_post = async {
        while receiver.bodies().len() < 2 {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    };
    tokio::time::timeout(Duration::from_secs(30), second_post).await.unwrap();
    assert_eq!(agent.deliver_escalations().await.unwrap().retry_in, None);
    let queued = serde_json::json!(agent.escalations(None, 1).await.unwrap()[0]);
    assert_eq!(receiver.bodies(), [queued.clone(), queued]);
}
