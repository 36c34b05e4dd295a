//! `--explain`, for a person.

use console::style;

use super::output::inert;
use crate::trace::Trace;

pub fn render(trace: &Trace) -> String {
    let stages = trace.notes.iter().map(|note| {
        let stage = style(format!("{:<9}", format!("{:?}", note.stage).to_lowercase())).for_stderr();
        match note.passed {
            true => format!("{} {}\n", stage.cyan(), inert(&note.text)),
            false => format!("{} refused: {}\n", stage.yellow(), inert(&note.text)),
        }
    });
    let Trace { replies, repairs, retries, prompt_tokens, reply_tokens, micros, .. } = trace;
    format!(
        "{}attempts  {replies} model replies, {repairs} sent back, {retries} calls retried\n\
         tokens    {prompt_tokens} read, {reply_tokens} written\n\
         time      {:.1} ms",
        stages.collect::<String>(),
        *micros as f64 / 1000.0,
    )
}
