//! Escalations as signed HTTP requests.

use async_trait::async_trait;
use hmac::{Hmac, KeyInit, Mac};
use reqwest::{Client, header::CONTENT_TYPE, redirect::Policy};
use sha2::Sha256;
use tokio::sync::OnceCell;
use url::Url;

use super::{Escalation, EscalationHandler, wall_clock};
use crate::{Error, ErrorKind, Result, error::usage, net};

/// Posts each [`Escalation`] as JSON, and takes a 2xx answer for delivery.
///
/// The header `Calagent-Signature: t=SECONDS,v1=HEX` holds the HMAC-SHA256 of `SECONDS.BODY` under the secret.
pub struct Webhook {
    url: Url,
    signer: Hmac<Sha256>,
    client: OnceCell<Client>,
}

impl Webhook {
    /// A webhook at `url`. Building one does no I/O.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Usage`] if `url` is not an HTTP address or `secret` is empty.
    pub fn new(url: &str, secret: &str) -> Result<Self> {
        let url = Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let signer = Hmac::new_from_slice(secret.as_bytes()).ok().filter(|_| !secret.is_empty());
        Ok(Self {
            url: url.ok_or_else(|| usage("the webhook must be an http:// or https:// address"))?,
            signer: signer
                .ok_or_else(|| usage("a webhook needs a secret to sign with; set CALAGENT_WEBHOOK_SECRET"))?,
            client: OnceCell::new(),
        })
    }

    async fn post(&self, body: String) -> reqwest::Result<reqwest::StatusCode> {
        let seconds = wall_clock() / 1000;
        let signature = self.signer.clone().chain_update(format!("{seconds}.{body}")).finalize().into_bytes();
        let request = self.client.get_or_try_init(|| async { self.new_client() }).await?.post(self.url.clone());
        let request = request.header("Calagent-Signature", format!("t={seconds},v1={}", hex::encode(signature)));
        Ok(request.header(CONTENT_TYPE, "application/json").body(body).send().await?.status())
    }

    fn new_client(&self) -> reqwest::Result<Client> {
        // A redirect would turn the POST into a GET, whose 200 would pass for delivery.
        net::client(&self.url, self.url.scheme() == "https").redirect(Policy::none()).build()
    }
}

#[async_trait]
impl EscalationHandler for Webhook {
    async fn deliver(&self, escalation: &Escalation) -> Result<()> {
        let cause = match self.post(serde_json::json!(escalation).to_string()).await {
            Ok(status) if status.is_success() => return Ok(()),
            Ok(status) => format!("answered {status}"),
            Err(error) => format!("cannot be reached ({})", error.without_url()),
        };
        // Only the origin: a webhook's path is often a secret.
        let origin = self.url.origin().ascii_serialization();
        Err(Error::new(ErrorKind::HandlerFailed, format!("the webhook at {origin} {cause}")))
    }
}
