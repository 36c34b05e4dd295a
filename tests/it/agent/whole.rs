//! Notes, marks and reminders, repeat rules, copies and swaps, and questions about them.

use calagent::action::Action;
use serde_json::json;

use super::*;

const EVENTS: [&str; 4] = [
    "UID:r|SUMMARY:Review|DTSTART:20270311T100000Z|DTEND:20270311T110000Z|URL:https://meet.example/r|\
     DESCRIPTION:予算 and parking|BEGIN:VALARM|ACTION:DISPLAY|TRIGGER:-PT10M|END:VALARM",
    "UID:d|SUMMARY:Demo|DTSTART:20270311T103000Z|DTEND:20270311T120000Z",
    "UID:g|SUMMARY:Gym|DTSTART:20270315T070000Z|DTEND:20270315T080000Z|RRULE:FREQ=WEEKLY;BYDAY=MO,WE,FR;COUNT=6",
    "UID:c|SUMMARY:Coffee 1:1 with Ida|DTSTART:20270302T150000Z|DTEND:20270302T153000Z",
];

/// What a change may leave different after its undo.
fn without_stamps(text: &str) -> Vec<String> {
    let is_a_stamp = |line: &str| ["DTSTAMP", "LAST-MODIFIED", "SEQUENCE"].iter().any(|name| line.starts_with(name));
    let mut lines: Vec<_> = text.lines().filter(|line| !is_a_stamp(line)).map(String::from).collect();
    lines.sort();
    lines
}

/// Carries out a command, gives the calendar to `check`, and undoes it.
async fn changed(command: &str, check: impl AsyncFn(&World) -> bool) {
    let world = World::holding(&EVENTS);
    let before = without_stamps(&world.text());
    let outcome = world.run_with_yes(command).await;
    assert!(outcome.status == Status::Done && check(&world).await, "{command}: {outcome}\n{}", world.text());
    expect(world.agent().undo(&world.request().yes(true), None).await, Status::Done);
    assert_eq!(without_stamps(&world.text()), before, "{command}");
}

#[tokio::test]
async fn each_detail_is_written_and_undone() {
    for (command, line) in [
        ("Add a note to the demo: bring the cable, not the hub", "DESCRIPTION:bring the cable\\, not the hub"),
        ("Book a sync on Friday at 2, link https://meet.example/s?x=1", "URL:https://meet.example/s?x=1"),
        ("Mark the demo as private", "CLASS:PRIVATE"),
        ("Mark the demo as free", "TRANSP:TRANSPARENT"),
        ("Pencil in a walk on Friday at 4", "STATUS:TENTATIVE"),
        ("Remind me a day before and an hour before the demo", "TRIGGER:-PT60M"),
        ("Book payroll at 9 on the last business day of every month", "BYSETPOS=-1"),
        ("Book a run at 6am every day but Sunday", "BYDAY=MO,TU,WE,TH,FR,SA"),
        ("Lunch on Friday at 1 in Room 4A", "LOCATION:Room 4A"),
        ("Add vacation from 3 to 5 April", "DTSTART;VALUE=DATE:20270403"),
        ("Add vacation 17-24 March", "DTEND;VALUE=DATE:20270325"),
        ("Block off the afternoon of May 14 for writing", "DTSTART:20270514T120000Z"),
        ("Book 30 minutes of prep ahead of the review", "DTSTART:20270311T093000Z"),
        ("Let the demo run until 12:45", "DTEND:20270311T124500Z"),
        ("Loop Noor into the demo", "CN=Noor"),
        ("Audit with Bo, Friday 1-1.45, Meeting Room 2", "LOCATION:Meeting Room 2"),
        ("Squeeze in half an hour with Bo on Friday at 9", "DTEND:20270312T093000Z"),
        ("Book tutorials every Tuesday at 1 for two weeks from March 23", "DTSTART:20270323T130000Z"),
        ("The demo should finish at 12:30 rather than 12", "DTEND:20270311T123000Z"),
    ] {
        changed(command, async |world| world.text().contains(line)).await;
    }
    changed("Remove the reminder from the review", async |world| !world.text().contains("VALARM")).await;
    changed("Remove the link from the review", async |world| !world.text().contains("URL:")).await;
}

#[tokio::test]
async fn series_copies_swaps_and_buffers_land_where_the_words_say() {
    let gym = "Mon 07:00,Wed 07:00,Fri 07:00,Mon 07:00,Wed 07:00,Fri 07:00";
    for (command, starts) in [
        ("Swap the review and the demo", format!("Thu 10:00,Thu 10:30,{gym}")),
        ("Copy the demo to Friday at 3", format!("Thu 10:00,Thu 10:30,Fri 15:00,{gym}")),
        ("Block Friday morning", format!("Thu 10:00,Thu 10:30,Fri 09:00,{gym}")),
        ("Book a debrief on Friday from 5 to 5:30", format!("Thu 10:00,Thu 10:30,Fri 17:00,{gym}")),
        ("Add 15 minute buffers around the demo", format!("Thu 10:00,Thu 10:15,Thu 10:30,Thu 12:00,{gym}")),
        ("Start the demo at 11, same end time", format!("Thu 10:00,Thu 11:00,{gym}")),
        ("Cancel everything during the review", format!("Thu 10:00,{gym}")),
        ("Drop Wednesdays from gym", "Thu 10:00,Thu 10:30,Mon 07:00,Fri 07:00,Mon 07:00,Fri 07:00".into()),
        ("Pause gym next week", "Thu 10:00,Thu 10:30,Mon 07:00,Wed 07:00,Fri 07:00".into()),
        (
            "Book a walk on Tuesday the week of March 22 at 3",
            "Thu 10:00,Thu 10:30,Mon 07:00,Wed 07:00,Fri 07:00,Mon 07:00,Tue 15:00,Wed 07:00,Fri 07:00".into(),
        ),
        ("Pause gym the week of March 22", "Thu 10:00,Thu 10:30,Mon 07:00,Wed 07:00,Fri 07:00".into()),
        ("End gym after March 17", "Thu 10:00,Thu 10:30,Mon 07:00,Wed 07:00".into()),
        ("Suspend gym from 17 to 24 March inclusive", "Thu 10:00,Thu 10:30,Mon 07:00,Fri 07:00".into()),
    ] {
        changed(command, async |world| world.starts().await.join(",") == starts).await;
    }
}

#[tokio::test]
async fn a_rule_is_taken_as_it_is_and_the_outcome_carries_every_detail() {
    let input = json!({
        "reason": "Audit", "datetime": "2027-03-12T09:00:00Z", "repeat": "FREQ=MONTHLY;BYDAY=2FR;COUNT=3",
        "description": "Bring the ledger", "visibility": "private", "reminder": "1 day, 5 minutes",
    });
    let action: Action = serde_json::from_value(json!({"action": "create_meeting", "input": input})).unwrap();
    let world = World::new();
    let outcome = expect(world.agent().apply(&world.request().yes(true), &action, None).await, Status::Done);
    let about = &outcome.changes[0].event.about;
    assert_eq!((about.description.as_deref(), about.private), (Some("Bring the ledger"), true));
    assert!(about.reminders.contains(&1440) && about.reminders.contains(&5) && about.repeat.is_some(), "{about:?}");
    assert!(world.text().contains("BYDAY=2FR"), "{}", world.text());
}

#[tokio::test]
async fn the_past_or_a_whole_day_is_booked_only_when_the_words_say_so() {
    let world = World::new();
    expect(world.run_with_yes("Book a call on March 8 2027 at 3pm").await, Status::NeedsInput);
    expect(world.run_with_yes("Book a call in half an hour on Friday").await, Status::NeedsInput);
    expect(world.run_with_yes("Block the first hour of Monday").await, Status::NeedsInput);
    says(world.run("Log a call with Bo yesterday at 3pm").await, Status::Done, "March 9");
}

#[tokio::test]
async fn a_flight_leaves_in_one_zone_and_lands_in_another() {
    let world = World::new();
    expect(
        world.run("Add a flight on Friday departing 10am New York time, arriving 10pm London time").await,
        Status::Done,
    );
    let text = world.text();
    assert!(
        text.contains("America/New_York:20270312T100000") && text.contains("Europe/London:20270312T220000"),
        "{text}"
    );
}

#[tokio::test]
async fn questions_are_answered_from_the_calendar() {
    let world = World::holding(&EVENTS);
    for (question, answer) in [
        ("Do I have any clashes tomorrow?", "Demo"),
        ("How many hours of meetings do I have tomorrow?", "2 hours"),
        ("What is the link for the review?", "https://meet.example/r"),
        ("When did I last meet Ida?", "March 2"),
        ("Find the meeting about 予算", "Review"),
        ("When was my last one-to-one?", "Coffee"),
        ("What is on tomorrow?", "10:30-12:00"),
        ("When is the demo in Tokyo time?", "7:30 pm"),
        ("When am I free for 2 hours?", "There are more"),
    ] {
        says(world.run(question).await, Status::Answered, answer);
    }
}
