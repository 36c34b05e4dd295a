//! From words to actions.

mod sanitize;
mod validate;

pub use sanitize::sanitize;
pub use validate::{Valid, Validator};
