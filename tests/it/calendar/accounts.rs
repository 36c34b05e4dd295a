//! Google and Microsoft, against stand-ins.

use axum::http::Method;
use calagent::{
    ErrorKind, Status,
    action::Scope,
    calendar::{Edit, MemoryCalendar, Occurrence, OpenOptions, open},
};
use serde_json::{Value, json};

use crate::support::{
    calendar::*,
    meeting::{self, User},
    provider::{
        Api, Fault, StandIn,
        google::Google,
        graph::{self, Graph},
    },
};

/// A test for each provider.
macro_rules! for_both {
    ($($name:ident,)+) => {
        mod on_google { $(#[tokio::test] async fn $name() { super::$name(super::StandIn::<super::Google>::start().await).await })+ }
        mod on_graph { $(#[tokio::test] async fn $name() { super::$name(super::StandIn::<super::Graph>::start().await).await })+ }
    };
}

for_both! {
    the_store_suite_passes,
    a_meeting_is_arranged_answered_and_cancelled,
    series_changes_are_undone,
    an_edit_that_comes_in_between_is_not_overwritten,
    a_lost_answer_or_a_throttle_books_once,
    a_change_that_fails_half_way_is_taken_back,
    a_later_run_asks_once_and_books_in_two,
    a_refused_token_says_how_to_log_in,
}

async fn the_store_suite_passes(server: StandIn<impl Api>) {
    check_store(&*server.calendar("ann"), &*server.calendar("ann")).await;
}

async fn a_meeting_is_arranged_answered_and_cancelled(server: StandIn<impl Api>) {
    let [ann, bob] = ["ann", "bob"].map(|name| User::new(server.calendar(name)));
    meeting::is_arranged_answered_and_cancelled(&ann, &bob).await;
}

async fn series_changes_are_undone(server: StandIn<impl Api>) {
    meeting::series_changes_are_undone(&User::new(server.calendar("ann"))).await;
}

async fn an_edit_that_comes_in_between_is_not_overwritten(server: StandIn<impl Api>) {
    let calendar = &*server.calendar("ann");
    apply(calendar, &[book("Review", "06-01 10:00")]).await.unwrap();
    let review = nth(calendar, 0).await;
    server.script().faults.push_back(Fault::Race);
    let moved = update(calendar, 0, Scope::This, move_to("06-02 10:00")).await;
    server.script().faults.push_back(Fault::Race);
    let cancelled =
        apply(calendar, &[Edit::Cancel(Occurrence { title: "Theirs".into(), ..review }, Scope::This)]).await;
    assert_eq!([moved, cancelled].map(|result| result.unwrap_err().kind), [ErrorKind::Conflict; 2]);
    assert_eq!(list(calendar).await, ["06-01 10:00 Theirs"]);
}

async fn a_lost_answer_or_a_throttle_books_once(server: StandIn<impl Api>) {
    let throttles = [Fault::Refuse(429, "rateLimitExceeded"), Fault::Refuse(403, "userRateLimitExceeded")];
    let calendar = &*server.calendar("ann");
    for faults in [&[Fault::Lose][..], &[Fault::Refuse(503, "backendError")], &throttles] {
        server.script().faults.extend(faults);
        let booked = apply(calendar, &[book("Vet", "05-03 11:00")]).await.unwrap();
        server.script().faults.extend(faults);
        let moved = update(calendar, 0, Scope::This, move_to("05-04 11:00")).await.unwrap();
        assert_eq!(list(calendar).await, ["05-04 11:00 Vet"]);
        server.script().faults.extend(faults);
        undo(calendar, &moved).await.unwrap();
        server.script().faults.extend(faults);
        undo(calendar, &booked).await.unwrap();
        assert!(list(calendar).await.is_empty());
    }
    server.script().faults.extend([throttles[0]; 5]);
    assert!(apply(calendar, &[book("Vet", "05-03 11:00")]).await.unwrap_err().message.contains("try again later"));
}

async fn a_change_that_fails_half_way_is_taken_back(server: StandIn<impl Api>) {
    let calendar = &*server.calendar("ann");
    apply(calendar, &[Edit::Create(repeating("FREQ=WEEKLY;COUNT=3", event("Choir", "03-02 19:00")))]).await.unwrap();
    update(calendar, 1, Scope::This, rename("Concert")).await.unwrap();
    let before = list(calendar).await;
    for scope in [Scope::Series, Scope::Following] {
        server.script().faults.extend([Fault::None, Fault::Refuse(400, "invalid")]);
        let index = usize::from(scope == Scope::Following) * 2;
        let start = ["03-02 18:00", "", "03-16 18:00"][index];
        assert_eq!(
            update(calendar, index, scope, move_to(start)).await.unwrap_err().kind,
            ErrorKind::CalendarUnwritable
        );
        assert_eq!(list(calendar).await, before);
    }
}

async fn a_later_run_asks_once_and_books_in_two<A: Api>(server: StandIn<A>) {
    let cache = tempfile::tempdir().unwrap();
    let run = |name| {
        let options = OpenOptions { cache: Some(cache.path().into()), ..server.options(name) };
        User::new(open(&format!("{}:", A::SERVICE), &options).unwrap())
    };
    run("ann").does("Book yoga every Tuesday at 9am, 3 times").await;
    run("ann").hears("When is my next yoga?", Status::Answered, "March 16").await;
    server.calls();
    run("ann").hears("When is my next yoga?", Status::Answered, "March 16").await;
    assert_eq!(server.calls().len(), 1);
    run("ann").does("Book lunch with Alex on Friday at 1").await;
    assert_eq!(server.calls().len(), 2);
    run("ann").hears("When do I see Alex?", Status::Answered, "with Alex").await;
    assert_eq!(run("bob").starts().await, "");
}

async fn a_refused_token_says_how_to_log_in<A: Api>(server: StandIn<A>) {
    User::new(server.calendar("stale"))
        .hears("What is on today?", Status::Error, &format!("calagent login {}", A::SERVICE))
        .await;
    let unsafe_root = OpenOptions { api_url: Some("http://api.example.org".into()), ..server.options("ann") };
    assert!(open(&format!("{}:", A::SERVICE), &unsafe_root).is_err());
}

fn patches(server: &StandIn<impl Api>) -> Vec<Vec<String>> {
    let calls = server.calls().into_iter().filter(|call| call.method == Method::PATCH);
    calls
        .inspect(|call| assert!(call.if_match.is_some()))
        .map(|call| call.body.as_object().unwrap().keys().cloned().collect())
        .collect()
}

#[tokio::test]
async fn google_is_sent_only_what_changed_and_mails_only_for_what_guests_share() {
    let server = StandIn::<Google>::start().await;
    let time = |hour| json!({"dateTime": format!("2027-03-11T{hour}:00:00-06:00")});
    let events = [
        json!({"id": "abcd1", "summary": "Sync", "start": time(10), "end": time(11), "hangoutLink": "https://meet.example/abc",
               "colorId": "5", "attendees": [{"email": "room@example.org", "resource": true}]}),
        json!({"id": "abcd2", "summary": "Home", "start": time(10), "end": time(17), "eventType": "workingLocation"}),
    ];
    events.into_iter().for_each(|event| _ = server.send(Method::POST, "calendars/primary/events", event));
    let ann = User::new(server.calendar("ann"));
    ann.hears("What is the link for the sync?", Status::Answered, "https://meet.example/abc").await;
    assert!(!ann.0.run(&ann.1, "Move the sync to 2pm").await.message.contains("clashes"));
    ann.does("Add bob@example.org to the sync").await;
    assert_eq!(patches(&server), [&["start", "end"][..], &["attendees"]]);
    ann.does("Remind me 10 minutes before the sync").await;
    assert!(server.calls().iter().any(|call| call.query.get("sendUpdates").is_some_and(|whom| whom == "none")));
    ann.does("Cancel the sync").await;
    assert!(server.calls().iter().any(|call| call.query.get("sendUpdates").is_some_and(|whom| whom == "all")));
    server.script().api.forgotten = u64::MAX;
    ann.does("undo").await;
    let sync = server.script().api.events["abcd1"].clone();
    assert!(
        sync["status"] == "confirmed" && sync["colorId"] == "5" && sync["attendees"][0]["resource"] == true,
        "{sync}"
    );
}

#[tokio::test]
async fn a_teams_meeting_keeps_its_link_and_what_outlook_lacks_is_refused_by_name() {
    let server = StandIn::<Graph>::start().await;
    let time = |hour| json!({"dateTime": format!("2027-03-11T{hour}:00:00"), "timeZone": "America/Chicago"});
    let html = "<html><body><b>Agenda</b><a href=\"https://teams.example/j\">Join</a></body></html>";
    let sync = json!({"subject": "Sync", "start": time(10), "end": time(11), "body": {"contentType": "html", "content": html},
                      "onlineMeeting": {"joinUrl": "https://teams.example/j"}});
    server.send(Method::POST, "me/events", sync);
    let ann = User::new(server.calendar("ann"));
    ann.does("Move the sync to 2pm").await;
    assert_eq!(patches(&server), [["start", "end", "isAllDay"]]);
    ann.does("Add a note to the sync: a < b").await;
    let body = || server.script().api.events.values().next().map(|sync| sync["body"]["content"].clone());
    assert_eq!(body(), Some(html.replace("</body>", "<br>a &lt; b</body>").into()));
    ann.does("undo").await;
    assert_eq!(body(), Some(html.into()));
    ann.does("Book yoga with bob@example.org every day at 7am, 3 times").await;
    ann.does("Cancel yoga on March 13").await;
    for (command, what) in [
        ("undo", "a cancelled date of a series with guests"),
        ("Move yoga on March 11 to March 12 at 9am", "its neighbour"),
        ("Remove the notes from the sync", "a Teams meeting"),
        ("Remind me a day before and an hour before the sync", "more than one reminder"),
        ("Book rent at 8am on the 31st of every month", "the rule RRULE:FREQ=MONTHLY"),
    ] {
        ann.hears(command, Status::Error, what).await;
    }
    assert_eq!(ann.starts().await, "03-11 07:00, 03-11 14:00, 03-12 07:00");
}

#[tokio::test]
async fn outlook_gets_a_pattern_with_the_rules_own_days_or_none() {
    for (rule, start, fits) in [
        ("FREQ=DAILY;INTERVAL=3;UNTIL=20270401T135959Z", "03-02", true),
        ("FREQ=DAILY;BYDAY=MO,TU,WE,TH,FR;COUNT=12", "03-02", true),
        ("FREQ=WEEKLY;INTERVAL=2;BYDAY=TU,SU;COUNT=9", "03-02", true),
        ("FREQ=WEEKLY;INTERVAL=2;BYDAY=TU,SU;WKST=SU;COUNT=9", "03-02", true),
        ("FREQ=MONTHLY;INTERVAL=2", "03-02", true),
        ("FREQ=MONTHLY;BYMONTHDAY=-1", "01-31", true),
        ("FREQ=MONTHLY;BYMONTHDAY=28,29,30;BYSETPOS=-1", "01-30", true),
        ("FREQ=MONTHLY;BYDAY=-1FR", "03-26", true),
        ("FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=1", "03-01", true),
        ("FREQ=YEARLY", "03-31", true),
        ("FREQ=YEARLY;BYMONTH=11;BYDAY=4TH", "11-25", true),
        ("FREQ=MONTHLY", "01-30", false),
        ("FREQ=MONTHLY;BYMONTHDAY=1,15", "03-01", false),
        ("FREQ=MONTHLY;BYDAY=1MO,3MO", "03-01", false),
        ("FREQ=MONTHLY;BYDAY=5MO", "03-29", false),
        ("FREQ=WEEKLY;BYMONTH=3", "03-01", false),
        ("FREQ=DAILY;INTERVAL=2;BYDAY=MO", "03-01", false),
        ("FREQ=YEARLY;BYDAY=1MO", "01-04", false),
        ("FREQ=HOURLY;COUNT=3", "03-01", false),
    ] {
        let (server, memory) = (StandIn::<Graph>::start().await, MemoryCalendar::new());
        let edit = [Edit::Create(repeating(rule, event("Rent", &format!("{start} 09:00"))))];
        let (calendar, _) = (&*server.calendar("ann"), apply(&memory, &edit).await.unwrap());
        assert_eq!(apply(calendar, &edit).await.is_ok(), fits, "{rule}");
        let wanted = if fits { list(&memory).await } else { Vec::new() };
        let held: Vec<Value> = server.script().api.events.values().flat_map(graph::occurrences).collect();
        let start = |one: &Value| chicago().wall(one["originalStart"].as_str().unwrap().parse().unwrap());
        let held = held.iter().map(start).filter(|&start| chicago().instant(start) < year().end);
        assert_eq!(Vec::from_iter(held.map(|start| start.format("%m-%d %H:%M Rent").to_string())), wanted, "{rule}");
        assert_eq!(list(calendar).await, wanted, "{rule}");
    }
}
