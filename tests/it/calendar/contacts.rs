//! From names to addresses.

use std::{fs, sync::Arc};

use calagent::calendar::{Agenda, Contacts, Contents, Snapshot};

use crate::support::calendar::*;

const CARDS: &str = "BEGIN:VCARD\nVERSION:3.0\nFN:Margarethe Öz\nNICKNAME:Grete\nEMAIL:old@example.org\n\
    item1.EMAIL;type=INTERNET;type=pref:oez@example.org\nEND:VCARD\n\
    BEGIN:VCARD\nVERSION:2.1\nN;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:Silva;Jo=C3=A3o\n\
    EMAIL;HOME:js@example.org\nEND:VCARD\n\
    BEGIN:VCARD\nVERSION:4.0\nFN:Ravi Menon\nEMAIL;PREF=2:two@example.org\nEMAIL;PREF=1:ravi@example.org\nEND:VCARD\n\
    BEGIN:VCARD\nVERSION:4.0\nFN:Wen Phoneonly\nTEL:123\nEND:VCARD\n";

#[test]
fn names_resolve_from_cards_and_past_guests_by_whole_words() {
    let folder = tempfile::tempdir().unwrap();
    let guests = "DTSTART:20200101|ATTENDEE;CN=Ravi:mailto:RAVI@example.org|ATTENDEE:mailto:ravi.shah@example.org";
    for cards in
        [CARDS.to_owned(), format!("\u{feff}{}", CARDS.replace('\n', "\r\n\r\n")), CARDS.replace("VCARD", "vcard")]
    {
        fs::write(folder.path().join("all.VCF"), cards).unwrap();
        let contacts = Arc::new(Contacts::load(folder.path()).unwrap());
        let snapshot = Snapshot::new(Contents::from_ics(&ics(&[guests])).unwrap(), Vec::new(), contacts, chicago());
        let addresses =
            |name| snapshot.contacts(name).into_iter().filter_map(|person| person.address).collect::<Vec<_>>();
        assert_eq!(addresses("grete öz"), ["oez@example.org"]);
        assert_eq!(snapshot.contacts("João"), [person("João Silva", Some("js@example.org"))]);
        assert_eq!(addresses("Ravi"), ["ravi@example.org", "ravi.shah@example.org"]);
        assert!(["Rav", "Wen", "example", ""].into_iter().all(|name| addresses(name).is_empty()));
    }
}

#[test]
fn a_missing_or_cut_off_address_book_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("people.vcf");
    assert!(Contacts::load(&path).unwrap_err().message.contains("people.vcf"));
    fs::write(&path, "BEGIN:VCARD\nFN:Ravi\nEMAIL:ravi@example.o").unwrap();
    assert!(Contacts::load(&path).unwrap_err().message.contains("END:VCARD"));
}

#[test]
fn cards_of_outlook_and_android_are_read_and_a_damaged_one_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let outlook = b"BEGIN:VCARD\r\nVERSION:2.1\r\nFN;CHARSET=Windows-1252:S\xf8ren\r\nNOTE:\xe5\r\n\
        EMAIL;PREF;INTERNET:s@example.org\r\nEND:VCARD\r\n";
    let android = "BEGIN:VCARD\nVERSION:2.1\nFN;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:=5A=6F=\n=C3=AB\n\
        PHOTO;ENCODING=BASE64;JPEG:/9j/\n 4AAQ\n\nNOTE;ENCODING=QUOTED-PRINTABLE:a=\nEMAIL:x@example.org\n\
        EMAIL;HOME:z@example.org\nEND:VCARD\n";
    let cut = "BEGIN:VCARD\nFN:Ravi\nEMAIL:ravi@example.o";
    for (name, card) in [("a.vcf", &outlook[..]), ("b.vcf", android.as_bytes()), ("c.vcf", cut.as_bytes())] {
        fs::write(folder.path().join(name), card).unwrap();
    }
    let contacts = Arc::new(Contacts::load(folder.path()).unwrap());
    let snapshot = Snapshot::new(Contents::default(), Vec::new(), contacts, chicago());
    let found = ["Søren", "Zoë", "Ravi"].map(|name| snapshot.contacts(name)).concat();
    assert_eq!(found, [person("Søren", Some("s@example.org")), person("Zoë", Some("z@example.org"))]);
    assert!(snapshot.notices()[0].cause.contains("c.vcf"));
}
