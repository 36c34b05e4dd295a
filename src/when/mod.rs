//! Time phrases and zones.

mod context;
mod span;
mod zone;

pub use context::{Context, Preferences};
pub use span::{Span, Window};
pub use zone::{Local, Zone};
