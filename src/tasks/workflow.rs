//! The fixed way to a brief: search, fetch, summarize.

use serde_json::json;

use super::{
    Job, SourceKind, address,
    goal::{Topic, Want},
    terms::is_question,
};
use crate::Result;

/// How many of a search's pages are read.
const PAGES: usize = 3;

pub(super) async fn run(job: &mut Job) -> Result<()> {
    while !job.topics.is_empty() {
        if job.find_meeting(0)? {
            research(job, &job.topics[0].clone()).await?;
            job.close_topic();
        }
    }
    Ok(())
}

pub(super) async fn research(job: &mut Job, Topic { want, words, .. }: &Topic) -> Result<()> {
    if *want == Want::Sum {
        return super::planner::work_out(job, words).await;
    }
    let given = address::web_addresses(words);
    let subject = Vec::from_iter(words.split_whitespace().filter(|word| !word.contains("://"))).join(" ");
    if let Some(open) = job.topics.iter_mut().find(|open| open.words == *words && !subject.is_empty()) {
        open.words.clone_from(&subject);
    }
    for url in &given {
        let is_whole = subject.is_empty() || *want == Want::Summary && !is_question(&subject);
        job.call_once(if is_whole { "summarize" } else { "fetch" }, json!({"address": url.as_str()})).await?;
    }
    if given.is_empty() {
        let known = job.leads.len();
        job.call_once("search", json!({"query": words})).await?;
        fetch_leads(job, known).await?;
    } else if *want == Want::Summary {
        return Ok(());
    }
    match job.best(&subject).first().map(|best| &best.source) {
        Some(source) if *want == Want::Summary && source.kind != SourceKind::Meeting => {
            job.call_once("summarize", json!({"address": source.address})).await
        }
        Some(_) => job.call_once("summarize", json!({"question": subject})).await,
        None => Ok(()),
    }
}

/// Reads the first few pages that are on offer from this place on.
pub(super) async fn fetch_leads(job: &mut Job, first: usize) -> Result<()> {
    let addresses: Vec<_> = job.leads.iter().skip(first).take(PAGES).map(|lead| lead.url.to_string()).collect();
    for address in addresses {
        job.call_once("fetch", json!({"address": address})).await?;
    }
    Ok(())
}
