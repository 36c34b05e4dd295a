//! What pickers, buttons and assistants send.

use reqwest::Method;
use serde_json::{Value, json};

use crate::support::{program::Program, server::send};

#[tokio::test]
async fn an_action_takes_each_form_that_the_tools_describe() {
    let program = Program::new();
    let server = program.serve(&[]);
    let act = async |action: &str, input: Value| {
        server.owner().post("/v1/actions", json!({"action": action, "input": input, "yes": true})).await
    };
    for (datetime, start, end) in [
        ("2027-03-12T15:00", "2027-03-12T15:00:00-08:00", "2027-03-12T16:00:00-08:00"),
        ("2027-03-11T05:00/2027-03-11T06:30", "2027-03-11T05:00:00-08:00", "2027-03-11T06:30:00-08:00"),
        ("2027-03-17 all day", "2027-03-17", "2027-03-18"),
        ("2027-03-19 to 2027-03-21", "2027-03-19", "2027-03-22"),
    ] {
        let reply =
            act("create_meeting", json!({"reason": "Fair", "datetime": datetime, "person": "Di Fox <di@example.org>"}))
                .await;
        let event = &reply.body["changes"][0]["event"];
        assert_eq!(
            json!([event["start"], event["end"], event["people"]]),
            json!([start, end, ["Di Fox"]]),
            "{reply:?}"
        );
    }
    let listed = act("list_meetings", json!({"datetime": "2027-03-12/2027-03-17"})).await.body["events"].take();
    assert_eq!(listed.as_array().unwrap().len(), 2, "{listed}");
    let moved = act("reschedule_meeting", json!({"uid": listed[0]["uid"], "new_datetime": "30 minutes later"})).await;
    assert_eq!(moved.body["changes"][0]["event"]["start"], "2027-03-12T15:30:00-08:00");
    let weekly = json!({"reason": "Choir", "datetime": "2027-04-06T18:00", "duration": "PT45M", "repeat": "FREQ=WEEKLY;BYDAY=TU;COUNT=6"});
    act("create_meeting", weekly).await;
    assert_eq!(server.owner().events().await.len(), 10);

    let unfit = act("create_meeting", json!({"reason": "Fair", "datetime": "2027-13-45T99"})).await;
    assert!(unfit.refuses(400, "usage").text.contains("datetime"), "{unfit:?}");
}

#[tokio::test]
async fn an_older_question_s_button_does_not_answer_a_newer_one() {
    let program = Program::new();
    let server = program.serve(&["--reader", "direct"]);
    let owner = server.owner();
    let (lunch, call) =
        (owner.say("Book lunch with Alex on Friday").await, owner.say("Book a call with Sam on Monday").await);
    let choose = async |asked: &Value| {
        owner.post("/v1/choose", json!({"choice": asked["choice_ids"][0], "conversation": "chat"})).await.body
    };
    assert_eq!((&choose(&lunch).await["status"], owner.events().await.len()), (&json!("needs_input"), 0));
    assert_eq!(choose(&call).await["changes"][0]["event"]["people"], json!(["Sam"]));
}

#[cfg(feature = "mcp")]
#[tokio::test]
async fn mcp_over_http_acts_for_the_token_s_user() {
    let program = Program::new();
    let (ann, server) = (program.add_user(&["ann"]), program.serve(&[]));
    let arguments = json!({"reason": "Lunch", "datetime": "2027-03-12T13:00", "command": ""});
    let call = json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "create_meeting", "arguments": arguments}});
    let post = async |token| {
        send(
            server
                .user(token)
                .request(Method::POST, "/mcp")
                .header("Accept", "application/json, text/event-stream")
                .json(&call),
        )
        .await
    };
    post("wrong").await.refuses(401, "unauthorized");
    let reply = post(&ann).await;
    assert_eq!(reply.body["result"]["structuredContent"]["status"], "done", "{reply:?}");
    assert_eq!([server.user(&ann).events().await.len(), server.owner().events().await.len()], [1, 0]);
}
