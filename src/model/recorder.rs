//! A model that remembers another's replies, so that they can be played back with no server.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use serde_json::json;
use sha2::{Digest, Sha256};
use tokio::task;

use super::{ChatReply, ChatRequest, Model};
use crate::{Error, ErrorKind, Result, files};

const VERSION: u32 = 1;
const ASKED_CHARACTERS: usize = 120;

/// The first line of a recording.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Header {
    version: u32,
    model: String,
    digest: Option<String>,
}

/// Each further line.
#[derive(Clone, Serialize, Deserialize)]
struct Exchange {
    /// The first turn after the prefix, for whoever reads the file.
    asked: String,
    /// The SHA-256 of the whole request.
    request: String,
    reply: ChatReply,
    millis: u64,
}

/// What a [`Recorder`] has been asked since it was last looked at.
#[derive(Debug, Default)]
pub(crate) struct Usage {
    /// The hash of each request.
    pub requests: Vec<String>,
    /// How long the model once took over the replies that were played back.
    pub played_back: Duration,
    /// The last failure, which a caller may have turned into something milder.
    pub failure: Option<Error>,
}

#[derive(Default)]
struct Tape {
    exchanges: BTreeMap<String, Exchange>,
    used: BTreeSet<String>,
    /// Saved again, unless they are asked anew, and never played.
    shelved: BTreeMap<String, Exchange>,
    /// By the task that asked, so that cases can run side by side.
    usage: HashMap<Option<task::Id>, Usage>,
    progress: Option<(PathBuf, File)>,
}

impl Tape {
    fn usage(&mut self) -> &mut Usage {
        self.usage.entry(task::try_id()).or_default()
    }
}

/// Answers from a recording where it has the same request, and otherwise asks the live model, if there is one.
pub struct Recorder {
    header: Header,
    live: Option<Arc<dyn Model>>,
    tape: Mutex<Tape>,
}

impl Recorder {
    /// Plays a recording back. A request that it lacks is [`ErrorKind::StaleRecording`].
    pub fn replay(recording: &Path) -> Result<Self> {
        let (header, exchanges) = parse(recording, &files::read_text(recording)?)?;
        Ok(Self { header, live: None, tape: Mutex::new(Tape { exchanges, ..Tape::default() }) })
    }

    /// Starts an empty recording of `model`.
    pub async fn record(model: Arc<dyn Model>) -> Result<Self> {
        let header = Header { version: VERSION, model: model.name().to_owned(), digest: model.digest().await? };
        Ok(Self { header, live: Some(model), tape: Mutex::default() })
    }

    /// Takes over the replies in `recording`, if it exists and the same weights made it. Says how many.
    pub fn reuse(&self, recording: &Path) -> Result<usize> {
        if !recording.exists() {
            return Ok(0);
        }
        Ok(self.adopt(parse(recording, &files::read_text(recording)?)?))
    }

    /// Keeps the replies in `recording` for [`Recorder::save`], and still asks afresh.
    pub fn keep(&self, recording: &Path) -> Result<()> {
        if recording.exists() {
            self.tape().shelved = parse(recording, &files::read_text(recording)?)?.1;
        }
        Ok(())
    }

    /// Adds each new reply to the file `progress` at once, and takes over those that an interrupted run left there.
    pub fn resume(&self, progress: &Path) -> Result<usize> {
        // It is only a saving of time, so a torn last line or a damaged file costs no more than asking again.
        let text = fs::read_to_string(progress).unwrap_or_default();
        let whole_lines = text.rsplit_once('\n').map_or("", |(lines, _)| lines);
        let resumed = parse(progress, whole_lines).map_or(0, |recording| self.adopt(recording));
        self.save(progress, true)?;
        let file =
            File::options().append(true).open(progress).map_err(|cause| files::cannot("write", progress, cause))?;
        self.tape().progress = Some((progress.to_owned(), file));
        Ok(resumed)
    }

    /// Removes the file given to [`Recorder::resume`], so that the next run asks the model afresh.
    pub fn finish(&self) -> Result<()> {
        let Some((path, _)) = self.tape().progress.take() else { return Ok(()) };
        match fs::remove_file(&path) {
            // The same run beside this one may have finished first.
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(files::cannot("remove", &path, cause)),
            _ => Ok(()),
        }
    }

    /// Writes the recording, in an order that keeps its diffs small.
    pub fn save(&self, recording: &Path, keep_unused: bool) -> Result<()> {
        let tape = self.tape();
        let mut kept: Vec<_> = tape
            .exchanges
            .values()
            .chain(tape.shelved.values().filter(|it| !tape.exchanges.contains_key(&it.request)))
            .filter(|it| keep_unused || tape.used.contains(&it.request))
            .collect();
        kept.sort_by_key(|exchange| &exchange.asked);
        let lines = std::iter::once(json!(self.header)).chain(kept.iter().map(|exchange| json!(exchange)));
        files::replace(recording, &lines.map(|line| format!("{line}\n")).collect::<String>())
    }

    /// What the current task has asked since its last call.
    pub(crate) fn take_usage(&self) -> Usage {
        self.tape().usage.remove(&task::try_id()).unwrap_or_default()
    }

    pub(crate) fn only_plays_back(&self) -> bool {
        self.live.is_none()
    }

    fn adopt(&self, (header, exchanges): (Header, BTreeMap<String, Exchange>)) -> usize {
        // With no digest there is no telling whether the name still means the same weights.
        if header != self.header || header.digest.is_none() {
            return 0;
        }
        let mut tape = self.tape();
        let before = tape.exchanges.len();
        tape.exchanges.extend(exchanges);
        tape.exchanges.len() - before
    }

    fn tape(&self) -> MutexGuard<'_, Tape> {
        self.tape.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn play(&self, hash: &str) -> Option<ChatReply> {
        let tape = &mut *self.tape();
        tape.used.insert(hash.to_owned());
        tape.usage().requests.push(hash.to_owned());
        let (reply, millis) = tape.exchanges.get(hash).map(|exchange| (exchange.reply.clone(), exchange.millis))?;
        tape.usage().played_back += Duration::from_millis(millis);
        Some(reply)
    }

    async fn ask(&self, request: &ChatRequest, hash: String) -> Result<ChatReply> {
        let stale = || {
            let cause = "the prompt, a schema or the command has changed since it was made";
            Error::new(ErrorKind::StaleRecording, format!("the recording of {} is stale: {cause}", self.header.model))
        };
        let started = Instant::now();
        let reply = self.live.as_ref().ok_or_else(stale)?.chat(request).await?;
        let asked = request.turns.first().map_or("", |turn| &turn.content);
        let exchange = Exchange {
            asked: asked.chars().take(ASKED_CHARACTERS).collect(),
            request: hash.clone(),
            reply: reply.clone(),
            millis: started.elapsed().as_millis() as u64,
        };
        let mut tape = self.tape();
        if let Some((path, file)) = &mut tape.progress {
            let line = format!("{}\n", json!(exchange));
            file.write_all(line.as_bytes()).map_err(|cause| files::cannot("write", path, cause))?;
        }
        tape.exchanges.insert(hash, exchange);
        Ok(reply)
    }
}

fn parse(path: &Path, text: &str) -> Result<(Header, BTreeMap<String, Exchange>)> {
    let damaged = |line: usize, cause: serde_json::Error| {
        let message = format!("{}:{line}: not a recording ({cause}); delete it and record again", path.display());
        Error::new(ErrorKind::File, message)
    };
    let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let (number, line) = lines.next().unwrap_or((1, ""));
    let header: Header = serde_json::from_str(line).map_err(|cause| damaged(number, cause))?;
    files::check_version(path, header.version, VERSION)?;
    let exchanges = lines.map(|(number, line)| {
        let exchange: Exchange = serde_json::from_str(line).map_err(|cause| damaged(number, cause))?;
        Ok((exchange.request.clone(), exchange))
    });
    Ok((header, exchanges.collect::<Result<_>>()?))
}

#[async_trait]
impl Model for Recorder {
    fn name(&self) -> &str {
        &self.header.model
    }

    async fn chat(&self, request: &ChatRequest) -> Result<ChatReply> {
        let whole = serde_json::to_vec(request).map_err(|cause| Error::new(ErrorKind::Usage, cause.to_string()))?;
        let hash = hex::encode(Sha256::digest(whole));
        match self.play(&hash) {
            Some(reply) => Ok(reply),
            None => {
                self.ask(request, hash).await.inspect_err(|error| self.tape().usage().failure = Some(error.clone()))
            }
        }
    }

    async fn digest(&self) -> Result<Option<String>> {
        Ok(self.header.digest.clone())
    }
}
