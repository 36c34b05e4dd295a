//! A webhook's receiver on loopback.

use std::sync::{Arc, Mutex};

use axum::{
    Router,
    http::{HeaderMap, StatusCode},
    routing::post,
};
use hmac::{Hmac, KeyInit, Mac};
use serde_json::Value;

pub const SECRET: &str = "a shared secret";

pub struct Receiver {
    pub url: String,
    posts: Arc<Mutex<Vec<(String, String)>>>,
}

impl Receiver {
    /// Answers 503 to the first `failures` posts. It lasts as long as the test's runtime.
    pub async fn start(failures: usize) -> Self {
        let posts = Arc::<Mutex<Vec<_>>>::default();
        let seen = posts.clone();
        let receive = async move |headers: HeaderMap, body: String| {
            let mut seen = seen.lock().unwrap();
            seen.push((headers["calagent-signature"].to_str().unwrap().to_owned(), body));
            if seen.len() > failures { StatusCode::NO_CONTENT } else { StatusCode::SERVICE_UNAVAILABLE }
        };
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}/hook", listener.local_addr().unwrap());
        tokio::spawn(axum::serve(listener, Router::new().route("/hook", post(receive))).into_future());
        Self { url, posts }
    }

    /// The bodies so far, each checked against its signature.
    pub fn bodies(&self) -> Vec<Value> {
        let verify = |(signature, body): &(String, String)| {
            let (seconds, digest) = signature.strip_prefix("t=").unwrap().split_once(",v1=").unwrap();
            let mac = Hmac::<sha2::Sha256>::new_from_slice(SECRET.as_bytes()).unwrap();
            mac.chain_update(format!("{seconds}.{body}")).verify_slice(&hex::decode(digest).unwrap()).unwrap();
            serde_json::from_str(body).unwrap()
        };
        self.posts.lock().unwrap().iter().map(verify).collect()
    }
}
