//! A client of `calagent mcp` that makes one call at a time.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdout, Command, Stdio},
};

use serde_json::{Value, json};

pub struct Mcp {
    process: Child,
    replies: BufReader<ChildStdout>,
    calls: u32,
    /// What the person answers to each question of the server.
    pub answer: &'static str,
    pub questions: Vec<String>,
}

impl Mcp {
    pub fn start(command: &mut Command) -> Self {
        Self::offering(json!({}), command)
    }

    pub fn offering(capabilities: Value, command: &mut Command) -> Self {
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(process.stdout.take().unwrap());
        let mut client = Self { replies, process, calls: 0, answer: "cancel", questions: Vec::new() };
        let info = json!({"name": "test", "version": "1"});
        client.ask(
            "initialize",
            json!({"protocolVersion": "2025-06-18", "capabilities": capabilities, "clientInfo": info}),
        );
        client.send(json!({"jsonrpc": "2.0", "method": "notifications/initialized"}));
        client
    }

    fn send(&mut self, message: Value) {
        self.process.stdin.as_mut().unwrap().write_all(format!("{message}\n").as_bytes()).unwrap();
    }

    /// The whole response. Anything else on stdout fails.
    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        self.send(json!({"jsonrpc": "2.0", "id": self.calls, "method": method, "params": params}));
        loop {
            let mut line = String::new();
            self.replies.read_line(&mut line).unwrap();
            let message: Value = serde_json::from_str(&line).unwrap();
            if message["method"] != "elicitation/create" {
                return message;
            }
            self.questions.push(message["params"]["message"].as_str().unwrap().to_owned());
            self.send(json!({"jsonrpc": "2.0", "id": message["id"], "result": {"action": self.answer}}));
        }
    }

    /// The outcome of a tool.
    pub fn call(&mut self, tool: &str, arguments: Value) -> Value {
        let mut result = self.ask("tools/call", json!({"name": tool, "arguments": arguments}))["result"].take();
        assert_eq!(result["isError"], result["structuredContent"]["status"] == "error", "{result}");
        result["structuredContent"].take()
    }
}

impl Drop for Mcp {
    /// Closing its stdin ends the server.
    fn drop(&mut self) {
        self.process.wait().ok();
    }
}
