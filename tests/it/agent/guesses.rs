//! A guess shows its plan, and only a yes writes it.

use super::*;

const REGATTA: &str = "I have a regatta on Saturday at 9";

#[tokio::test]
async fn a_guess_is_one_line_and_a_yes_applies_exactly_it_once() {
    let world = World::new();
    let request = world.request().conversation("chat");
    let guess = expect(world.agent().run(&request, REGATTA).await, Status::NeedsInput);
    assert!(guess.guess && guess.message.lines().count() == 1, "{guess:#?}");
    assert!(world.starts().await.is_empty());
    let done = expect(world.agent().run(&request, "yes").await, Status::Done);
    assert_eq!((done.guess, &done.changes), (false, &guess.proposed));
    world.agent().run(&request, "yes").await;
    assert_eq!(world.starts().await, ["Sat 09:00"]);
}

#[tokio::test]
async fn neither_a_standing_yes_nor_a_no_writes_a_guess() {
    let world = World::new();
    let request = world.request().conversation("chat").yes(true);
    assert!(expect(world.agent().run(&request, REGATTA).await, Status::NeedsInput).guess);
    world.agent().run(&request, "no").await;
    world.agent().run(&request, "yes").await;
    assert!(world.starts().await.is_empty());
}

#[tokio::test]
async fn a_guess_stays_one_after_a_question_about_it() {
    let world = World::with_events().await;
    let (agent, request) = (world.agent(), world.request().conversation("chat"));
    let reply = r#"{"action":"reschedule_meeting","input":{"reason":"choir"}}"#;
    assert!(!expect(agent.apply_reply(&request, reply, Some("maybe move choir")).await, Status::NeedsInput).guess);
    assert!(expect(agent.run(&request, "Saturday at 6pm").await, Status::NeedsInput).guess);
    assert_eq!(world.starts().await, STARTS);
}

#[tokio::test]
async fn what_was_not_understood_is_told_apart_from_what_cannot_be_done_and_from_nothing_found() {
    let world = World::with_events().await;
    for (command, says) in [
        ("Flurb the wibble", "I did not understand"),
        ("how come the wibble is tomorrow", "I did not understand"),
        ("Play some jazz", "I cannot do that"),
        ("What do I have on Sunday?", "nothing"),
    ] {
        let message = world.agent().run(&world.request(), command).await.message;
        assert!(message.contains(says), "{command}: {message}");
    }
}

#[tokio::test]
async fn explain_names_the_rule() {
    let world = World::new();
    for (command, rule) in [(LUNCH, "book"), (REGATTA, "told_event")] {
        let trace = world.agent().run(&world.request().explain(true), command).await.trace.unwrap();
        assert!(trace.notes[0].text.contains(&format!(r#""rule":"{rule}""#)), "{trace:?}");
    }
}
