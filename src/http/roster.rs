//! The users whom an operator adds and acts for.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Request, Result};

/// A server's users, for a bot that has one token and many people.
pub trait Roster: Send + Sync {
    /// Whether this user's token may add users, act for them and see their escalations.
    fn is_operator(&self, user: &str) -> bool;

    /// A request by the user with this id, if there is one.
    fn request_of(&self, user: &str) -> Result<Option<Request>>;

    /// Adds a user, or changes what is given of one who exists.
    fn add(&self, new: &NewUser) -> Result<()>;
}

/// A user to add or to change.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NewUser {
    /// Their id in the chat: 1 to 64 letters, digits, - and _, whose case does not count.
    #[schemars(regex(pattern = "^[A-Za-z0-9_-]{1,64}$"), example = &"U024BE7LH")]
    pub user: String,
    /// Their full name.
    #[schemars(length(min = 1, max = 256), example = &"Ann Lee")]
    pub name: Option<String>,
    /// An IANA zone.
    #[schemars(example = &"Europe/Lisbon")]
    pub timezone: Option<String>,
    /// When their free time is offered.
    #[schemars(example = &"09:00-17:00")]
    pub working_hours: Option<String>,
    /// The language of every reply to them.
    #[schemars(example = &"en")]
    pub language: Option<String>,
    /// Their mail address.
    #[schemars(example = &"ann@example.org")]
    pub address: Option<String>,
}
