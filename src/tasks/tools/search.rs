//! `search`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::shown;
use crate::{
    Result,
    tasks::{Job, job::contenders, meeting, notes, off_thread, passage::Passage, rank::Ranker, terms::terms, web},
};

/// How many passages of a search become facts, and how many of those the model sees.
const KEPT: usize = 6;
const SHOWN: usize = 3;

/// Search the notes, past meetings and the web.
#[derive(Deserialize, JsonSchema)]
pub(in crate::tasks) struct Search {
    query: String,
}

pub(in crate::tasks) async fn call(job: &mut Job, Search { query }: Search) -> Result<String> {
    let found = search_here(job, &query).await?;
    let mut lines = vec![shown(&contenders(found.iter().take(SHOWN).cloned().collect(), &query))];
    job.learn(found);
    match search_web(job, &query).await {
        Ok(leads) => lines.extend(leads),
        Err(cause) => job.report.remark(format!("The web was not searched: {cause}.")),
    }
    let observation = lines.join("\n").trim().to_owned();
    Ok(if observation.is_empty() { "Nothing found.".to_owned() } else { observation })
}

/// Searches the notes and past meetings. If one of them fails, the other still counts.
async fn search_here(job: &mut Job, query: &str) -> Result<Vec<Passage>> {
    let (research, calendar, context) =
        (job.workspace.research.clone(), job.workspace.calendar.clone(), job.workspace.context.clone());
    // The meeting that is being briefed is shown already.
    let briefed = job.report.meetings.clone();
    let (mut ranker, terms) = (Ranker::new(query), terms(query));
    let (found, remarks) = off_thread(move || {
        let read = research.notes.as_ref().map(|folder| notes::each(folder, |note| ranker.add(note.passages())));
        let failed = |cause| vec![format!("The notes were not searched: {cause}.")];
        let mut remarks = read.map(|read| read.unwrap_or_else(failed)).unwrap_or_default();
        match meeting::past(&calendar, &context, &terms) {
            Ok(past) => {
                past.iter().filter(|past| !briefed.contains(&past.source)).for_each(|past| ranker.add(past.passages()))
            }
            Err(cause) => remarks.push(format!("Past meetings were not searched: {cause}.")),
        }
        Ok((ranker.best(KEPT), remarks))
    })
    .await?;
    remarks.into_iter().for_each(|remark| job.report.remark(remark));
    Ok(found)
}

/// The query may hold what was read from a note or the calendar, so it only picks which of the user's phrases is sent.
async fn search_web(job: &mut Job, query: &str) -> Result<Vec<String>> {
    let wanted = terms(query);
    let shared = |words: &String| terms(words).iter().filter(|term| wanted.contains(term)).count();
    let words = job.public_words.iter().filter(|words| shared(words) > 0).max_by_key(|words| shared(words));
    let (Some(server), Some(words)) = (job.workspace.research.search_address()?, words) else { return Ok(Vec::new()) };
    let leads = web::search(server, words, &job.workspace.research).await?;
    let lines = leads.iter().map(|lead| format!("Not fetched yet: {} {}", lead.url, lead.title)).collect();
    job.leads.extend(leads);
    Ok(lines)
}
