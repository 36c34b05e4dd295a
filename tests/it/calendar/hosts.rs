//! CalDAV as hosts run it, and published feeds.

use std::{
    fs,
    sync::{Arc, Mutex},
};

use axum::{
    Router,
    http::{HeaderMap, Method, StatusCode},
    response::IntoResponse,
};
use calagent::{
    action::Scope,
    calendar::{Edit, OpenOptions, open},
};

use super::server::Server;
use crate::support::{calendar::*, program::Program};

fn account(password: &str) -> OpenOptions {
    OpenOptions { user: Some("me".into()), password: Some(password.into()), ..OpenOptions::default() }
}

#[tokio::test]
async fn digest_is_answered_and_a_later_run_goes_straight_to_the_calendar() {
    let (server, cache) = (Server::start().await, tempfile::tempdir().unwrap());
    server.script().wants_digest = true;
    let url = format!("{}/home/work/", server.url);
    assert!(open(&url, &account("guess")).unwrap().read(&year()).await.unwrap_err().message.contains("401"));
    let run = || open(&url, &OpenOptions { cache: Some(cache.path().into()), ..account("secret") }).unwrap();
    apply(&*run(), &[book("Dentist", "03-10 09:00")]).await.unwrap();
    server.script().requests.clear();
    assert_eq!((list(&*run()).await, server.script().requests.len()), (vec!["03-10 09:00 Dentist".into()], 1));
}

#[tokio::test]
async fn a_name_in_the_trash_bin_stops_neither_undo_nor_cancel() {
    let server = Server::start().await;
    server.script().trash = Some(Vec::new());
    let calendar = &*open(&format!("{}/home/work/", server.url), &account("secret")).unwrap();
    apply(calendar, &[book("Dentist", "03-10 09:00")]).await.unwrap();
    undo(calendar, &cancel(calendar, 0, Scope::This).await).await.unwrap();
    assert_eq!(list(calendar).await, ["03-10 09:00 Dentist"]);
    let name = server.script().stored.keys().next().cloned();
    server.script().trash = Some(name.into_iter().collect());
    cancel(calendar, 0, Scope::This).await;
    assert_eq!((list(calendar).await.len(), server.count(Method::DELETE)), (0, 3));
}

#[tokio::test]
async fn the_preferred_address_organizes() {
    let server = Server::start().await;
    server.script().schedules = true;
    server.script().prefers_alias = true;
    let mut new = event("Review", "03-10 09:00");
    new.first.people = vec![person("Wen", Some("wen@example.org"))];
    let calendar = open(&format!("{}/home/work/", server.url), &account("secret")).unwrap();
    let stored = apply(&*calendar, &[Edit::Create(new)]).await.unwrap().remove(0).after.unwrap();
    assert!(stored.contains("ORGANIZER:mailto:alias@example.org"), "{stored}");
}

/// What a feed's host answers, and the headers that it was sent.
type Host = Arc<Mutex<(u16, String, Vec<HeaderMap>)>>;

async fn publish(text: String) -> (String, Host) {
    let (listener, host) =
        (tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap(), Host::new(Mutex::new((200, text, Vec::new()))));
    let (address, shared) = (listener.local_addr().unwrap(), host.clone());
    let serve = async move |headers: HeaderMap| {
        let (status, text, seen) = &mut *shared.lock().unwrap();
        let status = if *status == 200 && headers.contains_key("if-none-match") { 304 } else { *status };
        seen.push(headers);
        (StatusCode::from_u16(status).unwrap(), [("etag", "\"1\"")], text.clone()).into_response()
    };
    tokio::spawn(axum::serve(listener, Router::new().fallback(serve)).into_future());
    (format!("{address}/private-s3cret/basic.ics"), host)
}

/// Makes the copies in a home look as if they had been fetched long ago.
fn age_the_copies(program: &Program) {
    for file in
        walkdir::WalkDir::new(program.path("cache")).into_iter().flatten().filter(|file| file.file_type().is_file())
    {
        let text = fs::read_to_string(file.path()).unwrap();
        assert!(!format!("{file:?}{text}").contains("s3cret"));
        fs::write(file.path(), text.replace("\"checked\":\"2", "\"checked\":\"1")).unwrap();
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_feed_is_busy_time_is_asked_for_seldom_and_stays_a_secret() {
    let (address, host) = publish(ics(&["UID:a|SUMMARY:Match|DTSTART:20270311T170000Z|DURATION:PT3H"])).await;
    let program = Program::new();
    let run = |flag: &str, scheme: &str, command: &str, status| {
        let mut command = program.command(&[&format!("{flag}{scheme}://{address}"), "--log=debug", command]);
        let run = crate::support::program::Run::of(command.env("CALAGENT_CALDAV_TOKEN", "other"), "").exits(status);
        assert!(!format!("{run:?}").contains("s3cret"), "{run:?}");
        run.stdout + &run.stderr
    };
    let (book, asked) = ("Book a call tomorrow at 10", || host.lock().unwrap().2.len());
    assert!(run("--read-only=", "http", book, 3).contains("clashes"));
    assert!(
        run("--colleague=Raj=", "webcal", "Find an hour with Raj tomorrow", 0)
            .contains("1. Thursday, March 11, 2027, 12:00 pm")
    );
    assert_eq!(asked(), 1);
    age_the_copies(&program);
    assert!(run("--read-only=", "http", book, 3).contains("clashes"));
    assert!(host.lock().unwrap().2.iter().all(|headers| !headers.contains_key("authorization")) && asked() == 2);
    age_the_copies(&program);
    for (status, text) in [(404, "s3cret"), (203, "s3cret"), (200, "<html>s3cret</html>"), (200, "")] {
        *host.lock().unwrap() = (status, text.into(), Vec::new());
        assert!(run("--read-only=", "http", book, 1).contains("cannot read the feed"));
        assert!(run("--colleague=Raj=", "http", "Find an hour with Raj tomorrow", 0).contains("cannot see"));
        fs::remove_dir_all(program.path("cache")).ok();
    }
    assert!(!program.path("calendar.ics").exists());
}
