//! The stores on disk and in memory.

use std::{fs, path::Path, sync::Arc};

use calagent::{
    ErrorKind,
    action::Scope,
    calendar::{Calendar, MemoryCalendar, OpenOptions, open},
};
use tempfile::tempdir;

use crate::support::calendar::*;

fn at_path(path: impl AsRef<Path>) -> Arc<dyn Calendar> {
    open(path.as_ref().to_str().unwrap(), &OpenOptions::default()).unwrap()
}

#[tokio::test]
async fn memory_a_file_and_a_folder_pass_the_store_suite() {
    let memory = MemoryCalendar::new();
    check_store(&memory, &memory).await;
    let home = tempdir().unwrap();
    for name in ["new/calendar.ics", "new/vdir/"] {
        check_store(&*at_path(home.path().join(name)), &*at_path(home.path().join(name))).await;
    }
    let names = fs::read_dir(home.path().join("new/vdir")).unwrap().map(|entry| entry.unwrap().path());
    assert_eq!(names.filter(|path| path.extension().is_some_and(|extension| extension == "ics")).count(), 2);
}

#[tokio::test]
async fn a_damaged_file_is_named_and_never_touched() {
    let home = tempdir().unwrap();
    let path = home.path().join("calendar.ics");
    let writes = prepare(&*at_path(&path), &[book("Lunch", "03-10 12:00")]).await;
    assert!(!path.exists());
    let whole = ics(&["UID:1|SUMMARY:Cafe|DTSTART:20270310"]).into_bytes();
    let utf16 = whole.iter().flat_map(|&byte| [byte, 0]).collect();
    for (bytes, cause) in [
        (whole[..70].to_vec(), "half-written"),
        (utf16, "not iCalendar text in UTF-8"),
        (b"milk, eggs".to_vec(), "not iCalendar"),
    ] {
        fs::write(&path, &bytes).unwrap();
        let calendar = at_path(&path);
        for error in [calendar.read(&year()).await.unwrap_err(), calendar.write(&writes).await.unwrap_err()] {
            assert!(error.kind == ErrorKind::CalendarInvalid && error.message.contains(cause), "{error}");
        }
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
    fs::File::create(&path).unwrap().set_len(300 << 20).unwrap();
    assert_eq!(at_path(&path).read(&year()).await.unwrap_err().kind, ErrorKind::TooLarge);
}

#[tokio::test]
async fn a_fold_inside_a_character_is_read_and_kept() {
    let home = tempdir().unwrap();
    let path = home.path().join("calendar.ics");
    let mut bytes = ics(&["UID:1|SUMMARY:Café|DTSTART:20270310"]).into_bytes();
    let inside = bytes.iter().position(|&byte| byte == 0xa9).unwrap();
    bytes.splice(inside..inside, *b"\r\n ");
    fs::write(&path, &bytes).unwrap();
    let calendar = at_path(&path);
    apply(&*calendar, &[book("Lunch", "03-11 12:00")]).await.unwrap();
    assert!(fs::read(&path).unwrap().starts_with(bytes.strip_suffix(b"END:VCALENDAR\r\n").unwrap()));
    update(&*calendar, 0, Scope::This, move_to("03-10 15:00")).await.unwrap();
    assert_eq!(list(&*calendar).await, ["03-10 15:00 Café", "03-11 12:00 Lunch"]);
}

#[cfg(unix)]
#[tokio::test]
async fn links_and_permissions_survive_and_new_files_are_private() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let home = tempdir().unwrap();
    let (link, real) = (home.path().join("link.ics"), home.path().join("data/real.ics"));
    let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    symlink(&real, &link).unwrap();
    let id = at_path(&link).id().to_owned();
    apply(&*at_path(&link), &[book("One", "03-10 12:00")]).await.unwrap();
    assert_eq!((mode(&real), mode(real.parent().unwrap())), (0o600, 0o700));
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    apply(&*at_path(&link), &[book("Two", "03-11 12:00")]).await.unwrap();
    assert!(link.is_symlink() && mode(&real) == 0o640 && at_path(&real).id() == id);
    assert_eq!(list(&*at_path(&real)).await.len(), 2);
}

#[tokio::test]
async fn a_folder_keeps_its_file_names_and_what_shares_a_file() {
    let home = tempdir().unwrap();
    let shared = ics(&["UID:../a|SUMMARY:A|DTSTART:20270310", "UID:b|SUMMARY:B|DTSTART:20270311"]);
    fs::write(home.path().join("export.ics"), &shared).unwrap();
    fs::write(home.path().join("color"), "#ff0000").unwrap();
    let calendar = at_path(home.path());
    let done = [cancel(&*calendar, 0, Scope::This).await, cancel(&*calendar, 0, Scope::This).await];
    assert!(!home.path().join("export.ics").exists());
    for writes in done.iter().rev() {
        undo(&*calendar, writes).await.unwrap();
    }
    assert_eq!(fs::read_to_string(home.path().join("export.ics")).unwrap(), shared);
}

#[tokio::test]
async fn a_folder_of_calendars_is_not_taken_for_one() {
    let home = tempdir().unwrap();
    apply(&*at_path(home.path().join("work/")), &[book("One", "03-10 12:00")]).await.unwrap();
    assert!(at_path(home.path()).read(&year()).await.unwrap_err().message.ends_with("work"));
}

#[cfg(unix)]
#[tokio::test]
async fn a_folder_takes_back_the_first_write_if_the_second_fails() {
    let home = tempdir().unwrap();
    let calendar = at_path(home.path());
    let writes = prepare(&*calendar, &[book("One", "03-10 12:00"), book("Two", "03-11 12:00")]).await;
    let second = home.path().join(format!("{}.ics", writes[1].uid));
    std::os::unix::fs::symlink(home.path().join("absent/two.ics"), second).unwrap();
    assert_eq!(calendar.write(&writes).await.unwrap_err().kind, ErrorKind::CalendarUnwritable);
    assert!(list(&*calendar).await.is_empty());
}

#[tokio::test]
async fn a_folder_that_stays_open_sees_an_edit_that_keeps_the_size_and_time_of_a_file() {
    for padding in [0, 20_000] {
        let home = tempdir().unwrap();
        let (folder, file) = (at_path(home.path()), home.path().join("event.ics"));
        for title in ["Yoga", "Judo"] {
            let notes = "x".repeat(padding);
            let event = format!("UID:a\r\nDTSTART:20270311T180000Z\r\nDESCRIPTION:{notes}\r\nSUMMARY:{title}");
            fs::write(&file, ics(&[&event])).unwrap();
            fs::File::options().write(true).open(&file).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
            assert_eq!(nth(&*folder, 0).await.title, title);
        }
        fs::remove_file(&file).unwrap();
        assert!(list(&*folder).await.is_empty());
    }
}
