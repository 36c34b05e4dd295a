//! What real exports hold.

use calagent::{
    ErrorKind,
    calendar::{Agenda, Contents, Notice, Snapshot},
    when::Span,
};

use crate::support::calendar::*;

const YOGA: &str = "UID:y|SUMMARY:Yoga|DTSTART;TZID=America/Chicago:20270308T070000|DURATION:PT1H";

#[test]
fn a_series_keeps_its_clock_time_and_honours_exclusions_extras_and_overrides() {
    let master = format!(
        "{YOGA}|RRULE:FREQ=WEEKLY;COUNT=5|EXDATE:20270322T120000Z|EXDATE;VALUE=DATE:20270329|\
         RDATE;VALUE=PERIOD:20270501T150000Z/PT3H"
    );
    let moved = "UID:y|SUMMARY:Late|RECURRENCE-ID:20270405T120000Z|DTSTART:20270101T180000Z";
    assert_eq!(
        listed(&[moved, &master]),
        ["01-01 12:00 Late", "03-08 07:00 Yoga", "03-15 07:00 Yoga", "05-01 10:00 Yoga"]
    );
    let snapshot = parsed(&ics(&[moved, &master]));
    assert_eq!(snapshot.between(&(at("05-01 12:30")..at("05-01 12:45"))).unwrap().len(), 1);
    assert!(snapshot.between(&(at("04-05 00:00")..at("04-06 00:00"))).unwrap().is_empty());
}

#[test]
fn odd_rules_are_read_as_their_writers_meant() {
    let days = |rules: &str| {
        listed(&[&format!("{YOGA}|{rules}")]).iter().map(|line| &line[3..5]).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(days("RRULE:"), "08");
    assert_eq!(days("RRULE:FREQ=DAI | LY;COUNT=3 |EXDATE:202703 | 09T130000Z "), "08 10");
    assert_eq!(days("RRULE:FREQ=DAILY;COUNT=2|RRULE:FREQ=WEEKLY;COUNT=2;"), "08 09 15");
    assert_eq!(days("RRULE:FREQ=WEEKLY;COUNT=-1;UNTIL=20270315T120000Z"), "08 15");
    assert_eq!(days("RRULE:FREQ=WEEKLY;UNTIL=20270315T115959Z"), "08");
    assert_eq!(days("RRULE:FREQ=WEEKLY;UNTIL=20270101T000000Z"), "");
    assert_eq!(days("RRULE:FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30"), "08");
}

#[test]
fn overrides_stand_alone_cancel_outrank_and_reach_forward() {
    let master = format!("{YOGA}|RRULE:FREQ=DAILY;COUNT=3|SEQUENCE:2");
    let second = "UID:y|RECURRENCE-ID;TZID=America/Chicago:20270309T070000|DTSTART:20270309T160000Z";
    assert_eq!(listed(&[&format!("{second}|SUMMARY:Alone")]), ["03-09 10:00 Alone"]);
    assert_eq!(listed(&[&master, &format!("{second}|STATUS:CANCELLED")]), ["03-08 07:00 Yoga", "03-10 07:00 Yoga"]);
    let (old, new) = (format!("{second}|SUMMARY:Old|SEQUENCE:3"), format!("{second}|SUMMARY:New|SEQUENCE:4"));
    assert_eq!(listed(&[YOGA, &old, &master, &new]), ["03-08 07:00 Yoga", "03-09 10:00 New", "03-10 07:00 Yoga"]);
    let onward = new.replace("RECURRENCE-ID", "RECURRENCE-ID;RANGE=THISANDFUTURE");
    assert_eq!(listed(&[&master, &onward]), ["03-08 07:00 Yoga", "03-09 10:00 New", "03-10 10:00 New"]);
    let leftover = "UID:y|RECURRENCE-ID:20270601T120000Z|DTSTART:20270601T120000Z|RRULE:FREQ=DAILY|SEQUENCE:1";
    assert_eq!(listed(&[&master, leftover]).len(), 3);
}

#[test]
fn an_all_day_event_stays_on_its_day_west_of_utc() {
    let snapshot = parsed(&ics(&["UID:h|SUMMARY:Holiday|DTSTART;VALUE=DATE:20270310"]));
    let on = |from, to| snapshot.between(&(at(from)..at(to))).unwrap().len();
    assert_eq!(
        [on("03-09 00:00", "03-10 00:00"), on("03-10 23:00", "03-11 00:00"), on("03-11 00:00", "03-12 00:00")],
        [0, 1, 0]
    );
}

#[test]
fn outlook_names_a_whole_day_of_a_series_by_its_midnight() {
    let master = "UID:b|SUMMARY:Bins|DTSTART;VALUE=DATE:20270405|RRULE:FREQ=WEEKLY;UNTIL=20270412T230000Z";
    let moved = "UID:b|SUMMARY:Bins|RECURRENCE-ID;TZID=GMT Standard Time:20270412T000000|DTSTART;VALUE=DATE:20270413";
    assert_eq!(listed(&[master, moved]), ["04-05 Bins", "04-13 Bins"]);
}

#[test]
fn floating_swapped_and_long_events_take_the_right_time() {
    let span = |lines| parsed(&ics(&[lines])).between(&(at("03-10 09:30")..at("03-10 09:45"))).unwrap()[0].span;
    assert_eq!(span("DTSTART:20270310T090000|DTEND:20270310T100000"), hour("03-10 09:00"));
    assert_eq!(span("DTSTART:20270310T160000Z|DTEND:20270310T150000Z"), hour("03-10 09:00"));
    assert_eq!(
        span("DTSTART:20270201T090000|DURATION:P6W"),
        Span::Timed { start: at("02-01 09:00"), end: at("03-15 09:00") }
    );
}

#[test]
fn zones_are_found_by_windows_name_prefix_and_embedded_rules() {
    let zone = "BEGIN:VTIMEZONE|TZID:Office|BEGIN:STANDARD|DTSTART:16010101T030000|TZOFFSETFROM:+0200|TZOFFSETTO:+0100|\
        RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=10|END:STANDARD|BEGIN:DAYLIGHT|DTSTART:16010101T020000|TZOFFSETFROM:+0100|\
        TZOFFSETTO:+0200|RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=3|END:DAYLIGHT|END:VTIMEZONE";
    for name in ["Office", "\"W. Europe Standard Time\"", "/example.org/2007_1/Europe/Berlin", "europe/berlin"] {
        let event = format!("SUMMARY:Call|DTSTART;TZID={name}:20270322T160000|RRULE:FREQ=WEEKLY;COUNT=2");
        assert_eq!(listing(&parsed(&headed(zone, &[&event]))), ["03-22 10:00 Call", "03-29 09:00 Call"], "{name}");
    }
}

#[test]
fn a_rule_in_utc_follows_the_calendars_own_zone() {
    let text =
        headed("X-WR-TIMEZONE:America/Chicago", &["SUMMARY:Run|DTSTART:20270308T130000Z|RRULE:FREQ=WEEKLY;COUNT=2"]);
    assert_eq!(listing(&parsed(&text)), ["03-08 07:00 Run", "03-15 07:00 Run"]);
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = ics(&["UID:c|SUMMARY:Café\\, up|\tstairs|DTSTART;TZID=America/Chicago:|\t20270310T090000|\
         BEGIN:VALARM|SUMMARY:Ring|END:VALARM"]);
    let lowered = ["BEGIN", "END", "VEVENT", "DTSTART", "TZID", "SUMMARY"]
        .iter()
        .fold(clean.clone(), |text, name| text.replace(name, &name.to_lowercase()));
    let line_ends = ["\n", "\r", "\r\r\n", "\r\n\r\n"].map(|end| clean.replace("\r\n", end));
    let others = [
        format!("\u{feff}{clean}"),
        clean.trim_end().into(),
        clean.replace("VEVENT", "VEVENT "),
        clean.replace("stairs", "stairs  "),
        ics(&[]) + &clean,
        lowered,
    ];
    for text in line_ends.iter().chain(&others) {
        assert_eq!(listing(&parsed(text)), ["03-10 09:00 Café, upstairs"], "{text:?}");
    }
}

#[test]
fn an_event_without_a_uid_gets_the_same_one_whatever_the_line_ends() {
    let uid = |text: &str| parsed(text).between(&year()).unwrap().remove(0).uid;
    let text = ics(&["DTSTART:20270310"]);
    assert_eq!(uid(&text), uid(&text.replace("\r\n", " \n")));
    assert_ne!(uid(&text), uid(&ics(&["DTSTART:20270311"])));
}

#[test]
fn every_cut_off_calendar_is_refused() {
    let whole = ics(&[YOGA]);
    for length in 1..whole.trim_end().len() {
        assert_eq!(Contents::from_ics(&whole[..length]).unwrap_err().kind, ErrorKind::CalendarInvalid, "{length}");
    }
    let nested = format!("BEGIN:VCALENDAR\n{}", "BEGIN:X\n".repeat(100));
    assert!(Contents::from_ics(&nested).unwrap_err().message.contains("nested more than 16"));
}

#[test]
fn an_event_that_cannot_be_placed_is_named_once_and_hides_no_other() {
    for (lines, cause) in [
        ("DTSTART:next week", "\"next week\" is not a date"),
        ("DTSTART;TZID=Atlantis:20270310T090000", "\"Atlantis\" is unknown"),
        ("DTSTART:20270310T090000Z|RRULE:FREQ=WEEKLY;UNTL=20270401", "UNTL=20270401"),
        ("DTSTART:20270310T090000Z|DURATION:P99999999W", "is not a duration"),
    ] {
        let snapshot = parsed(&ics(&[&format!("SUMMARY:Odd|{lines}"), YOGA]));
        assert_eq!([listing(&snapshot), listing(&snapshot)], [["03-08 07:00 Yoga"]; 2]);
        let [Notice { cause: message, .. }] = snapshot.notices().try_into().unwrap();
        assert!(message.contains("\"Odd\" at line 4") && message.contains(cause), "{message}");
    }
}

#[test]
fn a_rule_for_every_second_is_answered_for_an_hour_and_refused_for_a_year() {
    let snapshot = parsed(&ics(&["SUMMARY:Tick|DTSTART:19700101T000000Z|RRULE:FREQ=SECONDLY"]));
    assert_eq!(snapshot.between(&(at("03-10 09:00")..at("03-10 10:00"))).unwrap().len(), 3600);
    assert_eq!(snapshot.between(&year()).unwrap_err().kind, ErrorKind::TooLarge);
    assert!(snapshot.search(&year(), &|title, _| title == "Lunch").unwrap().is_empty());
}

#[test]
fn free_declined_and_read_only_events_are_marked() {
    let own = ics(&[
        "UID:1|DTSTART:20270310T090000|TRANSP:TRANSPARENT",
        "UID:2|DTSTART:20270311T090000|ORGANIZER;CN=Ravi:mailto:ravi@example.org|\
         ATTENDEE;PARTSTAT=DECLINED:MAILTO:Me@example.org",
    ]);
    let own = Contents::from_ics(&own).unwrap().owned_by(Some("me@example.org".into()), false);
    let busy = Contents::from_ics(&ics(&["UID:3|DTSTART:20270312T090000"])).unwrap();
    let snapshot = Snapshot::new(own, vec![busy], Default::default(), chicago());
    let found = snapshot.between(&year()).unwrap();
    let marks: Vec<_> = found.iter().map(|found| (found.busy, found.read_only)).collect();
    assert_eq!(marks, [(false, false), (false, false), (true, true)]);
    assert_eq!(found[1].people, [person("Ravi", Some("ravi@example.org"))]);
    let cancel = calagent::calendar::Edit::Cancel(found[2].clone(), Default::default());
    assert!(snapshot.prepare(&[cancel], now()).unwrap_err().message.contains("only counts as busy"));
}

#[test]
fn zones_are_bounded_in_number_and_in_changes() {
    let zone = |name: usize, rule: &str| {
        format!(
            "BEGIN:VTIMEZONE|TZID:Z{name}|BEGIN:STANDARD|DTSTART:19700101T000000|TZOFFSETFROM:+0100|TZOFFSETTO:+0100|\
             {rule}END:STANDARD|END:VTIMEZONE|"
        )
    };
    let read = |zones: String| Contents::from_ics(&headed(&zones, &["DTSTART;TZID=Z0:20270310T090000"]));
    let restless = snapshot(read(zone(0, "RRULE:FREQ=DAILY;COUNT=49000|")).unwrap());
    assert!(listing(&restless).is_empty() && restless.notices()[0].cause.contains("over 2000 changes"));
    assert_eq!(listing(&snapshot(read((0..2000).map(|name| zone(name / 2, "")).collect()).unwrap())).len(), 1);
    assert!(read((0..1001).map(|name| zone(name, "")).collect()).unwrap_err().message.contains("over 1000 time zones"));
}

#[test]
fn events_are_bounded_in_number_and_in_lines_but_a_folded_line_counts_once() {
    let read = |events: String| Contents::from_ics(&format!("BEGIN:VCALENDAR\n{events}END:VCALENDAR\n"));
    let event = |uid: usize, lines: &str| format!("BEGIN:VEVENT\nUID:{uid}\n{lines}END:VEVENT\n");
    assert!(read(event(0, &format!("ATTACH:\n{}", " a\n".repeat(500_000)))).is_ok());
    for (events, limit) in [
        (event(0, &"X:\n".repeat(500_000)), "over 500000 lines"),
        (event(0, "").repeat(170_000), "over 500000 lines"),
        ((0..=1_000_000).map(|uid| event(uid, "")).collect(), "over 1000000 events"),
    ] {
        assert!(read(events).is_err_and(|error| error.message.contains(limit)), "{limit}");
    }
}
