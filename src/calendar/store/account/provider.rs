//! What an account's store needs of its provider.

use async_trait::async_trait;
use serde_json::{Map, Value};

use super::{
    entry::{Entry, Guest},
    whole::{Item, Start, Stored},
};
use crate::{
    Result,
    calendar::{Listed, Write},
    when::{Window, Zone},
};

/// Some fields of an event, in the provider's words.
pub type Fields = Map<String, Value>;

/// Someone's busy times, and their zone if that is told.
pub type Busy = (Vec<Window>, Option<Zone>);

#[async_trait]
pub trait Provider: Send + Sync {
    /// What the user calls it.
    const NAME: &str;
    /// Whether a cancelled event or occurrence can be brought back as it was.
    const RESTORES: bool;

    /// All that calagent can set of `entry`, as it would replace `old`. Fails for what the provider cannot hold.
    fn fields(entry: &Entry, old: Option<&Item>) -> Result<Fields>;

    /// The address of the calendar's owner.
    async fn address(&self) -> Result<String>;

    /// At least the events that touch `window`.
    async fn events(&self, window: &Window) -> Result<Vec<Stored>>;

    /// The event of `write` as it is now. It would have an occurrence `near` one of these times.
    async fn find(&self, write: &Write, near: &[Start]) -> Result<Option<Stored>>;

    /// The occurrence of a series that was to begin at `start`, if the provider can change it.
    async fn occurrence(&self, series: &Stored, start: Start) -> Result<Option<Item>>;

    /// Adds the event of `write`. Sending it twice must not add it twice.
    async fn create(&self, write: &Write, entry: &Entry) -> Result<Stored>;

    /// Changes these fields, if `item` is still as it was read. Its guests are told if `mails`.
    async fn patch(&self, item: &Item, changes: Fields, mails: bool) -> Result<Item>;

    async fn delete(&self, item: &Item) -> Result<()>;

    /// Gives the user's answer to an invitation.
    async fn answer(&self, item: &Item, user: &Guest) -> Result<()>;

    async fn busy(&self, addresses: &[&str], window: &Window) -> Result<Vec<Option<Busy>>>;

    async fn calendars(&self) -> Result<Vec<Listed>>;
}

/// The members of a JSON object.
pub fn object(value: Value) -> Fields {
    match value {
        Value::Object(members) => members,
        _ => Fields::new(),
    }
}
