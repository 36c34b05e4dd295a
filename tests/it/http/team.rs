//! A bot with one token, and the users whom it acts for.

use serde_json::{Value, json};

use super::COMPLAINT;
use crate::support::{
    program::Program,
    server::{Client, Server},
};

/// Ann and Cy are in Los Angeles, and Bob is in New York.
async fn team(server: &Server) -> [Client<'_>; 3] {
    for (user, name, timezone) in [
        ("U1", "Ann Lee", "America/Los_Angeles"),
        ("U2", "Bob Ray", "America/New_York"),
        ("U3", "Cy Doe", "America/Los_Angeles"),
    ] {
        let added = server.owner().post("/v1/users", json!({"user": user, "name": name, "timezone": timezone})).await;
        assert_eq!(added.body["timezone"], timezone, "{added:?}");
    }
    ["U1", "U2", "U3"].map(|user| server.owner().acting_for(user))
}

async fn only_event(user: Client<'_>) -> Value {
    let [event] = user.events().await.try_into().unwrap();
    event
}

#[tokio::test]
async fn an_invitation_a_move_an_answer_and_a_cancellation_reach_every_copy() {
    let program = Program::new();
    let server = program.serve(&["--reader", "direct"]);
    let [ann, bob, cy] = team(&server).await;
    let booked = ann.say("<@UBOT> book a planning with <@U2> and <@U3|cy> on Friday at 10am").await;
    let copy = only_event(bob).await;
    assert_eq!(copy["uid"], booked["changes"][0]["event"]["uid"]);
    assert_eq!([&copy["start"], &copy["organizer"]], ["2027-03-12T13:00:00-05:00", "Ann Lee"]);

    assert_eq!(bob.say("Move the planning to 4pm").await["status"], "needs_input");
    assert_eq!(ann.say("Move the planning to 11am").await["status"], "done");
    assert_eq!(only_event(cy).await["start"], "2027-03-12T11:00:00-08:00");
    assert_eq!(bob.say("Accept the planning").await["status"], "done");
    for user in [ann, cy] {
        assert_eq!(only_event(user).await["answers"], json!({"Bob Ray": "accepted"}));
    }
    let cancelled = ann.say("Cancel the planning").await;
    assert!(bob.events().await.is_empty() && cy.events().await.is_empty(), "{cancelled}");
    ann.post("/v1/undo", json!({"entry": cancelled["entry"]})).await;
    assert_eq!(only_event(cy).await["uid"], copy["uid"]);
}

#[tokio::test]
async fn no_reply_shows_a_teammate_s_title() {
    let program = Program::new();
    let server = program.serve(&["--reader", "direct"]);
    let [ann, bob, _] = team(&server).await;
    assert_eq!(bob.say("Book therapy on Friday at 1pm").await["status"], "done");
    for command in [
        "Find an hour with <@U2> on Friday",
        "Book a call with <@U2> on Friday at 10am",
        "What does Bob have on Friday?",
        "Is <@U2> free on Friday at 10am?",
    ] {
        let reply = ann.post("/v1/commands", json!({"command": command, "explain": true})).await;
        assert!(reply.code == 200 && !reply.text.contains("herapy"), "{reply:?}");
    }
}

#[tokio::test]
async fn only_the_operator_adds_users_acts_for_them_and_sees_their_escalations() {
    let program = Program::new();
    let (eve, server) = (program.add_user(&["eve"]), program.serve(&["--reader", "direct"]));
    let ([ann, bob, _], eve) = (team(&server).await, server.user(&eve));
    for other in ["U1", "default", "nobody"] {
        eve.acting_for(other).get("/v1/agenda").await.refuses(403, "forbidden");
    }
    eve.post("/v1/users", json!({"user": "U1", "name": "Eve"})).await.refuses(403, "forbidden");
    server.owner().acting_for("nobody").get("/v1/me").await.refuses(404, "not_found");
    server.owner().post("/v1/users", json!({"user": "../x"})).await.refuses(400, "usage");

    let id = ann.say(COMPLAINT).await["escalation"].clone();
    let close = format!("/v1/escalations/{}/close", id.as_str().unwrap());
    assert_eq!(bob.get("/v1/escalations").await.body, json!([]));
    eve.post(&close, json!({})).await.refuses(404, "not_found");
    assert_eq!(server.owner().get("/v1/escalations").await.body[0]["id"], id);
    assert_eq!(server.owner().post(&close, json!({})).await.body["closed"], true);
}

#[tokio::test]
async fn chat_markup_is_people_or_stays_whole() {
    let program = Program::new();
    let server = program.serve(&["--reader", "direct"]);
    let [ann, ..] = team(&server).await;
    let event = async |command: &str| {
        let outcome = ann.post("/v1/commands", json!({"command": command, "dry_run": true, "yes": true})).await.body;
        assert_eq!(outcome["status"], "done", "{outcome}");
        outcome["changes"][0]["event"].clone()
    };
    assert_eq!(event(r#"Book "R&D <!here>" on Friday at 1pm"#).await["title"], "R&D <!here>");
    let lunch = event("Book lunch with @bob on Friday at 1pm").await;
    assert_eq!((&lunch["people"], &lunch["location"]), (&json!(["Bob Ray"]), &Value::Null));
    let call = event("Book a call with <mailto:di@example.org|di@example.org> on Friday at 1pm").await;
    assert_eq!(call["people"], json!(["di@example.org"]));
    let review = event("Book a review of <https://example.org/a/2027-04-05?at=3pm|the plan> on Friday at 1pm").await;
    assert!(review.to_string().contains("https://example.org/a/2027-04-05?at=3pm"), "{review}");
    assert_eq!(review["start"], "2027-03-12T13:00:00-08:00");
    assert_eq!(ann.say("Book lunch with <@U9> on Friday at 1pm").await["status"], "needs_input");
}
