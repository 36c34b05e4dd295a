//! `calagent serve` on a free loopback port, and its clients.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
};

use reqwest::{Method, RequestBuilder, header::HeaderMap};
use serde_json::{Value, json};

use super::program::Program;

/// The owner's token.
pub const TOKEN: &str = "the-owner-token";

/// It is killed when dropped.
pub struct Server {
    pub process: Child,
    pub url: String,
    http: reqwest::Client,
}

#[derive(Clone, Copy)]
pub struct Client<'a> {
    server: &'a Server,
    token: &'a str,
    /// The user whom it acts for.
    acts_for: Option<&'a str>,
}

#[derive(Debug)]
pub struct Reply {
    pub code: u16,
    pub headers: HeaderMap,
    pub text: String,
    /// Null if the text is not JSON.
    pub body: Value,
}

impl Program {
    pub fn server(&self, flags: &[&str]) -> Command {
        let mut command = self.command(&[&["serve", "--listen", "127.0.0.1:0"], flags].concat());
        command.env("CALAGENT_TOKEN", TOKEN).stderr(Stdio::inherit());
        command
    }

    pub fn serve(&self, flags: &[&str]) -> Server {
        Server::start(&mut self.server(flags))
    }

    /// Adds a user, and gives their token.
    pub fn add_user(&self, args: &[&str]) -> String {
        self.run(&[&["users", "add"], args].concat()).exits(0).stdout.trim().to_owned()
    }
}

impl Server {
    pub fn start(command: &mut Command) -> Self {
        let mut process = command.spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let url = line.strip_prefix("Listening on ").unwrap().to_owned();
        let http = reqwest::Client::builder().no_proxy().tls_certs_only([]).build().unwrap();
        Self { process, url, http }
    }

    pub fn user<'a>(&'a self, token: &'a str) -> Client<'a> {
        Client { server: self, token, acts_for: None }
    }

    pub fn owner(&self) -> Client<'_> {
        self.user(TOKEN)
    }

    /// A request with no token.
    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.http.request(method, format!("{}{path}", self.url))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

impl<'a> Client<'a> {
    pub fn acting_for(self, user: &'a str) -> Self {
        Self { acts_for: Some(user), ..self }
    }

    pub fn request(self, method: Method, path: &str) -> RequestBuilder {
        let request = self.server.request(method, path).bearer_auth(self.token);
        self.acts_for.into_iter().fold(request, |request, user| request.header("Calagent-User", user))
    }

    pub async fn get(self, path: &str) -> Reply {
        send(self.request(Method::GET, path)).await
    }

    pub async fn post(self, path: &str, body: Value) -> Reply {
        send(self.request(Method::POST, path).json(&body)).await
    }

    /// The outcome of a turn in the conversation "chat".
    pub async fn say(self, command: &str) -> Value {
        self.post("/v1/commands", json!({"command": command, "conversation": "chat"})).await.body
    }

    /// A command with an idempotency key. It confirms a clash, so that only the key can stop a second booking.
    pub async fn deliver(self, key: &str, command: &str) -> Reply {
        let body = json!({"command": command, "yes": true});
        send(self.request(Method::POST, "/v1/commands").header("Idempotency-Key", key).json(&body)).await
    }

    /// The events of 2027.
    pub async fn events(self) -> Vec<Value> {
        let reply = self.get("/v1/agenda?from=2027-01-01&to=2028-01-01").await;
        reply.body.as_array().unwrap_or_else(|| panic!("{reply:?}")).clone()
    }
}

pub async fn send(request: RequestBuilder) -> Reply {
    let response = request.send().await.unwrap();
    let (code, headers) = (response.status().as_u16(), response.headers().clone());
    let text = response.text().await.unwrap();
    Reply { code, headers, body: serde_json::from_str(&text).unwrap_or_default(), text }
}

impl Reply {
    #[track_caller]
    pub fn refuses(&self, code: u16, kind: &str) -> &Self {
        assert_eq!(
            (self.code, &self.body["status"], &self.body["kind"]),
            (code, &json!("error"), &json!(kind)),
            "{self:?}"
        );
        self
    }
}
