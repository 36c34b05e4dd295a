//! `ATTENDEE` and `ORGANIZER`.

use std::collections::HashSet;

use super::{
    component::Component,
    document::after,
    fields::Fields,
    text::{self, Property},
};
use crate::{
    Error, ErrorKind, Result,
    action::Response,
    calendar::{Person, Role, Sender},
};

/// An attendee must have a URI. Apple's calendars write this one for a guest with no address, and nothing can be
/// delivered to it.
pub const NO_ADDRESS: &str = "invalid:nomail";

/// The `ROLE` of a guest who need not come.
pub const OPTIONAL: &str = "OPT-PARTICIPANT";

/// The parameter in which Google and Nextcloud keep what a guest wrote with an answer.
pub const COMMENT: &str = "X-RESPONSE-COMMENT";
/// The parameter for another time that a guest proposes: two times in UTC with a slash between.
pub const PROPOSAL: &str = "X-CALAGENT-PROPOSAL";

/// Who mails the guests of a calendar's events.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Mailer {
    /// Nobody: the calendar is a file of its own.
    #[default]
    Nobody,
    /// Perhaps a program that we cannot see: the server that a vdir is synced to, or a server's hook.
    Unseen,
    /// The server, which says that it does.
    Server,
}

/// Whose calendar it is.
#[derive(Debug, Clone, Default)]
pub struct Owner {
    /// The user's addresses. The first is written as organizer.
    pub addresses: Vec<String>,
    /// What the user's teammates know them by.
    pub name: Option<String>,
    pub mailer: Mailer,
    /// Whether we send mail ourselves, unless the server does.
    pub has_mail: bool,
}

impl Owner {
    /// Whether `person` is the user.
    pub fn is(&self, person: &Person) -> bool {
        person
            .address
            .as_ref()
            .is_some_and(|address| self.addresses.iter().any(|own| own.eq_ignore_ascii_case(address)))
    }

    /// Whether an `ATTENDEE` or `ORGANIZER` is the user.
    pub fn is_named_by(&self, line: &Property) -> bool {
        !self.addresses.is_empty() && read(line).is_some_and(|person| self.is(&person))
    }

    /// The guests other than the user. If we know who that is, someone else's meeting also has its organizer.
    pub fn company(&self, event: &Fields) -> Vec<Person> {
        let mut people: Vec<_> = event.all("ATTENDEE").filter_map(read).collect();
        let organizer = self.addresses.first().and_then(|_| read(event.get("ORGANIZER")?));
        people.extend(organizer.filter(|organizer| !people.iter().any(|guest| same(guest, organizer))));
        people.retain(|person| !self.is(person));
        people
    }

    /// The user's part in `event`. One without guests, such as an imported ticket, is nobody else's concern.
    pub fn role(&self, event: &Fields) -> Role {
        let organizer = event.get("ATTENDEE").and_then(|_| read(event.get("ORGANIZER")?));
        let answer = || event.all("ATTENDEE").find(|line| self.is_named_by(line));
        match organizer.filter(|organizer| !self.is(organizer)) {
            None => Role::Organizer,
            Some(organizer) if answer().is_some() => Role::Guest(organizer),
            Some(organizer) if self.addresses.iter().all(|own| is_of_the_team(own)) => Role::Unknown(organizer),
            Some(organizer) => Role::Unlisted(organizer),
        }
    }

    /// The user's answer to `event`.
    pub fn answer(&self, event: &Fields) -> Option<Response> {
        event.all("ATTENDEE").find_map(|line| response(line).filter(|_| self.is_named_by(line)))
    }

    /// The other guests whose line gives something, each with that.
    pub fn others<T>(&self, event: &Fields, gives: impl Fn(&Property) -> Option<T>) -> Vec<(Person, T)> {
        let lines = event.all("ATTENDEE").filter_map(|line| gives(line).and_then(|given| Some((read(line)?, given))));
        lines.filter(|(guest, _)| !self.is(guest)).collect()
    }

    /// Whether there is a mail server, and an address to send from.
    pub fn can_mail(&self) -> bool {
        self.has_mail && !self.addresses.is_empty()
    }

    /// Who sends invitations and answers.
    pub fn sender(&self) -> Option<Sender> {
        if self.mailer == Mailer::Server { Some(Sender::Server) } else { self.can_mail().then_some(Sender::Agent) }
    }

    /// Whether it is for us to mail the person of an `ATTENDEE` or `ORGANIZER`. Where a server that we cannot see may
    /// do so, the line must say that it is not to (RFC 6638, 7.1).
    pub fn must_mail(&self, line: &Property) -> bool {
        let is_ours = self.mailer == Mailer::Nobody || line.param_is("SCHEDULE-AGENT", "CLIENT");
        self.sender() == Some(Sender::Agent)
            && is_ours
            && !line.param_is("SCHEDULE-AGENT", "NONE")
            && !self.is_named_by(line)
    }

    /// Whether a change to `event` may make a server send mail.
    pub fn may_mail(&self, event: &Fields) -> bool {
        let is_reachable = |line: &Property| {
            line.value() != NO_ADDRESS && read(line).is_some_and(|person| person.address.is_some() && !self.is(&person))
        };
        self.mailer != Mailer::Nobody
            && event.get("ATTENDEE").is_some()
            && event.all("ATTENDEE").chain(event.all("ORGANIZER")).any(is_reachable)
    }

    /// The content line that makes `person` a guest. Only where the server invites can it lead to mail.
    pub fn attendee_line(&self, person: &Person) -> Result<String> {
        let name = name_parameter(person.name.as_deref());
        // `SCHEDULE-AGENT` tells a scheduling server to leave the guest alone (RFC 6638, 7.1).
        let Some(address) = &person.address else {
            return Ok(format!("ATTENDEE{name};SCHEDULE-AGENT=CLIENT:{NO_ADDRESS}"));
        };
        let uri = mailto(address)?;
        Ok(match self.mailer {
            Mailer::Server => format!("ATTENDEE{name};PARTSTAT=NEEDS-ACTION;RSVP=TRUE:{uri}"),
            Mailer::Nobody => format!("ATTENDEE{name};SCHEDULE-AGENT=CLIENT:{uri}"),
            // Radicale's hook mails every `mailto:`, whatever its parameters say.
            Mailer::Unseen => format!("ATTENDEE{name};EMAIL={address};SCHEDULE-AGENT=CLIENT:{NO_ADDRESS}"),
        })
    }

    /// The line that names the user as organizer, at `address`.
    pub fn organizer_line(&self, address: &str) -> Result<String> {
        Ok(format!("ORGANIZER{}:{}", name_parameter(self.name.as_deref()), mailto(address)?))
    }

    /// Keeps a server that we cannot see from answering an invitation that we will answer by mail.
    pub fn take_over_the_mail(&self, event: &mut Component) {
        let applies = self.has_mail && self.mailer == Mailer::Unseen;
        let ours = [("SCHEDULE-AGENT", Some("CLIENT"))];
        event.rewrite("ORGANIZER", |line| (applies && !self.is_named_by(line)).then(|| vec![line.with_params(&ours)]));
    }

    /// Gives the user's answer to an invitation.
    pub fn respond(&self, event: &mut Component, answer: Response, comment: Option<&str>, proposal: Option<&str>) {
        event.rewrite("ATTENDEE", |line| {
            self.is_named_by(line).then(|| vec![answered(line, Some(answer), comment, proposal)])
        });
    }

    /// Forgets what the guests answered, since that was about another time (RFC 6638, 3.2.8).
    pub fn reset_answers(&self, event: &mut Component) {
        let organizer = event.get("ORGANIZER").and_then(|organizer| read(&organizer));
        let unanswered =
            [("PARTSTAT", Some("NEEDS-ACTION")), ("RSVP", Some("TRUE")), ("SCHEDULE-STATUS", None), (COMMENT, None)];
        event.rewrite("ATTENDEE", |line| {
            let guest = read(line).filter(|guest| !self.is(guest))?;
            let has_answered = line.param("PARTSTAT").is_some() && !line.param_is("PARTSTAT", "NEEDS-ACTION");
            let is_organizer = organizer.as_ref().is_some_and(|organizer| same(organizer, &guest));
            (has_answered && !is_organizer).then(|| vec![line.with_params(&unanswered)])
        });
    }
}

const RESPONSES: [(Response, &str); 3] =
    [(Response::Accepted, "ACCEPTED"), (Response::Tentative, "TENTATIVE"), (Response::Declined, "DECLINED")];

/// The answer that an `ATTENDEE` has given.
pub fn response(line: &Property) -> Option<Response> {
    let said = line.param("PARTSTAT")?;
    RESPONSES.iter().find(|(_, keyword)| said.eq_ignore_ascii_case(keyword)).map(|&(answer, _)| answer)
}

/// The `PARTSTAT` of an answer.
pub fn keyword(answer: Option<Response>) -> &'static str {
    RESPONSES.iter().find(|(own, _)| Some(*own) == answer).map_or("NEEDS-ACTION", |&(_, keyword)| keyword)
}

/// An `ATTENDEE`'s line with an answer.
pub fn answered(line: &Property, answer: Option<Response>, comment: Option<&str>, proposal: Option<&str>) -> String {
    let comment = comment.map(text::quote);
    line.with_params(&[
        ("PARTSTAT", Some(keyword(answer))),
        ("RSVP", None),
        (COMMENT, comment.as_deref()),
        (PROPOSAL, proposal),
    ])
}

/// The address in a `mailto:` URI, or a bare one.
pub fn address(uri: &str) -> Option<&str> {
    let address = if after(uri.as_bytes(), b"mailto:").is_some() { &uri["mailto:".len()..] } else { uri };
    let odd = |char: char| char.is_whitespace() || char.is_control() || ":;,<>\"\\".contains(char);
    let (user, host) = address.split_once('@')?;
    (!user.is_empty() && !host.is_empty() && !address.contains(odd)).then_some(address)
}

/// The person that an `ATTENDEE` or `ORGANIZER` names.
pub fn read(property: &Property) -> Option<Person> {
    // iCloud puts a principal's path in the value, and the address in a parameter.
    let own = address(property.value()).map(str::to_owned);
    let address = own.or_else(|| address(&property.param("EMAIL")?).map(str::to_owned));
    let name = property.param("CN").filter(|name| !name.is_empty() && Some(&**name) != address.as_deref());
    (name.is_some() || address.is_some()).then(|| Person { name: name.map(String::from), address })
}

/// Every guest and organizer in these calendars who has an address.
pub fn addressed<'a>(calendars: impl Iterator<Item = &'a [u8]>) -> Vec<Person> {
    let (mut seen, mut people) = (HashSet::new(), Vec::new());
    for bytes in calendars {
        for line in text::lines(bytes) {
            let raw = &bytes[line.span.clone()];
            if (after(raw, b"ATTENDEE").is_some() || after(raw, b"ORGANIZER").is_some()) && seen.insert(raw) {
                people.extend(read(&line.property()).filter(|person| person.address.is_some()));
            }
        }
    }
    people
}

/// Whether two entries are one person: by address if both have one, else by name.
pub fn same(one: &Person, other: &Person) -> bool {
    match (&one.address, &other.address) {
        (Some(one), Some(other)) => one.eq_ignore_ascii_case(other),
        _ => one.label().to_lowercase() == other.label().to_lowercase(),
    }
}

fn name_parameter(name: Option<&str>) -> String {
    name.map(|name| format!(";CN={}", text::quote(name))).unwrap_or_default()
}

/// The `mailto:` URI of an address.
pub fn mailto(text: &str) -> Result<String> {
    let unusable = || Error::new(ErrorKind::Usage, format!("{text:?} is not a mail address such as dana@example.com"));
    address(text).map(|address| format!("mailto:{address}")).ok_or_else(unusable)
}

/// Whom the server could not reach, and why, by an `ATTENDEE` or `ORGANIZER` that it stored (RFC 6638, 3.2.9).
pub fn undelivered(line: &Property) -> Option<(Person, String)> {
    let statuses = line.param("SCHEDULE-STATUS")?;
    let code = statuses.split([',', ';']).map(|code| code.trim_matches([' ', '"'])).find(|code| {
        code.starts_with(['3', '4', '5']) && code.chars().all(|char| char.is_ascii_digit() || char == '.')
    })?;
    let cause = match code {
        "3.7" => "it does not know the address",
        "3.8" => "you may not send to them",
        "5.1" => "delivery failed",
        "5.2" => "it has no way to deliver there",
        "5.3" => "it does not allow mail to them",
        _ => "it failed",
    };
    Some((read(line)?, format!("{cause}, status {code}")))
}

/// No mail can go to this domain (RFC 2606).
const TEAM_DOMAIN: &str = "@calagent.invalid";

/// The address by which a user's teammates know them, if they have no other.
pub fn team_address(user: &str) -> String {
    percent_encoding::utf8_percent_encode(&user.to_lowercase(), percent_encoding::NON_ALPHANUMERIC)
        .to_string()
        .replace("%2D", "-")
        .replace("%5F", "_")
        .replace('%', "=")
        + TEAM_DOMAIN
}

pub fn is_of_the_team(address: &str) -> bool {
    address.ends_with(TEAM_DOMAIN)
}
