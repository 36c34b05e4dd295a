//! `ATTENDEE` and `ORGANIZER`.

use std::collections::HashSet;

use super::{
    document::after,
    text::{self, Property},
};
use crate::{Error, ErrorKind, Result, calendar::Person};

/// An attendee must have a URI. Apple's calendars write this one for a guest with no address, and nothing can be
/// delivered to it.
const NO_ADDRESS: &str = "invalid:nomail";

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

/// Whether `person` has this address.
pub fn has_address(person: &Person, address: Option<&str>) -> bool {
    person.address.as_deref().zip(address).is_some_and(|(own, address)| own.eq_ignore_ascii_case(address))
}

/// The `mailto:` URI of an address.
pub fn mailto(text: &str) -> Result<String> {
    let unusable = || Error::new(ErrorKind::Usage, format!("{text:?} is not a mail address such as dana@example.com"));
    address(text).map(|address| format!("mailto:{address}")).ok_or_else(unusable)
}

/// The content line that makes `person` a guest.
pub fn attendee_line(person: &Person) -> Result<String> {
    let name = person.name.as_deref().map(|name| format!(";CN={}", text::quote(name))).unwrap_or_default();
    Ok(match &person.address {
        Some(address) => format!("ATTENDEE{name};PARTSTAT=NEEDS-ACTION;RSVP=TRUE:{}", mailto(address)?),
        // The parameter tells a scheduling server to leave this guest alone (RFC 6638, 7.1).
        None => format!("ATTENDEE{name};SCHEDULE-AGENT=CLIENT:{NO_ADDRESS}"),
    })
}
