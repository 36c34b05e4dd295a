//! The program as a process and as a server, and a stopwatch.

use std::{
    io::BufRead,
    path::Path,
    process::{Child, Command, Stdio},
    time::Instant,
};

use tempfile::TempDir;
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    net::TcpStream,
};

pub const NOW: &str = "2027-03-01T08:00:00Z";
pub const TOKEN: &str = "bench";

/// Beside the build, because the system's temporary folder may be in memory, where a sync costs nothing.
pub fn home() -> TempDir {
    tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap()
}

pub fn program(home: &Path, args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_calagent"));
    command.env_clear().env("CALAGENT_HOME", home).env("CALAGENT_TOKEN", TOKEN).args(args).stdout(Stdio::piped());
    command.envs([("CALAGENT_NOW", NOW), ("CALAGENT_TIMEZONE", "UTC"), ("CALAGENT_READER", "direct")]);
    command
}

/// It is killed when dropped, with no chance to save anything.
pub struct Server {
    pub process: Child,
    address: String,
}

impl Server {
    pub fn start(mut program: Command) -> Self {
        let mut process = program.args(["serve", "--listen", "127.0.0.1:0"]).spawn().unwrap();
        let line = std::io::BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { process, address: line.split_once("://").unwrap().1.to_owned() }
    }

    pub async fn connect<'a>(&self, token: &'a str) -> Client<'a> {
        Client { stream: BufReader::new(TcpStream::connect(&self.address).await.unwrap()), token }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}

/// It shares the machine with the server, so it speaks just enough HTTP to cost little.
pub struct Client<'a> {
    stream: BufReader<TcpStream>,
    token: &'a str,
}

impl Client<'_> {
    /// The body of the reply. Each of the further `headers` ends its line.
    pub async fn send(&mut self, target: &str, headers: &str, body: &str) -> String {
        let (token, length) = (self.token, body.len());
        let request = format!(
            "{target} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n{headers}\
             Content-Length: {length}\r\n\r\n{body}"
        );
        self.stream.write_all(request.as_bytes()).await.unwrap();
        let mut head = String::new();
        while self.stream.read_line(&mut head).await.unwrap() > "\r\n".len() {}
        let length = head.split_once("content-length: ").unwrap().1.lines().next().unwrap();
        let mut reply = vec![0; length.parse().unwrap()];
        self.stream.read_exact(&mut reply).await.unwrap();
        String::from_utf8(reply).unwrap()
    }
}

/// The result of `work`, and its milliseconds.
pub async fn timed<T>(work: impl Future<Output = T>) -> (T, f64) {
    let begun = Instant::now();
    (work.await, begun.elapsed().as_secs_f64() * 1000.0)
}

pub fn percentile(times: &mut [f64], percent: usize) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() * percent / 100]
}
