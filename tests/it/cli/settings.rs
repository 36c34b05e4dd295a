//! Flags, the environment and the settings file.

use super::*;

#[test]
fn a_flag_overrules_the_environment_which_overrules_the_file() {
    let program = Program::new();
    let file =
        "\u{feff}# Mine\r\njson = true\r\n\r\ntimezone = \"Asia/Tokyo\"\r\ndefault_minutes = 25\r\ndry_run = true\r\n";
    fs::write(program.path("config.toml"), file).unwrap();
    let end = |run: Run| run.exits(0).json()["changes"][0]["event"]["end"].take();
    let in_london = |args| Run::of(program.command(args).env("CALAGENT_TIMEZONE", "Europe/London"), "");
    assert_eq!(end(program.run(&[LUNCH])), "2027-03-12T13:25:00+09:00");
    assert_eq!(end(in_london(&[LUNCH])), "2027-03-12T13:25:00Z");
    assert!(events(&program).is_empty());
    assert_eq!(end(in_london(&["--timezone", "Europe/Oslo", "--dry-run=false", LUNCH])), "2027-03-12T13:25:00+01:00");
    assert_eq!(events(&program).len(), 1);
    assert_eq!(program.run(&["--frobnicate"]).exits(2).json()["kind"], "usage");
}

#[test]
fn paths_in_the_file_are_beside_it_and_a_read_only_calendar_counts_as_busy() {
    let program = Program::new();
    fs::write(program.path("config.toml"), "calendar = 'mine.ics'\nread_only = ['team.ics']").unwrap();
    fs::write(program.path("team.ics"), calendar("SUMMARY:Offsite\r\nDTSTART:20270312T210000Z\r\nDURATION:PT1H"))
        .unwrap();
    assert!(program.run(&[LUNCH]).exits(3).stdout.contains("Offsite"));
    program.run(&["--yes", LUNCH]).exits(0);
    assert!(fs::read_to_string(program.path("mine.ics")).unwrap().contains("Alex"));
}

#[test]
fn day_first_decides_a_numeric_date() {
    let program = Program::new();
    assert_eq!(program.run(&["when", "--json", "4/5"]).json()["date"], "2027-04-05");
    assert_eq!(program.run(&["when", "--json", "--day-first", "4/5"]).json()["date"], "2027-05-04");
}

#[test]
fn a_fault_in_the_file_is_named_by_line_without_showing_a_secret() {
    let program = Program::new();
    for (line, says) in [("calender = 'x.ics'", "unknown field `calender`"), ("caldav_password = hunter2", "")] {
        fs::write(program.path("config.toml"), format!("yes = true\n{line}\n")).unwrap();
        let error = program.run(&[LUNCH]).exits(2).stderr;
        assert!(error.contains(&format!("config.toml: line 2: {says}")) && !error.contains("hunter2"), "{error}");
    }
    program.run(&["--config", "no-such-file.toml", LUNCH]).exits(2);
}

#[test]
fn a_mistyped_read_only_calendar_is_refused_and_doctor_says_which() {
    let program = Program::new();
    fs::write(program.path("config.toml"), "read_only = ['taem.ics', 'team.ics']").unwrap();
    fs::write(program.path("team.ics"), calendar("DTSTART:20270312T210000Z")).unwrap();
    assert!(program.run(&[LUNCH]).exits(2).stderr.contains("taem.ics"));
    assert!(!program.path("calendar.ics").exists());
    let report = program.run(&["doctor", "--reader", "direct", "--json"]).exits(1).json();
    let checks = report["checks"].as_array().unwrap()[2..5].iter().map(|check| json!([check["name"], check["passed"]]));
    assert_eq!(Value::from_iter(checks), json!([["calendar", true], ["read-only", false], ["read-only", true]]));
}

#[test]
fn a_named_calendar_that_is_not_there_is_pointed_out_until_it_is() {
    let program = Program::new();
    assert_eq!(program.run(&["agenda"]).exits(0).stderr, "");
    fs::write(program.path("config.toml"), "calendar = 'wrok.ics'").unwrap();
    for command in ["agenda", LUNCH] {
        assert!(program.run(&[command]).exits(0).stderr.contains("wrok.ics"), "{command}");
    }
    assert_eq!(program.run(&["agenda"]).exits(0).stderr, "");
}

#[test]
fn a_dry_run_writes_no_schemas() {
    let program = Program::new();
    program.run(&["schemas", "--dry-run", "--out", program.path("out").to_str().unwrap()]).exits(2);
    assert!(!program.path("out").exists());
}

#[cfg(unix)]
#[test]
fn files_with_private_words_are_made_private_and_keep_their_mode() {
    use std::os::unix::fs::PermissionsExt;
    let program = Program::new();
    let (run, cases) = (program.path("run.json"), program.path("cases.toml"));
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    for (entry, wanted) in [("1", 0o600), ("2", 0o640)] {
        program.run(&["--yes", LUNCH]).exits(0);
        program.run(&["brief", "--reader", "direct", "--save-run", run.to_str().unwrap(), "lunch"]).exits(0);
        program.run(&["golden", cases.to_str().unwrap(), "--from-history", entry]).exits(0);
        for path in [&run, &cases] {
            assert_eq!(mode(path), wanted, "{path:?}");
            fs::set_permissions(path, fs::Permissions::from_mode(0o640)).unwrap();
        }
    }
}
