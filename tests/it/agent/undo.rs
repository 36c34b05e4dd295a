use calagent::{ErrorKind, outcome::ChangeKind};

use super::*;

#[tokio::test]
async fn changes_are_undone_newest_first_and_once() {
    let world = World::new();
    let (agent, request) = (world.agent(), world.request());
    for command in [LUNCH, "Move lunch with Alex to 3pm", "Cancel lunch with Alex"] {
        expect(agent.run(&request, command).await, Status::Done);
    }
    let steps: [(_, &[&str]); 3] =
        [(ChangeKind::Created, &["Fri 15:00"]), (ChangeKind::Updated, &["Fri 13:00"]), (ChangeKind::Cancelled, &[])];
    for (kind, starts) in steps {
        assert_eq!(expect(agent.undo(&request, None).await, Status::Done).changes[0].kind, kind);
        assert_eq!(world.starts().await, starts);
    }
    expect(agent.undo(&request, None).await, Status::NeedsInput);
    expect(agent.undo(&request, Some(3)).await, Status::NeedsInput);
    let history = agent.history(&request, 9).await.unwrap();
    assert_eq!(
        history.iter().map(|entry| (entry.number, entry.undone)).collect::<Vec<_>>(),
        [(3, true), (2, true), (1, true)]
    );
    assert_eq!(history[1].nearby, [history[2].changes[0].event.clone()]);
}

#[tokio::test]
async fn undo_refuses_an_event_that_has_changed_since() {
    let world = World::new();
    let agent = world.agent();
    agent.run(&world.request(), LUNCH).await;
    expect(agent.run(&world.request().user("bo"), "Move lunch with Alex to 3pm").await, Status::Done);
    assert_eq!(agent.undo(&world.request(), None).await.kind, Some(ErrorKind::Conflict));
    assert_eq!(world.starts().await, ["Fri 15:00"]);
}

#[tokio::test]
async fn a_change_is_out_of_reach_of_other_users_conversations_and_calendars() {
    let world = World::new();
    let (agent, bo) = (world.agent(), world.request().user("bo"));
    agent.run(&world.request(), LUNCH).await;
    let mut elsewhere = world.request();
    elsewhere.calendar = Arc::new(MemoryCalendar::new());
    for stranger in [&bo, &elsewhere, &world.request().conversation("other")] {
        expect(agent.undo(stranger, None).await, Status::NeedsInput);
    }
    assert_eq!(agent.undo(&bo, Some(1)).await.kind, Some(ErrorKind::NotFound));
    assert_eq!(agent.undo(&elsewhere, Some(1)).await.kind, Some(ErrorKind::Usage));
    assert_eq!(agent.history(&bo, 9).await.unwrap(), []);
    assert_eq!(world.starts().await, ["Fri 13:00"]);
}
