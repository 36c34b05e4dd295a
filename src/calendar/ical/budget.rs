//! The limit on the work of expanding series.

use crate::{Error, ErrorKind, Result};

/// The most days and times that are tried for one question, over all its rules.
pub const MAX_STEPS: usize = 10_000_000;

/// The work that has gone into one question.
#[derive(Default)]
pub struct Budget(usize);

impl Budget {
    /// Counts `steps`, and fails past the limit.
    pub fn spend(&mut self, steps: usize) -> Result<()> {
        self.0 += steps;
        if self.0 > MAX_STEPS { Err(too_often()) } else { Ok(()) }
    }
}

pub fn too_often() -> Error {
    Error::new(ErrorKind::TooLarge, "it repeats too often to list; ask about fewer days, or correct its RRULE")
}
