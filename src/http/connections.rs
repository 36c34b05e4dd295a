//! Accepting connections, and letting them go. `axum::serve` would wait for ever for a client that says nothing.

use std::{pin::pin, time::Duration};

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{
    io::{self, AsyncRead, AsyncWrite},
    net::{TcpListener, TcpStream},
    sync::watch,
    time::{sleep, timeout},
};
use tokio_io_timeout::TimeoutWriter;

/// How long a connection may be idle, or take over a request's head.
const IDLE: Duration = Duration::from_secs(120);
/// How long a client may take nothing of a reply.
const STALL: Duration = Duration::from_secs(30);
/// After a failure to accept, so that other connections can end.
const PAUSE: Duration = Duration::from_secs(1);
const MAX_HEAD_BYTES: usize = 64 << 10;
const LINGER: Duration = Duration::from_secs(2);
/// How long a shutdown waits. A write that it cuts short is settled from the journal.
const GRACE: Duration = Duration::from_secs(60);

pub async fn serve(listener: TcpListener, router: Router, shutdown: impl Future<Output = ()>) {
    let stop = watch::Sender::new(());
    let mut shutdown = pin!(shutdown);
    loop {
        let stream = tokio::select! {
            stream = accept(&listener) => stream,
            () = &mut shutdown => break,
        };
        stream.set_nodelay(true).ok();
        tokio::spawn(attend(stream, router.clone(), STALL, stop.subscribe()));
    }
    drop(listener);
    stop.send_replace(());
    if timeout(GRACE, stop.closed()).await.is_err() {
        tracing::warn!(connections = stop.receiver_count(), "stopping with requests unanswered");
    }
}

async fn accept(listener: &TcpListener) -> TcpStream {
    loop {
        match listener.accept().await {
            Ok((stream, _)) => return stream,
            Err(error) if matches!(error.kind(), io::ErrorKind::ConnectionAborted | io::ErrorKind::ConnectionReset) => {
            }
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                sleep(PAUSE).await;
            }
        }
    }
}

async fn attend(stream: impl AsyncRead + AsyncWrite, router: Router, stall: Duration, mut stop: watch::Receiver<()>) {
    let mut stream = TimeoutWriter::new(stream);
    stream.set_timeout(Some(stall));
    let mut stream = pin!(stream);
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(IDLE).max_header_size(MAX_HEAD_BYTES);
    {
        let mut connection = pin!(http.serve_connection(TokioIo::new(&mut stream), TowerToHyperService::new(router)));
        tokio::select! {
            _ = &mut connection => {}
            _ = stop.changed() => {
                connection.as_mut().graceful_shutdown();
                connection.await.ok();
                return;
            }
        }
    }
    drop(stop);
    // Closing on a client that is still sending would reset the connection before it has read why (RFC 9112, 9.6).
    timeout(LINGER, io::copy(&mut stream, &mut io::sink())).await.ok();
}

#[cfg(test)]
mod tests {
    use tokio::io::AsyncWriteExt;

    use super::*;

    #[tokio::test]
    async fn a_client_that_never_reads_is_let_go() {
        let ((mut client, stream), stop) = (io::duplex(64), watch::Sender::new(()));
        client.write_all(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n").await.unwrap();
        let router = Router::new().fallback(async || "reply ".repeat(100));
        timeout(IDLE / 2, attend(stream, router, Duration::from_millis(10), stop.subscribe())).await.unwrap();
    }
}
