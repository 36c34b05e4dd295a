use calagent::ErrorKind;

use super::*;

#[tokio::test]
async fn a_question_is_answered_and_followed_up_across_restarts() {
    let world = World::new();
    let request = world.request().conversation("chat");
    let say = async |words| world.agent().run(&request, words).await;
    assert!(!expect(say("Book lunch with Alex on Friday").await, Status::NeedsInput).choices.is_empty());
    expect(say("1pm").await, Status::Done);
    expect(say("move it to 4").await, Status::Done);
    assert_eq!(world.starts().await, ["Fri 16:00"]);
    expect(say("undo that").await, Status::Done);
    assert_eq!(world.starts().await, ["Fri 13:00"]);
    assert_eq!(world.agent().entry(&request, 1).await.unwrap().words, ["Book lunch with Alex on Friday", "1pm"]);
}

#[tokio::test]
async fn an_agent_with_no_stored_state_holds_a_conversation() {
    let world = World::new();
    let (agent, request) =
        (Agent::builder().reader(Reader::Direct).build().unwrap(), world.request().conversation("c"));
    for words in [LUNCH, "Book lunch with Alex on Monday at 1pm"] {
        expect(agent.run(&request, words).await, Status::Done);
    }
    assert_eq!(expect(agent.run(&request, "Cancel lunch with Alex").await, Status::NeedsInput).choices.len(), 2);
    expect(agent.run(&request, "the Friday one").await, Status::Done);
    assert_eq!(world.starts().await, ["Mon 13:00"]);
}

/// A world with a lunch, and a call that clashes with it waiting for a yes.
async fn waiting() -> (World, Agent, Request, Outcome) {
    let world = World::new();
    let (agent, request) = (world.agent(), world.request().conversation("chat"));
    expect(agent.run(&request, LUNCH).await, Status::Done);
    let asked = expect(agent.run(&request, CLASH).await, Status::NeedsInput);
    assert!(asked.changes.is_empty() && asked.message.to_lowercase().contains("lunch"), "{asked:#?}");
    (world, agent, request, asked)
}

#[tokio::test]
async fn a_yes_applies_exactly_the_plan_shown_and_only_once() {
    let (world, agent, request, asked) = waiting().await;
    let (plan, other) = (asked.plan.unwrap(), world.agent());
    expect(agent.confirm(&request, "another plan").await, Status::NeedsInput);
    let (one, two) = tokio::join!(agent.run(&request, "yes please"), other.confirm(&request, &plan));
    assert_eq!([one.changes, two.changes].concat(), asked.proposed);
    assert_eq!(world.starts().await, ["Fri 13:00", "Fri 13:30"]);
}

#[tokio::test]
async fn an_alternative_can_be_chosen_in_place_of_a_yes() {
    let (world, agent, request, _) = waiting().await;
    expect(agent.run(&request, "1").await, Status::Done);
    let starts = world.starts().await;
    assert!(starts.len() == 2 && !starts.contains(&"Fri 13:30".to_owned()), "{starts:?}");
}

#[tokio::test]
async fn a_plan_is_dropped_by_a_no_an_undo_or_another_command() {
    for words in ["no", "undo that", "What do I have on Friday?", "flurb the wibble with the other thing"] {
        let (world, agent, request, _) = waiting().await;
        agent.run(&request, words).await;
        expect(agent.run(&request, "yes").await, Status::NeedsInput);
        assert_eq!(world.starts().await, ["Fri 13:00"], "{words}");
    }
}

#[tokio::test]
async fn a_yes_is_refused_once_the_calendar_has_changed_under_the_plan() {
    let (world, agent, request, _) = waiting().await;
    expect(agent.run(&world.request(), "Book the dentist on Friday at 2pm").await, Status::Done);
    assert_eq!(agent.run(&request, "yes").await.kind, Some(ErrorKind::Conflict));
    assert_eq!(world.starts().await, ["Fri 13:00", "Fri 14:00"]);
}

#[tokio::test]
async fn a_plan_is_out_of_reach_of_other_users_conversations_calendars_and_later_hours() {
    let (world, agent, request, asked) = waiting().await;
    let (mut elsewhere, mut later) = (request.clone(), request.clone());
    elsewhere.calendar = Arc::new(MemoryCalendar::new());
    later.context.now += TimeDelta::minutes(31);
    for stranger in [request.clone().user("bo"), request.clone().conversation("other"), elsewhere, later] {
        expect(agent.run(&stranger, "yes").await, Status::NeedsInput);
        expect(agent.confirm(&stranger, asked.plan.as_ref().unwrap()).await, Status::NeedsInput);
    }
    assert_eq!(world.starts().await, ["Fri 13:00"]);
    expect(agent.run(&request, "yes").await, Status::Done);
}
