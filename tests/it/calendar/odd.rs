//! Items that cannot be read, and calendars that are not there.

use std::fs;

use calagent::{
    ErrorKind,
    action::Scope,
    calendar::{Agenda, OpenOptions, open},
};
use tempfile::tempdir;

use crate::support::calendar::*;

const GOOD: &str = "UID:g|SUMMARY:Good|DTSTART:20270310T090000";

#[test]
fn an_unreadable_event_stands_in_the_way_only_where_it_could_fall() {
    let (monday, thursday, autumn) = ("03-15 09:00", "03-18 12:00", "10-07 12:00");
    for (lines, expected) in [
        ("DTSTART;VALUE=DATE:00000000", vec![]),
        ("DTSTART:20090105T090000Z|RRULE:FREQ=WEEKLY;UNTIL=2009-06-01", vec![]),
        ("DTSTART;TZID=Atlantis:20090105T090000|RRULE:FREQ=WEEKLY;COUNT=9", vec![]),
        ("DTSTART:20090105T090000Z|DTEND:soon", vec![]),
        ("DTSTART:NaN|TRANSP:TRANSPARENT", vec![]),
        ("DTSTART;TZID=Atlantis:20090105T090000|RRULE:FREQ=WEEKLY", vec![monday]),
        ("DTSTART:20270332T090000", vec![monday, thursday]),
        ("DTSTART:20270601T090000|RRULE:FREQ=SOMETIMES", vec![autumn]),
        ("DTSTART:NaN", vec![monday, thursday, autumn]),
    ] {
        let snapshot = parsed(&ics(&[lines, GOOD]));
        assert_eq!((listing(&snapshot), snapshot.notices().len()), (vec!["03-10 09:00 Good".into()], 1), "{lines}");
        let is_in_doubt = |time: &&str| snapshot.unreadable(&[hour(time).window(&chicago())]).is_some();
        assert_eq!([monday, thursday, autumn].into_iter().filter(is_in_doubt).collect::<Vec<_>>(), expected, "{lines}");
    }
}

#[tokio::test]
async fn an_event_in_another_encoding_is_listed_and_kept_byte_for_byte() {
    let home = tempdir().unwrap();
    let path = home.path().join("calendar.ics");
    let text = ics(&["UID:l|SUMMARY:Caf?|DTSTART:20270309T090000", GOOD]);
    let bytes: Vec<_> = text.bytes().map(|byte| if byte == b'?' { 0xe9 } else { byte }).collect();
    fs::write(&path, &bytes).unwrap();
    let calendar = &*open(path.to_str().unwrap(), &OpenOptions::default()).unwrap();
    assert_eq!(list(calendar).await, ["03-09 09:00 Caf\u{fffd}", "03-10 09:00 Good"]);
    let refusal = update(calendar, 0, Scope::This, move_to("03-09 10:00")).await.unwrap_err();
    assert!(refusal.message.contains("not UTF-8"), "{refusal}");
    undo(calendar, &cancel(calendar, 1, Scope::This).await).await.unwrap();
    assert_eq!(fs::read(&path).unwrap(), bytes);
}

#[tokio::test]
async fn a_folder_is_used_around_a_cut_off_file_and_two_events_of_one_uid() {
    let home = tempdir().unwrap();
    let whole = ics(&["UID:c|DTSTART:20270601T090000Z|SUMMARY:Cut"]);
    let cut = &whole[..whole.find("Cut").unwrap()];
    for (name, text) in [("cut", cut), ("one", &ics(&[GOOD])), ("two", &ics(&[&GOOD.replace("T09", "T11")]))] {
        fs::write(home.path().join(format!("{name}.ics")), text).unwrap();
    }
    let calendar = &*open(home.path().to_str().unwrap(), &OpenOptions::default()).unwrap();
    cancel(calendar, 1, Scope::This).await;
    let snapshot = read(calendar).await;
    assert_eq!(listing(&snapshot), ["03-10 09:00 Good"]);
    let in_doubt = ["03-10 09:00", "06-01 09:00"].map(|time| snapshot.unreadable(&[hour(time).window(&chicago())]));
    assert!(matches!(&in_doubt, [None, Some(cause)] if cause.contains("cut.ics")), "{in_doubt:?}");
    assert_eq!(fs::read_to_string(home.path().join("cut.ics")).unwrap(), cut);
}

#[tokio::test]
async fn a_calendar_that_vanishes_is_not_taken_for_a_new_one() {
    for name in ["calendar.ics", "folder/"] {
        let home = tempdir().unwrap();
        let path = home.path().join(name);
        let calendar = &*open(path.to_str().unwrap(), &OpenOptions::default()).unwrap();
        apply(calendar, &[book("Lunch", "03-10 12:00")]).await.unwrap();
        let writes = prepare(calendar, &[book("Call", "03-10 12:00")]).await;
        fs::rename(&path, home.path().join("moved")).unwrap();
        for error in [calendar.read(&year()).await.unwrap_err(), calendar.write(&writes).await.unwrap_err()] {
            assert!(error.kind == ErrorKind::CalendarUnreadable && error.message.contains("vanished"), "{error}");
        }
        fs::rename(home.path().join("moved"), &path).unwrap();
        assert_eq!(list(calendar).await, ["03-10 12:00 Lunch"]);
    }
}
