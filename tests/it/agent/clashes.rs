//! No time is taken twice without a yes.

use calagent::{
    ErrorKind,
    calendar::{OpenOptions, open},
};
use futures_util::future::join_all;

use super::*;

const AUDIT: &str = "UID:a|SUMMARY:Audit|DTSTART:20271115T140000Z|DURATION:PT1H";

#[tokio::test]
async fn a_year_of_a_series_and_whole_days_are_checked() {
    let world = World::holding(&[AUDIT, "UID:y|SUMMARY:Yoga|DTSTART:20270301T080000Z|DURATION:PT1H|RRULE:FREQ=WEEKLY"]);
    for command in [
        "Book a sync every Monday at 2:30pm",
        "Add a course November 13 to 16 from 10 to 5",
        "Book an offsite on November 15 all day",
        "Move all yoga to 2pm",
    ] {
        says(world.run(command).await, Status::NeedsInput, "“Audit” on Monday, November 15");
    }
    expect(world.run("Book a sync every Monday at 3pm until December").await, Status::Done);
    let moved = world.run_with_yes("Move all yoga to 8:30am").await;
    assert!(moved.status == Status::Done && !moved.message.contains("clash"), "{moved}");
}

#[tokio::test]
async fn undo_asks_before_it_brings_an_event_back_onto_another() {
    let world = World::with_events().await;
    for command in ["Cancel the dentist", "Move choir to 8pm", "Book a call on Friday at 9am"] {
        expect(world.run(command).await, Status::Done);
    }
    let (agent, chat) = (world.agent(), world.request().conversation("chat"));
    says(agent.undo(&chat, Some(4)).await, Status::NeedsInput, "It clashes with “Call”");
    expect(world.run_with_yes("Book a run on Friday at 9:30am").await, Status::Done);
    assert_eq!(agent.run(&chat, "yes").await.kind, Some(ErrorKind::Conflict));
    expect(agent.undo(&chat, Some(5)).await, Status::Done);
}

#[tokio::test(flavor = "multi_thread")]
async fn of_many_users_of_one_calendar_one_gets_the_slot() {
    let world = World::new();
    for name in [Some("shared.ics"), Some("shared/"), None] {
        let at = |name| open(world.home.path().join(name).to_str().unwrap(), &OpenOptions::default()).unwrap();
        let book = |user: u32| {
            // Users of a file need not share their state.
            let agent = if name.is_some() { Agent::builder().build().unwrap() } else { world.agent() };
            let mut request = world.request().user(user.to_string());
            request.calendar = name.map_or(request.calendar, at);
            tokio::spawn(async move { agent.run(&request, LUNCH).await.status })
        };
        let statuses: Vec<_> = join_all((0..20).map(book)).await.into_iter().map(Result::unwrap).collect();
        let count = |wanted| statuses.iter().filter(|&&status| status == wanted).count();
        assert_eq!((count(Status::Done), count(Status::NeedsInput)), (1, 19), "{name:?}");
    }
}

#[tokio::test]
async fn an_unreadable_event_holds_up_its_own_days_and_is_otherwise_named_once() {
    let world = World::holding(&["UID:o|SUMMARY:Odd|DTSTART;TZID=Atlantis:20270601T090000|RRULE:FREQ=WEEKLY"]);
    let held = expect(world.run("Book a call on June 8 at 3pm").await, Status::NeedsInput).message;
    assert!(held.contains("may clash") && held.matches("Atlantis").count() == 1, "{held}");
    expect(world.run("Book a call on June 11 at 3pm").await, Status::Done);

    let world = World::holding(&["UID:o|SUMMARY:Odd|DTSTART:20090601T090000|RRULE:FREQ=WEEKLY;UNTIL=2009-07-01"]);
    says(world.run(LUNCH).await, Status::Done, "\"Odd\" at line 4");
    assert!(world.run("Book a call on Monday at 3pm").await.message.starts_with("Booked"));
}

#[tokio::test]
async fn an_empty_read_only_file_is_not_free_time() {
    let world = World::new();
    let path = world.home.path().join("export.ics");
    std::fs::write(&path, "\n").unwrap();
    let mut request = world.request().yes(true);
    request.read_only.push(open(path.to_str().unwrap(), &OpenOptions::default()).unwrap());
    says(world.agent().run(&request, LUNCH).await, Status::Error, "export.ics is empty");
}

#[tokio::test]
async fn a_list_of_free_times_says_when_it_is_not_whole() {
    let world = World::new();
    says(world.run("When am I free in April?").await, Status::Answered, "There are more");
    assert!(!world.run("When am I free on Friday?").await.message.contains("more"));
}
