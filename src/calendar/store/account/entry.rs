//! One event in the terms that the providers share, to and from a `VEVENT`.

use chrono::{DateTime, TimeDelta, Utc};
use serde_json::{Map, Value};

use crate::{
    Error, ErrorKind, Result,
    action::Response,
    calendar::{
        Person,
        ical::{
            alarm,
            clock::Clock,
            clocks::Clocks,
            component::Component,
            fields::Fields,
            guests::{self, NO_ADDRESS},
            series::Part,
            stamp::Form,
            text::{self, Property},
            time::Time,
        },
    },
    when::Zone,
};

/// Holds [`Entry::kept`].
const KEPT: &str = "X-CALAGENT-KEPT";
/// Neither provider has a field for these, so they are the last lines of the description.
const LINK: &str = "Link: ";
const UNINVITED: [&str; 2] = ["Guest (not invited): ", "Optional guest (not invited): "];

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Guest {
    pub person: Person,
    pub optional: bool,
    pub answer: Option<Response>,
    pub comment: Option<String>,
}

impl Guest {
    pub fn is_at(&self, address: &str) -> bool {
        self.person.address.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(address))
    }
}

#[derive(Debug, Clone)]
pub struct Entry {
    pub start: Time,
    pub end: Time,
    /// The content lines that say how it repeats, but for `EXDATE`.
    pub rules: Vec<String>,
    pub title: String,
    pub notes: String,
    pub place: String,
    pub link: Option<String>,
    pub private: bool,
    pub free: bool,
    pub tentative: bool,
    /// Minutes before the start, in rising order.
    pub reminders: Vec<i64>,
    pub organizer: Option<Person>,
    pub guests: Vec<Guest>,
    /// Guests who get no mail, most for want of an address.
    pub uninvited: Vec<Guest>,
    /// Fields of the provider's own, which a series that is split or an event that is brought back keeps.
    pub kept: Map<String, Value>,
}

pub fn cannot_hold(provider: &str, what: &str) -> Error {
    Error::new(ErrorKind::CalendarUnwritable, format!("{provider} cannot hold {what}, so nothing was written"))
}

/// `instant` on the clock of `zone`.
pub fn time_in(instant: DateTime<Utc>, zone: Option<Zone>) -> Time {
    match zone.as_ref().and_then(Zone::name).filter(|name| *name != "UTC").map(Into::into).zip(zone) {
        Some((name, zone)) => {
            Time { clock: Clock::Known(zone), form: Form::Zoned(name), ..Time::utc(instant) }.at(instant)
        }
        None => Time::utc(instant),
    }
}

impl Entry {
    /// An event with nothing but its time.
    pub fn at(start: Time, end: Time) -> Self {
        let (rules, title, notes, place, link, private, free, tentative) = Default::default();
        let (reminders, organizer, guests, uninvited, kept) = Default::default();
        Self {
            start,
            end,
            rules,
            title,
            notes,
            place,
            link,
            private,
            free,
            tentative,
            reminders,
            organizer,
            guests,
            uninvited,
            kept,
        }
    }

    pub fn read(event: &Component, part: &Part, clocks: &Clocks) -> Result<Self> {
        let fields = Fields::read(event.as_str().as_bytes());
        let like = fields.time("DTEND", clocks, Some(&part.start))?.filter(|end| end.is_date() == part.start.is_date());
        let end = like.as_ref().unwrap_or(&part.start).at(part.start.instant + part.length);
        let [title, notes, place] =
            ["SUMMARY", "DESCRIPTION", "LOCATION"].map(|name| fields.text(name).unwrap_or_default());
        let mut reminders: Vec<_> =
            alarm::reminders(event.as_str().as_bytes()).iter().map(TimeDelta::num_minutes).collect();
        reminders.sort_unstable();
        let is_invited = |line: &&Property| {
            guests::address(line.value()).is_some()
                && line.param("SCHEDULE-AGENT").is_none_or(|agent| agent == "SERVER")
        };
        let (guests, uninvited): (Vec<_>, Vec<_>) = fields.all("ATTENDEE").partition(is_invited);
        let guest = |line: &Property| {
            let (optional, comment) =
                (line.param_is("ROLE", guests::OPTIONAL), line.param(guests::COMMENT).map(String::from));
            Some(Guest { person: guests::read(line)?, optional, answer: guests::response(line), comment })
        };
        let [guests, uninvited] = [guests, uninvited].map(|lines| lines.into_iter().filter_map(guest).collect());
        let rules = ["RRULE", "RDATE", "EXRULE"].into_iter().flat_map(|name| fields.all(name));
        Ok(Self {
            start: part.start.clone(),
            end,
            rules: rules.map(|line| line.with_params(&[]).trim_end().to_owned()).collect(),
            title,
            notes,
            place,
            link: fields.get("URL").map(|url| url.value().to_owned()),
            private: fields.is_private(),
            free: fields.says("TRANSP", "TRANSPARENT"),
            tentative: fields.says("STATUS", "TENTATIVE"),
            reminders,
            organizer: fields.get("ORGANIZER").and_then(guests::read),
            guests,
            uninvited,
            kept: fields.text(KEPT).and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default(),
        })
    }

    /// Its `VEVENT`, with these `further` content lines.
    pub fn component(&self, further: impl IntoIterator<Item = String>) -> Component {
        let one_line = |text: &str| text.replace(char::is_control, "");
        let mut lines: Vec<_> =
            further.into_iter().chain([self.start.line("DTSTART"), self.end.line("DTEND")]).collect();
        lines.extend(self.rules.iter().map(|rule| one_line(rule)));
        let kept = if self.kept.is_empty() { String::new() } else { Value::from(self.kept.clone()).to_string() };
        let texts = [("SUMMARY", &self.title), ("DESCRIPTION", &self.notes), ("LOCATION", &self.place), (KEPT, &kept)];
        lines.extend(
            texts
                .iter()
                .filter(|(_, text)| !text.is_empty())
                .map(|(name, text)| format!("{name}:{}", text::escape(text))),
        );
        lines.extend(self.link.iter().map(|link| format!("URL:{}", one_line(link))));
        let marks =
            [(self.private, "CLASS:PRIVATE"), (self.free, "TRANSP:TRANSPARENT"), (self.tentative, "STATUS:TENTATIVE")];
        lines.extend(marks.iter().filter(|(is_set, _)| *is_set).map(|(_, line)| line.to_string()));
        lines.extend(
            self.organizer
                .iter()
                .filter(|_| !self.guests.is_empty())
                .map(|person| person_line("ORGANIZER", person, "")),
        );
        let role = |guest: &Guest| if guest.optional { format!(";ROLE={}", guests::OPTIONAL) } else { String::new() };
        lines.extend(self.guests.iter().map(|guest| {
            let comment = guest.comment.iter().map(|text| format!(";{}={}", guests::COMMENT, text::quote(text)));
            let params =
                format!("{};PARTSTAT={}{}", role(guest), guests::keyword(guest.answer), comment.collect::<String>());
            person_line("ATTENDEE", &guest.person, &params)
        }));
        lines.extend(
            self.uninvited
                .iter()
                .map(|guest| person_line("ATTENDEE", &guest.person, &(role(guest) + ";SCHEDULE-AGENT=CLIENT"))),
        );
        let body: String = lines.iter().map(|line| text::fold(line, "\r\n")).collect();
        let mut event = Component::from_block(format!("BEGIN:VEVENT\r\n{body}END:VEVENT\r\n").as_bytes());
        self.reminders.iter().for_each(|&minutes| alarm::add(&mut event, TimeDelta::minutes(minutes)));
        event
    }

    /// The occurrence of this series that starts at `start`.
    pub fn occurrence(&self, start: DateTime<Utc>) -> Self {
        let end = self.end.at(start + (self.end.instant - self.start.instant));
        Self { start: self.start.at(start), end, rules: Vec::new(), ..self.clone() }
    }

    /// Whether someone other than the user at `address` has invited to it.
    pub fn is_anothers(&self, address: &str) -> bool {
        let organizer = self.organizer.as_ref().and_then(|organizer| organizer.address.as_ref());
        !self.guests.is_empty() && organizer.is_some_and(|own| !own.eq_ignore_ascii_case(address))
    }

    pub fn without_kept(&self) -> Self {
        Self { kept: Map::new(), ..self.clone() }
    }

    /// Those of its kept fields that are among `names`. An imported file could name any.
    pub fn kept_of(&self, names: &[&str]) -> Map<String, Value> {
        self.kept
            .iter()
            .filter(|(name, _)| names.contains(&name.as_str()))
            .map(|(name, value)| (name.clone(), value.clone()))
            .collect()
    }

    /// The notes, and then what has no field. The link of the provider's own `conference` needs no line.
    pub fn description(&self, conference: Option<&str>) -> String {
        let link =
            self.link.iter().filter(|link| Some(link.as_str()) != conference).map(|link| format!("{LINK}{link}"));
        let guests = self.uninvited.iter().map(|Guest { person, optional, .. }| {
            let address = person.address.as_ref().map(|address| format!(" <{address}>")).unwrap_or_default();
            format!("{}{}{address}", UNINVITED[usize::from(*optional)], person.label().replace(char::is_control, " "))
        });
        let notes = Some(self.notes.clone()).filter(|notes| !notes.is_empty());
        notes.into_iter().chain(link).chain(guests).collect::<Vec<_>>().join("\n")
    }

    /// The reverse of [`Entry::description`].
    pub fn described(mut self, description: &str, conference: Option<&str>) -> Self {
        let mut lines: Vec<_> = description.trim_end().lines().collect();
        while let Some(line) = lines.last().map(|line| line.trim()) {
            let guest = [false, true]
                .into_iter()
                .find_map(|optional| Some((optional, line.strip_prefix(UNINVITED[usize::from(optional)])?)));
            match (guest, line.strip_prefix(LINK).filter(|link| link.contains("://") && !link.contains(' '))) {
                (Some((optional, name)), _) => {
                    let parts = name.strip_suffix('>').and_then(|name| name.rsplit_once(" <"));
                    let (name, address) = parts.map_or((name, None), |(name, address)| (name, Some(address.into())));
                    self.uninvited.insert(
                        0,
                        Guest { person: Person { name: Some(name.into()), address }, optional, ..Guest::default() },
                    );
                }
                (_, Some(link)) if self.link.is_none() => self.link = Some(link.into()),
                _ if line.is_empty() => {}
                _ => break,
            }
            lines.pop();
        }
        Self { notes: lines.join("\n"), link: self.link.or(conference.map(String::from)), ..self }
    }
}

/// The name of the zone that a provider is told for `time`. Only a series depends on it.
pub fn zone_name<'a>(time: &'a Time, repeats: bool, provider: &str) -> Result<&'a str> {
    match (&time.form, &time.clock) {
        (Form::Floating, _) => Err(cannot_hold(provider, "a time with no zone")),
        (_, Clock::Known(zone)) if let Some(name) = zone.name() => Ok(name),
        _ if repeats && !time.is_date() => Err(cannot_hold(provider, "a series in a zone that has no IANA name")),
        _ => Ok("UTC"),
    }
}

fn person_line(property: &str, person: &Person, params: &str) -> String {
    let name = person.name.as_deref().map(|name| format!(";CN={}", text::quote(name))).unwrap_or_default();
    let uri = person.address.as_deref().and_then(|address| guests::mailto(address).ok());
    format!("{property}{name}{params}:{}", uri.as_deref().unwrap_or(NO_ADDRESS))
}
