//! The planner and the loop.

use calagent::tasks::Mode;
use serde_json::json;

use super::{BUDGET, Desk, call, finish, run, says, search};

#[tokio::test]
async fn mistakes_go_back_to_the_model_as_observations() {
    let desk = Desk::new([
        finish("It is 5 euros."),
        call("google", json!({"query": "Heron"})),
        call("search", json!({"words": "Heron"})),
        call("compute", json!({"expression": "1 / 0"})),
        search("Heron budget"),
        finish("The Heron budget is 84,000 euros."),
    ]);
    let outcome = desk.brief(BUDGET, Mode::Loop).await;
    says(&outcome, &["The Heron budget is 84,000 euros. [1]"], &["5 euros", "Stopped"]);
    let script = desk.ollama.script();
    let last_heard = |chat: usize| script.chats[chat]["messages"].as_array().unwrap().last().unwrap().to_string();
    for (chat, wanted) in (1..).zip(["search first", "use one of", "query", "division by zero", "84,000"]) {
        assert!(last_heard(chat).contains(wanted), "{}", last_heard(chat));
    }
}

#[tokio::test]
async fn the_loop_reads_the_calendar_and_its_answer_is_checked() {
    let desk = Desk::new([call("list_meetings", json!({"datetime": "tomorrow"})), finish("It is in the cellar.")]);
    let outcome = desk.brief("When is the retro?", Mode::Loop).await;
    assert!(run(&outcome).steps[0].observation.contains("11:00-11:30  Retro"), "{outcome:#?}");
    says(&outcome, &["“Retro” on Thursday", "1. Calendar"], &["cellar"]);
}

#[tokio::test]
async fn a_plan_is_routed_to_the_tools_and_its_numbers_are_filled_in_later() {
    let plan = "1. Search the scanner cost\n2. Calculate 12 times the cost\n3. State what a scanner costs";
    let desk = Desk::new([plan, r#"{"expression": "12 * 350"}"#, "Each scanner costs 350 euros."]);
    let outcome =
        desk.agent().task(&desk.request(), "Look up the scanner cost and work out 12 of them", Mode::Plan).await;
    says(&outcome, &["12 * 350 = 4200", "Each scanner costs 350 euros. [1]"], &["nothing"]);
    let routes = Vec::from_iter(run(&outcome).plan.iter().map(|step| step.split(':').next().unwrap()));
    assert_eq!((routes, desk.ollama.attempts()), (vec!["search", "compute", "model"], 3));
}

#[tokio::test]
async fn with_no_usable_plan_the_workflow_is_followed() {
    says(&Desk::new(["I would rather not."]).brief(BUDGET, Mode::Plan).await, &["84,000", "no usable plan"], &[]);
}

#[tokio::test]
async fn compute_refuses_what_would_never_end() {
    let desk = Desk::new(["never asked"]);
    says(&desk.brief("compute 3 km to m", Mode::Workflow).await, &["= 3000 m"], &[]);
    says(&desk.brief("compute 0x1d5 to decimal", Mode::Workflow).await, &["= 469"], &[]);
    says(&desk.agent().task(&desk.request(), "calculate 5!", Mode::Workflow).await, &["5! = 120"], &[]);
    for dice in ["compute 1d100000000", "compute 2 * d100000000"] {
        says(&desk.brief(dice, Mode::Workflow).await, &["dice"], &[]);
    }
    for endless in ["compute (x: x x) (x: x x) 1", "compute 9^9^9", &format!("compute {}1", "-".repeat(500))] {
        says(&desk.brief(endless, Mode::Workflow).await, &["Could not compute"], &["I found nothing"]);
    }
}
