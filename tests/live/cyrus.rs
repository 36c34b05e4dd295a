//! Meetings between two accounts of Cyrus, a server that schedules. `.ci/start-cyrus` prints its address.

use calagent::{
    Agent, Request, Status,
    calendar::{OpenOptions, open},
    read::Reader,
    when::Zone,
};

fn calendar_url(user: &str) -> String {
    format!("{}/dav/calendars/user/{user}/Default/", super::setting("CALAGENT_TEST_CYRUS"))
}

async fn run(user: &str, command: &str, status: Status) -> String {
    let account = OpenOptions { user: Some(user.into()), password: Some("secret".into()), ..OpenOptions::default() };
    let cache = Some(concat!(env!("CARGO_TARGET_TMPDIR"), "/cyrus").into());
    let calendar = open(&calendar_url(user), &OpenOptions { cache, ..account }).unwrap();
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
    assert!(seen.contains("16:00-17:00") && !seen.contains("declined"), "{seen}");
    run("host", "Cancel planning", Status::Done).await;
}

#[tokio::test]
#[ignore = "needs Cyrus"]
async fn a_meeting_is_fitted_around_a_guest_who_accepts_is_asked_again_and_declines() {
    let says = async |user, command, status, words| {
        let message = run(user, command, status).await;
        assert!(message.contains(words) && !message.contains("Therapy"), "{command}: {message}");
    };
    run("guest", "Book therapy on Monday from 9am to 2pm", Status::Done).await;
    says(
        "host",
        "Find an hour with guest@example.test on Monday",
        Status::Answered,
        "1. Monday, March 15, 2027, 2:00 pm",
    )
    .await;
    says(
        "host",
        "Book a review in the first slot on Monday that suits guest@example.test and me",
        Status::Done,
        "2:00 pm",
    )
    .await;
    says("guest", "Which invitations have I not answered?", Status::Answered, "Review").await;
    run("guest", "Accept the review", Status::Done).await;
    says("host", "Who has accepted the review?", Status::Answered, "Accepted: guest").await;
    run("host", "Move the review to 4pm", Status::Done).await;
    says("guest", "Which invitations have I not answered?", Status::Answered, "4:00 pm").await;
    says("guest", "Propose moving the review to 5pm", Status::NeedsInput, "Write to host@").await;
    says("guest", "Decline the review, comment: school run", Status::Done, "may leave out the comment").await;
    says("host", "Who has accepted the review?", Status::Answered, "Declined: guest").await;
    run("host", "Cancel the review", Status::Done).await;
    run("guest", "Cancel therapy", Status::Done).await;
}
