//! The settings of briefs and tasks.

use super::{Settings, seconds};
use crate::{
    Result,
    tasks::{Limits, Research},
};

const MAX_DEADLINE_SECONDS: f64 = 86_400.0;

impl Settings {
    pub(super) fn research(&self) -> Result<Research> {
        let (options, usual) = (&self.options, Limits::default());
        Ok(Research {
            notes: options.notes.clone(),
            searxng: options.searxng.clone(),
            allowed_hosts: options.allow_fetch.clone().unwrap_or_default(),
            limits: Limits {
                steps: options.max_steps.unwrap_or(usual.steps),
                cost: options.max_cost.unwrap_or(usual.cost),
                token_price: options.token_price.unwrap_or(usual.token_price),
                deadline: seconds("--deadline", options.deadline, MAX_DEADLINE_SECONDS)?.unwrap_or(usual.deadline),
                ..usual
            },
            ..Research::default()
        })
    }
}
