//! Bearer tokens: making, keeping and comparing them.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;
use uuid::Uuid;

use super::Settings;
use crate::{
    Result,
    error::usage,
    files::{cannot, create_private_folder, read_text},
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

/// Makes a file that only its owner can read, whole or not at all. False if there is one already.
pub(super) fn create_private(path: &Path, text: &str) -> Result<bool> {
    let create = || {
        let folder = path.parent().unwrap_or(path);
        create_private_folder(folder)?;
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(text.as_bytes())?;
        draft.as_file().sync_all()?;
        draft.persist_noclobber(path).map_err(io::Error::from)
    };
    match create() {
        Ok(_) => Ok(true),
        Err(_) if path.exists() => Ok(false),
        Err(cause) => Err(cannot("write", path, cause)),
    }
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
