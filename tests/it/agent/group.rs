//! Time that suits several people, and offers of it.

use calagent::calendar::Colleague;
use chrono::{DateTime, NaiveTime, Utc};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

use super::*;

const RAJ: &str = "UID:r|SUMMARY:Salary talk|DTSTART:20270311T090000Z|DTEND:20270311T120000Z";
const MEI: &str = "UID:m|SUMMARY:Salary talk|DTSTART:20270311T130000Z|DTEND:20270311T170000Z";

fn among(world: &World, colleagues: &[(&str, &[&str])]) -> Request {
    let mut request = world.request().conversation("c");
    request.colleagues = colleagues.iter().map(|(name, events)| Colleague::new(*name, in_memory(events))).collect();
    request
}

fn slots(outcome: &Outcome) -> Vec<String> {
    assert!(!format!("{outcome:?}").contains("Salary"), "{outcome:#?}");
    let slot = |slot: &calagent::outcome::Slot| {
        format!("{}-{}{}", slot.start.format("%H:%M"), slot.end.format("%H:%M"), slot.missing.concat())
    };
    outcome.slots.iter().map(slot).collect()
}

#[tokio::test]
async fn a_time_for_all_is_found_and_the_second_one_booked() {
    let world = World::new();
    let (agent, request) = (world.agent(), among(&world, &[("Raj", &[RAJ]), ("Mei", &[MEI])]));
    for question in ["Find an hour with Raj and Mei tomorrow", "When are Raj, Mei and I all free tomorrow?"] {
        assert_eq!(slots(&agent.run(&request, question).await), ["12:00-13:00", "17:00-18:00"], "{question}");
    }
    let outcome = expect(agent.run(&request, "the second one").await, Status::Done);
    assert_eq!((world.starts().await, outcome.changes[0].event.people.len()), (vec!["Thu 17:00".into()], 2));
    let outcome = agent.run(&request, "What's on Raj's calendar tomorrow?").await;
    assert_eq!(slots(&outcome), ["12:00-18:00"]);
}

#[tokio::test]
async fn the_first_slot_that_suits_is_booked_however_it_is_asked_for() {
    for command in [
        "Book the first slot tomorrow that suits Raj, Mei and me",
        "Book the earliest hour tomorrow that works for Raj and Mei",
        "Set up an hour with Raj and Mei tomorrow, whenever we are all free",
    ] {
        let world = World::new();
        let outcome = world.agent().run(&among(&world, &[("Raj", &[RAJ]), ("Mei", &[MEI])]), command).await;
        assert_eq!(world.starts().await, ["Thu 12:00"], "{command}: {outcome}");
    }
}

#[tokio::test]
async fn whoever_is_missing_or_cannot_be_seen_is_named() {
    let world = World::new();
    let (agent, request) = (world.agent(), among(&world, &[("Raj", &[RAJ]), ("Mei", &[MEI])]));
    let nearest = agent.run(&request, "Find 3 hours with Raj and Mei tomorrow").await;
    assert_eq!(slots(&nearest), ["09:00-12:00Raj", "12:00-15:00Mei"]);
    says(
        agent.run(&request, "Find an hour with Raj and Zoe tomorrow").await,
        Status::Answered,
        "cannot see the time of Zoe",
    );
    assert!(agent.run(&request, "Book the first slot tomorrow that suits Zoe and me").await.guess);
    let request = among(&world, &[("Raj", &["UID:x|SUMMARY:Salary|DTSTART:20270311T090000Z|RRULE:FREQ=NEVER"])]);
    let unreadable = agent.run(&request, "Find an hour with Raj tomorrow").await;
    assert_eq!(slots(&unreadable), ["09:00-18:00"]);
    says(unreadable, Status::Answered, "cannot see the time of Raj");
}

#[tokio::test]
async fn a_colleagues_zone_and_hours_are_respected() {
    let world = World::new();
    let mut request = among(&world, &[("Raj", &[])]);
    let hour = |hour| NaiveTime::from_hms_opt(hour, 0, 0).unwrap();
    request.colleagues[0].zone = "Asia/Kolkata".parse().ok();
    request.colleagues[0].hours = Some((hour(10), hour(19)));
    assert_eq!(slots(&world.agent().run(&request, "Find an hour with Raj tomorrow").await), ["09:00-13:30"]);
}

#[tokio::test]
async fn an_offer_holds_its_times_until_one_is_taken() {
    let world = World::new();
    let offer =
        expect(world.run_with_yes("Offer Nina three slots next week in Tokyo time, and hold them").await, Status::Done);
    assert!(
        offer.message.contains("JST") && offer.changes.iter().all(|change| change.event.about.tentative),
        "{offer}"
    );
    let held = world.starts().await;
    assert_eq!(held.len(), 3);
    let taken =
        expect(world.run_with_yes("Nina has taken Tuesday, so book it and release the others").await, Status::Done);
    assert_eq!((world.starts().await, taken.changes[0].event.about.tentative), (vec![held[1].clone()], false));
    expect(world.agent().undo(&world.request().yes(true), None).await, Status::Done);
    assert_eq!(world.starts().await, held);
}

const QUARTERS: i64 = 96;

/// A quarter of an hour of Thursday or a later day.
fn quarter(number: i64) -> DateTime<Utc> {
    "2027-03-11T00:00:00Z".parse::<DateTime<Utc>>().unwrap() + TimeDelta::minutes(15 * number)
}

fn calendar_of(times: &[(i64, i64)]) -> Vec<String> {
    let event = |(number, &(start, length)): (usize, &(i64, i64))| {
        format!("UID:{number}|DTSTART:{}|DURATION:PT{}M", quarter(start).format("%Y%m%dT%H%M%SZ"), 15 * length)
    };
    times.iter().enumerate().map(event).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    /// The first of the people is the user. The second is `behind` them by some hours.
    #[test]
    fn the_slots_are_those_that_trying_every_quarter_hour_finds(
        people in vec(vec((0..2 * QUARTERS, 1..16_i64), 0..9), 4),
        length in 2..14_i64,
        behind in 0..5_i64,
    ) {
        let calendars: Vec<_> = people.iter().map(|times| calendar_of(times)).collect();
        let events: Vec<Vec<_>> = calendars.iter().map(|events| events.iter().map(String::as_str).collect()).collect();
        let (world, names) = (World::holding(&events[0]), ["Raj", "Mei", "Zoe"]);
        let mut request = among(&world, &[0, 1, 2].map(|at| (names[at], &events[at + 1][..]))).dry_run(true);
        request.colleagues[0].zone = Some(format!("Etc/GMT+{behind}").parse().unwrap());
        let question = format!("Find {} minutes with Raj, Mei and Zoe from Thursday through Friday", 15 * length);
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let outcome = expect(runtime.block_on(world.agent().run(&request, &question)), Status::Answered);

        let is_free = |person: usize, at: i64| {
            let on_their_clock = at % QUARTERS - if person == 1 { 4 * behind } else { 0 };
            (36..72).contains(&on_their_clock) && !people[person].iter().any(|&(start, length)| (start..start + length).contains(&at))
        };
        let can_make = |person: usize, start: i64| (start..start + length).all(|at| is_free(person, at));
        let missing = |start: i64| Vec::from_iter((1..4).filter(|&person| !can_make(person, start)).map(|person| names[person - 1]));
        let own: Vec<_> = (0..2 * QUARTERS).filter(|&start| can_make(0, start)).collect();
        let fits = |slot: &calagent::outcome::Slot, start: i64| slot.start <= quarter(start) && quarter(start + length) <= slot.end;
        for start in 0..2 * QUARTERS {
            let slot = outcome.slots.iter().find(|slot| fits(slot, start));
            let suits_all = own.contains(&start) && missing(start).is_empty();
            prop_assert_eq!(slot.is_some_and(|slot| slot.missing.is_empty()), suits_all, "{}", outcome);
            prop_assert!(slot.is_none_or(|slot| own.contains(&start) && slot.missing == missing(start)), "{}", outcome);
        }
        let fewest = own.iter().map(|&start| missing(start).len()).min().filter(|&fewest| fewest < names.len());
        prop_assert_eq!(outcome.slots.iter().map(|slot| slot.missing.len()).min(), fewest);
    }
}
