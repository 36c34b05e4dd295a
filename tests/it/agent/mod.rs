//! The agent, through the library.

mod calendars;
mod clashes;
mod conversation;
mod escalation;
mod group;
mod guard;
mod guesses;
mod guests;
mod history;
mod import;
mod invitations;
mod languages;
mod model;
mod pasted;
mod reach;
mod recovery;
mod redelivery;
mod travel;
mod undo;
mod whole;

use std::sync::Arc;

use calagent::{
    Agent, Outcome, Request, Status, Storage,
    calendar::{Calendar, MemoryCalendar},
    read::Reader,
    when::Zone,
};
use chrono::TimeDelta;
use tempfile::TempDir;

use crate::support::calendar::ics;

const LUNCH: &str = "Book lunch with Alex on Friday at 1pm";
const STARTS: [&str; 3] = ["Thu 12:00", "Fri 09:00", "Fri 19:00"];
const CLASH: &str = "Book a call with Bea on Friday at 1:30pm";

/// A state file and a calendar, on Wednesday 10 March 2027.
struct World {
    home: TempDir,
    calendar: Arc<dyn Calendar>,
    /// The calendar, unless a test has put in another.
    memory: Arc<MemoryCalendar>,
}

impl World {
    fn new() -> Self {
        Self::holding(&[])
    }

    /// With these events, whose lines are separated by `|`.
    fn holding(events: &[&str]) -> Self {
        let memory = in_memory(events);
        Self { home: tempfile::tempdir().unwrap(), calendar: memory.clone(), memory }
    }

    async fn run(&self, command: &str) -> Outcome {
        self.agent().run(&self.request(), command).await
    }

    async fn run_with_yes(&self, command: &str) -> Outcome {
        self.agent().run(&self.request().yes(true), command).await
    }

    /// All that the calendar holds, with long lines unfolded.
    fn text(&self) -> String {
        self.memory.to_ics().replace("\r\n ", "")
    }

    fn builder(&self) -> calagent::AgentBuilder {
        Agent::builder().reader(Reader::Direct).storage(Storage::Sqlite(self.home.path().join("state.db")))
    }

    /// Each one shares only the files with the others, as a new process would.
    fn agent(&self) -> Agent {
        self.builder().build().unwrap()
    }

    fn request(&self) -> Request {
        Request::new(self.calendar.clone(), "2027-03-10T09:00:00Z".parse().unwrap(), Zone::UTC).user("ann")
    }

    /// With lunch on Thursday at 12, a dentist on Friday at 9 and choir on Friday at 19.
    async fn with_events() -> Self {
        let world = Self::new();
        for event in ["lunch with Alex on Thursday at 12", "dentist on Friday at 9am", "choir on Friday at 7pm"] {
            expect(world.agent().run(&world.request(), &format!("Book {event}")).await, Status::Done);
        }
        world
    }

    /// The starts of the next weeks' events, such as `Fri 13:00`.
    async fn starts(&self) -> Vec<String> {
        let request = self.request();
        let window = request.context.now..request.context.now + TimeDelta::weeks(3);
        let events = self.agent().agenda(&request, &window).await.unwrap();
        let start = |event: &calagent::outcome::Event| match event.start {
            calagent::outcome::Moment::Time(time) => time.format("%a %H:%M").to_string(),
            calagent::outcome::Moment::Date(date) => date.to_string(),
        };
        events.iter().map(start).collect()
    }
}

fn in_memory(events: &[&str]) -> Arc<MemoryCalendar> {
    Arc::new(MemoryCalendar::from_ics(&ics(events)).unwrap())
}

#[track_caller]
fn expect(outcome: Outcome, status: Status) -> Outcome {
    assert_eq!(outcome.status, status, "{outcome:#?}");
    outcome
}

#[track_caller]
fn says(outcome: Outcome, status: Status, words: &str) {
    assert!(outcome.status == status && outcome.message.contains(words), "{outcome:#?}");
}

#[tokio::test]
async fn a_dry_run_touches_neither_calendar_nor_state() {
    let world = World::new();
    let outcome =
        expect(world.agent().run(&world.request().dry_run(true).idempotency_key("k"), LUNCH).await, Status::Done);
    assert_eq!(outcome.changes.len(), 1);
    assert!(outcome.message.starts_with("Dry run"), "{}", outcome.message);
    assert!(world.starts().await.is_empty());
    assert_eq!(world.home.path().read_dir().unwrap().count(), 0);
}

#[tokio::test]
async fn an_action_that_the_words_do_not_support_writes_nothing() {
    let (world, reply) =
        (World::new(), r#"{"action":"create_meeting","input":{"person":"Alex","datetime":"Friday at 1pm"}}"#);
    let (agent, request) = (world.agent(), world.request());
    expect(agent.apply_reply(&request, reply, Some("What is the weather like?")).await, Status::NeedsInput);
    assert!(world.starts().await.is_empty());
    expect(agent.apply_reply(&request, reply, Some("Book Alex on Friday at 1pm")).await, Status::Done);
    assert_eq!(world.starts().await, ["Fri 13:00"]);
}

#[tokio::test]
async fn two_requests_at_once_cannot_both_take_one_slot() {
    let world = World::new();
    let (first, second, request) = (world.agent(), world.agent(), world.request());
    let (lunch, call) = tokio::join!(first.run(&request, LUNCH), second.run(&request, CLASH));
    assert!([lunch.status, call.status].contains(&Status::NeedsInput));
    assert_eq!(world.starts().await.len(), 1);
}

#[tokio::test]
async fn a_registered_action_is_validated_runs_once_for_a_key_and_may_call_an_agent() {
    /// Book the usual lunch.
    #[derive(serde::Deserialize, schemars::JsonSchema)]
    struct Usual {
        guest: String,
    }
    let world = World::new();
    let inner = world.agent();
    let usual = move |usual: Usual, mut request: Request| {
        let agent = inner.clone();
        request.idempotency_key = None;
        async move { Ok(agent.run(&request.yes(true), &LUNCH.replace("Alex", &usual.guest)).await.message) }
    };
    let agent = world.builder().action("usual", usual).build().unwrap();
    let request = world.request().idempotency_key("k");
    expect(agent.apply_reply(&request, r#"{"action":"usual","input":{}}"#, None).await, Status::Error);
    for _ in 0..2 {
        let outcome = agent.apply_reply(&request, r#"{"action":"usual","input":{"guest":"Bea"}}"#, None).await;
        assert!(outcome.message.contains("Bea"), "{}", outcome.message);
    }
    assert_eq!(world.starts().await, ["Fri 13:00"]);
    assert!(Agent::builder().action("create_meeting", async |_: Usual, _| Ok(String::new())).build().is_err());
}

#[tokio::test]
async fn a_registered_action_is_held_to_the_users_words() {
    #[derive(serde::Deserialize, schemars::JsonSchema)]
    struct Order {
        room: String,
    }
    let world = World::new();
    let agent = world.builder().action("order_tea", async |order: Order, _| Ok(order.room)).build().unwrap();
    let reply = r#"{"action":"order_tea","input":{"room":"Atrium"}}"#;
    for (words, status) in [
        ("Order tea to the Atrium", Status::Answered),
        ("Order tea to the library", Status::NeedsInput),
        ("Don't order tea to the Atrium", Status::NeedsInput),
    ] {
        expect(agent.apply_reply(&world.request(), reply, Some(words)).await, status);
    }
    let agent = world.builder().action("book_desk", async |order: Order, _| Ok(order.room)).build().unwrap();
    expect(agent.run(&world.request(), "Book a desk in the Atrium on Friday at 9").await, Status::NeedsInput);
    assert!(world.starts().await.is_empty());
}
