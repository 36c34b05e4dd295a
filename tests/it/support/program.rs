//! The built program, in a home of its own, on Wednesday 10 March 2027.

use std::{
    io::Write,
    path::PathBuf,
    process::{Command, Stdio},
};

use serde_json::Value;
use tempfile::TempDir;

use super::ollama::{MODEL, dead_host};

pub struct Program {
    pub home: TempDir,
    /// The value of `OLLAMA_HOST`: at first a port where nothing listens.
    pub ollama: String,
}

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Program {
    pub fn new() -> Self {
        Self { home: tempfile::tempdir().unwrap(), ollama: dead_host() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_calagent"));
        command.env_clear().env("CALAGENT_HOME", self.home.path()).env("TZ", "America/Los_Angeles");
        command.env("OLLAMA_HOST", &self.ollama).env("CALAGENT_MODEL", MODEL);
        command.env("CALAGENT_NOW", "2027-03-10T09:00:00-08:00").args(args);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, args: &[&str]) -> Run {
        self.feed(args, "")
    }

    pub fn feed(&self, args: &[&str], stdin: &str) -> Run {
        Run::of(&mut self.command(args), stdin)
    }
}

impl Run {
    pub fn of(command: &mut Command, stdin: &str) -> Self {
        let mut child = command.spawn().unwrap();
        // The program may stop reading before the end.
        child.stdin.take().unwrap().write_all(stdin.as_bytes()).ok();
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{self:#?}");
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|cause| panic!("{cause}: {self:#?}"))
    }
}
