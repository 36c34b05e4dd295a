//! `brief` and `task` on the command line.

use calagent::tasks::{Mode, Run};

use super::{BUDGET, Desk, finish, search};
use crate::support::program::Program;

#[test]
fn a_run_is_saved_and_opens_again() {
    let desk = Desk::new([search("Heron budget"), finish("The Heron budget is 84,000 euros.")]);
    let program = Program { ollama: desk.ollama.host.clone(), ..Program::new() };
    let (notes, saved) = (desk.research.notes.clone().unwrap(), program.path("run.json"));
    let [notes, file] = [&notes, &saved].map(|path| path.to_str().unwrap());
    let brief = program.run(&["brief", "--notes", notes, "--loop", "--save-run", file, BUDGET]).exits(0);
    assert!(brief.stdout.starts_with("The Heron budget is 84,000 euros. [1]"), "{brief:#?}");
    let run: Run = serde_json::from_slice(&std::fs::read(saved).unwrap()).unwrap();
    assert_eq!((run.version, run.goal.as_str(), run.mode, run.steps.len()), (1, BUDGET, Mode::Loop, 2));
    assert_eq!((run.sources[run.facts[0].source].address.as_str(), run.prompt_tokens), ("heron.md", 140));
}

#[test]
fn a_task_needs_no_model_in_the_workflow_and_is_undone() {
    let (desk, program) = (Desk::new(["never asked"]), Program::new());
    let notes = desk.research.notes.clone().unwrap();
    std::fs::write(program.path("config.toml"), format!("notes = {:?}", notes.to_str().unwrap())).unwrap();
    let goal = "Look up the Heron budget and book lunch with Ines on Friday at 1";
    let outcome = program.run(&["task", "--workflow", "--json", goal]).exits(0).json();
    assert!(outcome["message"].as_str().unwrap().contains("84,000"), "{outcome}");
    assert_eq!(outcome["changes"][0]["event"]["start"], "2027-03-12T13:00:00-08:00");
    program.run(&["undo"]).exits(0);
}

#[test]
fn a_bad_setting_is_named() {
    let settings = ["--notes=absent", "--searxng=nowhere", "--deadline=0", "--max-cost=nan", "--allow-fetch=http://a/"];
    for setting in settings {
        let refusal = Program::new().run(&["brief", setting, BUDGET]).exits(2);
        assert!(refusal.stderr.contains(setting.split('=').next().unwrap()), "{refusal:#?}");
    }
}

#[test]
fn a_saved_run_never_replaces_another_kind_of_file() {
    let program = Program::new();
    let calendar = program.path("calendar.ics");
    let task = |goal| program.run(&["task", "--workflow", "--save-run", calendar.to_str().unwrap(), goal]);
    // The first task itself makes the file.
    assert!(task("calculate 2 * 4 and book lunch on Friday at 1").stderr.contains("not a saved run"));
    let before = std::fs::read_to_string(&calendar).unwrap();
    assert!(before.contains("SUMMARY:Lunch"));
    task("calculate 2 * 4 and book gym on Friday at 4pm").exits(2);
    assert_eq!(std::fs::read_to_string(&calendar).unwrap(), before);
}
