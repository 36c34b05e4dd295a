//! Mail through an SMTP server.

use async_trait::async_trait;
use lettre::{
    Address, AsyncSmtpTransport, AsyncTransport, Message, Tokio1Executor,
    message::{Mailbox, MultiPart, SinglePart, header::ContentType},
    transport::smtp::authentication::Credentials,
};
use percent_encoding::percent_decode_str;
use tokio::sync::OnceCell;
use url::Url;

use super::{Mail, Mailer, Sent};
use crate::{
    Error, ErrorKind, Result,
    error::usage,
    net::{self, is_loopback},
};

type Transport = AsyncSmtpTransport<Tokio1Executor>;

/// The codes with which a server refuses an address or a message, and not the account (RFC 5321, 4.2.3).
const REFUSALS: std::ops::RangeInclusive<u16> = 550..=553;

/// An SMTP server. Unless it is on this machine, nothing goes to it unencrypted.
pub struct Smtp {
    url: Url,
    password: Option<String>,
    password_command: Option<String>,
    transport: OnceCell<Transport>,
}

impl Smtp {
    /// The server at `smtp://USER@HOST:PORT`, which must offer STARTTLS, or at `smtps://…`, which begins with TLS.
    pub fn new(url: &str) -> Result<Self> {
        // The URL may hold a password, so no message repeats it.
        let unfit = || {
            usage(
                "write the mail server as smtp://USER@HOST:PORT or smtps://…, and its password in CALAGENT_SMTP_PASSWORD",
            )
        };
        let url = Url::parse(url.trim())
            .ok()
            .filter(|url| matches!(url.scheme(), "smtp" | "smtps") && url.has_host() && url.password().is_none());
        Ok(Self { url: url.ok_or_else(unfit)?, password: None, password_command: None, transport: OnceCell::new() })
    }

    /// The password of the URL's user.
    #[must_use]
    pub fn password(self, password: Option<String>) -> Self {
        Self { password, ..self }
    }

    /// A shell command that prints it.
    #[must_use]
    pub fn password_command(self, password_command: Option<String>) -> Self {
        Self { password_command, ..self }
    }

    fn failed(&self, cause: impl std::fmt::Display) -> Error {
        Error::new(
            ErrorKind::HandlerFailed,
            format!("the mail server {} failed: {cause}", self.url.host_str().unwrap_or_default()),
        )
    }

    async fn connect(&self) -> Result<Transport> {
        let host = self.url.host_str().unwrap_or_default().trim_matches(['[', ']']);
        // Outside HTTP, a URL's host is not parsed as an address.
        let is_local =
            is_loopback(&self.url) || host.parse::<std::net::IpAddr>().is_ok_and(|address| address.is_loopback());
        let mut server = match self.url.scheme() {
            "smtps" => Transport::relay(host),
            _ if is_local => Ok(Transport::builder_dangerous(host)),
            _ => Transport::starttls_relay(host),
        }
        .map_err(|cause| self.failed(cause))?;
        if let Some(port) = self.url.port() {
            server = server.port(port);
        }
        let password = net::password("SMTP", self.password.as_deref(), self.password_command.as_deref()).await?;
        let user = percent_decode_str(self.url.username()).decode_utf8_lossy().into_owned();
        Ok(match password.filter(|_| !user.is_empty()) {
            Some(password) => server.credentials(Credentials::new(user, password)).build(),
            None => server.build(),
        })
    }
}

fn message(mail: &Mail) -> Result<Message, Box<dyn std::error::Error>> {
    let from: Address = mail.from.parse()?;
    let calendar = ContentType::parse(&format!("text/calendar; charset=utf-8; method={}", mail.method))?;
    let parts = MultiPart::alternative().singlepart(SinglePart::plain(mail.text.clone()));
    let parts = parts.singlepart(SinglePart::builder().content_type(calendar).body(mail.ics.clone()));
    let head = Message::builder().message_id(Some(format!("<{}@{}>", mail.id, from.domain())));
    let head = head.from(Mailbox::new(mail.name.clone(), from)).to(Mailbox::new(None, mail.to.parse()?));
    Ok(head.subject(&mail.subject).multipart(parts)?)
}

#[async_trait]
impl Mailer for Smtp {
    async fn send(&self, mail: &Mail) -> Result<Sent> {
        let message = match message(mail) {
            Ok(message) => message,
            Err(cause) => return Ok(Sent::Refused(cause.to_string())),
        };
        match self.transport.get_or_try_init(|| self.connect()).await?.send(message).await {
            Ok(_) => Ok(Sent::Accepted),
            Err(cause) if cause.status().is_some_and(|code| REFUSALS.contains(&code.into())) => {
                Ok(Sent::Refused(cause.to_string()))
            }
            Err(cause) => Err(self.failed(cause)),
        }
    }
}
