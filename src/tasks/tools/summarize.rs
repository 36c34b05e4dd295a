//! `summarize`: the model's words on what has been read. None is shown before it is checked against its source.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{fetch, shown};
use crate::{
    Result,
    model::{Message, Role},
    tasks::{
        Job, failure,
        job::briefing,
        off_thread,
        passage::{Passage, sentences},
        support::{points_to, supports},
        terms::is_question,
    },
};

const ANSWER: &str = "Answer the question in one short sentence, in the words of the notes. \
    If the notes do not hold the answer, reply: Unknown.";
const SUMMARY: &str = "Copy the one sentence of the notes that matters most. Reply with that sentence only.";
/// In tokens.
const LONGEST_REPLY: u32 = 60;
/// Passages in a chunk: about 300 tokens.
const CHUNK: usize = 3;
const MAX_CHUNKS: usize = 8;

/// Answer a question from what was found, or sum up the long text at an address.
#[derive(Deserialize, JsonSchema)]
pub(in crate::tasks) struct Summarize {
    question: Option<String>,
    address: Option<String>,
}

pub(in crate::tasks) async fn call(job: &mut Job, Summarize { question, address }: Summarize) -> Result<String> {
    match address.filter(|address| !address.is_empty()) {
        Some(address) => in_chunks(job, &address).await,
        None => answer(job, &question.unwrap_or_else(|| job.question())).await,
    }
}

async fn answer(job: &mut Job, question: &str) -> Result<String> {
    let best = job.best(question);
    if best.is_empty() {
        return Ok("Nothing has been found on that.".to_owned());
    }
    let draft = write(job, &best, question).await?;
    job.report.draft(&draft);
    let holds = |claim: &&str| best.iter().any(|passage| supports(passage, claim, question));
    let checked = Vec::from_iter(draft.lines().flat_map(sentences).filter(holds)).join(" ");
    Ok(if checked.is_empty() { shown(&best[..1]) } else { checked })
}

/// A sentence for each chunk. Of a text with too many chunks, some are taken at even steps.
async fn in_chunks(job: &mut Job, address: &str) -> Result<String> {
    let document = fetch::document(job, address).await?;
    let (passages, total) = off_thread(move || {
        let total = document.passages().count().div_ceil(CHUNK);
        let is_taken = |(place, _): &(usize, Passage)| (place / CHUNK).is_multiple_of(total.div_ceil(MAX_CHUNKS));
        Ok((Vec::from_iter(document.passages().enumerate().filter(is_taken).map(|(_, passage)| passage)), total))
    })
    .await?;
    let chunks = passages.chunks(CHUNK);
    if chunks.len() < total {
        job.report.remark(format!("{address} is long: the summary covers {} of its {total} parts.", chunks.len()));
    }
    let mut summary = Vec::new();
    for chunk in chunks {
        let draft = write(job, chunk, "").await?;
        let claim = sentences(draft.lines().next().unwrap_or_default()).next().unwrap_or_default();
        let (passage, sentence) = match chunk.iter().find(|passage| supports(passage, claim, "")) {
            Some(passage) => (passage, claim),
            None => {
                let passage = chunk.iter().find(|passage| points_to(passage, claim, "")).unwrap_or(&chunk[0]);
                (passage, passage.text.lines().max_by_key(|sentence| sentence.len()).unwrap_or_default())
            }
        };
        job.learn([passage.clone()]);
        job.report.point(sentence, &passage.source);
        summary.push(sentence.to_owned());
    }
    if summary.is_empty() { Err(failure("it has no readable text")) } else { Ok(summary.join(" ")) }
}

/// What the model writes about some passages. If it fails, it is not asked again, and the passages are quoted.
async fn write(job: &mut Job, passages: &[Passage], question: &str) -> Result<String> {
    if job.workspace.model.is_none() {
        return Ok(String::new());
    }
    let (instructions, ask) = match question {
        "" => (SUMMARY, String::new()),
        _ if is_question(question) => (ANSWER, format!("\n\nQuestion: {question}")),
        _ => (SUMMARY, format!("\n\nSubject: {question}")),
    };
    let turn = Message::new(Role::User, format!("Notes:\n{}{ask}", shown(passages)));
    match job.ask(briefing(instructions, &[]), vec![turn], None, LONGEST_REPLY).await {
        // Half a sentence may say the opposite of the whole.
        Ok(reply) if reply.cut_off => Ok(reply.text.rsplit_once(". ").unwrap_or_default().0.to_owned()),
        Ok(reply) => Ok(reply.text),
        Err(error) if job.run.stopped.is_some() => Err(error),
        Err(error) => {
            job.workspace.model = None;
            job.report.remark(format!("The sources are only quoted: {error}."));
            Ok(String::new())
        }
    }
}
