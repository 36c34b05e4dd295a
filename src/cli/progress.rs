//! Signs of life during a long wait. They are drawn on stderr, and only if that is a terminal.

use std::{sync::Mutex, time::Duration};

use indicatif::{ProgressBar, ProgressStyle};

use crate::{
    Result,
    model::{Ollama, Wait},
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

/// Downloads the model, with a progress bar.
pub async fn pull(ollama: &Ollama) -> Result<()> {
    let style = ProgressStyle::with_template("{msg:24!} {wide_bar} {bytes}/{total_bytes}, {eta} left");
    let bar = ProgressBar::new(0).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let pulled = ollama
        .pull(|step| {
            bar.set_message(step.status);
            bar.set_length(step.total);
            bar.set_position(step.completed);
        })
        .await;
    bar.finish_and_clear();
    pulled
}
