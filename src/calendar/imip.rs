//! The messages that tell other people of a write, where no server does (RFC 5546, RFC 6047).

use std::collections::BTreeSet;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use super::{
    Occurrence, Role, Write,
    edit::first_occurrence,
    ical::{
        component::Component,
        document::{Document, HEAD, TAIL},
        fields::Fields,
        guests::{self, Owner},
        text::{self, Property},
        time::Time,
    },
};
use crate::{Result, when::Zone};

/// What a message asks of its reader.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Method {
    Request,
    Cancel,
    Reply,
    Counter,
}

impl Method {
    pub fn keyword(self) -> String {
        format!("{self:?}").to_ascii_uppercase()
    }
}

/// One message, for some people.
#[derive(Debug, Clone)]
pub struct Letter {
    pub method: Method,
    pub from: String,
    pub to: BTreeSet<String>,
    /// Whether they have had this event before.
    pub is_update: bool,
    /// The occurrence that stands for the event, with the sender's answer.
    pub event: Occurrence,
    pub comment: Option<String>,
    pub ics: String,
}

/// What each guest keeps for themselves, and what only records a revision.
const UNSHARED: [&str; 6] = ["TRANSP", "CLASS", "DTSTAMP", "LAST-MODIFIED", "SEQUENCE", "X-MICROSOFT-CDO-BUSYSTATUS"];

/// The lines of an event that matter to its guests.
pub fn shared(event: &Component) -> BTreeSet<String> {
    let lines = text::properties(event.as_str().as_bytes()).filter(|line| !UNSHARED.iter().any(|name| line.is(name)));
    lines.map(|line| line.with_params(&[])).collect()
}

fn fields(event: &Component) -> Fields<'_> {
    Fields::read(event.as_str().as_bytes())
}

/// One side of a write.
struct Side {
    document: Document,
    events: Vec<Component>,
}

impl Side {
    /// The event for the same occurrence as `other`, or else the whole series'.
    fn counterpart(&self, other: &Component) -> Option<&Component> {
        let id = |event: &Component| event.get("RECURRENCE-ID").map(|id| id.value().to_owned());
        [id(other), None].iter().find_map(|wanted| self.events.iter().find(|event| id(event) == *wanted))
    }
}

/// Writes the letters of one calendar's owner.
pub struct Clerk<'a> {
    pub owner: &'a Owner,
    pub zone: &'a Zone,
    pub now: DateTime<Utc>,
}

impl Clerk<'_> {
    /// The letters that `write` calls for. `stored` is the document that holds its event, or will.
    pub fn letters(&self, write: &Write, stored: Option<&Document>) -> Result<Vec<Letter>> {
        if !self.owner.can_mail() {
            return Ok(Vec::new());
        }
        let [before, after] = write.sides()?.map(|document| Side { events: document.components(&write.uid), document });
        let whole: String = before.events.iter().chain(&after.events).map(Component::as_str).collect();
        let roles = before.events.iter().chain(&after.events).map(|event| self.owner.role(&fields(event)));
        let letters = match roles.into_iter().find(|role| *role != Role::Organizer) {
            None => self.of_an_organizer(&before, &after),
            Some(_) => self.of_a_guest(&before, &after),
        };
        let letters = letters.into_iter().filter(|draft| !draft.to.is_empty() && !draft.events.is_empty());
        // A write leaves out the zones that the calendar has already.
        let zones: String = [&after.document, &before.document]
            .into_iter()
            .chain(stored)
            .map(|document| document.zones_used_by(&whole))
            .collect();
        let zones = Document::parse([HEAD, &zones, TAIL].concat().into(), "the change")?;
        letters.map(|draft| self.letter(&write.uid, draft, &zones)).collect()
    }

    fn of_an_organizer(&self, before: &Side, after: &Side) -> Vec<Draft> {
        let guests = |side: &Side| -> BTreeSet<_> {
            let lines = side.events.iter().flat_map(|event| event.all("ATTENDEE"));
            lines.filter(|line| self.owner.must_mail(line)).filter_map(|line| address(&line)).collect()
        };
        let (old, new) = (guests(before), guests(after));
        let is_revised = !before.events.iter().map(shared).eq(after.events.iter().map(shared));
        let mut drafts = Vec::new();
        // A guest of one occurrence is told of no other.
        for guest in new.iter().filter(|_| is_revised) {
            let events: Vec<_> = after.events.iter().filter(|event| lists(event, guest)).cloned().collect();
            let is_update = old.contains(guest);
            let alike = |draft: &&mut Draft| draft.events == events && draft.is_update == is_update;
            match drafts.iter_mut().find(alike) {
                Some(draft) => _ = draft.to.insert(guest.clone()),
                None => drafts.push(Draft { method: Method::Request, to: [guest.clone()].into(), events, is_update }),
            }
        }
        for guest in &old {
            let has_lost = |event: &&Component| {
                lists(event, guest) && !after.counterpart(event).is_some_and(|now| lists(now, guest))
            };
            let left = after
                .events
                .iter()
                .filter(|event| !lists(event, guest) && before.counterpart(event).is_some_and(|was| lists(was, guest)));
            let lost: Vec<_> = before.events.iter().filter(has_lost).collect();
            let lost = if lost.is_empty() { left.collect() } else { lost };
            let events = lost.into_iter().map(|event| cancelled(event, guest)).collect();
            drafts.push(Draft { method: Method::Cancel, to: [guest.clone()].into(), events, is_update: true });
        }
        drafts
    }

    fn of_a_guest(&self, before: &Side, after: &Side) -> Vec<Draft> {
        let own_line = |event: &Component| {
            event.all("ATTENDEE").find(|line| self.owner.is_named_by(line)).map(|line| line.with_params(&[]))
        };
        let answers = after
            .events
            .iter()
            .filter_map(|event| Some((event, own_line(before.counterpart(event)?)?, own_line(event)?)));
        // An answer for one occurrence that is undone gives way to the series'.
        let undone = before
            .events
            .iter()
            .filter_map(|event| Some((event, own_line(event)?, own_line(after.counterpart(event)?)?)));
        let undone = undone.filter(|(event, ..)| {
            event.get("RECURRENCE-ID").is_some()
                && after.counterpart(event).is_some_and(|now| now.get("RECURRENCE-ID").is_none())
        });
        let (mut method, mut to, mut events) = (Method::Reply, BTreeSet::new(), Vec::new());
        for (event, _, line) in answers.chain(undone).filter(|(_, old, new)| old != new) {
            let mut reply = event.clone();
            reply.set(&line);
            reply.remove("DESCRIPTION");
            let Some(own) = reply.get("ATTENDEE") else { continue };
            let [comment, proposal] = [guests::COMMENT, guests::PROPOSAL].map(|name| own.param(name).map(String::from));
            comment.into_iter().for_each(|comment| reply.set(&format!("COMMENT:{}", text::escape(&comment))));
            if let Some((start, end)) = proposal.as_ref().and_then(|times| times.split_once('/')) {
                method = Method::Counter;
                reply.remove("DURATION");
                [format!("DTSTART:{start}"), format!("DTEND:{end}")].iter().for_each(|line| reply.set(line));
            }
            // No server sends a proposal (RFC 6638, 3.2.2).
            let is_ours = |line: &Property| method == Method::Counter || self.owner.must_mail(line);
            to.extend(event.get("ORGANIZER").filter(is_ours).and_then(|line| address(&line)));
            events.push(reply);
        }
        vec![Draft { method, to, events, is_update: true }]
    }

    fn letter(&self, uid: &str, Draft { method, to, events, is_update }: Draft, document: &Document) -> Result<Letter> {
        let from = self.owner.addresses[0].clone();
        let event = first_occurrence(uid, events.clone(), document, self.owner, self.zone, self.now)?;
        let comment =
            events.iter().find_map(|event| fields(event).text("COMMENT")).filter(|_| event.role != Role::Organizer);
        let body: String = events.into_iter().map(|event| self.outgoing(event, method)).collect::<Result<_>>()?;
        let ics = format!("{HEAD}METHOD:{}\r\n{}{body}{TAIL}", method.keyword(), document.zones_used_by(&body));
        Ok(Letter { method, from, to, is_update, event, comment, ics })
    }

    /// An event as others get it: with real addresses, and without what is only ours.
    fn outgoing(&self, mut event: Component, method: Method) -> Result<String> {
        event.unnest("VALARM", |_| true);
        event.set(&Time::utc(self.now).line("DTSTAMP"));
        event.remove("TRANSP");
        if event.get("ORGANIZER").is_none() {
            event.add(&self.owner.organizer_line(&self.owner.addresses[0])?);
        }
        for name in ["ORGANIZER", "ATTENDEE"] {
            event.rewrite(name, |line| {
                let asks = method == Method::Request && line.is("ATTENDEE") && line.param("PARTSTAT").is_none();
                let mut params = ["SCHEDULE-AGENT", "SCHEDULE-STATUS", "EMAIL", guests::COMMENT, guests::PROPOSAL]
                    .map(|name| (name, None))
                    .to_vec();
                params
                    .extend([("PARTSTAT", Some("NEEDS-ACTION")), ("RSVP", Some("TRUE"))].into_iter().filter(|_| asks));
                let whole = line.with_params(&params);
                let head = whole.trim_end().strip_suffix(line.value()).unwrap_or_default();
                Some(address(line).map(|address| format!("{head}mailto:{address}")).into_iter().collect())
            });
        }
        Ok(text::with_line_end(event.as_str(), "\r\n"))
    }
}

/// A letter before it is written out.
struct Draft {
    method: Method,
    to: BTreeSet<String>,
    events: Vec<Component>,
    is_update: bool,
}

fn address(line: &Property) -> Option<String> {
    guests::read(line)?.address.map(|address| address.to_lowercase())
}

fn lists(event: &Component, guest: &str) -> bool {
    event.all("ATTENDEE").any(|line| address(&line).as_deref() == Some(guest))
}

/// `event` as it is called off for one guest.
fn cancelled(event: &Component, guest: &str) -> Component {
    let mut event = event.clone();
    for line in [
        format!("ATTENDEE:mailto:{guest}"),
        format!("SEQUENCE:{}", event.sequence().saturating_add(1)),
        "STATUS:CANCELLED".into(),
    ] {
        event.set(&line);
    }
    event
}
