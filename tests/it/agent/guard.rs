//! The guard, through a caller's action and the user's words.

use serde_json::{Map, json};

use super::*;

#[derive(Debug, PartialEq)]
enum Verdict {
    Sure,
    Guess,
    Refused,
}

async fn verdict(world: &World, action: &str, fields: &str, command: &str) -> Verdict {
    let field = |field: &str| field.split_once('=').map(|(name, value)| (name.to_owned(), json!(value)));
    let input: Map<_, _> = fields.split("; ").filter_map(field).collect();
    let reply = json!({"action": format!("{action}_meeting"), "input": input}).to_string();
    let request = world.request().dry_run(true).yes(true);
    match world.agent().apply_reply(&request, &reply, Some(command)).await {
        Outcome { status: Status::Done, .. } => Verdict::Sure,
        Outcome { guess: true, .. } => Verdict::Guess,
        Outcome { status: Status::NeedsInput, .. } => Verdict::Refused,
        other => panic!("{command}: {other:?}"),
    }
}

/// Each line is a command, an action and its fields.
async fn check(expected: Verdict, corpus: &str) {
    let (world, mut faults) = (World::with_events().await, Vec::new());
    for line in corpus.lines() {
        let [command, action, fields] = line.trim().split(" | ").collect::<Vec<_>>().try_into().unwrap();
        let found = verdict(&world, action, fields, command).await;
        if found != expected {
            faults.push(format!("{found:?}: {line}"));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[tokio::test]
async fn an_action_that_holds_all_that_the_words_say_is_sure() {
    check(
        Verdict::Sure,
        "Book tapas with Ines on Monday at 8pm for 2 hours | create | reason=tapas; person=Ines; datetime=Monday at 8pm; duration=2 hours
        Book tapas on Monday at 8pm for 2 hours | create | reason=tapas; datetime=2027-03-15T20:00; duration=120 minutes
        Book tapas on Monday at 8pm for 2 hours | create | reason=tapas; datetime=Monday from 8pm to 10pm
        Book tapas on Monday from 8 to 10pm | create | reason=tapas; datetime=2027-03-15T20:00/2027-03-15T22:00
        shunt choir to Monday at 7pm | reschedule | reason=choir; new_datetime=Monday at 7pm
        Push the dentist back by half an hour | reschedule | reason=dentist; new_datetime=30 minutes later
        I can't make it, so cancel the dentist | cancel | reason=dentist
        Move the dentist to 10 | reschedule | reason=dentist; new_datetime=10am
        Cancel the dentist. The rest stays | cancel | reason=dentist
        The hall shuts at 9, so choir is 1pm now | reschedule | reason=choir; new_datetime=1pm
        Book tapas every day at 10pm for 5 days | create | reason=tapas; datetime=every day at 10pm; duration=5 days
        Cancel choir, the one on Friday | cancel | reason=choir; datetime=Friday
        Add Noor to choir | update | reason=choir; add_person=Noor",
    )
    .await;
}

#[tokio::test]
async fn an_action_that_leaves_something_out_or_that_no_verb_asks_for_is_a_guess() {
    check(
        Verdict::Guess,
        "Book tapas on Monday at 8pm for 2 hours | create | reason=tapas; datetime=Monday at 8pm
        Book tapas on Monday at 8pm | create | reason=tapas; datetime=8pm
        Book tapas with Ines on Monday at 8pm | create | reason=tapas; datetime=Monday at 8pm
        Book tapas on Monday at 8pm. Ines and Noor will be there | create | reason=tapas; datetime=Monday at 8pm
        Book tapas every Monday at 8pm | create | reason=tapas; datetime=8pm
        Move choir to Monday at 6pm | reschedule | reason=choir; new_datetime=Monday
        Extend choir by an hour | reschedule | reason=choir; new_datetime=an hour later
        Move choir from 7pm to 8pm and cancel the dentist | reschedule | reason=choir; datetime=7pm; new_datetime=8pm
        I'm away on Monday, so book tapas at 8pm | create | reason=tapas; datetime=Monday at 8pm
        Move choir from 7 to 9 | reschedule | reason=choir; new_datetime=from 7 to 9
        Move choir to 10 | reschedule | reason=choir; new_datetime=10am
        Cancel the dentist. Choir stays | cancel | reason=choir
        add soccer on Monday at 9am to Family | create | reason=soccer; datetime=Monday at 9am
        a quick 20 with Bo on Monday at 3pm | create | reason=quick 20 with Bo; person=Bo; datetime=Monday at 3pm
        book a private lesson on Monday at 3pm | create | reason=lesson; visibility=private; datetime=Monday at 3pm
        book yoga on Monday at 3pm, note: bring a mat | create | reason=yoga; datetime=Monday at 3pm
        The hall shuts at 4, so choir is 1pm now | reschedule | reason=choir; new_datetime=4pm
        ran into Bo at the market on Monday at 1 | create | reason=market; person=Bo; datetime=Monday at 1
        Cancel choir, we can talk on Friday | cancel | reason=choir; datetime=Friday
        Book tapas on Mondays at 8pm starting in May | create | reason=tapas; datetime=May; repeat=Mondays at 8pm
        the 15th at 4 | create | datetime=the 15th at 4
        Rename choir to Gospel | update | reason=choir; new_title=Gospel; location=choir
        Cancel the whole choir series | cancel | reason=choir series; scope=this
        Cancel the remaining choir dates | cancel | reason=choir; scope=series
        If it rains, cancel choir | cancel | reason=choir
        the dentist is toast | cancel | reason=dentist",
    )
    .await;
}

#[tokio::test]
async fn an_action_that_the_words_contradict_is_refused() {
    check(
        Verdict::Refused,
        "Book tapas on Monday at 8pm | create | reason=tapas; datetime=Tuesday at 8pm
        Book tapas on Monday at 8pm | create | reason=tapas; datetime=2027-03-15T21:00
        Book tapas on Monday at 8pm | create | reason=tapas; datetime=Monday at 8pm; person=Dana
        Book tapas on Monday at 8pm | create | reason=budget review; datetime=Monday at 8pm
        Book tapas on Monday at 8pm | create | reason=tapas; datetime=Monday at 8pm; repeat=weekly
        Book tapas at 8pm any day but Monday | create | reason=tapas; datetime=Monday at 8pm
        Move choir to Monday | cancel | reason=choir
        Cancel choir | cancel | which=all
        Don't cancel choir | cancel | reason=choir
        Should I cancel choir? | cancel | reason=choir
        Cancel everything on Friday except choir | cancel | reason=choir; datetime=Friday",
    )
    .await;
}

#[tokio::test]
async fn no_action_gets_a_change_at_once_out_of_doubt_negation_or_other_business() {
    let (world, mut writes) = (World::with_events().await, Vec::new());
    let times = ["Friday at 7", "Monday at 7", "7", "7pm", "Monday at 7pm", "3pm", "noon", "6am", "five pm"];
    for command in crate::read::NO_CHANGE.lines().map(str::trim) {
        let said = times.into_iter().filter(|time| command.contains(time));
        let changes = said
            .flat_map(|time| [("create", format!("datetime={time}")), ("reschedule", format!("new_datetime={time}"))]);
        for (action, time) in changes.chain([("cancel", String::new())]) {
            let title = if command.contains("choir") { "reason=choir" } else { "" };
            if verdict(&world, action, &format!("{title}; {time}"), command).await == Verdict::Sure {
                writes.push(format!("{command}: {action} {time}"));
            }
        }
    }
    assert!(writes.is_empty(), "{writes:#?}");
}

#[tokio::test]
async fn a_title_or_a_test_that_the_words_do_not_mean_is_never_sure() {
    let world = World::with_events().await;
    for (command, action, fields) in [
        ("Invite Noor to Friday's choir", "update", "reason=choir; add_person=Noor; new_title=to Friday's"),
        ("Breakfast on Monday at 8 at the Delaunay", "create", "reason=breakfast; datetime=Monday at 8"),
        ("Pad choir with 15 min on both sides", "reschedule", "reason=choir; duration=15 min"),
        ("Choir is running 20 min late", "reschedule", "reason=choir; duration=20 min"),
        ("Have lunch with Alex wrap at 2", "create", "reason=lunch with Alex wrap; datetime=at 2"),
        ("Noor should be on choir going forward", "update", "reason=choir; add_person=Noor"),
        ("Book a meeting titled \"Lease\" on Monday at 3", "create", "reason=meeting; datetime=Monday at 3"),
    ] {
        assert_ne!(verdict(&world, action, fields, command).await, Verdict::Sure, "{command}");
    }
    for (command, test) in [
        ("Book tapas on Friday at 7pm, but only if nothing else is booked", json!({"title": "nothing else is booked"})),
        ("Book tapas on Friday at 7pm if I'm free, otherwise at 9pm", json!({"when": "Friday at 9pm"})),
    ] {
        let reply = json!({"add": "tapas", "when": "Friday at 7pm", "if_none": test});
        let (outcome, _) = model::run(&world, Reader::Model, &[reply.clone(), reply.clone(), reply], command).await;
        assert!(outcome.status == Status::NeedsInput && (outcome.guess || outcome.proposed.is_empty()), "{outcome:#?}");
    }
}
