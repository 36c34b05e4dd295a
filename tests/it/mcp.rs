//! `calagent mcp`, through the built program.

use serde_json::{Value, json};

use crate::support::{mcp::Mcp, program::Program};

fn lunch() -> Value {
    json!({"person": "Alex", "datetime": "Friday at 1pm", "reason": "lunch"})
}

fn events(program: &Program) -> usize {
    program.run(&["agenda", "--json", "--week"]).json().as_array().unwrap().len()
}

#[test]
fn the_tools_are_the_actions_with_the_user_s_words_and_confirm_and_undo() {
    let program = Program::new();
    let tools = Mcp::start(&mut program.command(&["mcp"])).ask("tools/list", json!({}))["result"]["tools"].take();
    let text = tools.to_string();
    assert!(text.len() < 30_000 && !text.contains("$schema"), "{} bytes", text.len());
    let tools = tools.as_array().unwrap();
    for (tool, spec) in tools.iter().zip(calagent::action::specs()) {
        let fields = |schema: &Value| Vec::from_iter(schema["properties"].as_object().unwrap().keys().cloned());
        assert_eq!(tool["name"], json!(spec.name));
        assert_eq!(fields(&tool["inputSchema"]), [fields(&spec.schema), vec!["command".to_owned()]].concat());
    }
    let hinted = |hint| {
        Value::from_iter(tools.iter().filter(|tool| tool["annotations"][hint] == true).map(|tool| tool["name"].clone()))
    };
    assert_eq!(hinted("readOnlyHint"), json!(["list_meetings", "find_time"]));
    assert_eq!(
        hinted("destructiveHint"),
        json!([
            "reschedule_meeting",
            "cancel_meeting",
            "update_meeting",
            "swap_meetings",
            "answer_invitation",
            "take_offer",
            "confirm",
            "undo"
        ])
    );
}

#[test]
fn a_plan_is_confirmed_once_by_its_name_in_its_own_session() {
    let program = Program::new();
    let [mut mcp, mut other] = [(); 2].map(|()| Mcp::start(&mut program.command(&["mcp"])));
    assert_eq!(mcp.call("create_meeting", lunch())["status"], "done");
    let plan = json!({"plan": mcp.call("create_meeting", lunch())["plan"]});
    assert_eq!(mcp.call("list_meetings", json!({"datetime": "Friday"}))["events"][0]["people"], json!(["Alex"]));
    assert_eq!(mcp.call("confirm", json!({"plan": "yes"}))["status"], "needs_input");
    assert_eq!(other.call("confirm", plan.clone())["status"], "needs_input");
    assert_eq!(events(&program), 1);
    assert_eq!(mcp.call("confirm", plan.clone())["status"], "done");
    assert_eq!(mcp.call("confirm", plan)["status"], "needs_input");
    assert_eq!(events(&program), 2);
    assert_eq!(mcp.call("undo", json!({}))["status"], "done");
    assert_eq!(events(&program), 1);
}

#[test]
fn what_the_words_or_the_schema_do_not_support_writes_nothing() {
    let program = Program::new();
    let mut mcp = Mcp::start(&mut program.command(&["mcp"]));
    let mut create = |field: &str, value: Value| {
        let mut input = lunch();
        input[field] = value;
        mcp.call("create_meeting", input)
    };
    assert_eq!(create("command", json!("Don't book lunch with Alex on Friday at 1pm"))["status"], "needs_input");
    assert_eq!(create("command", json!(3))["kind"], "invalid_reply");
    assert_eq!(create("yes", json!(true))["kind"], "invalid_reply");
    assert_eq!(events(&program), 0);
    assert_eq!(create("command", json!("Book lunch with Alex on Friday at 1pm"))["status"], "done");
    assert_eq!(mcp.ask("tools/call", json!({"name": "delete_all"}))["error"]["code"], -32602);
}

#[test]
fn a_call_that_leaves_out_some_of_the_words_is_a_guess_until_it_is_confirmed() {
    let program = Program::new();
    let mut mcp = Mcp::start(&mut program.command(&["mcp", "--yes"]));
    let mut input = lunch();
    input["command"] = json!("Book lunch with Alex on Friday at 1pm for two hours");
    let guess = mcp.call("create_meeting", input);
    assert_eq!((&guess["guess"], events(&program)), (&json!(true), 0));
    assert_eq!(mcp.call("confirm", json!({"plan": guess["plan"]}))["changes"], guess["proposed"]);
}

#[test]
fn a_bad_setting_is_reported_off_the_protocol_s_stream() {
    let run = Program::new().run(&["mcp", "--json", "--timezone", "Mars/Olympus"]).exits(2);
    assert!(run.stdout.is_empty() && run.stderr.contains("Mars/Olympus"), "{run:?}");
}

#[test]
fn the_person_is_asked_where_the_client_can_and_a_stored_yes_confirms_nothing() {
    let program = Program::new();
    std::fs::write(program.path("config.toml"), "yes = true").unwrap();
    let mut mcp = Mcp::offering(json!({"elicitation": {}}), &mut program.command(&["mcp"]));
    assert_eq!(mcp.call("create_meeting", lunch())["status"], "done");
    for (answers, booked) in [(["decline", "accept"], 1), (["cancel", "accept"], 2)] {
        let plan = json!({"plan": mcp.call("create_meeting", lunch())["plan"]});
        for answer in answers {
            assert_eq!(events(&program), 1);
            mcp.answer = answer;
            mcp.call("confirm", plan.clone());
        }
        assert_eq!(events(&program), booked);
    }
    let shows_the_plan = |question: &String| question.starts_with("Book “lunch") && question.contains("clashes");
    assert!(mcp.questions.len() == 3 && mcp.questions.iter().all(shows_the_plan), "{:?}", mcp.questions);
}
