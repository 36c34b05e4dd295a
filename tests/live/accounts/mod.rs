//! Google and Microsoft, against emulators and their official descriptions. `.ci/start-providers` prints the settings.

#[cfg(feature = "cli")]
mod login;
#[path = "../../it/support/meeting.rs"]
mod meeting;
#[expect(dead_code, reason = "the tests without a server use the rest")]
#[path = "../../it/support/provider/mod.rs"]
mod provider;

use std::{
    io::Write,
    process::{Command, Stdio},
};

use calagent::{
    Status,
    calendar::{OpenOptions, open},
};
use meeting::User;
use provider::{Api, StandIn, google::Google, graph::Graph};
use serde_json::{Value, json};

use super::{calendar::suite, setting};

/// Ann and Bob, in a world of their own.
async fn on_myworld() -> [User; 2] {
    let (server, client) = (setting("CALAGENT_TEST_MYWORLD"), reqwest::Client::builder().no_proxy().build().unwrap());
    let seed = json!({"user": {"email": "ann@example.org"}, "timeZone": "America/Chicago", "people": [{"email": "bob@example.org"}]});
    let agents = json!({"ann": {"as": "ann@example.org"}, "bob": {"as": "bob@example.org"}});
    let spec = json!({"spec": {"name": "calagent", "servers": {"calendar": {"seed": seed}}, "agents": agents}, "time": "realtime"});
    let world: Value = client.post(format!("{server}/envs")).json(&spec).send().await.unwrap().json().await.unwrap();
    ["ann", "bob"].map(|name| {
        let token = Some(
            world["credentials"][name]["google_access_token"].as_str().unwrap_or_else(|| panic!("{world}")).into(),
        );
        let api_url = Some(format!("{server}/gw/www.googleapis.com/calendar/v3"));
        User::new(open("google:", &OpenOptions { token, api_url, ..OpenOptions::default() }).unwrap())
    })
}

#[tokio::test]
#[ignore = "needs myworld"]
async fn myworld_carries_a_meeting_between_two_users() {
    let [ann, bob] = on_myworld().await;
    meeting::is_arranged_answered_and_cancelled(&ann, &bob).await;
}

#[tokio::test]
#[ignore = "needs myworld"]
async fn myworld_takes_changes_to_a_series_and_their_undoing() {
    let [ann, _] = on_myworld().await;
    for (command, starts) in [
        ("Book yoga every Tuesday at 9am, 3 times", "03-16 09:00, 03-23 09:00, 03-30 09:00"),
        ("Move the whole yoga series to 8am", "03-16 08:00, 03-23 08:00, 03-30 08:00"),
        ("Move yoga on March 23 to 11am", "03-16 08:00, 03-23 11:00, 03-30 08:00"),
        ("undo", "03-16 08:00, 03-23 08:00, 03-30 08:00"),
        ("Cancel the whole yoga series", ""),
        ("undo", "03-16 08:00, 03-23 08:00, 03-30 08:00"),
        ("undo", "03-16 09:00, 03-23 09:00, 03-30 09:00"),
        ("Cancel yoga on March 23", "03-16 09:00, 03-30 09:00"),
    ] {
        ann.hears(command, Status::Done, "").await;
        assert_eq!(ann.starts().await, starts, "{command}");
    }
}

/// Every body of the shared suites, each as `[service, type, body]`. `types` names a call's request and its answer.
async fn bodies<A: Api>(types: fn(&str, &str) -> [&'static str; 2]) -> Vec<Value> {
    let server = StandIn::<A>::start().await;
    let [ann, bob] = ["ann", "bob"].map(|name| User::new(server.calendar(name)));
    meeting::series_changes_are_undone(&ann).await;
    meeting::is_arranged_answered_and_cancelled(&ann, &bob).await;
    suite::check_store(&*server.calendar("cy"), &*server.calendar("cy")).await;
    server.calendar("ann").of_the_account().await.unwrap();
    let calls = std::mem::take(&mut server.script().calls);
    let described = |(call, (status, answer)): (provider::Call, provider::Reply)| {
        let bodies = [call.body, if status < 300 { answer } else { Value::Null }];
        let names = types(call.method.as_str(), call.path.last().unwrap());
        names.into_iter().zip(bodies).map(|(name, body)| json!([A::SERVICE, name, body]))
    };
    calls.into_iter().flat_map(described).collect()
}

fn faults(bodies: &[Value]) -> String {
    let folder = setting("CALAGENT_TEST_PROVIDERS");
    let mut python = Command::new(format!("{folder}/venv/bin/python"));
    let python =
        python.args(["-c", include_str!("described.py"), &folder]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut python = python.spawn().unwrap();
    let mut stdin = python.stdin.take().unwrap();
    bodies.iter().for_each(|body| writeln!(stdin, "{body}").unwrap());
    drop(stdin);
    let output = python.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

#[tokio::test]
#[ignore = "needs the official descriptions"]
async fn every_body_fits_the_official_description() {
    let google = bodies::<Google>(|method, last| match (method, last) {
        (_, "freeBusy") => ["FreeBusyRequest", "FreeBusyResponse"],
        (_, "calendarList") => ["CalendarList"; 2],
        (_, "primary") => ["CalendarListEntry"; 2],
        ("GET", "events" | "instances") => ["Events"; 2],
        _ => ["Event"; 2],
    });
    let graph = bodies::<Graph>(|_, last| match last {
        "getSchedule" => ["GetSchedule", "Schedules"],
        "accept" | "decline" | "tentativelyAccept" => ["Answer"; 2],
        "calendar" => ["Calendar"; 2],
        "calendars" => ["Calendars"; 2],
        "calendarView" | "delta" | "instances" => ["Events"; 2],
        _ => ["Event"; 2],
    });
    assert_eq!(faults(&[google.await, graph.await].concat()), "");
    let unfit = [
        json!(["google", "Event", {"visibility": "secret"}]),
        json!(["microsoft", "Event", {"title": "x", "showAs": "out"}]),
    ];
    assert_eq!(faults(&unfit), "Event has no title\nEvent.showAs cannot be out\nEvent.visibility cannot be secret");
}
