//! The end of a login: the browser brings the provider's code to a port on this machine.

use std::{collections::HashMap, time::Duration};

use futures_util::{StreamExt, stream::FuturesUnordered};
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    net::{TcpListener, TcpStream},
};

use crate::{Result, error::usage};

const PATIENCE: Duration = Duration::from_secs(600);
const MOST_BYTES: u64 = 64 << 10;

/// Waits for the request that has this `state`. Any other, such as a page's guess, is turned away.
pub async fn code(listener: &TcpListener, state: &str) -> Result<String> {
    // A browser opens connections that it never uses.
    let mut visits = FuturesUnordered::new();
    let wait = async {
        loop {
            tokio::select! {
                Ok((stream, _)) = listener.accept() => visits.push(visit(stream, state)),
                Some(visit) = visits.next() => if let Some(query) = visit { return query },
            }
        }
    };
    let mut query =
        tokio::time::timeout(PATIENCE, wait).await.map_err(|_| usage("no login came in ten minutes; run it again"))?;
    let cause = query.remove("error_description").or(query.remove("error")).unwrap_or_default();
    query.remove("code").ok_or_else(|| usage(format!("the login was refused: {cause}")))
}

async fn visit(mut stream: TcpStream, state: &str) -> Option<HashMap<String, String>> {
    let mut lines = BufReader::new((&mut stream).take(MOST_BYTES)).lines();
    let request = lines.next_line().await.ok()??;
    while !lines.next_line().await.ok()??.is_empty() {}
    let query = request.split(' ').nth(1)?.split_once('?').unwrap_or_default().1;
    let query: HashMap<_, _> = url::form_urlencoded::parse(query.as_bytes()).into_owned().collect();
    let is_ours = query.get("state").is_some_and(|own| own == state);
    let (status, text) = if is_ours {
        ("200 OK", "You can close this tab, and go back to calagent.")
    } else {
        ("400 Bad Request", "This is not the login that calagent waits for.")
    };
    let head =
        format!("HTTP/1.1 {status}\r\nContent-Type: text/plain\r\nContent-Length: {}\r\nConnection: close", text.len());
    stream.write_all(format!("{head}\r\n\r\n{text}").as_bytes()).await.ok();
    is_ours.then_some(query)
}
