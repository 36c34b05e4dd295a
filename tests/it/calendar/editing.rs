//! What an edit writes, and what it leaves.

use calagent::{
    ErrorKind,
    action::Scope,
    calendar::{Agenda, Contents, Edit, MemoryCalendar, NewEvent, Patch},
    when::{Span, Zone},
};
use chrono::TimeDelta;
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use crate::support::calendar::*;

const START: &str = "UID:s|SUMMARY:Sync|DTSTART;TZID=America/Chicago:20270302T090000|DURATION:PT1H";

fn series(lines: &str) -> MemoryCalendar {
    MemoryCalendar::from_ics(&ics(&[&format!("{START}|{lines}")])).unwrap()
}

async fn times(calendar: &MemoryCalendar) -> String {
    list(calendar).await.iter().map(|line| &line[..11]).collect::<Vec<_>>().join(", ")
}

#[tokio::test]
async fn a_move_changes_only_its_own_lines() {
    let lines = "UID:m|x-odd;A=\"b:c\":1,2;3|DTSTART;TZID=Eastern Standard Time:20270310T100000|DURATION:PT60M|\
        SEQUENCE:4|DTSTAMP:20200101T000000Z|DESCRIPTION:fol| ded|BEGIN:VALARM|DURATION:PT5M|END:VALARM";
    let before = ics(&[START, lines, "DTSTART:20270401"]).replace("\r\n", "\n");
    let calendar = MemoryCalendar::from_ics(&before).unwrap();
    update(&calendar, 1, Scope::This, move_to("03-17 13:00")).await.unwrap();
    let changes = [("20270310T10", "20270317T14"), ("SEQUENCE:4", "SEQUENCE:5"), ("20200101T00", "20270301T14")];
    assert_eq!(calendar.to_ics(), changes.iter().fold(before, |text, (old, new)| text.replace(old, new)));
}

#[tokio::test]
async fn undo_brings_back_the_very_bytes() {
    let before = ics(&["SUMMARY:No UID|DTSTART:20270305", "UID:1|DTSTART:20270306T100000Z", "UID:2|DTSTART:20270307"]);
    let calendar = MemoryCalendar::from_ics(&before.replace("\r\n", "\n")).unwrap();
    let before = calendar.to_ics();
    let done = [
        cancel(&calendar, 1, Scope::This).await,
        update(&calendar, 0, Scope::This, move_to("03-05 09:00")).await.unwrap(),
        apply(&calendar, &[book("One", "03-10 09:00"), book("Two", "03-11 09:00")]).await.unwrap(),
    ];
    assert_eq!(calendar.to_ics().matches("BEGIN:VTIMEZONE").count(), 1);
    assert!(!calendar.to_ics().contains('\r'));
    for writes in done.iter().rev() {
        undo(&calendar, writes).await.unwrap();
    }
    assert_eq!(calendar.to_ics(), before);
}

#[tokio::test]
async fn undo_keeps_a_zone_that_another_event_has_come_to_use() {
    let calendar = MemoryCalendar::new();
    let first = apply(&calendar, &[book("One", "03-10 09:00")]).await.unwrap();
    apply(&calendar, &[book("Two", "03-11 09:00")]).await.unwrap();
    undo(&calendar, &first).await.unwrap();
    assert!(calendar.to_ics().contains("TZID:America/Chicago\r\n"));
}

#[tokio::test]
async fn several_edits_of_one_series_make_one_write() {
    let calendar = series("RRULE:FREQ=DAILY;COUNT=4");
    let edits = [
        Edit::Cancel(nth(&calendar, 0).await, Scope::This),
        Edit::Update(nth(&calendar, 1).await, Scope::This, move_to("03-03 15:00")),
        Edit::Cancel(nth(&calendar, 3).await, Scope::Following),
    ];
    assert_eq!(apply(&calendar, &edits).await.unwrap().len(), 1);
    assert_eq!(times(&calendar).await, "03-03 15:00, 03-04 09:00");
    cancel(&calendar, 0, Scope::This).await;
    cancel(&calendar, 0, Scope::This).await;
    assert!(!calendar.to_ics().contains("VEVENT"));
}

#[tokio::test]
async fn a_series_is_not_moved_twice_for_two_of_its_occurrences() {
    let calendar = series("RRULE:FREQ=DAILY;COUNT=4");
    let edits = [
        Edit::Update(nth(&calendar, 0).await, Scope::Series, move_to("03-03 09:00")),
        Edit::Update(nth(&calendar, 1).await, Scope::Series, move_to("03-04 09:00")),
    ];
    assert!(apply(&calendar, &edits).await.unwrap_err().message.contains("twice"));
}

#[tokio::test]
async fn a_moved_series_takes_its_exclusions_end_and_overrides_along() {
    let calendar = series("RRULE:FREQ=WEEKLY;BYDAY=TU;UNTIL=20270330T140000Z|EXDATE:20270309T150000Z");
    update(&calendar, 1, Scope::This, rename("Planning")).await.unwrap();
    update(&calendar, 2, Scope::This, move_to("03-24 16:00")).await.unwrap();
    let refused = update(&calendar, 2, Scope::Series, move_to("03-24 17:00")).await.unwrap_err();
    assert!(refused.message.contains("moved on its own"), "{refused}");
    update(&calendar, 0, Scope::Series, move_to("03-04 11:00")).await.unwrap();
    assert_eq!(
        list(&calendar).await,
        ["03-04 11:00 Sync", "03-18 11:00 Planning", "03-24 16:00 Sync", "04-01 11:00 Sync"]
    );
    assert!(calendar.to_ics().contains("RRULE:FREQ=WEEKLY;BYDAY=TH;UNTIL=20270401T160000Z\r\n"));
}

#[tokio::test]
async fn a_rule_that_cannot_follow_the_move_is_refused() {
    for (rule, to) in
        [("MONTHLY", "03-31 09:00"), ("MONTHLY;BYDAY=1TU", "03-03 09:00"), ("DAILY;BYHOUR=9,17", "03-02 10:00")]
    {
        let calendar = series(&format!("RRULE:FREQ={rule}"));
        let error = update(&calendar, 0, Scope::Series, move_to(to)).await.unwrap_err();
        assert!(error.message.contains("cannot change \"Sync\": its repeat rule"), "{rule}: {error}");
    }
}

#[tokio::test]
async fn whole_days_are_moved_and_cut_as_dates() {
    let text = ics(&["UID:d|SUMMARY:Duty|DTSTART;VALUE=DATE:20270301|DTEND;VALUE=DATE:20270303|RRULE:FREQ=WEEKLY"]);
    let calendar = MemoryCalendar::from_ics(&text).unwrap();
    cancel(&calendar, 3, Scope::Following).await;
    cancel(&calendar, 1, Scope::This).await;
    let span = Span::Days { start: "2027-03-02".parse().unwrap(), end: "2027-03-04".parse().unwrap() };
    update(&calendar, 0, Scope::Series, Patch { span: Some(span), ..Patch::default() }).await.unwrap();
    assert_eq!(list(&calendar).await, ["03-02 Duty", "03-16 Duty"]);
    assert!(
        calendar.to_ics().contains("UNTIL=20270322\r\n")
            && calendar.to_ics().contains("EXDATE;VALUE=DATE:20270309\r\n")
    );
}

#[tokio::test]
async fn the_second_of_a_repeated_hour_is_written_in_utc() {
    let calendar = MemoryCalendar::new();
    let mut new = event("Night", "11-07 01:30");
    new.first.span = Span::Timed { start: at("11-07 01:30") + TimeDelta::hours(1), end: at("11-07 02:30") };
    apply(&calendar, &[Edit::Create(new.clone())]).await.unwrap();
    assert_eq!(nth(&calendar, 0).await.span, new.first.span);
}

#[tokio::test]
async fn a_series_at_a_fixed_offset_repeats_on_its_own_weekday() {
    let calendar = MemoryCalendar::new();
    let late = repeating("FREQ=WEEKLY;BYDAY=TU;COUNT=2", event("Late", "03-02 22:00"));
    let new = NewEvent { zone: Zone::fixed(-6 * 3600).unwrap(), ..late };
    apply(&calendar, &[Edit::Create(new)]).await.unwrap();
    assert_eq!(times(&calendar).await, "03-02 22:00, 03-09 22:00");
}

#[test]
fn guests_get_an_organizer_and_no_invented_address() {
    let snapshot = snapshot(Contents::default().owned_by(Some("me@example.org".into()), true));
    let written = |people| {
        let mut new = event("Lunch", "03-10 12:00");
        new.first.people = people;
        snapshot
            .prepare(&[Edit::Create(new)], now())
            .map(|mut writes| writes.remove(0).after.unwrap().replace("\r\n ", ""))
    };
    let unknown = written(vec![person("Tomás", None)]).unwrap();
    assert!(unknown.contains("ATTENDEE;CN=Tomás;SCHEDULE-AGENT=CLIENT:invalid:nomail\r\n") && !unknown.contains('@'));
    let known = written(vec![person("Wen", Some("wen@example.org"))]).unwrap();
    assert!(
        known.contains("ORGANIZER:mailto:me@example.org\r\n") && known.contains("RSVP=TRUE:mailto:wen@example.org\r\n")
    );
    assert_eq!(written(vec![person("Wen", Some("wen@example.org\r\nX:1"))]).unwrap_err().kind, ErrorKind::Usage);
}

#[tokio::test]
async fn guests_place_and_reminder_are_updated() {
    let calendar = series("ATTENDEE;CN=Ravi:mailto:ravi@example.org|ATTENDEE;CN=Wen:invalid:nomail|LOCATION:Attic");
    let wen = person("Wen", Some("wen@example.org"));
    let patch = Patch {
        add_people: vec![wen.clone(), wen.clone()],
        remove_people: nth(&calendar, 0).await.people[..1].to_vec(),
        location: Some("Cellar".into()),
        add_reminders: vec![TimeDelta::minutes(15)],
        ..Patch::default()
    };
    update(&calendar, 0, Scope::This, patch.clone()).await.unwrap();
    let changed = nth(&calendar, 0).await;
    assert_eq!((changed.people, changed.location.as_deref()), (vec![wen], Some("Cellar")));
    assert!(calendar.to_ics().ends_with("TRIGGER:-PT15M\r\nEND:VALARM\r\nEND:VEVENT\r\nEND:VCALENDAR\r\n"));
    assert!(update(&calendar, 0, Scope::This, Patch { remove_people: Vec::new(), ..patch }).await.unwrap().is_empty());
}

fn block_on<T>(work: impl Future<Output = T>) -> T {
    tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(work)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150, rng_seed: RngSeed::Fixed(4791), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn a_move_shifts_exactly_the_occurrences_in_its_scope(
        rule in select(vec![
            "DAILY;INTERVAL=3", "WEEKLY", "WEEKLY;INTERVAL=2;BYDAY=TU,SU", "WEEKLY;BYDAY=MO,TU,FR",
            "MONTHLY;BYMONTHDAY=2",
        ]),
        end in select(vec!["COUNT=7", "UNTIL=20271002T140000Z"]),
        scope in select(vec![Scope::This, Scope::Following, Scope::Series]),
        (index, days, hours) in (0..5_usize, 0..9_i64, -5..14_i64),
    ) {
        let calendar = series(&format!("RRULE:FREQ={rule};{end}"));
        block_on(cancel(&calendar, 2, Scope::This));
        block_on(update(&calendar, 3, Scope::This, rename("Special"))).unwrap();
        let all = || {
            let found = block_on(read(&calendar)).between(&year()).unwrap().into_iter();
            found.map(|found| (chicago().wall(found.span.window(&chicago()).start), found.title)).collect::<Vec<_>>()
        };
        let (mut expected, by) = (all(), TimeDelta::days(days) + TimeDelta::hours(hours));
        let to = (expected[index].0 + by).format("%m-%d %H:%M").to_string();
        let moved = match scope {
            Scope::This => index..index + 1,
            Scope::Following => index..expected.len(),
            Scope::Series => 0..expected.len(),
        };
        expected[moved].iter_mut().for_each(|(start, _)| *start += by);
        block_on(update(&calendar, index, scope, move_to(&to))).unwrap();
        let mut actual = all();
        actual.sort();
        expected.sort();
        prop_assert_eq!(actual, expected);
    }

    #[test]
    fn any_title_and_name_stay_text(
        title in "[a-zé会😀:;,\"^\\\\\n ]{0,120}x",
        name in "x[a-zé:;,\"^\n ]{0,80}x",
    ) {
        let calendar = MemoryCalendar::new();
        let mut new = event(&title, "03-10 09:00");
        new.first.people = vec![person(&name, None)];
        block_on(apply(&calendar, &[Edit::Create(new.clone())])).unwrap();
        new.first.zone = Some(chicago());
prop_assert_eq!(block_on(nth(&calendar, 0)), new.first);
        prop_assert!(calendar.to_ics().split("\r\n").all(|line| line.len() <= 75 && !line.contains('\n')));
    }
}
