//! What other programs write in their own way, and what an edit of it must keep in step.

use calagent::{
    action::Scope,
    calendar::{Agenda, MemoryCalendar, Patch},
    when::Span,
};
use chrono::{NaiveDate, TimeDelta};

use crate::support::calendar::*;

const BERLIN: &str = "BEGIN:STANDARD|DTSTART:16010101T030000|TZOFFSETFROM:+0200|TZOFFSETTO:+0100|\
    RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=10|END:STANDARD|BEGIN:DAYLIGHT|DTSTART:16010101T020000|TZOFFSETFROM:+0100|\
    TZOFFSETTO:+0200|RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=3|END:DAYLIGHT";
const OUTLOOK: &str = "X-MICROSOFT-CDO-ALLDAYEVENT:TRUE";
const OUTLOOK_DAYS: &str = "UID:o|DTSTART;TZID=W. Europe Standard Time:20270503T000000|\
    DTEND;TZID=W. Europe Standard Time:20270504T000000|X-MICROSOFT-CDO-ALLDAYEVENT:TRUE";

fn zone(name: &str) -> String {
    format!("BEGIN:VTIMEZONE|TZID:{name}|{BERLIN}|END:VTIMEZONE")
}

fn starts(text: &str) -> String {
    listing(&parsed(text)).iter().map(|line| line.trim()).collect::<Vec<_>>().join(", ")
}

fn day(month: u32, day: u32) -> Patch {
    let start = NaiveDate::from_ymd_opt(2027, month, day).unwrap();
    Patch { span: Some(Span::Days { start, end: start + TimeDelta::days(1) }), ..Patch::default() }
}

#[test]
fn a_series_ends_and_skips_where_its_writer_meant() {
    let (timed, days) = ("DTSTART:20270503T190000|RRULE:FREQ=DAILY", "DTSTART;VALUE=DATE:20270503|RRULE:FREQ=DAILY");
    for (head, lines, expected) in [
        ("", format!("{timed};UNTIL=20270504"), "05-03 19:00, 05-04 19:00"),
        ("", format!("{timed};COUNT=7|EXRULE:FREQ=WEEKLY;BYDAY=TU,WE,TH,SA,SU"), "05-03 19:00, 05-07 19:00"),
        ("", format!("{days};UNTIL=20270503T220000Z|{OUTLOOK}"), "05-03, 05-04"),
        (&zone("Here"), format!("{days};UNTIL=20270503T220000Z"), "05-03, 05-04"),
        (&zone("Here"), format!("{days};COUNT=3|EXDATE:20270503T220000Z"), "05-03, 05-05"),
        ("", format!("{days};UNTIL=20270504T235959Z|{OUTLOOK}"), "05-03, 05-04"),
        ("", format!("{days};UNTIL=20270504T050000Z|{OUTLOOK}"), "05-03, 05-04"),
        ("X-WR-TIMEZONE:America/Chicago", format!("{days};COUNT=3|EXDATE:20270504T000000Z"), "05-03, 05-05"),
        ("", "DTSTART;VALUE=DATE:20270503T000000Z|DTEND;VALUE=DATE:20270504T000000Z".into(), "05-03"),
        ("", format!("{OUTLOOK_DAYS}|RRULE:FREQ=DAILY;UNTIL=20270504T220000Z|EXDATE:20270503T220000Z"), "05-03, 05-05"),
        ("", format!("DTSTART:20270502T220000Z|DTEND:20270503T220000Z|{OUTLOOK}"), "05-03"),
    ] {
        assert_eq!(starts(&headed(head, &[&lines])), expected, "{lines}");
    }
}

#[test]
fn what_a_series_in_utc_refers_to_is_found_on_either_clock() {
    for hour in ["13", "12"] {
        let rule = format!("RRULE:FREQ=WEEKLY;COUNT=4|EXDATE:20270315T{hour}0000Z");
        let moved = format!("UID:r|RECURRENCE-ID:20270322T{hour}0000Z|DTSTART:20270322T200000Z");
        let text =
            headed("X-WR-TIMEZONE:America/Chicago", &[&format!("UID:r|DTSTART:20270308T130000Z|{rule}"), &moved]);
        assert_eq!(starts(&text), "03-08 07:00, 03-22 15:00, 03-29 07:00");
    }
}

#[test]
fn a_duration_in_days_follows_the_clock_in_every_occurrence() {
    let shifts = parsed(&ics(&["DTSTART:20270306T090000|DURATION:P1D|RRULE:FREQ=WEEKLY;COUNT=3"]));
    let ends: Vec<_> = shifts.between(&year()).unwrap().iter().map(|shift| shift.span.window(&chicago()).end).collect();
    assert_eq!(ends, ["03-07 09:00", "03-14 09:00", "03-21 09:00"].map(at));
}

#[test]
fn only_a_region_and_city_outranks_the_files_own_zone() {
    let noon = |head: &str, name: &str| starts(&headed(head, &[&format!("DTSTART;TZID=\"{name}\":20270701T120000")]));
    for name in ["EST", "Central Asia Standard Time", "UTC+03"] {
        assert_eq!(noon(&zone(name), name), "07-01 05:00", "{name}");
    }
    assert_eq!(noon(&zone("Europe/London"), "Europe/London"), "07-01 06:00");
    for (name, start) in [
        ("(UTC+00:00) Dublin, Edinburgh, Lisbon, London", "07-01 06:00"),
        ("(GMT+01.00) Amsterdam / Berlin / Bern / Rom / Stockholm / Wien", "07-01 05:00"),
        ("(UTC-05:00) Eastern Time (US & Canada)", "07-01 11:00"),
        ("Mountain Standard Time (Mexico)", "07-01 14:00"),
        ("UTC+01", "07-01 06:00"),
        ("GMT+5:30", "07-01 01:30"),
        ("(UTC+01:00) Nowhere", ""),
    ] {
        assert_eq!(noon("", name), start, "{name}");
    }
}

#[test]
fn rules_follow_other_calendars_and_stand_in_for_missing_days() {
    for (start, rule, expected) in [
        ("20000229", "RSCALE=GREGORIAN;FREQ=YEARLY;SKIP=FORWARD", "03-01"),
        ("20000229", "RSCALE=GREGORIAN;FREQ=YEARLY;SKIP=BACKWARD", "02-28"),
        ("20000229", "RSCALE=GREGORIAN;FREQ=YEARLY", ""),
        ("20270131", "RSCALE=GREGORIAN;FREQ=MONTHLY;SKIP=BACKWARD;COUNT=4", "01-31, 02-28, 03-31, 04-30"),
        ("20130210", "RSCALE=CHINESE;FREQ=YEARLY", "02-06"),
        ("20130906", "RSCALE=ETHIOPIC;FREQ=MONTHLY;BYMONTH=13", "09-06"),
        ("20140415", "RSCALE=HEBREW;FREQ=YEARLY", "04-22"),
    ] {
        assert_eq!(starts(&ics(&[&format!("DTSTART;VALUE=DATE:{start}|RRULE:{rule}")])), expected, "{rule}");
    }
    // The example of RFC 7529, 4.3.3: a day of a leap month.
    let rule = "DTSTART;VALUE=DATE:20140208|RRULE:RSCALE=HEBREW;FREQ=YEARLY;BYMONTH=5L;BYMONTHDAY=8;SKIP=FORWARD";
    let window = "2014-01-01T00:00:00Z".parse().unwrap().."2019-01-01T00:00:00Z".parse().unwrap();
    let found = parsed(&ics(&[rule])).between(&window).unwrap();
    let days: Vec<_> = found.iter().map(|found| found.recurrence_id.unwrap().date_naive().to_string()).collect();
    assert_eq!(days, ["2014-02-08", "2015-02-27", "2016-02-17", "2017-03-06", "2018-02-23"]);
}

#[test]
fn published_busy_times_are_busy() {
    let times = "BEGIN:VFREEBUSY|FREEBUSY:20270310T150000Z/PT1H,20270311T150000Z/20270311T160000Z|\
        FREEBUSY;FBTYPE=FREE:20270312T150000Z/PT1H|END:VFREEBUSY";
    let found = parsed(&headed(times, &[""])).between(&year()).unwrap();
    let found: Vec<_> = found.iter().map(|found| (found.span, found.busy && found.read_only)).collect();
    assert_eq!(found, [(hour("03-10 09:00"), true), (hour("03-11 09:00"), true)]);
}

#[tokio::test]
async fn different_events_with_one_uid_are_listed_changed_and_restored_one_by_one() {
    let lesson = |title, day| format!("UID:x|SUMMARY:{title}|DTSTART:202703{day}T090000|DURATION:PT1H");
    let revised = lesson("Art", 18) + "|SEQUENCE:1";
    let before = ics(&[&lesson("Maths", 15), &lesson("Maths", 16), &lesson("Art", 17), &revised]);
    let calendar = MemoryCalendar::from_ics(&before).unwrap();
    assert_eq!(list(&calendar).await, ["03-15 09:00 Maths", "03-16 09:00 Maths", "03-18 09:00 Art"]);
    let mut done = vec![cancel(&calendar, 0, Scope::This).await];
    done.push(update(&calendar, 0, Scope::This, move_to("03-16 11:00")).await.unwrap());
    assert_eq!(list(&calendar).await, ["03-16 11:00 Maths", "03-18 09:00 Art"]);
    done.push(cancel(&calendar, 1, Scope::This).await);
    assert_eq!(list(&calendar).await, ["03-16 11:00 Maths"]);
    for writes in done.iter().rev() {
        undo(&calendar, writes).await.unwrap();
    }
    assert_eq!(list(&calendar).await, listing(&parsed(&before)));
}

#[tokio::test]
async fn outlooks_whole_days_are_edited_in_its_own_form() {
    let calendar = MemoryCalendar::from_ics(&ics(&[&format!("{OUTLOOK_DAYS}|RRULE:FREQ=WEEKLY")])).unwrap();
    cancel(&calendar, 4, Scope::Following).await;
    cancel(&calendar, 1, Scope::This).await;
    update(&calendar, 0, Scope::Series, day(5, 4)).await.unwrap();
    update(&calendar, 1, Scope::This, move_to("05-19 10:00")).await.unwrap();
    let text = calendar.to_ics();
    assert_eq!(starts(&text), "05-04, 05-19 10:00, 05-25");
    let zone = "TZID=W. Europe Standard Time";
    for line in [format!("EXDATE;{zone}:20270511T000000"), format!("RECURRENCE-ID;{zone}:20270518T000000")] {
        assert!(text.contains(&line) && text.contains("ALLDAYEVENT:FALSE"), "{text}");
    }
}

#[tokio::test]
async fn an_alarm_at_a_set_time_moves_along_and_a_new_place_drops_the_old_map() {
    let alarm = |time| format!("BEGIN:VALARM|TRIGGER;VALUE=DATE-TIME:{time}|END:VALARM");
    let place = "LOCATION:Mill|GEO:1;2|X-APPLE-STRUCTURED-LOCATION;VALUE=URI:geo:1,2|X-MICROSOFT-LOCATIONS:[]";
    let alarms = [alarm("20270310T140000Z"), alarm("19760401T005545Z")].join("|");
    let calendar =
        MemoryCalendar::from_ics(&ics(&[&format!("UID:a|DTSTART:20270310T150000Z|{place}|{alarms}")])).unwrap();
    update(&calendar, 0, Scope::This, move_to("03-11 10:00")).await.unwrap();
    let text = calendar.to_ics();
    assert!(
        ["TIME:20270311T150000Z", "TIME:19760401T005545Z", "GEO:"].iter().all(|line| text.contains(line)),
        "{text}"
    );
    update(&calendar, 0, Scope::This, Patch { location: Some("Barn".into()), ..Patch::default() }).await.unwrap();
    let text = calendar.to_ics();
    assert!(!text.contains("GEO") && text.matches("LOCATION").count() == 1, "{text}");
}
