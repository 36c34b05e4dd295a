//! Someone else's calendar agent: a program, or an HTTP address.
//!
//! It passes for a [`Model`], so that a [`Recorder`](crate::model::Recorder) saves, replays and resumes its runs.

use std::{
    fs::{self, File},
    io,
    path::Path,
    process::{ExitStatus, Stdio},
    time::Duration,
};

use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use serde_json::json;
use sha2::{Digest, Sha256};
use tempfile::TempDir;
use tokio::process::{Child, Command};
use url::Url;

use super::judge::Reply;
use crate::{
    Error, ErrorKind, Outcome, Result, Status,
    error::usage,
    files,
    model::{ChatReply, ChatRequest, Message, Model, Role},
    net,
};

const MAX_ANSWER_BYTES: usize = 64 << 20;
/// How much of what a program prints is kept.
const MAX_PRINTED_BYTES: u64 = 64 << 10;

/// What an agent is given for one turn.
#[derive(Serialize, Deserialize)]
pub(super) struct Question {
    pub command: String,
    pub calendar: String,
    pub now: String,
    pub timezone: String,
    pub working_hours: String,
    /// The same for each turn of a case.
    pub conversation: String,
    pub yes: bool,
}

/// What it left.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Answer {
    /// Unset, it is as it was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub calendar: Option<String>,
    #[serde(default)]
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<Status>,
}

impl Question {
    pub async fn put_to(&self, agent: &dyn Model) -> Result<Answer> {
        let turns = [self.command.clone(), json!(self).to_string()].map(|text| Message::new(Role::User, text)).into();
        let reply = agent.chat(&ChatRequest { prefix: [].into(), turns, format: None, max_tokens: 0 }).await?;
        serde_json::from_str(&reply.text)
            .map_err(|cause| Error::new(ErrorKind::File, format!("not an agent's recording: {cause}")))
    }
}

impl Answer {
    fn failure(message: String) -> Self {
        Self { calendar: None, message, status: Some(Status::Error) }
    }

    /// A message that is an outcome counts as one.
    pub fn reply(&self) -> Reply {
        match serde_json::from_str(&self.message) {
            Ok(outcome) => Reply { outcome, is_only_text: false },
            Err(_) => Reply {
                outcome: Outcome::new(self.status.unwrap_or(Status::Done), &self.message),
                is_only_text: self.status.is_none(),
            },
        }
    }
}

enum Place {
    Program(String),
    Address(Url, reqwest::Client),
}

/// An agent that is not calagent's, for [`Runner::outside`](super::Runner::outside).
pub struct OutsideAgent {
    name: String,
    place: Place,
    timeout: Duration,
    folder: TempDir,
}

impl OutsideAgent {
    /// `agent` is an HTTP address, the path of a program, or a command line for the shell. A turn that takes longer than
    /// `timeout` has the verdict `error`.
    pub fn new(agent: &str, timeout: Duration) -> Result<Self> {
        let place = match address(agent) {
            Some(url) => {
                let client = net::client(&url, url.scheme() == "https")
                    .redirect(reqwest::redirect::Policy::none())
                    .timeout(timeout);
                Place::Address(url, client.build().map_err(|cause| usage(format!("cannot make a client: {cause}")))?)
            }
            None if agent.trim().is_empty() => return Err(usage("name the agent's program or address")),
            None => Place::Program(agent.to_owned()),
        };
        let folder = tempfile::tempdir().map_err(|cause| files::cannot("write", &std::env::temp_dir(), cause))?;
        Ok(Self { name: Self::name_of(agent), place, timeout, folder })
    }

    /// What reports and recordings call an agent. An address loses its credentials and its query.
    pub fn name_of(agent: &str) -> String {
        address(agent).map_or_else(|| agent.to_owned(), |url| url.origin().ascii_serialization() + url.path())
    }

    fn unreachable(&self, cause: impl std::fmt::Display) -> Error {
        Error::new(ErrorKind::ModelUnreachable, format!("cannot run the agent {}: {cause}", self.name))
    }

    fn too_slow(&self) -> Answer {
        Answer::failure(format!("no answer within {:?}", self.timeout))
    }

    async fn post(&self, url: &Url, client: &reqwest::Client, question: &Question) -> Result<Answer> {
        let exchange = async {
            let response = client.post(url.clone()).json(question).send().await?;
            Ok::<_, reqwest::Error>((response.status(), net::body_within(response, MAX_ANSWER_BYTES).await?))
        };
        Ok(match exchange.await {
            Err(error) if error.is_connect() => return Err(self.unreachable("nothing answers there")),
            Err(error) if error.is_timeout() => self.too_slow(),
            Err(error) => Answer::failure(error.without_url().to_string()),
            Ok((status, _)) if !status.is_success() => Answer::failure(format!("HTTP {status}")),
            Ok((_, None)) => Answer::failure("the answer is over 64 MiB".into()),
            Ok((_, Some(body))) => serde_json::from_slice(&body)
                .unwrap_or_else(|cause| Answer::failure(format!("the answer is not the JSON of an agent: {cause}"))),
        })
    }

    /// Files stand in for pipes, which a child of the program could keep open.
    async fn run(&self, program: &str, question: &Question) -> io::Result<Answer> {
        let folder = self.folder.path().join(hex::encode(&Sha256::digest(&question.conversation)[..8]));
        let [calendar, stdin, stdout, stderr] =
            ["calendar.ics", "stdin", "stdout", "stderr"].map(|name| folder.join(name));
        fs::create_dir_all(&folder)?;
        fs::write(&calendar, &question.calendar)?;
        fs::write(&stdin, &question.command)?;
        let mut command = if Path::new(program).is_file() {
            Command::new(std::path::absolute(program)?)
        } else {
            net::shell(program)
        };
        command.stdin(Stdio::from(File::open(stdin)?)).stdout(File::create(&stdout)?).stderr(File::create(&stderr)?);
        // An agent that is built on calagent must not write to the user's own history.
        command.env("CALAGENT_CALENDAR", &calendar).env("CALAGENT_STATE", folder.join("state.db"));
        command.envs([
            ("CALAGENT_NOW", &question.now),
            ("CALAGENT_TIMEZONE", &question.timezone),
            ("CALAGENT_WORKING_HOURS", &question.working_hours),
            ("CALAGENT_CONVERSATION", &question.conversation),
            ("CALAGENT_YES", &question.yes.to_string()),
        ]);
        let exit = Running::start(&mut command)?.wait(self.timeout).await?;
        let answer = match exit.map(|exit| (exit, exit.code())) {
            None => self.too_slow(),
            // The shell's own statuses for a program that cannot be started.
            Some((_, Some(126 | 127))) => return Err(io::Error::other(printed(&stderr)?)),
            Some((_, Some(code @ (0 | 3 | 4)))) => {
                let status =
                    [(3, Status::NeedsInput), (4, Status::Escalated)].into_iter().find(|(own, _)| *own == code);
                Answer { calendar: None, message: printed(&stdout)?, status: status.map(|(_, status)| status) }
            }
            Some((exit, _)) => Answer::failure(format!("{exit}: {}", printed(&stderr)?)),
        };
        // A calendar that is gone or unreadable has lost its events.
        Ok(Answer { calendar: Some(files::read_text(&calendar).unwrap_or_default()), ..answer })
    }
}

fn address(agent: &str) -> Option<Url> {
    Url::parse(agent).ok().filter(|url| ["http", "https"].contains(&url.scheme()))
}

fn printed(file: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    io::copy(&mut io::Read::take(File::open(file)?, MAX_PRINTED_BYTES), &mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).trim().to_owned())
}

/// A program that is stopped, with all that it started, when this is dropped.
struct Running(Child);

impl Running {
    fn start(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        command.process_group(0);
        command.kill_on_drop(true).spawn().map(Self)
    }

    async fn wait(mut self, timeout: Duration) -> io::Result<Option<ExitStatus>> {
        tokio::time::timeout(timeout, self.0.wait()).await.ok().transpose()
    }
}

#[cfg(unix)]
impl Drop for Running {
    fn drop(&mut self) {
        use rustix::process::{Pid, Signal, kill_process_group};
        if let Some(group) = self.0.id().and_then(|id| Pid::from_raw(id.cast_signed())) {
            kill_process_group(group, Signal::KILL).ok();
        }
    }
}

#[async_trait]
impl Model for OutsideAgent {
    fn name(&self) -> &str {
        &self.name
    }

    async fn chat(&self, request: &ChatRequest) -> Result<ChatReply> {
        let question: Question = serde_json::from_str(request.turns.last().map_or("", |turn| &turn.content))
            .map_err(|_| usage("an outside agent is no model; give it to `Runner::outside`"))?;
        let mut answer = match &self.place {
            Place::Program(program) => self.run(program, &question).await.map_err(|cause| self.unreachable(cause))?,
            Place::Address(url, client) => self.post(url, client, &question).await?,
        };
        answer.calendar.take_if(|calendar| *calendar == question.calendar);
        Ok(ChatReply { text: json!(answer).to_string(), ..ChatReply::default() })
    }
}
