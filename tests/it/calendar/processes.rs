//! The program among other copies of itself, killed, and out of space.

use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
    thread,
    time::Instant,
};

use calagent::calendar::{Agenda, Contents};
use tempfile::tempdir;

use crate::support::calendar::*;

const PROGRAM: &str = env!("CARGO_BIN_EXE_calagent");

/// Makes `command` book the slot with this number.
fn booking<'a>(command: &'a mut Command, home: &Path, calendar: &str, slot: usize) -> &'a mut Command {
    let words = format!("Book a call with Robin on April {} at {}pm", slot / 10 + 1, slot % 10 + 1);
    command.arg(words).args(["--calendar", calendar, "--reader", "direct", "--yes"]);
    command.args(["--timezone", "America/Chicago", "--now", "2027-03-01T08:00:00-06:00"]);
    command.current_dir(home).env("CALAGENT_HOME", home).stdin(Stdio::null())
}

fn book_slot(home: &Path, calendar: &str, slot: usize) {
    let output = booking(&mut Command::new(PROGRAM), home, calendar, slot).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

fn count(file: &Path) -> usize {
    snapshot(Contents::from_ics(&fs::read_to_string(file).unwrap()).unwrap()).between(&year()).unwrap().len()
}

/// Two megabytes of calendar in few events, which take a while to write and no time to read.
fn bulky() -> String {
    ics(&[&format!("UID:notes|DTSTART:20200101|DESCRIPTION:{}", "n".repeat(2 << 20))])
}

#[test]
fn all_112_bookings_from_16_processes_land() {
    for calendar in ["calendar.ics", "vdir/"] {
        let home = tempdir().unwrap();
        let home = home.path();
        thread::scope(|scope| {
            for process in 0..16 {
                scope.spawn(move || (0..7).for_each(|turn| book_slot(home, calendar, process * 7 + turn)));
            }
        });
        let landed = match fs::read_dir(home.join(calendar)) {
            Ok(files) => files.map(|file| count(&file.unwrap().path())).sum(),
            Err(_) => count(&home.join(calendar)),
        };
        assert_eq!(landed, 112, "{calendar}");
    }
}

#[test]
fn after_each_of_200_kills_the_calendar_is_old_or_new() {
    let home = tempdir().unwrap();
    let (home, file) = (home.path(), home.path().join("calendar.ics"));
    fs::write(&file, bulky()).unwrap();
    let begun = Instant::now();
    book_slot(home, "calendar.ics", 0);
    let (life, mut events) = (begun.elapsed(), 1);
    for slot in 1..=200 {
        let old = fs::read_to_string(&file).unwrap();
        let mut command = Command::new(PROGRAM);
        let mut child = booking(&mut command, home, "calendar.ics", slot).stdout(Stdio::null()).spawn().unwrap();
        thread::sleep(life * (slot as u32 * 73 % 200) / 180);
        child.kill().unwrap();
        child.wait().unwrap();
        let new = fs::read_to_string(&file).unwrap();
        if new != old {
            events += 1;
            assert!(new.starts_with(old.strip_suffix("END:VCALENDAR\r\n").unwrap()) && count(&file) == events);
        }
    }
    book_slot(home, "calendar.ics", 201);
    assert_eq!(count(&file), events + 1);
}

/// A limit on file size fails a write half-way, as a full disk does, and needs no privileges.
#[cfg(unix)]
#[test]
fn a_write_that_runs_out_of_space_leaves_the_old_calendar() {
    let home = tempdir().unwrap();
    let (home, file) = (home.path(), home.path().join("calendar.ics"));
    fs::write(&file, bulky()).unwrap();
    let mut limited = Command::new("sh");
    limited.args(["-c", "trap '' XFSZ; ulimit -f 1024; exec \"$@\"", "sh", PROGRAM]);
    let output = booking(&mut limited, home, "calendar.ics", 0).arg("--json").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("free some space"), "{output:?}");
    assert!(fs::read_to_string(&file).unwrap() == bulky() && !home.join(".calendar.ics.tmp").exists());
    book_slot(home, "calendar.ics", 0);
    assert_eq!(count(&file), 1);
}
