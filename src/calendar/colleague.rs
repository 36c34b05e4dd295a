//! Colleagues and teammates, and how they are named.

use std::{fmt, sync::Arc};

use chrono::NaiveTime;

use super::{
    Calendar, Person,
    contacts::{holds, words},
    ical::guests::{is_of_the_team, team_address},
};
use crate::when::Zone;

/// Someone else, of whose calendar only the busy times are used.
#[derive(Clone)]
#[non_exhaustive]
pub struct Colleague {
    /// The name, and the address if it is known.
    pub person: Person,
    /// The calendar.
    pub calendar: Arc<dyn Calendar>,
    /// Their zone. Unset, it is the one that the calendar names, if any.
    pub zone: Option<Zone>,
    /// When their working day starts and ends.
    pub hours: Option<(NaiveTime, NaiveTime)>,
    /// Their id as a user of the same agent.
    pub(crate) user: Option<String>,
    /// The words of a teammate's name.
    words: Vec<String>,
}

impl fmt::Debug for Colleague {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Colleague").field("person", &self.person).finish_non_exhaustive()
    }
}

impl Colleague {
    /// A member of an agent's [team](crate::AgentBuilder::team), whose requests have this `user`. With no `address`, they
    /// get one that only the team knows.
    pub fn teammate(user: &str, name: &str, address: Option<String>, calendar: Arc<dyn Calendar>) -> Self {
        let person = Person { name: Some(name.into()), address: Some(address.unwrap_or_else(|| team_address(user))) };
        Self { person, user: Some(user.into()), words: words(name), ..Self::new(name, calendar) }
    }

    pub(super) fn is_called(&self, wanted: &[String]) -> bool {
        holds(&self.words, wanted)
    }

    pub(crate) fn has_address(&self, address: &str) -> bool {
        let is_their_team_address = || {
            is_of_the_team(address)
                && self.user.as_deref().is_some_and(|user| team_address(user).eq_ignore_ascii_case(address))
        };
        self.person.address.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(address)) || is_their_team_address()
    }

    /// A colleague of whom only the name is known.
    pub fn new(name: impl Into<String>, calendar: Arc<dyn Calendar>) -> Self {
        Self {
            person: Person { name: Some(name.into()), address: None },
            calendar,
            zone: None,
            hours: None,
            user: None,
            words: Vec::new(),
        }
    }

    /// Whether `person` may be them: by address if both have one, or else by all the words of the shorter name.
    pub(crate) fn may_be(&self, person: &Person) -> bool {
        if let Some((own, other)) = self.person.address.as_ref().zip(person.address.as_ref()) {
            return own.eq_ignore_ascii_case(other);
        }
        let [own, other] = [&self.person, person].map(|person| words(person.label()));

        holds(&own, &other) || holds(&other, &own)
    }
}
