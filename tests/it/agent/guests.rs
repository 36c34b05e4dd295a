//! Meetings with other people: whose they are, and who gets mail.

use std::fs;

use calagent::calendar::{OpenOptions, open};

use super::*;
use crate::calendar::server::{Fault, Server};

const TIME: &str = "UID:b|SUMMARY:Board|SEQUENCE:3|DTSTART:20270311T140000Z|DURATION:PT1H";
const GUESTS: &str =
    "ATTENDEE;PARTSTAT=ACCEPTED:mailto:alias@example.org|ATTENDEE;CN=Wen;PARTSTAT=ACCEPTED:mailto:wen@example.org";

fn board(organizer: &str) -> String {
    format!("{TIME}|ORGANIZER:mailto:{organizer}@example.org|{GUESTS}")
}

/// A scheduling server whose account has the addresses `account@` and `alias@`.
async fn on_a_server(event: &str) -> (World, Server) {
    let server = Server::start().await;
    server.script().schedules = true;
    server.script().stored.insert("/home/work/b.ics".into(), (0, ics(&[event])));
    let account = OpenOptions { user: Some("me".into()), password: Some("secret".into()), ..OpenOptions::default() };
    (World { calendar: open(&format!("{}/home/work/", server.url), &account).unwrap(), ..World::new() }, server)
}

fn stored(server: &Server) -> String {
    server.script().stored.values().map(|(_, text)| text.replace("\r\n ", "")).collect()
}

/// A file, or with `name` inside a folder a vdir, that holds `event`.
fn on_disk(name: &str, event: &str, address: Option<&str>) -> World {
    let world = World::new();
    let path = world.home.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, ics(&[event])).unwrap();
    let location = world.home.path().join(name.split('/').next().unwrap());
    let options = OpenOptions { address: address.map(Into::into), ..OpenOptions::default() };
    World { calendar: open(location.to_str().unwrap(), &options).unwrap(), ..world }
}

fn text_on_disk(world: &World) -> String {
    let files = walkdir::WalkDir::new(world.calendar.id()).into_iter();
    files.filter_map(|file| fs::read_to_string(file.unwrap().path()).ok()).collect::<String>().replace("\r\n ", "")
}

#[tokio::test]
async fn a_guest_declines_and_cannot_move_or_change_the_meeting() {
    let (world, server) = on_a_server(&board("boss")).await;
    for command in ["Move the board to 4pm", "Remove Wen from the board", "Rename the board to Nap"] {
        says(world.run_with_yes(command).await, Status::NeedsInput, "boss@example.org organizes “Board”");
    }
    says(world.run("Cancel the board").await, Status::NeedsInput, "Decline “Board”");
    says(world.run_with_yes("Cancel the board").await, Status::Done, "Declined “Board”");
    let text = stored(&server);
    assert!(text.contains("PARTSTAT=DECLINED:mailto:alias@") && text.contains("SEQUENCE:3"), "{text}");
    says(world.run("What is on Thursday?").await, Status::Answered, "declined");
    expect(world.run("Book a nap on Thursday at 2pm").await, Status::Done);
    says(world.run_with_yes("Cancel the board").await, Status::Done, "Removed your copy");
}

#[tokio::test]
async fn a_guest_declines_one_date_or_all_of_a_series() {
    let world = on_disk("own.ics", &(board("boss") + "|RRULE:FREQ=WEEKLY"), Some("me@example.org, alias@example.org"));
    says(world.run("Cancel the board on March 18").await, Status::Done, "this time only");
    assert_eq!(text_on_disk(&world).matches("DECLINED").count(), 1);
    says(world.run_with_yes("Cancel the board from April 1 on").await, Status::NeedsInput, "As a guest");
    says(world.run_with_yes("Cancel the whole board series").await, Status::Done, "Declined");
    assert_eq!(text_on_disk(&world).matches("DECLINED").count(), 2);
}

#[tokio::test]
async fn a_meeting_that_may_be_anyones_waits_for_a_yes() {
    let world = on_disk("own.ics", &board("boss"), None);
    says(world.run("Move the board to 4pm").await, Status::NeedsInput, "only your copy");
}

#[tokio::test]
async fn the_organizers_move_resets_the_answers_of_the_others() {
    let (world, server) = on_a_server(&board("alias")).await;
    expect(world.run_with_yes("Rename the board to Council").await, Status::Done);
    assert_eq!(stored(&server).matches("ACCEPTED").count(), 2);
    expect(world.run_with_yes("Move the council to 4pm").await, Status::Done);
    let text = stored(&server);
    assert!(text.contains("ACCEPTED:mailto:alias@") && text.contains("NEEDS-ACTION;RSVP=TRUE:mailto:wen@"), "{text}");
}

#[tokio::test]
async fn a_servers_refusal_and_a_failed_delivery_are_reported() {
    let (world, server) = on_a_server(&board("alias")).await;
    let rule = "allowed-attendee-scheduling-object-change";
    server.script().faults.extend([Fault::Forbid(rule), Fault::Deliver("3.7"), Fault::Deliver("1.2")]);
    says(world.run_with_yes("Move the board to 4pm").await, Status::Error, "only its organizer may");
    let failed = world.run_with_yes("Book tea with Ida <ida@example.org> on Friday at 4pm").await;
    says(failed, Status::Done, "could not reach Ida <ida@example.org>: it does not know the address");
    assert!(!world.run_with_yes("Book tea with jo@example.org on Monday at 4pm").await.message.contains("could not"));
}

#[tokio::test]
async fn an_address_from_another_event_is_shown_and_confirmed_and_can_be_left_out() {
    let (world, server) = on_a_server(&board("boss")).await;
    let guess = world.run_with_yes("Book therapy with Wen on Friday at 4pm").await;
    assert!(
        guess.guess && guess.message.contains("wen@example.org") && !stored(&server).contains("Therapy"),
        "{guess}"
    );

    let world = on_disk("own.ics", &board("boss"), None);
    let (agent, chat) = (world.agent(), world.request().conversation("chat"));
    for (day, answer, addresses) in [("Friday", "1", 1), ("Monday", "yes", 2)] {
        let shown = agent.run(&chat, &format!("Book therapy with Wen on {day} at 4pm")).await;
        says(shown, Status::NeedsInput, "Wen <wen@example.org>");
        says(agent.run(&chat, answer).await, Status::Done, "No invitation goes to Wen");
        assert_eq!(text_on_disk(&world).matches("wen@").count(), addresses);
    }
}

#[tokio::test]
async fn nothing_in_a_folder_leads_to_mail_without_a_yes() {
    let world = on_disk("vdir/b.ics", &board("alias"), Some("alias@example.org"));
    says(
        world.run("Book tea with Ida <ida@example.org> on Friday at 4pm").await,
        Status::Done,
        "No invitation goes to Ida",
    );
    let text = text_on_disk(&world);
    assert!(text.contains("CN=Ida;EMAIL=ida@example.org;SCHEDULE-AGENT=CLIENT:invalid:nomail"), "{text}");
    expect(world.run("Move tea to 5pm").await, Status::Done);
    says(world.run("Move the board to 5pm").await, Status::NeedsInput, "may mail the guests");
}

#[tokio::test]
async fn a_guest_is_added_and_removed_by_address() {
    let world = on_disk("own.ics", &board("alias"), Some("alias@example.org"));
    for command in ["Add Ida Berg <ida@example.org> to the board", "Remove WEN@example.org from the board"] {
        expect(world.run(command).await, Status::Done);
    }
    let text = text_on_disk(&world);
    assert!(
        text.contains("CN=Ida Berg;SCHEDULE-AGENT=CLIENT:mailto:ida@example.org") && !text.contains("wen@"),
        "{text}"
    );
}
