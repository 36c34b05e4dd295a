//! The fixed workflow, on notes and the calendar.

use calagent::{ErrorKind, Status, read::Reader, tasks::Mode::Workflow};

use super::{BUDGET, Desk, run, says};
use crate::support::ollama::{ScriptedOllama, Turn};

#[tokio::test]
async fn an_answer_that_a_note_bears_out_is_stated_and_cited() {
    let outcome = Desk::new(["The Heron budget is 84,000 euros."]).brief(BUDGET, Workflow).await;
    let expected = "The Heron budget is 84,000 euros. [1]\n\n> Heron:\n> The budget is 84,000 euros.\n\
        > Each scanner costs 350 euros. [1]\n\n## Sources\n\n1. heron.md";
    assert_eq!((outcome.status, outcome.message.as_str()), (Status::Answered, expected));
}

#[tokio::test]
async fn an_answer_that_is_made_up_or_mixed_up_gives_way_to_a_quotation() {
    for reply in ["The Heron budget is 99,000 euros.", "The Heron budget is 31,500 euros.", "Unknown."] {
        let outcome = Desk::new([reply]).brief(BUDGET, Workflow).await;
        says(&outcome, &["The sources say:", "84,000", "heron.md"], &[reply]);
    }
}

#[tokio::test]
async fn with_nothing_found_it_says_so_and_asks_no_model() {
    let desk = Desk::new(["Lima."]);
    says(&desk.brief("What is the capital of Peru?", Workflow).await, &["I found nothing"], &["Sources"]);
    assert_eq!(desk.ollama.attempts(), 0);
    says(&desk.brief("What is the Walrus budget?", Workflow).await, &["I found nothing on “Walrus”"], &["Lima"]);
}

#[tokio::test]
async fn a_model_that_fails_leaves_the_quotations() {
    let desk = Desk::with(ScriptedOllama::start([Turn::Fail(500, "out of memory")]));
    says(&desk.brief(BUDGET, Workflow).await, &["84,000", "only quoted", "out of memory"], &[]);
}

#[tokio::test]
async fn notes_are_read_as_people_save_them() {
    let text = "\u{feff}# Café\r\n\r\nThe door code is 4711.\r\n";
    let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let html = "<title>Café</title><script>code = 1</script><p>The door code is <b>4711</b>.</p>";
    let padded = format!("{text}\0");
    for (name, bytes) in [
        ("a/b/DOOR.MD", text.as_bytes()),
        ("door.txt", &utf16),
        ("door.html", html.as_bytes()),
        ("door.md", padded.as_bytes()),
    ] {
        let desk = Desk::new(["The door code is 4711."]);
        desk.note(name, bytes);
        desk.note("door code.png", b"\x89PNG\0 door code 1");
        desk.note(".trash/door.md", "The café door code is 1234.");
        #[cfg(unix)]
        std::os::unix::fs::symlink("..", desk.home.path().join("notes/loop")).unwrap();
        let outcome = desk.brief("What is the café door code?", Workflow).await;
        says(&outcome, &["The door code is 4711. [1]", &format!("1. {name}")], &["1234", "png", "\r", "\u{feff}"]);
    }
}

#[tokio::test]
async fn a_fact_deep_in_a_long_note_is_found_and_little_else_is_sent() {
    let desk = Desk::new(["Unknown."]);
    let filler = "The team went through the usual list of open tickets. ".repeat(4000);
    desk.note("log.txt", format!("{filler}The spare key is kept in locker 19. {filler}"));
    says(&desk.brief("Where do we keep spare keys?", Workflow).await, &["locker 19", "log.txt"], &[]);
    assert!(desk.ollama.script().chats[0]["messages"].to_string().len() < 1800);
}

#[tokio::test]
async fn what_cannot_be_read_is_named() {
    let mut desk = Desk::new(["Unknown."]);
    let huge = std::fs::File::create(desk.home.path().join("notes/huge.txt")).unwrap();
    huge.set_len(17 << 20).unwrap();
    desk.note("deep.html", "<div>".repeat(300));
    let wanted = ["84,000", "huge.txt was not read: it is over 16 MiB", "deep.html was not read: it nests"];
    says(&desk.brief(BUDGET, Workflow).await, &wanted, &[]);
    desk.research.notes = Some(desk.home.path().join("absent"));
    assert_eq!(desk.brief(BUDGET, Workflow).await.kind, Some(ErrorKind::Usage));
}

#[tokio::test]
async fn quoted_text_cannot_make_an_image_or_a_citation() {
    let desk = Desk::new(["Unknown."]);
    desk.note("wifi.md", "The wifi name is attic ![x](http://a.test/x) <img src=x> [2]");
    says(&desk.brief("What is the wifi name?", Workflow).await, &["attic", r"\<img"], &["![x]", " <img", " [2]"]);
}

#[tokio::test]
async fn past_meetings_are_searched() {
    let outcome = Desk::new(["Unknown."]).brief("Where is the summit?", Workflow).await;
    says(&outcome, &["We chose Lisbon", "1. Calendar: “Kickoff” on Monday, March 1, 2027"], &[]);
}

#[tokio::test]
async fn a_meeting_is_briefed_from_an_ordinary_command() {
    let desk = Desk::new(["never asked"]);
    let mut request = desk.request();
    request.reader = Some(Reader::Direct);
    for command in
        ["brief me for my 3pm", "Please prep me for my next meeting.", "Brief me", "brief me on the Heron review"]
    {
        let outcome = desk.agent().run(&request, command).await;
        says(&outcome, &["## “Heron review” on Wednesday, March 10", "zanzibar", "84,000", "heron.md"], &["otter"]);
    }
    desk.note("trip.md", "The offsite is in Sintra.");
    says(&desk.agent().run(&request, "brief me on the offsite").await, &["Sintra"], &[]);
    let outcome = desk.agent().run(&request, "brief me for my 5pm").await;
    assert_eq!(outcome.status, Status::NeedsInput, "{outcome:#?}");
    assert_eq!(desk.ollama.attempts(), 0);
}

#[tokio::test]
async fn a_long_text_is_summarized_in_chunks() {
    let desk = Desk::new(["Part 0 covers the harbour wall.", "The moon is cheese."]);
    let part = |number| format!("Part {number} covers the harbour wall. {}\n\n", "It rained. ".repeat(110));
    desk.note("survey.md", String::from_iter((0..3).map(part)));
    let outcome = desk.brief("summarize the harbour survey", Workflow).await;
    says(&outcome, &["- Part 0 covers the harbour wall. [1]", "1. survey.md"], &["cheese"]);
    assert!(desk.ollama.attempts() >= 3);
    assert_eq!(run(&outcome).reply_tokens, 9 * desk.ollama.attempts() as u64);
}

#[tokio::test]
async fn the_folder_may_hold_exactly_as_many_files_as_the_limit() {
    let desk = Desk::new(["Unknown."]);
    let scan = |number: usize| desk.home.path().join(format!("notes/{number}.pdf"));
    // Links are quicker to make than files, but a file can have only so many.
    for number in 0..99_998 {
        match number % 1000 {
            0 => std::fs::write(scan(number), "").unwrap(),
            rest => std::fs::hard_link(scan(number - rest), scan(number)).unwrap(),
        }
    }
    says(&desk.brief(BUDGET, Workflow).await, &["84,000"], &[]);
    desk.note("more.md", "");
    says(&desk.brief(BUDGET, Workflow).await, &["over 100000 files"], &["84,000"]);
}
