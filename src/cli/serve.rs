//! `calagent serve`.

use std::{
    io::{self, IsTerminal},
    num::NonZeroU32,
    process::ExitCode,
};

use tokio::net::{TcpListener, TcpSocket, lookup_host};

use super::output;
use crate::{
    Result,
    config::{Settings, tokens::Owner, users::Users},
    error::usage,
    http::Server,
};

/// Connections that may wait to be accepted. With the usual 128, a burst would cost some clients a second.
const BACKLOG: u32 = 4096;

#[derive(clap::Args)]
pub struct Args {
    /// The address to listen on
    #[arg(long, env = "CALAGENT_LISTEN", value_name = "ADDR", default_value = "127.0.0.1:8765")]
    listen: String,
    /// A host name to answer to, besides localhost and IP addresses; give it once for each
    #[arg(long, env = "CALAGENT_ALLOW_HOST", value_name = "NAME", value_delimiter = ',', value_parser = host_name)]
    allow_host: Vec<String>,
    /// The requests a second that each user may keep up; ten times as many may come at once
    #[arg(long, env = "CALAGENT_RATE", value_name = "NUMBER", default_value_t = Server::DEFAULT_RATE)]
    rate: NonZeroU32,
}

fn host_name(name: &str) -> Result<String, &'static str> {
    url::Host::parse(name.trim()).map(|host| host.to_string()).map_err(|_| "give a name alone, such as cal.example.org")
}

pub async fn run(settings: &Settings, args: &Args) -> Result<ExitCode> {
    let (builder, owner) = (settings.builder(settings.model()?)?, Owner::find(settings)?);
    let users = std::sync::Arc::new(Users::new(settings, &owner.token)?);
    let (team, roster) = (users.clone(), users.clone());
    let agent = builder.team(move || team.team()).build()?;
    // State that cannot be used should stop the start, not fail each request.
    agent.escalations(Some(settings.user()), 1).await?;

    let listen = &args.listen;
    let unusable = |cause| usage(format!("cannot listen on {listen:?}: {cause}; give --listen a free HOST:PORT"));
    let shutdown = shutdown().map_err(|cause| usage(format!("cannot watch for signals: {cause}")))?;
    let listener = bind(listen).await.map_err(unusable)?;
    let address = listener.local_addr().map_err(unusable)?;
    output::line(format!("Listening on http://{address}"));
    if let Some(file) = &owner.file {
        output::line(format!("Your token is in {}", file.display()));
        // Anything but a terminal may be a log.
        if io::stdout().is_terminal() {
            output::line(format!("Open http://{address}/#token={}", owner.token));
        }
    }
    if !address.ip().is_loopback() {
        tracing::warn!("tokens and events cross the network in the clear, unless a proxy in front adds TLS");
    }
    let server = Server::new(agent, move |token| users.authenticate(token));
    server.roster(roster).hosts(args.allow_host.clone()).rate(args.rate).serve(listener, shutdown).await;
    Ok(ExitCode::SUCCESS)
}

async fn bind(address: &str) -> io::Result<TcpListener> {
    let address = lookup_host(address).await?.min_by_key(|address| address.is_ipv6());
    let address = address.ok_or(io::ErrorKind::AddrNotAvailable)?;
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows this would let another program take over the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

#[cfg(unix)]
fn shutdown() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn shutdown() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { interrupt.recv().await.unwrap_or_default() })
}
