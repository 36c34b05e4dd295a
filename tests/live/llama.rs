//! What the OpenAI-compatible client assumes of a real `llama-server`.

use std::{sync::Arc, time::Duration};

use calagent::{
    Agent, ErrorKind, Request,
    calendar::MemoryCalendar,
    model::{Limits, Model, OpenAi},
    read::Reader,
    when::Zone,
};
use serde_json::json;

use crate::ollama::request;

fn variable(name: &str) -> String {
    std::env::var(name).unwrap_or_else(|_| panic!("set {name}; .ci/start-llama prints it"))
}

fn with_key(key: &str) -> OpenAi {
    let limits = Limits { timeout: Duration::from_secs(30), ..Limits::default() };
    OpenAi::new(&variable("CALAGENT_TEST_LLAMA"), "smollm2", limits).unwrap().key(key).unwrap()
}

fn llama() -> OpenAi {
    with_key(&variable("CALAGENT_TEST_LLAMA_KEY"))
}

#[tokio::test]
#[ignore = "needs llama-server"]
async fn decoding_is_held_to_the_format_nothing_is_cut_silently_and_the_key_counts() {
    let model = llama();
    assert_eq!(model.models().await.unwrap(), ["smollm2"]);
    let reply = model.chat(&request("Name a colour.", 40)).await.unwrap();
    assert_eq!((calagent::read::sanitize(&reply.text).unwrap(), reply.cut_off), (json!({"colour": "teal"}), false));
    assert!(model.chat(&request("Name a colour.", 2)).await.unwrap().cut_off);
    assert_eq!(model.chat(&request(&"word ".repeat(5000), 40)).await.unwrap_err().kind, ErrorKind::TooLarge);
    let refused = with_key("wrong").chat(&request("Hello", 40)).await.unwrap_err();
    assert!(refused.message.contains("CALAGENT_MODEL_KEY"), "{refused}");
}

#[tokio::test]
#[ignore = "needs llama-server"]
async fn a_command_is_read_with_one_step_allowed_or_several() {
    let agent = Agent::builder().model(Arc::new(llama())).reader(Reader::Model).build().unwrap();
    for command in ["Set up a review with Dana on Friday at 3", "Set up a review with Dana on Friday at 3. It matters"]
    {
        let request = Request::new(Arc::new(MemoryCalendar::new()), "2027-03-10T09:00:00Z".parse().unwrap(), Zone::UTC);
        let outcome = agent.run(&request.explain(true), command).await;
        // So small a model may leave out the guest or add a step, which ends in a guess or a question.
        assert_eq!(outcome.action.as_deref(), Some("create_meeting"), "{outcome:#?}");
        if command.ends_with('3') {
            let booking = outcome.changes.first().or(outcome.proposed.first());
            assert_eq!(json!(booking.map(|booking| booking.event.start)), "2027-03-12T15:00:00Z");
        }
    }
}
