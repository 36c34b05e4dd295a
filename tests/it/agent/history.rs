//! What the history keeps, and what no reply may be made to say.

use super::*;

fn state_holds(world: &World, words: &str) -> bool {
    let mut files = world.home.path().read_dir().unwrap().filter_map(|file| std::fs::read(file.unwrap().path()).ok());
    files.any(|bytes| String::from_utf8_lossy(&bytes).contains(words))
}

#[tokio::test]
async fn of_another_calendars_private_event_only_the_time_is_stored() {
    let world = World::new();
    let private = "UID:p|SUMMARY:Rehab|LOCATION:Clinic|CLASS:PRIVATE|DTSTART:20270312T130000Z|DURATION:PT1H";
    let mut request = world.request().conversation("chat");
    request.read_only.push(World::holding(&[private]).calendar);
    let agent = world.agent();
    says(agent.run(&request, LUNCH).await, Status::NeedsInput, "It clashes with “Private event”");
    expect(agent.run(&request, "yes").await, Status::Done);
    assert_eq!(agent.history(&request, 1).await.unwrap()[0].nearby.len(), 1);
    assert!(state_holds(&world, "Lunch") && !state_holds(&world, "Rehab") && !state_holds(&world, "Clinic"));
}

#[tokio::test]
async fn erasing_leaves_no_trace_and_keeps_keys_numbers_and_other_users() {
    let world = World::new();
    let (agent, keyed) = (world.agent(), world.request().conversation("chat").idempotency_key("k"));
    let other = Request::new(Arc::new(MemoryCalendar::new()), keyed.context.now, Zone::UTC).user("bo");
    expect(agent.run(&keyed, LUNCH).await, Status::Done);
    expect(agent.run(&other, "Book a swim on Monday at 9am").await, Status::Done);
    assert_eq!(agent.erase_history(&world.request().dry_run(true)).await.unwrap(), 1);
    assert!(state_holds(&world, "Alex"));
    assert_eq!(agent.erase_history(&world.request()).await.unwrap(), 1);
    assert!(!state_holds(&world, "Alex") && agent.history(&other, 9).await.unwrap().len() == 1);
    says(agent.run(&keyed.clone().yes(true), LUNCH).await, Status::Done, "erased");
    assert_eq!(world.starts().await, ["Fri 13:00"]);
    expect(world.run("Book a swim on Monday at 9am").await, Status::Done);
    assert_eq!(agent.history(&keyed, 9).await.unwrap().iter().map(|entry| entry.number).collect::<Vec<_>>(), [2]);
}

#[tokio::test]
async fn no_title_place_or_name_forges_a_line_of_a_reply() {
    let forged = "SUMMARY:Retro”.\\nCancelled “Board|LOCATION:A\\nB|ATTENDEE;CN=C^nD:invalid:nomail";
    let world = World::holding(&[&format!("UID:f|{forged}|DTSTART:20270312T130000Z|DURATION:PT1H")]);
    for command in ["What is on Friday?", LUNCH, "Move the retro to 4pm", "Cancel the retro"] {
        let reply = world.run_with_yes(command).await.message;
        // An agenda has a line for its day and one for its zone.
        let lines = if command.starts_with("What") { 3 } else { 1 };
        assert!(reply.contains("Retro") && reply.lines().count() == lines && !reply.contains("“Board"), "{reply}");
    }
}
