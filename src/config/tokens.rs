//! Bearer tokens: making, keeping and comparing them.

use std::path::PathBuf;

use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;
use uuid::Uuid;

use super::Settings;
use crate::{
    Result,
    error::usage,
    files::{create_private, read_text},
};

/// 244 bits from the system's generator.
pub(super) fn random() -> String {
    format!("{}{}", Uuid::new_v4().simple(), Uuid::new_v4().simple())
}

/// What is kept of a token. Its prefix is the version of the format.
pub(super) fn digest(token: &str) -> String {
    format!("sha256:{}", hex::encode(Sha256::digest(token)))
}

pub(super) fn same(digest: &str, other: &str) -> bool {
    digest.as_bytes().ct_eq(other.as_bytes()).into()
}

/// The token of whoever runs the server.
pub struct Owner {
    pub token: String,
    /// Where it is kept, unless it is a setting.
    pub file: Option<PathBuf>,
}

impl Owner {
    /// The token that is set, or else the one that was made at the first start.
    pub fn find(settings: &Settings) -> Result<Self> {
        if let Some(token) = settings.options.token.as_deref().map(str::trim).filter(|token| !token.is_empty()) {
            return Ok(Self { token: token.to_owned(), file: None });
        }
        let file = settings.folders.data.join("token");
        create_private(&file, &format!("{}\n", random()))?;
        match read_text(&file)?.trim() {
            "" => Err(usage(format!("{} is empty; delete it, and a new token is made", file.display()))),
            token => Ok(Self { token: token.to_owned(), file: Some(file) }),
        }
    }
}
