//! One meeting between Ann and Bob at example.org, from the search for its time to its cancellation.

use std::sync::Arc;

use calagent::{Agent, Request, Status, calendar::Calendar, read::Reader};

/// Someone with a calendar and a history, on Wednesday 10 March 2027 in Chicago.
pub struct User(pub Agent, pub Request);

impl User {
    pub fn new(calendar: Arc<dyn Calendar>) -> Self {
        let request =
            Request::new(calendar, "2027-03-10T15:00:00Z".parse().unwrap(), "America/Chicago".parse().unwrap());
        Self(Agent::builder().reader(Reader::Direct).build().unwrap(), request.yes(true))
    }

    pub async fn hears(&self, command: &str, status: Status, words: &str) {
        let outcome = self.0.run(&self.1, command).await;
        assert!(outcome.status == status && outcome.message.contains(words), "{command}: {outcome}");
    }

    pub async fn does(&self, command: &str) {
        self.hears(command, Status::Done, "").await;
    }

    /// The starts of the next four weeks, such as `03-11 14:00`.
    pub async fn starts(&self) -> String {
        let now = self.1.context.now;
        let events = self.0.agenda(&self.1, &(now..now + chrono::TimeDelta::weeks(4))).await.unwrap();
        let start = |event: &calagent::outcome::Event| match event.start {
            calagent::outcome::Moment::Time(time) => time.format("%m-%d %H:%M").to_string(),
            calagent::outcome::Moment::Date(date) => date.format("%m-%d").to_string(),
        };
        events.iter().map(start).collect::<Vec<_>>().join(", ")
    }
}

pub async fn is_arranged_answered_and_cancelled(ann: &User, bob: &User) {
    bob.does("Book therapy on Monday from 9am to 2pm").await;
    ann.hears("Find an hour with bob@example.org on Monday", Status::Answered, "1. Monday, March 15, 2027, 2:00 pm")
        .await;
    ann.hears("Find an hour with zoe@example.net on Monday", Status::Answered, "cannot see the time").await;
    let invite = "Book a review with bob@example.org on Monday at 2pm";
    assert_eq!(ann.0.run(&ann.1.clone().yes(false), invite).await.status, Status::NeedsInput);
    assert_eq!(bob.starts().await, "03-15 09:00");
    ann.does(invite).await;
    ann.does("Move the review to 4pm").await;
    bob.hears("Which invitations have I not answered?", Status::Answered, "4:00 pm").await;
    bob.hears("Move the review to 5pm", Status::NeedsInput, "organizes").await;
    bob.does("Accept the review").await;
    ann.hears("Who has accepted the review?", Status::Answered, "Accepted: bob").await;
    bob.does("Decline the review").await;
    ann.hears("Who has accepted the review?", Status::Answered, "Declined: bob").await;
    ann.does("Cancel the review").await;
    assert_eq!((ann.starts().await, bob.starts().await), (String::new(), "03-15 09:00".into()));
}

/// Each change is undone in turn, back to an empty calendar.
pub async fn series_changes_are_undone(ann: &User) {
    let steps = [
        ("Book yoga every Tuesday at 9am, 3 times", "03-16 09:00, 03-23 09:00, 03-30 09:00"),
        ("Move yoga on March 23 to 11am", "03-16 09:00, 03-23 11:00, 03-30 09:00"),
        ("Cancel yoga on March 16", "03-23 11:00, 03-30 09:00"),
        ("Rename the whole yoga series to Pilates", "03-23 11:00, 03-30 09:00"),
        ("Move the whole pilates series on March 30 to 8am", "03-23 11:00, 03-30 08:00"),
        ("Add a retreat on March 20 all day", "03-20, 03-23 11:00, 03-30 08:00"),
        ("Move the retreat to March 21 from 2pm to 3pm", "03-21 14:00, 03-23 11:00, 03-30 08:00"),
        ("Cancel the retreat", "03-23 11:00, 03-30 08:00"),
        ("Cancel the whole pilates series", ""),
    ];
    for (command, starts) in steps {
        ann.does(command).await;
        assert_eq!(ann.starts().await, starts, "{command}");
    }
    for (command, starts) in steps.into_iter().rev() {
        assert_eq!(ann.starts().await, starts, "before undoing {command}");
        ann.does("undo").await;
    }
    assert_eq!(ann.starts().await, "");
}
