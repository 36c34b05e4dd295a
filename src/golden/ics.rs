//! A case's calendar as iCalendar text.

use std::{collections::HashSet, fmt::Write};

use chrono::TimeDelta;

use super::case::{Given, uid_in};
use crate::{
    calendar::{escape, quote},
    when::Zone,
};

const DEFAULT_MINUTES: u32 = 60;

/// Two versions of a calendar, without the events whose text is the same in both, unless they are `named`.
///
/// Expanding every series for years would take longer than all the rest of a replayed case.
pub(super) fn what_matters(texts: [&str; 2], named: &[String]) -> [String; 2] {
    let texts = texts.map(|text| text.replace("\r\n", "\n").replace("\n ", "").replace("\n\t", ""));
    let pieces = texts.each_ref().map(|text| pieces(text));
    let [before, after] = pieces.each_ref().map(|pieces| pieces.iter().collect::<HashSet<_>>());
    let mut kept: HashSet<_> = before.symmetric_difference(&after).map(|(uid, _)| *uid).collect();
    kept.extend(named.iter().map(|uid| Some(uid.as_str())).chain([None]));
    pieces.each_ref().map(|pieces| pieces.iter().filter(|(uid, _)| kept.contains(uid)).map(|(_, text)| *text).collect())
}

/// Each event with its UID, and what lies between them with none.
fn pieces(mut text: &str) -> Vec<(Option<&str>, &str)> {
    const END: &str = "\nEND:VEVENT";
    let mut pieces = Vec::new();
    while let Some(start) = text.find("\nBEGIN:VEVENT")
        && let Some(length) = text[start..].find(END)
    {
        let (event, rest) = text[start..].split_at(length + END.len());
        // An alarm may have a UID of its own, and a UID with an escape in it is not what a case would name.
        let own = event.lines().skip(2).take_while(|line| !line.starts_with("BEGIN:"));
        let uid = own.filter_map(|line| line.strip_prefix("UID:")).find(|uid| !uid.contains('\\'));
        pieces.extend([(None, &text[..start]), (uid, event)]);
        text = rest;
    }
    pieces.push((None, text));
    pieces
}

/// A guest given by name gets an address at example.com.
pub(super) fn to_ics(calendar: &str, events: &[Given], zone: &Zone) -> String {
    let mut text = String::from("BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//calagent//golden//EN\r\n");
    let mut line = |line: std::fmt::Arguments<'_>| _ = write!(text, "{line}\r\n");
    for (index, event) in events.iter().enumerate() {
        line(format_args!("BEGIN:VEVENT\r\nUID:{}\r\nDTSTAMP:20000101T000000Z", escape(&uid_in(calendar, index))));
        line(format_args!("SUMMARY:{}", escape(&event.title)));
        let start = event.start.at(zone);
        let end = start + TimeDelta::minutes(event.minutes.unwrap_or(DEFAULT_MINUTES).into());
        for (name, instant, days) in [("DTSTART", start, 0), ("DTEND", end, event.days.unwrap_or(0))] {
            if event.days.is_some() {
                let day = zone.wall(start) + TimeDelta::days(days.into());
                line(format_args!("{name};VALUE=DATE:{}", day.format("%Y%m%d")));
            } else if zone.instant(zone.wall(instant)) == instant {
                line(format_args!("{name};TZID={zone}:{}", zone.wall(instant).format("%Y%m%dT%H%M%S")));
            } else {
                // The second pass through a repeated hour has no local name.
                line(format_args!("{name}:{}", instant.format("%Y%m%dT%H%M%SZ")));
            }
        }
        event.location.iter().for_each(|place| line(format_args!("LOCATION:{}", escape(place))));
        event.rrule.iter().for_each(|rule| line(format_args!("RRULE:{}", rule.replace(char::is_control, ""))));
        for name in &event.people {
            let address =
                name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric() && !"@+-_'".contains(letter), ".");
            let host = if address.contains('@') { "" } else { "@example.com" };
            line(format_args!("ATTENDEE;CN={}:mailto:{address}{host}", quote(name)));
        }
        line(format_args!("END:VEVENT"));
    }
    text + "END:VCALENDAR\r\n"
}
