//! Recurrence and zones, against other implementations.

use calagent::{
    calendar::{Agenda, Contents, Edit, MemoryCalendar, NewEvent},
    when::Zone,
};
use chrono::{DateTime, TimeDelta, Utc};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use crate::support::calendar::*;

fn starts(text: &str, window: std::ops::Range<DateTime<Utc>>) -> Vec<DateTime<Utc>> {
    let found = snapshot(Contents::from_ics(text).unwrap()).between(&window).unwrap();
    found.iter().map(|found| found.span.window(&Zone::UTC).start).collect()
}

fn rule() -> impl Strategy<Value = String> {
    let kinds = select(vec![
        "MINUTELY;BYHOUR=9;BYMINUTE=0,7,14,21,28,35",
        "HOURLY;BYHOUR=6,7,8,9;BYMINUTE=15,45",
        "DAILY",
        "DAILY;BYMONTH=2,7;BYHOUR=8,20",
        "WEEKLY",
        "WEEKLY;BYDAY=SU,TU,FR",
        "WEEKLY;BYDAY=SU,TU;WKST=SU",
        "MONTHLY",
        "MONTHLY;BYMONTHDAY=1,-1,30",
        "MONTHLY;BYDAY=2TU,-1FR",
        "MONTHLY;BYDAY=FR;BYMONTHDAY=13",
        "MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=2,-1",
        "YEARLY",
        "YEARLY;BYMONTH=2,11",
        "YEARLY;BYMONTH=11;BYDAY=4TH",
        "YEARLY;BYDAY=20MO,-2SU",
        "YEARLY;BYYEARDAY=60,-1",
        "YEARLY;BYWEEKNO=1,20,53;BYDAY=MO,SU",
    ]);
    let ends = select(vec!["", ";COUNT=1", ";COUNT=30", ";UNTIL=20280601T120000Z"]);
    (kinds, 1..4, ends).prop_map(|(kind, interval, end)| format!("FREQ={kind};INTERVAL={interval}{end}"))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300, rng_seed: RngSeed::Fixed(5545), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn rules_expand_as_in_the_rrule_crate(rule in rule(), hours in 0..9000_i64, skip in 1..300_i64) {
        let start = at("01-01 00:00") + TimeDelta::hours(hours);
        let window = start + TimeDelta::days(skip)..start + TimeDelta::days(skip + 500);
        let lines = format!("DTSTART:{}\nRRULE:{rule}", start.format("%Y%m%dT%H%M%SZ"));
        let oracle: rrule::RRuleSet = lines.parse().unwrap();
        let all = oracle.into_iter().map(|start| start.to_utc()).take_while(|start| *start < window.end);
        let expected: Vec<_> = all.filter(|start| window.contains(start)).collect();
        prop_assert_eq!(starts(&ics(&[&lines]), window), expected);
    }
}

#[tokio::test]
async fn the_vtimezone_that_we_write_agrees_with_the_zone_database() {
    let zones = ["America/Chicago", "America/Vancouver", "America/Santiago", "Europe/Dublin", "Asia/Jerusalem"];
    for name in zones.into_iter().chain(["Africa/Cairo", "Africa/Casablanca", "Australia/Lord_Howe", "Asia/Kolkata"]) {
        let calendar = MemoryCalendar::new();
        let new = NewEvent { zone: name.parse().unwrap(), ..repeating("FREQ=DAILY", event("Daily", "03-02 06:00")) };
        apply(&calendar, &[Edit::Create(new)]).await.unwrap();
        let window = now()..now() + TimeDelta::days(365 * 12);
        // Under a name that no database has, only the written rules can place the event.
        let unnamed = calendar.to_ics().replace(name, "Written");
        assert!(starts(&unnamed, window.clone()) == starts(&calendar.to_ics(), window), "{name}");
    }
}
