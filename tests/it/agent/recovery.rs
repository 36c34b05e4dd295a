//! Writes that break off. To the journal, a lost answer and a crash look the same.

use std::{sync::Mutex, time::Duration};

use async_trait::async_trait;
use calagent::{
    Error, ErrorKind, Result,
    calendar::{Contents, Write},
    when::Window,
};
use tokio::sync::Notify;

use super::*;
use crate::support::webhook::{Receiver, SECRET};

enum Fault {
    /// So many of the writes are stored, and the answer is lost.
    Lost(usize),
    /// The answer is lost, and the writes are stored just before the next ones.
    Late,
    Conflict,
    /// The writes wait for `resume`.
    Slow,
}

/// A calendar whose first write goes wrong.
struct Faulty {
    inner: Arc<dyn Calendar>,
    fault: Mutex<Option<Fault>>,
    late: Mutex<Vec<Write>>,
    reached: Notify,
    resume: Notify,
}

#[async_trait]
impl Calendar for Faulty {
    fn id(&self) -> &str {
        "faulty"
    }

    async fn read(&self, window: &Window) -> Result<Contents> {
        self.inner.read(window).await
    }

    async fn write(&self, writes: &[Write]) -> Result<Vec<Write>> {
        let (fault, late) = (self.fault.lock().unwrap().take(), std::mem::take(&mut *self.late.lock().unwrap()));
        self.inner.write(&late).await?;
        match fault {
            Some(Fault::Lost(stored)) => drop(self.inner.write(&writes[..stored]).await?),
            Some(Fault::Late) => *self.late.lock().unwrap() = writes.to_vec(),
            Some(Fault::Conflict) => return Err(Error::new(ErrorKind::Conflict, "changed")),
            Some(Fault::Slow) => {
                self.reached.notify_one();
                self.resume.notified().await;
                return self.inner.write(writes).await;
            }
            None => return self.inner.write(writes).await,
        }
        Err(Error::new(ErrorKind::OutcomeUnknown, "no answer"))
    }

    async fn landed(&self, write: &Write) -> Result<bool> {
        self.inner.landed(write).await
    }
}

fn spoil(world: &mut World, fault: Fault) -> Arc<Faulty> {
    let (inner, fault) = (world.calendar.clone(), Mutex::new(Some(fault)));
    let faulty =
        Arc::new(Faulty { inner, fault, late: Mutex::default(), reached: Notify::new(), resume: Notify::new() });
    world.calendar = faulty.clone();
    faulty
}

#[tokio::test]
async fn a_second_try_after_a_lost_answer_books_once_with_or_without_a_key() {
    for key in [None, Some("k".to_owned())] {
        for fault in [Fault::Lost(0), Fault::Lost(1), Fault::Late] {
            let mut world = World::new();
            spoil(&mut world, fault);
            let mut request = world.request().yes(true);
            request.idempotency_key = key.clone();
            assert_eq!(world.agent().run(&request, LUNCH).await.kind, Some(ErrorKind::OutcomeUnknown));
            expect(world.agent().run(&request, LUNCH).await, Status::Done);
            assert_eq!(world.starts().await, ["Fri 13:00"]);
            assert_eq!(world.agent().history(&request, 9).await.unwrap().len(), 1);
        }
    }
}

#[tokio::test]
async fn the_next_run_journals_a_write_only_if_it_landed() {
    for stored in [0, 1] {
        let mut world = World::new();
        spoil(&mut world, Fault::Lost(stored));
        world.agent().run(&world.request(), LUNCH).await;
        assert_eq!(world.agent().history(&world.request(), 9).await.unwrap().len(), stored);
        assert_eq!(world.agent().undo(&world.request(), None).await.changes.len(), stored);
        assert!(world.starts().await.is_empty());
    }
}

/// With two events, of which a plan to cancel both has removed one.
async fn with_half_a_plan() -> World {
    let mut world = World::new();
    spoil(&mut world, Fault::Conflict).fault.lock().unwrap().take();
    for command in [LUNCH, CLASH] {
        world.agent().run(&world.request().yes(true), command).await;
    }
    spoil(&mut world, Fault::Lost(1));
    world.agent().run(&world.request().yes(true), "Cancel everything on Friday").await;
    world
}

#[tokio::test]
async fn a_look_at_half_of_a_plan_rolls_it_back_and_says_so() {
    let world = with_half_a_plan().await;
    let (agent, request) = (world.agent(), world.request());
    let week = request.context.now..request.context.now + TimeDelta::weeks(1);
    let dry = agent.listing(&request.clone().dry_run(true), &week).await.unwrap();
    assert_eq!(dry.events.len(), 1, "a dry run writes nothing, not even a repair");
    assert!(dry.notices[0].contains("may be half made"), "{dry:?}");
    let listing = agent.listing(&request, &week).await.unwrap();
    assert!(listing.events.len() == 2 && listing.notices[0].contains("rolled back"), "{listing:?}");
    assert_eq!(agent.history(&request, 9).await.unwrap().len(), 2);
    let answer = agent.run(&request, "What is on Friday?").await.message;
    assert!(answer.starts_with("Your last change, \"Cancel everything on Friday\", was interrupted"), "{answer}");
    assert_eq!(agent.interruption(&request).await.unwrap(), None);
}

#[tokio::test]
async fn undo_after_half_of_a_plan_takes_back_nothing_else() {
    for looks_first in [false, true] {
        let world = with_half_a_plan().await;
        if looks_first {
            world.starts().await;
        }
        let outcome = expect(world.agent().undo(&world.request(), None).await, Status::Answered);
        assert!(outcome.message.ends_with("rolled back.\nNothing else was undone."), "{}", outcome.message);
        assert_eq!(world.starts().await, ["Fri 13:00", "Fri 13:30"]);
        expect(world.agent().undo(&world.request(), None).await, Status::Done);
        assert_eq!(world.starts().await, ["Fri 13:00"]);
    }
}

#[tokio::test]
async fn a_conflict_before_anything_was_shown_is_planned_again() {
    let mut world = World::new();
    spoil(&mut world, Fault::Conflict);
    expect(world.agent().run(&world.request(), LUNCH).await, Status::Done);
    assert_eq!(world.starts().await, ["Fri 13:00"]);
}

#[tokio::test]
async fn a_write_in_flight_is_left_alone_even_when_its_caller_hangs_up() {
    let mut world = World::new();
    let faulty = spoil(&mut world, Fault::Slow);
    let (writer, other, request) = (world.agent(), world.agent(), world.request());
    tokio::select! {
        outcome = writer.run(&request, LUNCH) => panic!("{outcome:?}"),
        () = faulty.reached.notified() => {}
    }
    assert!(tokio::time::timeout(Duration::from_millis(100), other.history(&request, 9)).await.is_err());
    faulty.resume.notify_one();
    assert_eq!(other.history(&request, 9).await.unwrap().len(), 1);
    assert_eq!(world.starts().await, ["Fri 13:00"]);
}

/// `state-v1.sql` was dumped from a real run, and is never regenerated: what users stored must keep opening.
#[tokio::test]
async fn every_kind_of_record_of_the_first_release_is_still_read() {
    let mut world = World::new();
    world.calendar = Arc::new(MemoryCalendar::from_ics(include_str!("state-v1.ics")).unwrap());
    spoil(&mut world, Fault::Conflict).fault.lock().unwrap().take();
    sqlx::any::install_default_drivers();
    let url = format!("sqlite://{}?mode=rwc", world.home.path().join("state.db").display());
    let mut database = <sqlx::AnyConnection as sqlx::Connection>::connect(&url).await.unwrap();
    sqlx::raw_sql(include_str!("state-v1.sql")).execute(&mut database).await.unwrap();
    sqlx::Connection::close(database).await.unwrap();

    let receiver = Receiver::start(0).await;
    let webhook = Arc::new(calagent::agent::Webhook::new(&receiver.url, SECRET).unwrap());
    let (agent, request) = (world.builder().escalation_handler(webhook).build().unwrap(), world.request());
    expect(agent.run(&request.clone().idempotency_key("k"), LUNCH).await, Status::Done);
    expect(agent.run(&request.clone().conversation("chat"), "1").await, Status::Done);
    assert_eq!(agent.history(&request, 9).await.unwrap().len(), 3);
    for _ in 0..3 {
        expect(agent.undo(&request, None).await, Status::Done);
    }
    assert!(world.starts().await.is_empty());
    assert!(agent.escalations(None, 9).await.unwrap()[0].reason.ends_with("the room is locked"));
    assert_eq!(agent.deliver_escalations().await.unwrap().delivered, 1);
}
