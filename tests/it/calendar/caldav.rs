//! CalDAV, against the faults that real servers have.

use std::{sync::Arc, time::Duration};

use axum::http::Method;
use calagent::{
    Error, ErrorKind,
    action::Scope,
    calendar::{Agenda, Calendar, Edit, OpenOptions, open},
};

use super::server::{Fault, Server};
use crate::support::calendar::*;

fn account() -> OpenOptions {
    OpenOptions { user: Some("me".into()), password: Some("hunter2".into()), ..OpenOptions::default() }
}

fn work(server: &Server, options: &OpenOptions) -> Arc<dyn Calendar> {
    open(&format!("{}/home/work/", server.url), options).unwrap()
}

async fn failure(location: &str, options: &OpenOptions) -> Error {
    open(location, options).unwrap().read(&year()).await.unwrap_err()
}

/// A server with one event, under a name that its UID does not give away.
async fn with_review() -> (Server, Arc<dyn Calendar>) {
    let server = Server::start().await;
    let review = ics(&["UID:r|SUMMARY:Review|DTSTART:20270310T150000Z|DTEND:20270310T160000Z"]);
    server.script().stored.insert("/home/work/7%20F.ics".into(), (0, review));
    let calendar = work(&server, &OpenOptions { timeout: Some(Duration::from_secs(1)), ..account() });
    (server, calendar)
}

#[tokio::test]
async fn the_store_suite_passes_with_and_without_etag_headers() {
    for hides_etags in [false, true] {
        let server = Server::start().await;
        server.script().hides_etags = hides_etags;
        check_store(&*work(&server, &account()), &*work(&server, &account())).await;
    }
}

#[tokio::test]
async fn a_calendar_is_found_from_the_servers_address_and_chosen_by_name() {
    let server = Server::start().await;
    let message = failure(&server.url, &account()).await.message;
    assert!(message.contains("several") && message.contains("\"Family\"") && !message.contains("Chores"), "{message}");
    let named = |name: &str| OpenOptions { calendar_name: Some(name.into()), ..account() };
    assert!(failure(&server.url, &named("Gym")).await.message.contains("no calendar called \"Gym\""));
    apply(&*open(&server.url, &named("family")).unwrap(), &[book("Picnic", "06-05 12:00")]).await.unwrap();
    assert!(server.script().stored.first_key_value().unwrap().0.starts_with("/home/family/"));
    assert!(
        failure(&format!("{}/home/wrok/", server.url), &named("Work")).await.message.contains("no CalDAV calendar")
    );
}

#[tokio::test]
async fn an_event_is_changed_at_its_own_href() {
    let (server, calendar) = with_review().await;
    update(&*calendar, 0, Scope::This, move_to("03-11 09:00")).await.unwrap();
    assert_eq!(server.script().stored.keys().collect::<Vec<_>>(), ["/home/work/7%20F.ics"]);
    assert_eq!(list(&*calendar).await, ["03-11 09:00 Review"]);
}

#[tokio::test]
async fn a_refused_write_is_never_reported_as_done() {
    let (server, calendar) = with_review().await;
    for code in [409, 403, 500, 507, 302] {
        server.script().faults.push_back(Fault::Refuse(code));
        let error = update(&*calendar, 0, Scope::This, move_to("03-11 09:00")).await.unwrap_err();
        assert!(error.kind == ErrorKind::CalendarUnwritable && error.message.contains(&code.to_string()), "{error}");
    }
    assert_eq!((list(&*calendar).await, server.count(Method::PUT)), (vec!["03-10 09:00 Review".to_owned()], 5));
}

#[tokio::test]
async fn an_edit_just_before_our_write_wins_and_the_rest_is_taken_back() {
    let (server, calendar) = with_review().await;
    server.script().faults.extend([Fault::None, Fault::Race]);
    let edits = [book("Walk", "03-12 09:00"), Edit::Cancel(nth(&*calendar, 0).await, Scope::This)];
    assert_eq!(apply(&*calendar, &edits).await.unwrap_err().kind, ErrorKind::Conflict);
    assert_eq!(list(&*calendar).await, ["03-10 09:00 Their Review"]);
}

#[tokio::test]
async fn a_write_whose_answer_is_lost_books_once() {
    for (fault, puts) in [(Fault::StoreAndStall, 1), (Fault::StoreAndAnswer(502), 1), (Fault::Stall, 2)] {
        let (server, calendar) = with_review().await;
        server.script().faults.push_back(fault);
        let booked = apply(&*calendar, &[book("Walk", "03-12 09:00")]).await.unwrap();
        assert_eq!((list(&*calendar).await.len(), server.count(Method::PUT)), (2, puts));
        undo(&*calendar, &booked).await.unwrap();
    }
}

#[tokio::test]
async fn a_lost_answer_that_cannot_be_checked_is_settled_later() {
    let (server, calendar) = with_review().await;
    let writes = prepare(&*calendar, &[Edit::Update(nth(&*calendar, 0).await, Scope::This, rename("Audit"))]).await;
    server.script().faults.push_back(Fault::StoreAndGoDown);
    assert_eq!(calendar.write(&writes).await.unwrap_err().kind, ErrorKind::OutcomeUnknown);
    assert!(calendar.landed(&writes[0]).await.is_err());
    server.script().is_down = false;
    assert!(calendar.landed(&writes[0]).await.unwrap());
    assert_eq!(list(&*calendar).await, ["03-10 09:00 Audit"]);
}

#[tokio::test]
async fn only_a_scheduling_server_invites_and_for_the_accounts_own_address() {
    let (server, calendar) = with_review().await;
    assert!(read(&*calendar).await.sender(None).is_none());
    server.script().schedules = true;
    let calendar = work(&server, &OpenOptions { address: Some("private@example.net".into()), ..account() });
    assert!(read(&*calendar).await.sender(None).is_some());
    let mut new = event("Lunch", "03-12 12:00");
    new.first.people.push(person("Wen", Some("wen@example.org")));
    let booked = apply(&*calendar, &[Edit::Create(new)]).await.unwrap();
    assert!(booked[0].after.as_ref().unwrap().contains("ORGANIZER:mailto:account@example.org\r\n"));
}

#[tokio::test]
async fn credentials_reach_no_other_origin_and_no_message() {
    let (server, other) = (Server::start().await, Server::start().await);
    server.script().elsewhere = Some(format!("{}/dav/", other.url));
    let location = server.url.replace("//", "//me:hunter2@");
    let error = failure(&location, &OpenOptions::default()).await;
    assert!(error.message.contains(&other.url) && other.script().requests.is_empty(), "{error}");
    assert_eq!(server.script().requests[0].1, "Basic bWU6aHVudGVyMg==");
    let id = open(&location, &OpenOptions::default()).unwrap().id().to_owned();
    assert!(!format!("{error} {id} {:?}", account()).contains("hunter2"));
    assert!(
        failure(&server.url, &OpenOptions::default()).await.message.contains("401 Unauthorized; check the CalDAV user")
    );
}

#[cfg(unix)]
#[tokio::test]
async fn a_command_gives_the_password_or_token() {
    let server = Server::start().await;
    let command = |user: Option<&str>, command: &str| OpenOptions {
        user: user.map(Into::into),
        password_command: Some(command.into()),
        ..OpenOptions::default()
    };
    for (user, sent) in [(Some("me"), "Basic bWU6aHVudGVyMg=="), (None, "Bearer hunter2")] {
        read(&*work(&server, &command(user, "echo hunter2; echo notes"))).await;
        assert_eq!(server.script().requests.last().unwrap().1, sent);
    }
    let message = failure(&server.url, &command(None, "echo hunter2; exit 3")).await.message;
    assert!(message.contains("password command failed") && !message.contains("hunter2"), "{message}");
}

#[tokio::test]
async fn a_server_that_is_down_or_silent_is_named() {
    let (server, calendar) = with_review().await;
    server.script().is_down = true;
    assert!(calendar.read(&year()).await.unwrap_err().message.contains("503"));
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let options = OpenOptions { timeout: Some(Duration::from_millis(50)), ..account() };
    let error = failure(&format!("http://{}/", silent.local_addr().unwrap()), &options).await;
    assert!(error.kind == ErrorKind::CalendarUnreadable && error.message.contains("timed out"), "{error}");
}

#[tokio::test]
async fn what_a_server_holds_back_never_passes_for_free_time() {
    let (server, calendar) = with_review().await;
    let add = |href: &str, inside: &str| {
        server.script().extra = format!("<response><href>/home/{href}</href>{inside}</response>");
    };
    let whole = |code: &str| format!("<status>HTTP/1.1 {code} No</status>");
    let properties = |code: &str| format!("<propstat><prop><getetag/></prop>{}</propstat>", whole(code));
    for (href, code) in [("work/", "403"), ("work/", "404"), ("work/b.ics", "403"), ("work/b.ics", "423")] {
        for inside in [whole(code), properties(code)].iter().take(if code == "404" { 1 } else { 2 }) {
            add(href, inside);
            assert!(calendar.read(&year()).await.is_err_and(|error| error.message.contains(code)), "{href} {inside}");
        }
    }
    for (href, inside) in [("work/b.ics", whole("404")), ("work/", properties("404"))] {
        add(href, &inside);
        assert_eq!(list(&*calendar).await, ["03-10 09:00 Review"]);
    }
    add("boss/", &whole("403"));
    assert!(failure(&server.url, &account()).await.message.contains("several calendars"));
}

#[tokio::test]
async fn too_large_an_answer_is_refused() {
    let server = Server::start().await;
    for (extra, limit) in [
        ("<a/>".repeat(3_000_000), "XML nodes"),
        (" ".repeat(64 << 20), "64 MiB"),
        ("=".repeat(3_000_001), "attributes"),
        ("<response/>".repeat(300_001), "resources"),
        ((0..9000).map(|prefix| format!("<a xmlns:n{prefix}='u'>")).collect(), "namespaces"),
    ] {
        server.script().extra = extra;
        let error = work(&server, &account()).read(&year()).await.unwrap_err();
        assert!(error.kind == ErrorKind::TooLarge && error.message.contains(limit), "{error}");
    }
}
