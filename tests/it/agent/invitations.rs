//! Answering invitations, and the mail that goes out where no server schedules.

use std::{fs, sync::Mutex};

use async_trait::async_trait;
use calagent::{
    Error, ErrorKind,
    agent::{Mail, Mailer, Sent},
    calendar::{OpenOptions, open},
};

use super::*;
use crate::calendar::server::Server;

const SYNC: &str = "UID:s|SUMMARY:Sync|DTSTART:20270311T140000Z|DURATION:PT1H|RRULE:FREQ=WEEKLY;COUNT=3|\
    ORGANIZER;CN=Olu:mailto:olu@example.org|ATTENDEE;PARTSTAT=NEEDS-ACTION:mailto:ann@example.org|\
    ATTENDEE;CN=Wen;PARTSTAT=DECLINED:mailto:wen@example.org";
const INVITE: &str = "Book planning with bo@example.org on Friday at 2pm";

/// Keeps what it is given, unless it is down or the address is unknown.
#[derive(Default)]
struct Outbox {
    sent: Mutex<Vec<Mail>>,
    is_down: bool,
}

#[async_trait]
impl Mailer for Outbox {
    async fn send(&self, mail: &Mail) -> calagent::Result<Sent> {
        if self.is_down {
            return Err(Error::new(ErrorKind::HandlerFailed, "down"));
        }
        if mail.to.starts_with("nobody@") {
            return Ok(Sent::Refused("no such user".into()));
        }
        self.sent.lock().unwrap().push(mail.clone());
        Ok(Sent::Accepted)
    }
}

/// Ann's file, with an invitation to a series.
fn invited() -> World {
    let world = World::new();
    let path = world.home.path().join("ann.ics");
    fs::write(&path, ics(&[SYNC])).unwrap();
    let options = OpenOptions { address: Some("ann@example.org".into()), ..OpenOptions::default() };
    World { calendar: open(path.to_str().unwrap(), &options).unwrap(), ..world }
}

/// What a new process says to a command, and the mail that it sends before it ends.
async fn mailing(world: &World, request: Request, command: &str) -> (Outcome, Vec<Mail>) {
    let outbox = Arc::new(Outbox::default());
    let agent = world.builder().mailer(outbox.clone()).build().unwrap();
    let outcome = agent.run(&request, command).await;
    agent.deliver_escalations().await.unwrap();
    let mut sent = outbox.sent.lock().unwrap().clone();
    sent.iter_mut().for_each(|mail| mail.ics = mail.ics.replace("\r\n ", ""));
    (outcome, sent)
}

async fn sent(world: &World, command: &str) -> Mail {
    let (outcome, mut sent) = mailing(world, world.request().yes(true), command).await;
    assert!(outcome.status == Status::Done && sent.len() == 1, "{outcome}\n{sent:#?}");
    sent.remove(0)
}

#[track_caller]
fn holds(mail: &Mail, to: &str, lines: &[&str]) {
    assert!(mail.to == to && lines.iter().all(|line| mail.ics.contains(line)), "{}: {}", mail.to, mail.ics);
}

#[tokio::test]
async fn an_invitation_waits_until_it_is_answered_for_the_series_or_one_date() {
    let world = invited();
    says(world.run("Which invitations have I not answered?").await, Status::Answered, "Sync");
    says(world.run("Who has declined the sync?").await, Status::Answered, "Declined: Wen");
    says(world.run_with_yes("Accept the sync").await, Status::Done, "I send no answer");
    assert!(expect(world.run("Any pending invitations?").await, Status::Answered).events.is_empty());
    expect(world.run_with_yes("Decline the sync on March 18").await, Status::Done);
    let now = world.request().context.now;
    let events = world.agent().agenda(&world.request(), &(now..now + TimeDelta::weeks(3))).await.unwrap();
    assert_eq!(Vec::from_iter(events.iter().map(|event| event.declined)), [false, true, false]);
}

#[tokio::test]
async fn an_answer_goes_to_the_organizer_alone_with_its_comment_or_its_proposal() {
    let world = invited();
    let reply = sent(&world, "Decline tomorrow's sync, comment: at the dentist").await;
    holds(&reply, "olu@example.org", &["METHOD:REPLY", "RECURRENCE-ID", "PARTSTAT=DECLINED", "COMMENT:at the dentist"]);
    assert!(!reply.ics.contains("wen@"), "{}", reply.ics);
    let counter = sent(&world, "Propose moving the sync on March 18 to 4pm").await;
    holds(&counter, "olu@example.org", &["METHOD:COUNTER", "DTSTART:20270318T160000Z"]);
    assert_eq!(world.starts().await, ["Thu 14:00"; 3]);
}

#[tokio::test]
async fn mail_waits_for_a_yes_that_shows_its_addresses_and_never_goes_in_a_dry_run() {
    let world = invited();
    let (_, mail) = mailing(&world, world.request().yes(true).dry_run(true), INVITE).await;
    assert_eq!(mail, []);
    let (question, mail) = mailing(&world, world.request().conversation("c"), INVITE).await;
    says(question, Status::NeedsInput, "an invitation to bo@example.org");
    assert_eq!(mail, []);
    let (_, mail) = mailing(&world, world.request().conversation("c"), "yes").await;
    holds(&mail[0], "bo@example.org", &["METHOD:REQUEST", "ORGANIZER", "mailto:ann@example.org"]);
}

#[tokio::test]
async fn guests_hear_of_what_concerns_them_and_of_its_undoing() {
    let world = invited();
    sent(&world, INVITE).await;
    let (outcome, mail) = mailing(&world, world.request().yes(true), "Remind me an hour before planning").await;
    assert_eq!((outcome.status, mail), (Status::Done, Vec::new()));
    let moved = sent(&world, "Move planning to 4pm").await;
    holds(&moved, "bo@example.org", &["METHOD:REQUEST", "SEQUENCE:1", "T160000"]);
    assert!(!moved.ics.contains("VALARM"), "{}", moved.ics);
    holds(&sent(&world, "undo").await, "bo@example.org", &["METHOD:REQUEST", "SEQUENCE:3", "T140000"]);
    holds(&sent(&world, "Cancel planning").await, "bo@example.org", &["METHOD:CANCEL", "SEQUENCE:4"]);
}

#[tokio::test]
async fn mail_outlives_a_server_that_is_down_and_a_refusal_reaches_a_person() {
    let world = invited();
    let agent = world.builder().mailer(Arc::new(Outbox { is_down: true, ..Outbox::default() })).build().unwrap();
    expect(agent.run(&world.request().yes(true), INVITE).await, Status::Done);
    let wait = agent.deliver_escalations().await.unwrap().retry_in.unwrap();
    drop(agent);
    tokio::time::sleep(wait).await;
    let (_, mail) =
        mailing(&world, world.request().yes(true), "Book a chat with nobody@example.org on Monday at 9").await;
    assert_eq!(Vec::from_iter(mail.iter().map(|mail| &*mail.to)), ["bo@example.org"]);
    let raised = world.agent().escalations(Some("ann"), 9).await.unwrap();
    assert!(format!("{raised:?}").contains("no such user"), "{raised:?}");
}

#[tokio::test]
async fn what_a_server_sends_is_not_mailed_as_well() {
    for schedules in [true, false] {
        let server = Server::start().await;
        server.script().schedules = schedules;
        let [user, password, address] = ["me", "secret", "account@example.org"].map(|text| Some(text.into()));
        let account = OpenOptions { user, password, address, ..OpenOptions::default() };
        let world = World { calendar: open(&format!("{}/home/work/", server.url), &account).unwrap(), ..World::new() };
        let (outcome, mail) = mailing(&world, world.request().yes(true), INVITE).await;
        assert_eq!((outcome.status, mail.len()), (Status::Done, usize::from(!schedules)), "{outcome}");
    }
}
