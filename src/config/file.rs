//! calagent's folders, and the settings file.

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use etcetera::{BaseStrategy, choose_base_strategy};

use super::Options;
use crate::{Result, calendar::is_a_path, error::usage, files};

const MAX_FILE_BYTES: u64 = 1 << 20;

/// Where calagent keeps things.
#[derive(Clone)]
pub struct Folders {
    /// Holds `config.toml`.
    pub config: PathBuf,
    /// Holds the default calendar and the state.
    pub data: PathBuf,
}

impl Folders {
    /// `CALAGENT_HOME`, or else the platform's.
    pub(super) fn find() -> Result<Self> {
        if let Some(home) = std::env::var_os("CALAGENT_HOME").filter(|home| !home.is_empty()) {
            return Ok(Self { config: home.clone().into(), data: home.into() });
        }
        let base = choose_base_strategy().map_err(|_| usage("cannot find your home folder; set CALAGENT_HOME"))?;
        Ok(Self { config: base.config_dir().join("calagent"), data: base.data_dir().join("calagent") })
    }
}

/// The settings in a file, which need not exist unless it is `required`.
pub(super) fn read(path: &Path, required: bool) -> Result<Options> {
    let unusable = |cause: &str| usage(format!("cannot use the settings in {}: {cause}", path.display()));
    let text = match File::open(path).and_then(|file| io::read_to_string(file.take(MAX_FILE_BYTES + 1))) {
        Ok(text) if text.len() as u64 > MAX_FILE_BYTES => return Err(unusable("the file is over 1 MiB")),
        Ok(text) => text,
        Err(cause) if cause.kind() == io::ErrorKind::NotFound && !required => return Ok(Options::default()),
        Err(cause) => return Err(unusable(&cause.to_string())),
    };
    // The parser's own rendering quotes the line, which may hold a password.
    let mut options: Options = toml::from_str(&text).map_err(|cause| {
        let before = cause.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        unusable(&format!("line {}: {}", before.split('\n').count(), cause.message()))
    })?;
    let folder = path.parent().unwrap_or(path);
    let locations = options.calendar.iter_mut().chain(&mut options.state).chain(options.read_only.iter_mut().flatten());
    for location in locations.filter(|location| is_a_path(location)) {
        *location = anchor(folder, Path::new(location)).to_string_lossy().into_owned();
    }
    for named in options.other_calendar.iter_mut().chain(&mut options.colleague).flatten() {
        if let Some((name, location)) = named.split_once('=').filter(|(_, location)| is_a_path(location)) {
            *named = format!("{name}={}", anchor(folder, Path::new(location.trim())).display());
        }
    }
    for path in options
        .contacts
        .iter_mut()
        .chain(&mut options.caldav_ca_file)
        .chain(&mut options.notes)
        .chain(&mut options.prompt)
    {
        *path = anchor(folder, path);
    }
    Ok(options)
}

/// A path in the file means the same from any working folder, and no shell expands its `~`.
fn anchor(folder: &Path, path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => folder.join(path),
    }
}

/// Sets some keys of a settings file, and removes those with no value. Its other lines and comments stay.
pub fn write(path: &Path, settings: &[(&str, Option<&str>)]) -> Result<()> {
    let text = if path.exists() { files::read_text(path)? } else { String::new() };
    let mut document: toml_edit::DocumentMut =
        text.parse().map_err(|_| files::cannot("change", path, "it is not TOML"))?;
    for &(key, value) in settings {
        match value {
            Some(value) => document[key] = toml_edit::value(value),
            None => _ = document.remove(key),
        }
    }
    files::replace_private(path, &document.to_string())
}
