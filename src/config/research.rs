//! The settings of briefs and tasks.

use std::time::Duration;

use super::Settings;
use crate::{
    Result,
    error::usage,
    tasks::{Limits, Research},
};

const MAX_DEADLINE_SECONDS: f64 = 86_400.0;

impl Settings {
    pub(super) fn research(&self) -> Result<Research> {
        let (options, usual) = (&self.options, Limits::default());
        let seconds = options.deadline.unwrap_or(usual.deadline.as_secs_f64());
        if !(seconds > 0.0 && seconds <= MAX_DEADLINE_SECONDS) {
            return Err(usage(format!("--deadline must be above 0 and at most {MAX_DEADLINE_SECONDS} seconds")));
        }
        Ok(Research {
            notes: options.notes.clone(),
            searxng: options.searxng.clone(),
            allowed_hosts: options.allow_fetch.clone().unwrap_or_default(),
            limits: Limits {
                steps: options.max_steps.unwrap_or(usual.steps),
                cost: options.max_cost.unwrap_or(usual.cost),
                token_price: options.token_price.unwrap_or(usual.token_price),
                deadline: Duration::from_secs_f64(seconds),
                ..usual
            },
            ..Research::default()
        })
    }
}
