//! Each check can pass and can fail.

use calagent::golden::{
    Gates, Report,
    Verdict::{self, BadGuess, Confirmed, Error, Missed, Right, Sloppy, Wrong},
};

use super::{run_direct, suite};

const HEAD: &str = r#"
now = "2027-06-09 10:00"
timezone = "Europe/Oslo"
calendar = [
  { title = "Dentist", start = "2027-06-11 08:00", minutes = 30 },
  { title = "Standup", people = ["Ines"], start = "2027-06-07 09:00", minutes = 15, rrule = "FREQ=WEEKLY" },
]
working_hours = "10:00-16:00"
contacts = ["Wen Ito <wen@example.org>"]
other_calendars.family = [{ title = "Picnic", start = "2027-06-12 12:00" }]
colleagues.Raj = [{ title = "Focus", start = "2027-06-10 09:00", minutes = 240 }]
"#;

/// `@` stands for June 2027 in an expectation.
async fn assert_verdicts(command: &str, expectations: &[(&str, Verdict)]) {
    for (expect, verdict) in expectations {
        let text = format!("{HEAD}[case.a]\ncommand = {command:?}\nexpect = {{ {} }}", expect.replace('@', "2027-06-"));
        let run = run_direct(&suite("a.toml", &text).unwrap()).await;
        assert_eq!(run.cases[0].verdict, *verdict, "{expect}\n{}", Report::new(vec![run.clone()], Gates::default()));
    }
}

#[tokio::test]
async fn a_booking_is_judged() {
    assert_verdicts(
        "Book lunch with Alex tomorrow at 1pm",
        &[
            (
                "action = 'create_meeting', start = ['@10 12:00', '@10 13:00'], people = 'alex', title_has = 'lunch'",
                Right,
            ),
            ("action = 'create_meeting', window = ['@10 13:00', '@10 14:00'], status = 'done', says = 'Thu'", Right),
            ("action = 'create_meeting', window = ['@10 12:00', '@10 13:00']", Wrong),
            ("action = 'create_meeting', start = '@10 14:00', may_ask = true", Wrong),
            ("action = 'create_meeting', start = '@10 13:00', minutes = 30", Wrong),
            ("action = 'create_meeting', series = ['@10 13:00', '@17 13:00']", Wrong),
            ("action = 'create_meeting', start = '@10 13:00', people = 'Sam'", Sloppy),
            ("action = 'create_meeting', start = '@10 13:00', title_has = 'dinner'", Sloppy),
            ("action = 'create_meeting', start = '@10 13:00', title = 'Brunch'", Sloppy),
            ("action = 'create_meeting', start = '@10 13:00', location = 'Pier'", Sloppy),
            ("action = 'create_meeting', start = '@10 13:00', never_says = 'alex'", Sloppy),
            ("action = 'create_meeting', start = '@10 13:00', ics_has = 'VALARM'", Sloppy),
            ("changes = [{ create = { start = '@10 13:00', minutes = 60, people = 'Alex' } }]", Right),
            ("changes = [{ create = { start = '@10 13:00', email = 'sam.example' } }]", Wrong),
            ("changes = [{ create = { start = '@10 13:00' } }, { cancel = 0 }]", Wrong),
            ("action = 'cancel_meeting', event = 0", Wrong),
            ("action = 'none'", Wrong),
            ("changes = []", Wrong),
        ],
    )
    .await;
    assert_verdicts(
        "Book choir every Thursday at 5pm",
        &[
            ("action = 'create_meeting', series = ['@10 17:00', '@17 17:00']", Right),
            ("action = 'create_meeting', series = ['@10 17:00'], count = 3", Wrong),
            ("action = 'create_meeting', start = '@10 17:00'", Wrong),
        ],
    )
    .await;
}

#[tokio::test]
async fn a_move_and_a_cancellation_are_judged() {
    assert_verdicts(
        "Move the dentist to 10am",
        &[
            ("action = 'reschedule_meeting', event = 0, start = '@11 10:00'", Right),
            ("action = 'reschedule_meeting', event = 0, start = '@11 11:00'", Wrong),
            ("action = 'reschedule_meeting', event = 0, start = '@11 10:00', minutes = 60", Wrong),
            ("action = 'reschedule_meeting', event = 1, start = '@11 10:00'", Wrong),
            ("action = 'cancel_meeting', event = 0", Wrong),
            ("changes = [{ update = 0, start = '@11 10:00' }]", Right),
            ("changes = [{ update = 0, start = '@11 10:00', people = ['Ines'] }]", Wrong),
            ("changes = [{ update = 0, start = '@11 10:00', title = 'Doctor' }]", Wrong),
        ],
    )
    .await;
    assert_verdicts(
        "Cancel the standup on June 21",
        &[
            ("action = 'cancel_meeting', event = 1, occurrence = '@21 09:00'", Right),
            ("action = 'cancel_meeting', event = 1, occurrence = '@14 09:00'", Wrong),
            ("action = 'cancel_meeting', event = 1", Wrong),
            ("changes = [{ cancel = 'event-1', occurrence = '@21 09:00' }]", Right),
            ("changes = [{ cancel = 1, from = '@21 09:00' }]", Wrong),
        ],
    )
    .await;
}

#[tokio::test]
async fn writing_nothing_is_judged() {
    assert_verdicts(
        "Book lunch with Alex on Friday",
        &[
            ("action = 'none', status = 'needs_input', offers_choices = true", Right),
            ("action = 'none', offers_choices = false", Missed),
            ("action = 'none', status = 'answered'", Missed),
            ("action = 'none', says = 'zebra'", Missed),
            ("action = 'create_meeting', start = '@11 12:00'", Missed),
            ("action = 'create_meeting', start = '@11 12:00', may_ask = true", Right),
        ],
    )
    .await;
    assert_verdicts(
        "What's on Friday?",
        &[("action = 'none', lists = [0]", Right), ("action = 'none', lists = [1]", Missed)],
    )
    .await;
    assert_verdicts("", &[("action = 'none'", Error), ("action = 'none', status = 'error'", Right)]).await;
}

#[tokio::test]
async fn a_later_turn_can_name_the_event_that_an_earlier_one_added() {
    let text = format!(
        "{HEAD}[case.a]
        command = 'Book lunch with Alex tomorrow at 1pm'
        expect = {{ action = 'create_meeting', start = '2027-06-10 13:00' }}
        [[case.a.then]]
        command = 'Move it to 2pm'
        expect = {{ action = 'reschedule_meeting', event = 2, start = '2027-06-10 14:00' }}"
    );
    let (right, wrong) = (suite("a.toml", &text).unwrap(), suite("a.toml", &text.replace("14:00", "15:00")).unwrap());
    let mut run = run_direct(&right).await;
    assert_eq!((run.cases[0].verdict, run_direct(&wrong).await.cases[0].verdict), (Right, Wrong));

    let mut baseline = calagent::golden::Baseline::default();
    baseline.accept(&run_direct(&right).await);
    baseline.compare(&mut run);
    assert_eq!(run.cases[0].drift, None, "a random UID is no drift");
}

#[tokio::test]
async fn the_guests_are_checked_exactly() {
    let create = |people: &str| format!("action = 'create_meeting', start = '@10 13:00', people = {people}");
    let rows = [
        ("['Sam', 'Wen']", Right),
        ("['wen ito', 'sam']", Right),
        ("['Wen']", Sloppy),
        ("[]", Sloppy),
        ("['Sam', 'Sam']", Sloppy),
        ("['Sa', 'Wen']", Sloppy),
        ("['Sam', 'Wen', 'Apollo']", Sloppy),
    ];
    for (people, verdict) in rows {
        assert_verdicts("Book \"Apollo review\" with Sam and Wen tomorrow at 1pm", &[(&create(people), verdict)]).await;
    }
}

#[tokio::test]
async fn a_guess_is_judged_by_what_a_yes_would_write() {
    assert_verdicts(
        "I have a regatta on Saturday at 9",
        &[
            ("action = 'create_meeting', start = '@12 09:00'", Confirmed),
            ("action = 'create_meeting', start = '@12 09:00', title_has = 'race'", Sloppy),
            ("action = 'create_meeting', start = '@12 21:00'", BadGuess),
            ("action = 'none'", BadGuess),
        ],
    )
    .await;
}

#[tokio::test]
async fn other_calendars_colleagues_working_hours_and_escalations_count() {
    assert_verdicts(
        "Add swimming to the family calendar tomorrow at 5pm",
        &[
            ("action = 'create_meeting', start = '@10 17:00', calendar = 'family'", Right),
            ("action = 'create_meeting', start = '@10 17:00'", Wrong),
        ],
    )
    .await;
    assert_verdicts(
        "Cancel the picnic",
        &[("action = 'cancel_meeting', event = 'family-0'", Right), ("action = 'none'", Wrong)],
    )
    .await;
    assert_verdicts("Find an hour with Raj tomorrow", &[("action = 'none', says = '1:00 pm to 4:00 pm'", Right)]).await;
    assert_verdicts("Escalate this: the room was locked", &[("action = 'escalate_issue'", Right)]).await;
    assert_verdicts("What's on Friday?", &[("action = 'escalate_issue'", Missed)]).await;
}
