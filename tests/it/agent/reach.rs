//! A server gives only the events that it is asked for. That must change no answer.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};

use async_trait::async_trait;
use calagent::{
    Result,
    calendar::{Calendar, Contents, MemoryCalendar, Write},
    when::Window,
};
use chrono::{DateTime, TimeDelta, Utc};

use super::World;
use crate::support::calendar::ics;

/// A lesson every ten days for a year, from 9 to 5, and one exam.
fn events() -> Vec<(DateTime<Utc>, String)> {
    let first: DateTime<Utc> = "2027-03-10T09:00:00Z".parse().unwrap();
    let event = |(title, days)| {
        let start = first + TimeDelta::days(days);
        (start, format!("UID:{days}|SUMMARY:{title}|DTSTART:{}|DURATION:PT8H", start.format("%Y%m%dT%H%M%SZ")))
    };
    (0..36).map(|count| ("Lesson", count * 10)).chain([("Exam", 205)]).map(event).collect()
}

#[derive(Default)]
struct Sparing {
    guest_searches: AtomicUsize,
}

#[async_trait]
impl Calendar for Sparing {
    fn id(&self) -> &str {
        "sparing"
    }

    async fn read(&self, window: &Window) -> Result<Contents> {
        let events = events();
        let inside = events.iter().filter(|(start, _)| window.contains(start)).map(|(_, text)| text.as_str());
        Contents::from_ics(&ics(&inside.collect::<Vec<_>>()))
    }

    async fn read_with_guests(&self, window: &Window) -> Result<Contents> {
        self.guest_searches.fetch_add(1, Ordering::Relaxed);
        self.read(window).await
    }

    async fn write(&self, _: &[Write]) -> Result<Vec<Write>> {
        unreachable!("these are dry runs")
    }

    async fn landed(&self, _: &Write) -> Result<bool> {
        unreachable!("these are dry runs")
    }
}

async fn reply(calendar: Arc<dyn Calendar>, command: &str) -> String {
    let world = World { calendar, ..World::new() };
    world.agent().run(&world.request().dry_run(true), command).await.message
}

#[tokio::test]
async fn a_time_that_leads_away_from_its_day_sees_every_event_that_it_covers() {
    let whole = ics(&events().iter().map(|(_, text)| text.as_str()).collect::<Vec<_>>());
    let whole = Arc::new(MemoryCalendar::from_ics(&whole).unwrap());
    for (command, says) in [
        ("Cancel all lessons after April 1", "This changes 33 events"),
        ("Cancel all lessons before December 1", "This changes 27 events"),
        ("Book a call in my first free slot before December 1", "March 10, 2027, 5:00 pm"),
        ("When am I free before December 1?", "March 10, 2027, 5:00 pm"),
        ("Move the exam on October 1 to my first free slot", "March 11, 2027"),
        ("Move the lesson on March 20 by 80 days", "It clashes"),
        ("Move the lesson on March 20 to October 1", "It clashes"),
        ("Book a call right after the exam", "October 1, 2027, 5:00 pm"),
        ("Book a call every day at 10 starting October 1", "It clashes"),
    ] {
        let expected = reply(whole.clone(), command).await;
        assert!(expected.contains(says), "{command}: {expected}");
        assert_eq!(reply(Arc::new(Sparing::default()), command).await, expected, "{command}");
    }
}

#[tokio::test]
async fn past_guests_are_fetched_only_for_a_command_that_names_a_guest() {
    let calendar = Arc::new(Sparing::default());
    for (command, searches) in [
        ("What is on Friday?", 0),
        ("Book yoga at 7pm", 0),
        ("Book yoga with Ines at 7pm", 1),
        ("Add Bo to the exam", 1),
    ] {
        reply(calendar.clone(), command).await;
        assert_eq!(calendar.guest_searches.swap(0, Ordering::Relaxed), searches, "{command}");
    }
}

#[tokio::test]
async fn a_step_changes_at_most_a_thousand_events() {
    let hourly = |count: u32| {
        let event =
            format!("UID:h|SUMMARY:Check|DTSTART:20270401T000000Z|DURATION:PT5M|RRULE:FREQ=HOURLY;COUNT={count}");
        Arc::new(MemoryCalendar::from_ics(&ics(&[&event])).unwrap())
    };
    let command = "Cancel everything from April 1 to June 30";
    assert!(reply(hourly(100), command).await.contains("This changes 100 events"));
    assert!(reply(hourly(1001), command).await.contains("over 1000 events"));
}
