//! The grammar: which fields a sentence gives, and which sentences give no change.

use std::sync::Arc;

use calagent::{
    action::Action,
    draft::Draft,
    model::{Limits, Ollama},
    read::{Control, Interpreter, Reader, Reading, control},
    trace::Trace,
    when::{Context, Zone},
};
use futures_util::FutureExt;
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};
use serde_json::{Value, json};

fn context() -> Context {
    Context::new("2027-03-10T09:00:00Z".parse().unwrap(), Zone::UTC)
}

/// The steps of a command, guesses among them.
fn steps(command: &str) -> Vec<Draft> {
    let interpreter = Interpreter::new(Arc::new(Ollama::new("", "unused", Limits::default()).unwrap()), Vec::new());
    let reading = interpreter.read(command, Reader::Direct, &context(), &mut Trace::default()).now_or_never();
    match reading.unwrap() {
        Ok((Reading::Steps(steps), _)) => steps,
        _ => Vec::new(),
    }
}

fn read(command: &str) -> Vec<Action> {
    steps(command).iter().map(Draft::action).collect()
}

/// Each line is a command, then fields that its action must have; an empty value must be absent.
fn check(action: &str, corpus: &str) {
    let mut faults = Vec::new();
    for (command, fields) in corpus.lines().map(|line| line.trim().split_once(" => ").unwrap()) {
        let found = read(command);
        let has = |input: &Value, field: &str| {
            field.split_once('=').is_some_and(|(name, value)| input[name].as_str().unwrap_or_default() == value)
        };
        let is_right = |one: &Action| one.name() == action && fields.split("; ").all(|field| has(&one.input(), field));
        if !matches!(&found[..], [one] if is_right(one)) {
            faults.push(format!("{command}: {}", json!(found)));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_new_event_is_read_in_any_order_and_with_any_padding() {
    check(
        "create_meeting",
        r#"Hi! Could you please book tapas with Ines and Dr. Okafor on Friday at 8? Thanks => person=Ines, Dr. Okafor; reason=Tapas with Ines and Dr. Okafor
        On Friday at 8, pencil in tapas at Casa Lola for two hours => location=Casa Lola; duration=two hours; reason=Tapas
        Add an event called Cancel the lease on Friday at 2 => reason=Cancel the lease; datetime=Friday at 2
        Schedule "Monday at 9: a retrospective" for Friday at 2 => reason=Monday at 9: a retrospective; datetime=Friday at 2
        I have a fitting on Friday at 2. Put that in my diary. It takes 20 minutes => reason=Fitting; datetime=Friday at 2
        Lunch with April and June tomorrow at noon => person=April, June; datetime=tomorrow at noon
        Book a climb on Sunday at 6am on Mt. Hood => datetime=Sunday at 6am; reason=Climb on Mt. Hood
        Book a PT session Friday at 3pm => datetime=Friday at 3pm; reason=PT session
        Add my 12 month review on April 2 at 3pm => reason=12 month review; duration=
        Book a one on one with Noor tomorrow at 11 => datetime=tomorrow at 11; person=Noor
        Book supper for 6 at 7pm on Friday => datetime=7pm on Friday
        Add a call on Friday at 10 to plan next week's launch => datetime=Friday at 10; reason=Call to plan next week's launch
        Add fridays fitting at 4 => repeat=; reason=Fitting
        Book a weekly sync on Monday at 10 => repeat=weekly
        Book the weekly sync on Monday at 10 => repeat=; reason=Weekly sync
        Book a demo on Friday at 2 and remind me 15 minutes before => reminder=15 minutes; duration=
        Add a trip to the aquarium on Sunday at 11 => reason=Trip to the aquarium
        I want to add an event. Put choir on Monday at 7pm => reason=Choir
        Hold 2 to 4 tomorrow for grading => datetime=2 to 4 tomorrow
        Book choir on Friday at 7, should go about 3 hours => duration=3 hours
        add physio 2day at 5pm => datetime=2day at 5pm; duration=
        Book the Q2 review April 1 10am => datetime=April 1 10am
        Book an eye test on Friday at 9 and remind me the day before => reminder=1 day
        Mark me as away on Friday from 1 to 3 => reason=Away
        Book a demo on Friday at 2. Ines and Noor will be there => person=Ines, Noor"#,
    );
}

#[test]
fn a_move_tells_the_old_time_from_the_new() {
    check(
        "reschedule_meeting",
        "Move Tuesday's fitting from 2 to 4 => datetime=Tuesday, from 2; new_datetime=4
        Move choir from 12-1 to 1-2 => datetime=12-1; new_datetime=1-2
        Make choir 7pm instead of 6pm => datetime=6pm; new_datetime=7pm
        The fitting is at 4, not 3 => reason=fitting; new_datetime=4
        Cancel Monday's choir and put it on Friday => datetime=Monday; new_datetime=Friday
        Don't cancel choir, move it to 8 => reason=choir; new_datetime=8
        Push choir back half an hour => new_datetime=30 minutes later
        Bring choir forward 15 minutes => new_datetime=15 minutes earlier
        Move choir to Monday and make it 2 hours => new_datetime=Monday; duration=2 hours
        Make choir 2 hours => new_datetime=; duration=2 hours
        Add an extra hour onto tomorrow's choir => datetime=tomorrow; duration=1 hour longer
        Make choir end an hour later => new_datetime=; duration=1 hour longer
        Put my fitting off until Saturday at 9 => reason=fitting; new_datetime=Saturday at 9
        Have the demo run until 4:30 => reason=demo; new_datetime=until 4:30
        Adjust choir so it's from 6 to 9 => datetime=; new_datetime=6 to 9
        I have a conflict with the budget sync. Move it to 4pm => reason=budget sync
        Make yoga an hour earlier on Saturday => datetime=Saturday; new_datetime=an hour earlier
        Extend choir to 9pm => new_datetime=until 9pm
        Postpone choir until 9pm => new_datetime=9pm
        Move choir to sometime after 3pm => new_datetime=to sometime after 3pm
        Choir is now on Friday => scope=; new_datetime=Friday
        Move choir to 8 from now on => scope=following
        Reschedule choir on Friday => datetime=Friday; new_datetime=",
    );
}

#[test]
fn a_cancellation_reaches_no_further_than_its_words() {
    check(
        "cancel_meeting",
        "Cancel the all hands => which=; reason=all hands
        Cancel all future calls with Noor => which=all; person=Noor
        Clear Friday afternoon => which=all; datetime=Friday afternoon
        Drop one of my Friday appointments => which=
        Cancel the drill on Monday its not needed => reason=drill
        Hector cancelled our meeting => reason=Hector
        I want the audit on the 22nd deleted => datetime=the 22nd; reason=audit
        Cancel my dinner plans => which=
        We won't make the recital on Sunday, so take it off my calendar => reason=recital; datetime=Sunday
        Cancel choir because I'm away on Friday => reason=choir; datetime=
        Delete the next Year-End review => which=next; datetime=",
    );
    check(
        "update_meeting",
        "Remove Noor from the design review => remove_person=Noor; reason=design review
        Add Noor to tomorrow's demo => add_person=Noor; datetime=tomorrow
        Rename choir to monthly rehearsal => new_title=monthly rehearsal
        Remind me 10 minutes before the demo => reminder=10 minutes; reason=the demo",
    );
}

#[test]
fn the_commands_in_the_manual_s_table_need_neither_a_model_nor_a_yes() {
    let table = include_str!("../../docs/commands.md").split("\n\n").find(|part| part.starts_with("| To |")).unwrap();
    let commands: Vec<_> = table.split('`').skip(1).step_by(2).filter(|command| !command.starts_with('…')).collect();
    let is_sure = |command: &&&str| !steps(command).is_empty() && !steps(command).iter().any(Draft::is_guess);
    assert!(commands.len() > 20);
    assert_eq!(commands.iter().filter(|command| !is_sure(command)).collect::<Vec<_>>(), [] as [&&str; 0]);
}

pub const NO_CHANGE: &str = "Don't book choir on Friday at 7
    Hold off on booking choir for Friday at 7
    Cancel choir. Actually no, leave it
    Book choir on Friday at 7. No.
    I might cancel choir
    Should I cancel choir?
    Was choir cancelled?
    Choir is not cancelled
    How do I add an event at 3pm
    If it rains, cancel choir
    Book choir on Friday at 6 or 7
    Book choir on Monday or Tuesday at 7
    Book choir at 7 but not on Friday
    Book choir on Blursday at 7
    Book choir on Friday at 7pm Narnia time
    Book choir on Friday at 7:75
    Book choir on the 32nd at 7
    Move choir forward an hour
    I had lunch with Noor at noon
    I'll be 5 minutes late for choir
    Noor is unavailable on Monday at 3pm
    Would a 3pm call tomorrow clash with anything?
    Let me see what's booked on Monday from 9 to 12
    Just checking that choir is still on Monday at 7
    Have the vacuum do the hall tomorrow at noon
    Record channel 2 at 9pm on the DVR
    I wish I could cancel choir
    Once Noor agrees, book choir on Monday at 7
    Book a table for two at 7pm
    Set an alarm for 6am
    Put the heating on at five pm
    Tell Noor to cancel choir
    Thanks, that's all";

#[test]
fn doubt_negation_and_other_business_change_nothing() {
    let writes_at_once = |step: &Draft| step.action().writes() && !step.is_guess();
    let writes: Vec<_> = NO_CHANGE.lines().filter(|command| steps(command).iter().any(writes_at_once)).collect();
    assert!(writes.is_empty(), "{writes:#?}");
}

const VOCABULARY: &str = "book move cancel add make remind rename invite it that me the my a an and but if not to from \
    at on in for with by of called until after before every next last all instead is be lunch Sam meeting calendar 1 3 \
    12 30 2027 1st pm noon Friday May tomorrow 's hour minutes later , . ? : - / \" ’ é 日";

proptest! {
    #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    /// A step that waits for an answer is stored as its words.
    #[test]
    fn a_step_is_the_same_after_it_was_stored(
        words in prop::collection::vec(prop::sample::select(VOCABULARY.split(' ').collect::<Vec<_>>()), 1..10),
    ) {
        for step in steps(&words.join(" ")) {
            let stored: Draft = serde_json::from_value(json!(step)).unwrap();
            prop_assert_eq!((stored.action(), stored.is_guess()), (step.action(), step.is_guess()));
        }
    }
}

#[test]
fn a_reader_is_named_in_any_letter_case() {
    assert_eq!(serde_json::from_value::<Reader>(json!("Direct")).unwrap(), Reader::Direct);
    assert!("fast".parse::<Reader>().unwrap_err().message.contains("auto, direct or model"));
}

#[test]
fn asking_for_a_correction_confirms_nothing() {
    assert_eq!(control("that's correct"), Some(Control::Yes));
    assert_eq!(control("please correct that"), None);
    assert_eq!(control("correct it"), None);
}
