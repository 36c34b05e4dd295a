//! The calendar layer against Radicale, khal and Python's iCalendar libraries. `.ci/start-radicale` prints the
//! settings.

#[expect(dead_code, reason = "the tests without a server use the rest")]
#[path = "../it/support/calendar.rs"]
pub mod suite;

use std::{fs, process::Command};

use calagent::{
    Agent, Request, Status,
    action::Scope,
    calendar::{Edit, OpenOptions, open},
    read::Reader,
};
use suite::*;

use super::setting;

fn account() -> OpenOptions {
    let ca_file = Some(setting("CALAGENT_TEST_RADICALE_CA").into());
    OpenOptions { user: Some("tester".into()), password: Some("secret".into()), ca_file, ..OpenOptions::default() }
}

/// The URL and the name of an empty calendar.
async fn new_calendar() -> (String, String) {
    let (server, name) = (setting("CALAGENT_TEST_RADICALE"), uuid::Uuid::new_v4().to_string());
    let url = format!("{server}/tester/{name}/");
    let authority = reqwest::Certificate::from_pem(&fs::read(account().ca_file.unwrap()).unwrap()).unwrap();
    let client = reqwest::Client::builder().no_proxy().tls_certs_merge([authority]).build().unwrap();
    let create = client.request("MKCALENDAR".parse().unwrap(), &url).basic_auth("tester", Some("secret"));
    create.send().await.unwrap().error_for_status().unwrap();
    (url, name)
}

#[tokio::test]
#[ignore = "needs Radicale"]
async fn radicale_passes_the_store_suite_over_tls() {
    let (server, (url, name)) = (setting("CALAGENT_TEST_RADICALE"), new_calendar().await);
    let discovered = open(&server, &OpenOptions { calendar_name: Some(name), ..account() }).unwrap();
    let cache = tempfile::tempdir().unwrap();
    let copying = || open(&url, &OpenOptions { cache: Some(cache.path().into()), ..account() }).unwrap();
    check_store(&*discovered, &*copying()).await;
    while !list(&*copying()).await.is_empty() {
        cancel(&*discovered, 0, Scope::This).await;
    }
    check_store(&*copying(), &*discovered).await;
}

#[tokio::test]
#[ignore = "needs Radicale"]
async fn an_unknown_certificate_and_a_wrong_password_are_named() {
    let untrusting = OpenOptions { ca_file: None, ..account() };
    let mistaken = OpenOptions { password: Some("guess".into()), ..account() };
    for (options, cause) in [(untrusting, "certificate"), (mistaken, "401")] {
        let error = open(&setting("CALAGENT_TEST_RADICALE"), &options).unwrap().read(&year()).await.unwrap_err();
        assert!(error.message.contains(cause), "{error}");
    }
}

/// Lists a folder as `listing` does. The zone is renamed, so that only our `VTIMEZONE` can place the events.
const LIST: &str = r#"
import icalendar, pathlib, recurring_ical_events, sys, zoneinfo
for path in pathlib.Path(sys.argv[1]).glob("*.ics"):
    calendar = icalendar.Calendar.from_ical(path.read_bytes().replace(b"America/Chicago", b"Written"))
    assert not calendar.get_missing_tzids() and not any(part.errors for part in calendar.walk())
    for event in recurring_ical_events.of(calendar).at(2027):
        print(f"{event.start.astimezone(zoneinfo.ZoneInfo('America/Chicago')):%m-%d %H:%M} {event['summary']}")
"#;

#[tokio::test]
#[ignore = "needs Python with icalendar, recurring-ical-events and khal"]
async fn python_and_khal_see_what_we_wrote() {
    let home = tempfile::tempdir().unwrap();
    let (home, folder) = (home.path().display(), format!("{}/vdir/", home.path().display()));
    let calendar =
        &*open(&folder, &OpenOptions { address: Some("me@example.org".into()), ..OpenOptions::default() }).unwrap();
    let mut choir = repeating("FREQ=WEEKLY;INTERVAL=2;BYDAY=TU,SU;COUNT=9", event("Choir; altos, thé", "03-02 19:00"));
    choir.first.people = vec![person("Okoye, Ngozi", Some("ngozi@example.org")), person("Tomás", None)];
    choir.first.reminders = vec![chrono::TimeDelta::minutes(30)];
    apply(calendar, &[Edit::Create(choir), book("Dentist", "11-10 09:00")]).await.unwrap();
    cancel(calendar, 6, Scope::This).await;
    update(calendar, 1, Scope::This, move_to("03-06 10:00")).await.unwrap();
    update(calendar, 5, Scope::This, rename("Concert")).await.unwrap();
    update(calendar, 3, Scope::Following, move_to("03-22 18:00")).await.unwrap();
    update(calendar, 0, Scope::Series, move_to("03-03 20:00")).await.unwrap();

    let agent = Agent::builder().reader(Reader::Direct).build().unwrap();
    let request = Request::new(open(&folder, &OpenOptions::default()).unwrap(), now(), chicago()).yes(true);
    for command in [
        "Book a private meeting on April 5 at 9am, link https://meet.example/a, notes: bring the deed; and a pen",
        "Remind me a day before and an hour before the dentist",
        "Copy the dentist to November 12 at 3pm",
        "Book payroll at 8am on the last business day of every month, 2 times",
        "Add a flight on May 3 departing 10am New York time, arriving 10pm London time",
        "Offer Nina two slots in the week of June 7",
    ] {
        let outcome = agent.run(&request, command).await;
        assert_eq!(outcome.status, Status::Done, "{command}: {outcome}");
    }

    let config = format!("{home}/khal.conf");
    let locale = "local_timezone=America/Chicago\ndefault_timezone=America/Chicago\ntimeformat=%H:%M\ndateformat=%m-%d\n\
        longdateformat=%Y-%m-%d\ndatetimeformat=%m-%d %H:%M\nlongdatetimeformat=%Y-%m-%d %H:%M";
    fs::write(
        &config,
        format!("[calendars]\n[[own]]\npath={folder}\n[sqlite]\npath={home}/khal.db\n[locale]\n{locale}\n"),
    )
    .unwrap();
    let khal =
        ["-m", "khal", "-c", &config, "list", "--day-format", "", "--format", "{start} {title}", "2027-01-01", "364d"];
    let ours = list(calendar).await;
    assert_eq!(ours.len(), 16);
    for arguments in [&["-c", LIST, &folder][..], &khal] {
        let output = Command::new(setting("CALAGENT_TEST_PYTHON")).args(arguments).output().unwrap();
        let mut theirs: Vec<_> = str::from_utf8(&output.stdout).unwrap().lines().collect();
        theirs.sort_unstable();
        assert_eq!(theirs, ours, "{}", String::from_utf8_lossy(&output.stderr));
    }
}

#[cfg(feature = "cli")]
#[tokio::test]
#[ignore = "needs Radicale"]
async fn after_a_login_a_question_takes_one_request_and_a_booking_two() {
    let (url, home) = (new_calendar().await.0, tempfile::tempdir().unwrap());
    let requests = |words: &[&str], says: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_calagent"));
        command.env("CALAGENT_HOME", home.path()).args(words).args(["--reader=direct", "--log=debug", "--yes"]);
        if words[0] == "login" {
            command.env("CALAGENT_CALDAV_PASSWORD", "secret").arg("--caldav-ca-file").arg(account().ca_file.unwrap());
        }
        let output = command.output().unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).contains(says), "{output:?}");
        String::from_utf8_lossy(&output.stderr).matches("method=").count()
    };
    requests(&["login", &url, "--caldav-user=tester"], "Logged in");
    requests(&["Book a review with Ada <ada@example.org> tomorrow at 9"], "Booked");
    assert_eq!(requests(&["When is my next review?"], "Ada"), 1);
    assert_eq!(requests(&["Book lunch with Ada tomorrow at 1"], "ada@example.org"), 2);
    requests(&["undo"], "Undone");
}
