//! Accepting connections, and letting them go. `axum::serve` would wait for ever for a client that says nothing.

use std::{pin::pin, time::Duration};

use axum::{Router, serve::Listener};
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{
    io,
    net::{TcpListener, TcpStream},
    sync::watch,
    time::timeout,
};

/// How long a connection may be idle, or take over a request's head.
const IDLE: Duration = Duration::from_secs(120);
const MAX_HEAD_BYTES: usize = 64 << 10;
const LINGER: Duration = Duration::from_secs(2);
/// How long a shutdown waits. A write that it cuts short is settled from the journal.
const GRACE: Duration = Duration::from_secs(60);

pub async fn serve(mut listener: TcpListener, router: Router, shutdown: impl Future<Output = ()>) {
    let stop = watch::Sender::new(());
    let mut shutdown = pin!(shutdown);
    loop {
        let (stream, _) = tokio::select! {
            accepted = Listener::accept(&mut listener) => accepted,
            () = &mut shutdown => break,
        };
        tokio::spawn(attend(stream, router.clone(), stop.subscribe()));
    }
    drop(listener);
    stop.send_replace(());
    if timeout(GRACE, stop.closed()).await.is_err() {
        tracing::warn!(connections = stop.receiver_count(), "stopping with requests unanswered");
    }
}

async fn attend(mut stream: TcpStream, router: Router, mut stop: watch::Receiver<()>) {
    stream.set_nodelay(true).ok();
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
