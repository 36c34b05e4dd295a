//! `compute`.

use std::time::{Duration, Instant};

use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    Result,
    tasks::{Job, failure, off_thread},
};

const TIMEOUT: Duration = Duration::from_secs(1);
const LONGEST: usize = 200;

/// Work out arithmetic, such as 12 * 450 or 3 miles to km.
#[derive(Deserialize, JsonSchema)]
pub(in crate::tasks) struct Compute {
    expression: String,
}

struct Deadline(Instant);

impl fend_core::Interrupt for Deadline {
    fn should_interrupt(&self) -> bool {
        Instant::now() > self.0
    }
}

pub(in crate::tasks) async fn call(job: &mut Job, Compute { expression }: Compute) -> Result<String> {
    let line = format!("{expression} = {}", evaluate(&expression).await?);
    job.report.sum(&line);
    Ok(line)
}

pub(in crate::tasks) async fn evaluate(expression: &str) -> Result<String> {
    // This leaves out fend's functions and variables, with which an expression can recurse until the stack is spent.
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || " +-*/^%().,!$€£°×÷".contains(letter);
    if expression.len() > LONGEST || !expression.chars().all(is_plain) || !expression.contains(char::is_numeric) {
        return Err(failure(format!("give numbers, units and + - * / ^ % ( ) in at most {LONGEST} characters")));
    }
    // To fend, "2d6" is a table of every throw, which it builds whatever its size.
    let mut words = expression.split(|letter: char| !letter.is_ascii_alphanumeric());
    if words
        .any(|word| !word.starts_with("0x") && word.split('d').skip(1).any(|rest| rest.starts_with(char::is_numeric)))
    {
        return Err(failure("dice, such as 2d6, are not worked out"));
    }
    let expression = expression.to_owned();
    off_thread(move || {
        let deadline = Deadline(Instant::now() + TIMEOUT);
        let result = fend_core::evaluate_with_interrupt(&expression, &mut fend_core::Context::new(), &deadline);
        match result.map_err(failure)?.get_main_result() {
            result if result.len() > LONGEST => Err(failure("the result is too long to show")),
            result => Ok(result.to_owned()),
        }
    })
    .await
}
