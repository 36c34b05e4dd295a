use calagent::{
    ErrorKind, Result,
    calendar::{Contents, Write},
    outcome::ChangeKind,
    when::Window,
};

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
async fn a_dry_run_of_undo_foresees_a_conflict() {
    for first in [&[LUNCH][..], &[LUNCH, "Move lunch with Alex to 2pm"]] {
        let world = World::new();
        let (agent, dry) = (world.agent(), world.request().dry_run(true));
        for command in first {
            expect(agent.run(&world.request(), command).await, Status::Done);
        }
        expect(agent.undo(&dry, None).await, Status::Done);
        expect(agent.run(&world.request().user("bo"), "Move lunch with Alex to 3pm").await, Status::Done);
        assert_eq!(agent.undo(&dry, None).await.kind, Some(ErrorKind::Conflict));
    }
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

/// A calendar whose server invites the guests.
#[derive(Default)]
struct Inviting(MemoryCalendar);

#[async_trait::async_trait]
impl Calendar for Inviting {
    fn id(&self) -> &str {
        "inviting"
    }

    async fn read(&self, window: &Window) -> Result<Contents> {
        Ok(self.0.read(window).await?.owned_by(Some("ann@example.org".to_owned()), true))
    }

    async fn write(&self, writes: &[Write]) -> Result<Vec<Write>> {
        self.0.write(writes).await
    }

    async fn landed(&self, write: &Write) -> Result<bool> {
        self.0.landed(write).await
    }
}

#[tokio::test]
async fn an_undo_that_would_mail_a_guest_waits_for_a_yes() {
    let invite = "Book lunch with bea@example.org on Friday at 1pm";
    for (commands, left) in [(&[invite][..], 0), (&[LUNCH, "Invite bea@example.org to the lunch"], 1)] {
        let world = World { calendar: Arc::new(Inviting::default()), ..World::new() };
        let (agent, request) = (world.agent(), world.request().conversation("chat"));
        for command in commands {
            expect(agent.run(&request.clone().yes(true), command).await, Status::Done);
        }
        let asked = expect(agent.undo(&request, None).await, Status::NeedsInput);
        assert!(asked.message.contains("mail the guests") && asked.changes.is_empty(), "{asked:#?}");
        expect(agent.run(&request, "no").await, Status::Answered);
        assert!(!agent.history(&request, 1).await.unwrap()[0].undone);
        assert_eq!(world.starts().await, ["Fri 13:00"]);

        expect(agent.run(&request, "undo that").await, Status::NeedsInput);
        assert_eq!(expect(agent.run(&request, "yes").await, Status::Done).changes, asked.proposed);
        assert!(agent.history(&request, 1).await.unwrap()[0].undone);
        assert_eq!(world.starts().await.len(), left);
    }
}

#[tokio::test]
async fn an_undo_claims_no_mail_to_a_guest_who_has_no_address() {
    let world = World { calendar: Arc::new(Inviting::default()), ..World::new() };
    expect(world.agent().run(&world.request(), LUNCH).await, Status::Done);
    expect(world.agent().undo(&world.request(), None).await, Status::Done);
    assert!(world.starts().await.is_empty());
}
