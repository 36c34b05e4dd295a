//! Signs of life during a long wait. They are drawn on stderr, and only if that is a terminal.

use std::{sync::Mutex, time::Duration};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::{
    Result,
    model::{Ollama, PullProgress, Wait},
};

/// A hook for [`Ollama::on_wait`].
pub fn spinner(model: &str) -> impl Fn(Wait) + Send + Sync + 'static {
    let (model, shown) = (model.to_owned(), Mutex::new(None::<ProgressBar>));
    move |wait| {
        let Ok(mut shown) = shown.lock() else { return };
        if let Some(spinner) = shown.take() {
            spinner.finish_and_clear();
        }
        let message = match wait {
            Wait::Loading => format!("Loading {model}"),
            Wait::Reading => format!("{model} is reading its instructions; later commands are quicker"),
            Wait::Over => return,
        };
        shown.insert(ProgressBar::new_spinner().with_message(message)).enable_steady_tick(Duration::from_millis(100));
    }
}

/// A bar that is cleared when it is dropped.
pub fn bar(template: &str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// Downloads the model, with a progress bar.
pub async fn pull(ollama: &Ollama) -> Result<()> {
    let bar = bar("{msg:24!} {wide_bar} {bytes}/{total_bytes}, {eta} left", 0);
    let show = |step: PullProgress| {
        bar.set_message(step.status);
        bar.set_length(step.total);
        bar.set_position(step.completed);
    };
    ollama.pull(show).await
}
