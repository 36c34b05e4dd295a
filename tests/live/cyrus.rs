//! Meetings between two accounts of Cyrus, a server that schedules. `.ci/start-cyrus` prints its address.

use calagent::{
    Agent, Request, Status,
    calendar::{OpenOptions, open},
    read::Reader,
    when::Zone,
};

fn calendar_url(user: &str) -> String {
    let server = std::env::var("CALAGENT_TEST_CYRUS").expect("set CALAGENT_TEST_CYRUS; .ci/start-cyrus prints it");
    format!("{server}/dav/calendars/user/{user}/Default/")
}

async fn run(user: &str, command: &str, status: Status) -> String {
    let account = OpenOptions { user: Some(user.into()), password: Some("secret".into()), ..OpenOptions::default() };
    let calendar = open(&calendar_url(user), &account).unwrap();
    let request = Request::new(calendar, "2027-03-10T09:00:00Z".parse().unwrap(), Zone::UTC).yes(true);
    let outcome = Agent::builder().reader(Reader::Direct).build().unwrap().run(&request, command).await;
    assert_eq!(outcome.status, status, "{command}: {outcome}");
    outcome.message
}

/// The organizer's whole calendar, as the server has it.
async fn hosts_copy() -> String {
    let client = reqwest::Client::builder().no_proxy().build().unwrap();
    let answer = client.get(calendar_url("host")).basic_auth("host", Some("secret")).send().await.unwrap();
    answer.error_for_status().unwrap().text().await.unwrap().replace("\r\n ", "")
}

#[tokio::test]
#[ignore = "needs Cyrus"]
async fn a_guest_can_only_decline_and_the_organizers_move_asks_again() {
    run("host", "Book planning with guest@example.test on Friday at 2pm", Status::Done).await;
    assert!(run("guest", "Move planning to 4pm", Status::NeedsInput).await.contains("host@example.test organizes"));
    assert!(run("guest", "Cancel planning", Status::Done).await.starts_with("Declined"));
    assert!(hosts_copy().await.contains("PARTSTAT=DECLINED"));
    run("host", "Move planning to 4pm", Status::Done).await;
    assert!(!hosts_copy().await.contains("PARTSTAT=DECLINED"));
    let seen = run("guest", "What is on Friday?", Status::Answered).await;
    assert!(seen.contains("4:00 pm to 5:00 pm") && !seen.contains("declined"), "{seen}");
    run("host", "Cancel planning", Status::Done).await;
}
