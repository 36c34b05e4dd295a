//! Several calendars, and an assistant who speaks of their owner.

use super::*;

/// A request with a calendar called "family", which holds swimming on Friday at 4pm.
fn with_family(world: &World) -> (Request, Arc<MemoryCalendar>) {
    let family = in_memory(&["UID:s|SUMMARY:Swimming|DTSTART:20270312T160000Z|DURATION:PT1H"]);
    let mut request = world.request();
    request.other_calendars.push(("family".into(), family.clone()));
    request.name = Some("Dana Cole".into());
    (request, family)
}

#[tokio::test]
async fn a_named_calendar_is_written_to_and_an_unknown_one_is_a_question() {
    let world = World::new();
    let ((request, family), agent) = (with_family(&world), world.agent());
    let outcome = expect(agent.run(&request, "Add a picnic on Sunday at 1 to the family calendar").await, Status::Done);
    assert_eq!(outcome.changes[0].event.about.calendar.as_deref(), Some("family"));
    assert!(family.to_ics().contains("Picnic") && !world.text().contains("Picnic"));
    says(
        agent.run(&request, "Add a match on Sunday at 4 to the club calendar").await,
        Status::NeedsInput,
        "no calendar called “club”",
    );
    says(agent.run(&request, "Book a call on Friday at 4pm").await, Status::NeedsInput, "Swimming");
    assert_eq!(world.text(), World::new().text());
}

#[tokio::test]
async fn an_event_goes_to_another_calendar_and_back_as_one_change() {
    let world = World::with_events().await;
    let ((request, family), agent) = (with_family(&world), world.agent());
    let places = || [world.text(), family.to_ics()].map(|text| text.contains("Dentist"));
    expect(agent.run(&request.clone().yes(true), "Move the dentist to the family calendar").await, Status::Done);
    assert_eq!(places(), [false, true]);
    expect(agent.undo(&request.yes(true), None).await, Status::Done);
    assert_eq!(places(), [true, false]);
}

#[tokio::test]
async fn the_owners_name_means_the_user() {
    let world = World::with_events().await;
    let ((request, _), agent) = (with_family(&world), world.agent());
    says(agent.run(&request, "Does Dana have anything on Thursday?").await, Status::Answered, "Lunch with Alex");
    let outcome = expect(agent.run(&request, "Book Dana a haircut on Monday at 2").await, Status::Done);
    assert!(outcome.changes[0].event.people.is_empty(), "{outcome:#?}");
}
