//! Changes to all that one `VEVENT` says but its time.

use super::{
    event::{Editor, fields},
    refuse,
};
use crate::{
    Result,
    action::Cleared,
    calendar::{
        Patch,
        change::noted,
        ical::{alarm, component::Component, guests, text, time::Time},
    },
};

/// Where programs keep a place's coordinates and address, which they show rather than `LOCATION`.
const MAP_PROPERTIES: [&str; 5] =
    ["GEO", "X-APPLE-STRUCTURED-LOCATION", "X-MICROSOFT-LOCATION", "X-MICROSOFT-LATITUDE", "X-MICROSOFT-LONGITUDE"];
/// Outlook's own copies of the notes and of whether the time is free, which it prefers.
const OUTLOOK_NOTES: &str = "X-ALT-DESC";
const OUTLOOK_BUSY: &str = "X-MICROSOFT-CDO-BUSYSTATUS";

impl Editor<'_> {
    /// Applies all of `patch` but its time and rule.
    pub fn set_details(&self, event: &mut Component, patch: &Patch) -> Result<()> {
        set_texts(event, patch)?;
        for (name, wanted, [yes, no]) in [
            ("CLASS", patch.private, ["PRIVATE", "PUBLIC"]),
            ("TRANSP", patch.busy, ["OPAQUE", "TRANSPARENT"]),
            ("STATUS", patch.tentative, ["TENTATIVE", "CONFIRMED"]),
        ] {
            wanted.into_iter().for_each(|wanted| event.set(&format!("{name}:{}", if wanted { yes } else { no })));
        }
        if patch.busy.is_some() {
            event.remove(OUTLOOK_BUSY);
        }
        self.set_guests(event, patch)?;
        let clears = patch.cleared == Some(Cleared::Reminders);
        alarm::remove(event, |before| clears || before.is_some_and(|before| patch.remove_reminders.contains(&before)));
        patch.add_reminders.iter().for_each(|&before| alarm::add(event, before));
        if let Some(answer) = patch.answer {
            let proposal =
                patch.proposal.as_ref().map(|time| [time.start, time.end].map(|end| Time::utc(end).value()).join("/"));
            self.owner.respond(event, answer, patch.comment.as_deref(), proposal.as_deref());
        }
        Ok(())
    }

    fn set_guests(&self, event: &mut Component, patch: &Patch) -> Result<()> {
        let organizer = event.get("ORGANIZER").and_then(|organizer| guests::read(&organizer));
        if patch.remove_people.iter().any(|person| organizer.as_ref() == Some(person)) {
            return Err(refuse("its organizer cannot be taken off it; cancel it instead"));
        }
        event.rewrite("ATTENDEE", |line| {
            guests::read(line).filter(|guest| patch.remove_people.contains(guest)).map(|_| Vec::new())
        });
        for person in &patch.add_people {
            let listed =
                event.all("ATTENDEE").filter_map(|line| guests::read(&line)).find(|guest| guests::same(guest, person));
            match listed {
                Some(guest) if guest.address.is_some() || person.address.is_none() => continue,
                // The guest was only a name until now.
                Some(guest) => event.rewrite("ATTENDEE", |line| (guests::read(line)? == guest).then(Vec::new)),
                None => {}
            }
            // A server only invites on behalf of an organizer who is the account's owner (RFC 6638, 3.2.1).
            let own = self.owner.addresses.first();
            if let Some(own) = own.filter(|_| person.address.is_some() && event.get("ORGANIZER").is_none()) {
                event.add(&self.owner.organizer_line(own)?);
            }
            event.add(&self.owner.attendee_line(person)?);
        }
        event.rewrite("ATTENDEE", |line| {
            let guest = guests::read(line)?;
            let is_optional = patch.optional.iter().any(|person| guests::same(&guest, person));
            is_optional.then(|| vec![line.with_params(&[("ROLE", Some(guests::OPTIONAL))])])
        });
        Ok(())
    }
}

fn set_texts(event: &mut Component, patch: &Patch) -> Result<()> {
    let is_elsewhere = patch.location.is_some() && patch.location != fields(event).text("LOCATION");
    if is_elsewhere || patch.cleared == Some(Cleared::Location) {
        let is_on_the_map = |name: &str| MAP_PROPERTIES.iter().any(|known| name.starts_with(known));
        event.rewrite_lines(|line| is_on_the_map(&line.head().to_ascii_uppercase()).then(Vec::new));
    }
    match patch.cleared {
        Some(Cleared::Description) => event.remove("DESCRIPTION"),
        Some(Cleared::Link) => event.remove("URL"),
        Some(Cleared::Location) => event.remove("LOCATION"),
        Some(Cleared::Reminders) | None => {}
    }
    if patch.notes.is_some() || patch.cleared == Some(Cleared::Description) {
        event.remove(OUTLOOK_NOTES);
    }
    let notes = patch.notes.as_ref().map(|line| noted(fields(event).text("DESCRIPTION").as_deref(), line));
    for (name, value) in [("SUMMARY", &patch.title), ("LOCATION", &patch.location), ("DESCRIPTION", &notes)] {
        match value.as_deref() {
            Some("") => event.remove(name),
            Some(value) => event.set(&format!("{name}:{}", text::escape(value))),
            None => {}
        }
    }
    if let Some(link) = &patch.link {
        // A URI is not escaped (RFC 5545, 3.3.13).
        if link.contains(|char: char| char.is_control() || char.is_whitespace()) {
            return Err(refuse("a link must be one URL, with no spaces"));
        }
        event.set(&format!("URL:{link}"));
    }
    Ok(())
}
