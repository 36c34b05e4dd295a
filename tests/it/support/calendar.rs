//! Builds events and edits, and holds the suite that every store must pass.

use std::sync::Arc;

use calagent::{
    ErrorKind, Result,
    action::{Cleared, Scope},
    calendar::{
        Agenda, Calendar, Contents, Edit, NewEvent, Occurrence, Patch, Person, Snapshot, Write, login::Service,
    },
    when::{Span, Window, Zone},
};
use chrono::{DateTime, NaiveDateTime, TimeDelta, Utc};

/// The user's zone, which is west of UTC and changes its clocks on 14 March 2027.
pub fn chicago() -> Zone {
    "America/Chicago".parse().unwrap()
}

/// A time in 2027 on the user's clock, such as `03-10 09:00`.
pub fn at(time: &str) -> DateTime<Utc> {
    chicago().instant(NaiveDateTime::parse_from_str(&format!("2027-{time}"), "%Y-%m-%d %H:%M").unwrap())
}

pub fn now() -> DateTime<Utc> {
    at("03-01 08:00")
}

pub fn year() -> Window {
    at("01-01 00:00")..at("12-31 00:00")
}

pub fn hour(start: &str) -> Span {
    Span::Timed { start: at(start), end: at(start) + TimeDelta::hours(1) }
}

pub fn person(name: &str, address: Option<&str>) -> Person {
    Person { name: Some(name.into()), address: address.map(Into::into) }
}

pub fn event(title: &str, start: &str) -> NewEvent {
    let first = Occurrence::new(uuid::Uuid::new_v4().to_string(), title.into(), hour(start));
    NewEvent { first, zone: chicago() }
}

pub fn repeating(rule: &str, mut new: NewEvent) -> NewEvent {
    new.first.rule = Some(rule.into());
    new
}

pub fn book(title: &str, start: &str) -> Edit {
    Edit::Create(event(title, start))
}

pub fn move_to(start: &str) -> Patch {
    Patch { span: Some(hour(start)), ..Patch::default() }
}

pub fn rename(title: &str) -> Patch {
    Patch { title: Some(title.into()), ..Patch::default() }
}

/// A calendar with a `VEVENT` for each of `events`, whose lines are separated by `|`.
pub fn ics(events: &[&str]) -> String {
    let events: String = events.iter().map(|lines| format!("BEGIN:VEVENT|{lines}|END:VEVENT|")).collect();
    format!("BEGIN:VCALENDAR|VERSION:2.0|PRODID:test|{events}END:VCALENDAR|").replace('|', "\r\n")
}

pub fn snapshot(contents: Contents) -> Snapshot {
    Snapshot::new(contents, Vec::new(), Arc::default(), chicago())
}

pub fn parsed(text: &str) -> Snapshot {
    snapshot(Contents::from_ics(text).unwrap())
}

pub fn listed(events: &[&str]) -> Vec<String> {
    listing(&parsed(&ics(events)))
}

/// A calendar with `head` before its events.
pub fn headed(head: &str, events: &[&str]) -> String {
    ics(events).replacen("BEGIN:VEVENT", &format!("{}\r\nBEGIN:VEVENT", head.replace('|', "\r\n")), 1)
}

pub async fn read(calendar: &dyn Calendar) -> Snapshot {
    snapshot(calendar.read(&year()).await.unwrap())
}

/// The year's occurrences, each as `03-10 09:00 Title` or `03-10 Title`.
pub fn listing(snapshot: &Snapshot) -> Vec<String> {
    let line = |found: Occurrence| match found.span {
        Span::Timed { start, .. } => format!("{} {}", chicago().wall(start).format("%m-%d %H:%M"), found.title),
        Span::Days { start, .. } => format!("{} {}", start.format("%m-%d"), found.title),
    };
    snapshot.between(&year()).unwrap().into_iter().map(line).collect()
}

pub async fn list(calendar: &dyn Calendar) -> Vec<String> {
    listing(&read(calendar).await)
}

pub async fn nth(calendar: &dyn Calendar, index: usize) -> Occurrence {
    read(calendar).await.between(&year()).unwrap().swap_remove(index)
}

pub async fn prepare(calendar: &dyn Calendar, edits: &[Edit]) -> Vec<Write> {
    read(calendar).await.prepare(edits, now()).unwrap()
}

pub async fn apply(calendar: &dyn Calendar, edits: &[Edit]) -> Result<Vec<Write>> {
    calendar.write(&read(calendar).await.prepare(edits, now())?).await
}

/// Changes the year's occurrence number `index`.
pub async fn update(calendar: &dyn Calendar, index: usize, scope: Scope, patch: Patch) -> Result<Vec<Write>> {
    apply(calendar, &[Edit::Update(nth(calendar, index).await, scope, patch)]).await
}

pub async fn cancel(calendar: &dyn Calendar, index: usize, scope: Scope) -> Vec<Write> {
    apply(calendar, &[Edit::Cancel(nth(calendar, index).await, scope)]).await.unwrap()
}

/// Takes back `writes`, after the round trip through JSON that the journal gives them.
pub async fn undo(calendar: &dyn Calendar, writes: &[Write]) -> Result<Vec<Write>> {
    let kept: Vec<Write> = serde_json::from_str(&serde_json::to_string(writes).unwrap()).unwrap();
    calendar.write(&kept.iter().rev().map(Write::inverse).collect::<Vec<_>>()).await
}

/// Runs the suite on an empty calendar, which `other` opens as a second client.
pub async fn check_store(calendar: &dyn Calendar, other: &dyn Calendar) {
    changes_are_undone_in_turn(calendar).await;
    a_series_is_split_and_rejoined(calendar).await;
    guests_and_text_come_back(calendar).await;
    details_and_rules_change_and_come_back(calendar).await;
    landed_tells_before_from_after(calendar).await;
    anothers_edit_is_never_overwritten(calendar, other).await;
}

/// It has one reminder for an event, and one field for both free and tentative.
fn is_outlook(calendar: &dyn Calendar) -> bool {
    calendar.id().starts_with("microsoft:")
}

async fn changes_are_undone_in_turn(calendar: &dyn Calendar) {
    let booked = apply(calendar, &[book("Dentist", "03-10 09:00")]).await.unwrap();
    let moved = update(calendar, 0, Scope::This, move_to("03-16 14:00")).await.unwrap();
    assert_eq!(list(calendar).await, ["03-16 14:00 Dentist"]);
    assert_eq!(undo(calendar, &booked).await.unwrap_err().kind, ErrorKind::Conflict);
    let cancelled = cancel(calendar, 0, Scope::This).await;
    assert!(list(calendar).await.is_empty());
    undo(calendar, &cancelled).await.unwrap();
    assert_eq!(list(calendar).await, ["03-16 14:00 Dentist"]);
    undo(calendar, &moved).await.unwrap();
    assert_eq!(list(calendar).await, ["03-10 09:00 Dentist"]);
    undo(calendar, &booked).await.unwrap();
    assert!(list(calendar).await.is_empty());
}

async fn a_series_is_split_and_rejoined(calendar: &dyn Calendar) {
    let series = repeating("FREQ=WEEKLY;BYDAY=TU;COUNT=4", event("Choir", "03-02 19:00"));
    let mut done = vec![apply(calendar, &[Edit::Create(series)]).await.unwrap()];
    done.push(update(calendar, 3, Scope::This, rename("Concert")).await.unwrap());
    done.push(cancel(calendar, 0, Scope::This).await);
    let before = list(calendar).await;
    let split = update(calendar, 1, Scope::Following, move_to("03-18 18:00")).await.unwrap();
    assert_eq!(list(calendar).await, ["03-09 19:00 Choir", "03-18 18:00 Choir", "03-25 18:00 Concert"]);
    undo(calendar, &split).await.unwrap();
    assert_eq!(list(calendar).await, before);
    for writes in done.iter().rev() {
        undo(calendar, writes).await.unwrap();
    }
    assert!(list(calendar).await.is_empty());
}

async fn guests_and_text_come_back(calendar: &dyn Calendar) {
    let mut new =
        event("Thé; <b>& C:\\new,\nEND:VEVENT — 会議会議会議会議会議会議会議会議会議会議会議会議", "04-01 10:00");
    new.first.people =
        vec![person("Okoye, Ngozi", Some("ngozi@example.org")), person("Tomás", None), person("Wen", None)];
    new.first.location = Some("Room 4, east wing".into());
    new.first.reminders = vec![TimeDelta::minutes(10), TimeDelta::days(1)];
    (new.first.notes, new.first.link) = (Some("1) a, b;\n2) c".into()), Some("https://example.org/j?a=1&b=2".into()));
    (new.first.private, new.first.tentative, new.first.busy) = (true, true, false);
    (new.first.optional, new.first.end_zone) = (new.first.people[..1].to_vec(), "Asia/Tokyo".parse().ok());
    if is_outlook(calendar) {
        (new.first.tentative, new.first.reminders) = (false, new.first.reminders[1..].into());
    }
    let booked = apply(calendar, &[Edit::Create(new.clone())]).await.unwrap();
    let mails = Service::of(calendar.id()).is_some();
    assert_eq!(nth(calendar, 0).await, Occurrence { zone: Some(chicago()), mails, ..new.first.clone() });
    let later = snapshot(calendar.read_with_guests(&(at("09-01 00:00")..at("09-02 00:00"))).await.unwrap());
    assert_eq!(later.contacts("ngozi"), new.first.people[..1]);
    assert!(later.contacts("Tomás").is_empty() && later.sender(None).is_some() == mails);
    undo(calendar, &booked).await.unwrap();
}

async fn details_and_rules_change_and_come_back(calendar: &dyn Calendar) {
    let mut new = repeating("FREQ=WEEKLY;BYDAY=TU,TH;COUNT=6", event("Swim", "03-02 07:00"));
    (new.first.notes, new.first.reminders) = (Some("Lane 3".into()), vec![TimeDelta::minutes(15)]);
    let mut done = vec![apply(calendar, &[Edit::Create(new)]).await.unwrap()];
    let original = nth(calendar, 0).await;
    let (hour, none) = (TimeDelta::hours(1), Patch::default);
    type Holds = fn(&Occurrence) -> bool;
    let changes: [(Patch, Holds); 7] = [
        (Patch { notes: Some("Fins".into()), ..none() }, |event| event.notes.as_deref() == Some("Lane 3\nFins")),
        (Patch { link: Some("https://example.org/a".into()), ..none() }, |event| event.link.is_some()),
        (Patch { private: Some(true), ..none() }, |event| event.private),
        (Patch { busy: Some(false), ..none() }, |event| !event.busy),
        (Patch { busy: Some(true), tentative: Some(true), ..none() }, |event| event.busy && event.tentative),
        (Patch { cleared: Some(Cleared::Reminders), add_reminders: vec![hour], ..none() }, |event| {
            event.reminders == [TimeDelta::hours(1)]
        }),
        (Patch { remove_reminders: vec![hour], ..none() }, |event| event.reminders.is_empty()),
    ];
    for (patch, holds) in changes {
        let writes = prepare(calendar, &[Edit::Update(nth(calendar, 0).await, Scope::Series, patch.clone())]).await;
        assert!(!calendar.landed(&writes[0]).await.unwrap(), "{patch:?}");
        done.push(calendar.write(&writes).await.unwrap());
        assert!(calendar.landed(&writes[0]).await.unwrap() && holds(&nth(calendar, 5).await), "{patch:?}");
    }
    let mondays = Patch { rule: Some("FREQ=WEEKLY;BYDAY=MO".into()), ..move_to("03-15 08:00") };
    done.push(update(calendar, 2, Scope::Following, mondays).await.unwrap());
    assert_eq!(list(calendar).await, ["03-02 07:00 Swim", "03-04 07:00 Swim", "03-15 08:00 Swim"]);
    for writes in done[1..].iter().rev() {
        undo(calendar, writes).await.unwrap();
    }
    assert_eq!(nth(calendar, 0).await, original);
    undo(calendar, &done[0]).await.unwrap();
}

async fn landed_tells_before_from_after(calendar: &dyn Calendar) {
    for step in 0..3 {
        let edit = match step {
            0 => book("Vet", "05-03 11:00"),
            1 => Edit::Update(nth(calendar, 0).await, Scope::This, move_to("05-04 11:00")),
            _ => Edit::Cancel(nth(calendar, 0).await, Scope::This),
        };
        let writes = prepare(calendar, &[edit]).await;
        assert!(!calendar.landed(&writes[0]).await.unwrap(), "step {step}");
        calendar.write(&writes).await.unwrap();
        assert!(calendar.landed(&writes[0]).await.unwrap(), "step {step}");
        assert_eq!(calendar.write(&writes).await.unwrap_err().kind, ErrorKind::Conflict, "step {step}");
    }
}

async fn anothers_edit_is_never_overwritten(calendar: &dyn Calendar, other: &dyn Calendar) {
    apply(calendar, &[book("Review", "06-01 10:00")]).await.unwrap();
    let review = nth(calendar, 0).await;
    let unrelated = prepare(calendar, &[book("Gym", "06-03 07:00")]).await;
    let moving = [book("Walk", "06-02 10:00"), Edit::Update(review.clone(), Scope::This, move_to("06-01 15:00"))];
    let stale = [prepare(calendar, &moving).await, prepare(calendar, &[Edit::Cancel(review, Scope::This)]).await];
    update(other, 0, Scope::This, rename("Audit")).await.unwrap();
    for writes in stale {
        assert_eq!(calendar.write(&writes).await.unwrap_err().kind, ErrorKind::Conflict);
    }
    calendar.write(&unrelated).await.unwrap();
    assert_eq!(list(other).await, ["06-01 10:00 Audit", "06-03 07:00 Gym"]);
}
