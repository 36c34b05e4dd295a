//! The handlers: an action and the calendar's events give a decision, with no I/O.

mod decision;

pub use decision::{Answer, Choice, Decision, Missing, Plan, Question};
