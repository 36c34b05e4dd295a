//! `fetch`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::shown;
use crate::{
    Result,
    tasks::{Job, SourceKind, address, failure, notes, off_thread, passage::Document, rank::Ranker, web, within},
};

/// How many passages of a text become facts.
const KEPT: usize = 3;

/// Read a page or note that the user named or a search returned.
#[derive(Deserialize, JsonSchema)]
pub(in crate::tasks) struct Fetch {
    address: String,
}

pub(in crate::tasks) async fn call(job: &mut Job, Fetch { address }: Fetch) -> Result<String> {
    let (document, mut ranker) = (document(job, &address).await?, Ranker::new(&job.question()));
    let found = off_thread(move || {
        let opening = document.passages().next().ok_or_else(|| failure("it has no readable text"))?;
        ranker.add(document.passages());
        Ok(Some(ranker.best(KEPT)).filter(|found| !found.is_empty()).unwrap_or_else(|| vec![opening]))
    })
    .await?;
    let observation = shown(&found);
    job.learn(found);
    Ok(observation)
}

/// The text at an address, which is read once. An address that merely stands in a page, note or event is refused.
pub(super) async fn document(job: &mut Job, address: &str) -> Result<Document> {
    let url = address::web_address(address.trim());
    let address = url.as_ref().map_or(address.trim(), |url| url.as_str()).to_owned();
    if let Some(known) = job.fetched.iter().find(|known| known.source.address == address) {
        return Ok(known.clone());
    }
    let is_found_note =
        job.run.sources.iter().any(|source| source.kind == SourceKind::Note && source.address == address);
    let document = match (url, job.workspace.research.notes.clone()) {
        (Some(url), _) if job.leads.iter().any(|lead| lead.url == url) => {
            let given = job.given.iter().find(|given| address::without_logins(given.as_str()) == address);
            // A summary has longer, but that is for the model.
            within(
                job.workspace.research.limits.tool_timeout,
                web::read(given.unwrap_or(&url), &job.workspace.research),
            )
            .await?
        }
        (None, Some(folder)) if is_found_note => off_thread(move || notes::read(&folder, address.as_ref())).await?,
        _ => return Err(failure("only an address that the user gave or a search returned can be read")),
    };
    job.fetched.push(document.clone());
    Ok(document)
}
