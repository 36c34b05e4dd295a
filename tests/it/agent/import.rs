//! Events from a file.

use super::*;

fn talk(sequence: u32, start: &str) -> String {
    ics(&[&format!("UID:t|SUMMARY:Talk|SEQUENCE:{sequence}|DTSTART:20270312T{start}00Z|DURATION:PT1H|X-KEPT:yes")])
}

#[tokio::test]
async fn an_import_is_shown_with_its_clashes_then_written_and_undone() {
    let world = World::with_events().await;
    let (agent, request) = (world.agent(), world.request().conversation("c"));
    let preview = expect(agent.import(&request, &talk(0, "0930")).await, Status::NeedsInput);
    assert!(preview.message.contains("Talk") && preview.message.contains("Dentist"), "{preview}");
    assert_eq!(world.starts().await, STARTS);
    expect(agent.confirm(&request, &preview.plan.unwrap()).await, Status::Done);
    assert!(world.text().contains("X-KEPT:yes"));
    expect(agent.undo(&request, None).await, Status::Done);
    assert_eq!(world.starts().await, STARTS);
}

#[tokio::test]
async fn only_a_newer_revision_replaces_an_event() {
    let world = World::new();
    let (agent, request) = (world.agent(), world.request().yes(true));
    for (text, status, start) in [
        (talk(1, "1000"), Status::Done, "Fri 10:00"),
        (talk(1, "1000"), Status::Answered, "Fri 10:00"),
        (format!("\u{feff}{}", talk(2, "1100").replace("\r\n", "\n")), Status::Done, "Fri 11:00"),
        (talk(0, "1200"), Status::Answered, "Fri 11:00"),
        ("a shopping list".into(), Status::Error, "Fri 11:00"),
    ] {
        expect(agent.import(&request, &text).await, status);
        assert_eq!(world.starts().await, [start]);
    }
}
