//! Calendars of any size.

use std::{fs, ops::Range, path::Path};

use chrono::{NaiveDate, TimeDelta};

const HEAD: &str = "BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//calagent//bench//EN\r\n";
const TAIL: &str = "END:VCALENDAR\r\n";

/// Four years of meetings with two guests each. Every 20th is a series.
fn event(number: usize) -> String {
    let scattered = number * 7919;
    let morning = NaiveDate::from_ymd_opt(2025, 1, 1).unwrap().and_hms_opt(8, 0, 0).unwrap();
    let start = morning + TimeDelta::days((scattered % 1461) as i64) + TimeDelta::minutes((scattered % 19 * 30) as i64);
    let [start, end] = [start, start + TimeDelta::minutes(30)].map(|time| time.format("%Y%m%dT%H%M%SZ"));
    let rules = ["WEEKLY;COUNT=20", "DAILY;COUNT=5", "MONTHLY;COUNT=6", "WEEKLY;INTERVAL=2;UNTIL=20290101T000000Z"];
    let rule =
        if number.is_multiple_of(20) { format!("RRULE:FREQ={}\r\n", rules[number / 20 % 4]) } else { String::new() };
    let guest = |id| format!("ATTENDEE;CN=Colleague {id}:mailto:colleague{id}@example.org\r\n");
    format!(
        "BEGIN:VEVENT\r\nUID:bench-{number}\r\nDTSTAMP:20250101T000000Z\r\nDTSTART:{start}\r\nDTEND:{end}\r\n\
         SUMMARY:Project meeting {number}\r\n{rule}{}{}END:VEVENT\r\n",
        guest(scattered % 97),
        guest(100 + scattered % 89),
    )
}

/// Writes a calendar file of `count` events.
pub fn file(path: &Path, count: usize) {
    fs::write(path, calendar(0..count)).unwrap();
}

/// Writes the same events into a folder, a file for each.
pub fn folder(path: &Path, count: usize) {
    fs::create_dir_all(path).unwrap();
    for number in 0..count {
        fs::write(path.join(format!("bench-{number}.ics")), calendar(number..number + 1)).unwrap();
    }
}

fn calendar(numbers: Range<usize>) -> String {
    [HEAD, &numbers.map(event).collect::<String>(), TAIL].concat()
}
