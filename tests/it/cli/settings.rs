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
