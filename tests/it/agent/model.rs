//! The model reader, against a scripted server.

use calagent::outcome::ReadBy;
use serde_json::{Value, json};

use super::*;
use crate::support::ollama::ScriptedOllama;

pub(super) async fn run(world: &World, reader: Reader, replies: &[Value], command: &str) -> (Outcome, Vec<Value>) {
    let server = ScriptedOllama::saying(replies);
    let agent = world.builder().reader(reader).model(Arc::new(server.client())).build().unwrap();
    let outcome = agent.run(&world.request().yes(true), command).await;
    (outcome, server.script().chats.clone())
}

#[tokio::test]
async fn the_model_reads_what_the_grammar_cannot_and_is_not_asked_about_plain_commands() {
    let world = World::with_events().await;
    let reply = [json!({"move": "choir", "to": "Monday at 7pm"})];
    let command = "shunt choir to Monday at 7pm";
    let (outcome, chats) = run(&world, Reader::Auto, &reply, command).await;
    assert_eq!((outcome.status, outcome.reader), (Status::Done, Some(ReadBy::Model)));
    assert_eq!(chats[0]["messages"].as_array().unwrap().last().unwrap()["content"], command);
    assert!(!chats[0].to_string().contains("dentist"), "the calendar was sent");
    assert_eq!(world.starts().await, ["Thu 12:00", "Fri 09:00", "Mon 19:00"]);
    assert!(run(&world, Reader::Auto, &reply, LUNCH).await.1.is_empty());
}

#[tokio::test]
async fn the_model_may_give_several_steps_and_an_exception() {
    let world = World::with_events().await;
    let steps = json!({"cancel": "dentist", "then": [{"add": "swim", "when": "Monday at 6pm"}]});
    expect(
        run(&world, Reader::Model, &[steps], "Drop the dentist and book a swim on Monday at 6pm").await.0,
        Status::Done,
    );
    let but_one = json!({"cancel": "", "when": "this week", "which": "all", "except": {"title": "choir"}});
    expect(run(&world, Reader::Model, &[but_one], "Clear this week except choir").await.0, Status::Done);
    assert_eq!(world.starts().await, ["Fri 19:00", "Mon 18:00"]);
}

#[tokio::test]
async fn a_refused_reply_goes_back_with_its_cause_and_is_never_mended_by_the_grammar() {
    let world = World::new();
    let lunch = |when: &str| json!({"add": "lunch with Alex", "when": when});
    let (outcome, _) = run(&world, Reader::Model, &[lunch("Monday at 1pm")], LUNCH).await;
    assert!(outcome.changes.is_empty() && !outcome.guess, "{outcome:#?}");
    let (outcome, chats) = run(&world, Reader::Model, &[lunch("Monday at 1pm"), lunch("Friday at 1pm")], LUNCH).await;
    assert!(chats[1].to_string().contains("“Monday at 1pm” is not in the message"));
    assert_eq!((outcome.status, world.starts().await), (Status::Done, vec!["Fri 13:00".into()]));
}

#[tokio::test]
async fn a_placeholder_is_not_written() {
    let reply = json!({"add": "lunch with Alex", "when": "Friday at 1pm", "location": "to be determined"});
    let (outcome, chats) = run(&World::new(), Reader::Model, &[reply], LUNCH).await;
    assert_eq!((&outcome.changes[0].event.location, chats.len()), (&None, 1));
}

#[tokio::test]
async fn two_changes_for_one_request_are_a_guess() {
    let world = World::with_events().await;
    let cancels = json!({"cancel": "choir", "when": "Friday", "then": [{"cancel": "Alex"}]});
    let bookings = json!({"add": "review", "when": "Monday at 3", "then": [{"add": "Dana", "when": "Monday at 3"}]});
    for (steps, command) in [
        (cancels, "Alex and I are skipping choir on Friday so please delete it"),
        (bookings, "Set up a review with Dana on Monday at 3. It matters"),
    ] {
        let outcome = run(&world, Reader::Model, &[steps], command).await.0;
        assert!(outcome.guess, "{command}: {}", outcome.message);
    }
    assert_eq!(world.starts().await, STARTS);
}
