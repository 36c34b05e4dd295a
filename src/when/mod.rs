//! Time phrases and zones.

mod amount;
mod clock;
mod context;
mod day;
pub(crate) mod grammar;
mod holiday;
mod meaning;
mod phrase;
mod repeat;
mod resolved;
mod span;
mod zone;

pub(crate) use amount::Amount;
pub(crate) use clock::{Clock, DAY, Minutes, Part, minutes_of};
pub(crate) use context::working_hours;
pub use context::{Context, Preferences};
pub(crate) use day::{Base, Day, Days, Hop, Pick, one_day};
pub(crate) use grammar::{Anchor, Lead, Mention, Piece, Side, mentions};
pub(crate) use meaning::{at, instant};
pub(crate) use phrase::When;
pub use phrase::WhenError;
pub(crate) use repeat::Repeat;
pub use resolved::{Resolved, resolve};
pub use span::{Span, Window};
pub use zone::{Local, Zone};
