//! Finding and loading case files.

use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
    sync::Arc,
};

use sha2::{Digest, Sha256};
use walkdir::{DirEntry, WalkDir};

use super::{
    case::{MAIN, Written, uid_at},
    check::{Flaw, check},
    ics::to_ics,
    slots::has,
    source,
};
use crate::{Error, ErrorKind, Result, files, read::Reader};

const RECORDINGS: &str = "recordings";
/// In bytes, well within what a file system allows.
const LONGEST_NAME: usize = 160;

pub(super) struct Case {
    /// The file's name without its ending, then the id.
    pub name: String,
    /// File and line.
    pub place: String,
    pub written: Written,
    pub ics: Arc<str>,
}

/// Cases that are ready to run.
pub struct Suite {
    pub(super) cases: Vec<Arc<Case>>,
    pub(super) roll: Arc<Roll>,
    folder: PathBuf,
}

/// The cases that exist, whichever of them are run.
#[derive(Debug, Default)]
pub(super) struct Roll {
    names: HashSet<String>,
    /// What the names in each file that was read begin with. For a whole folder, that is nothing.
    prefixes: Vec<String>,
}

impl Roll {
    /// Whether a case of this name would have been read, and was not there.
    pub fn lacks(&self, name: &str) -> bool {
        !self.names.contains(name) && self.prefixes.iter().any(|prefix| name.starts_with(prefix))
    }
}

impl Suite {
    /// Loads `.toml` and `.jsonl` files, and those anywhere inside folders.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::File`], naming the file, line and field; or if there are no cases.
    pub fn load(paths: &[PathBuf]) -> Result<Self> {
        let first = paths.first().map_or(Path::new(""), PathBuf::as_path);
        let folder = if first.is_dir() { first } else { first.parent().unwrap_or(first) };
        let mut found = Vec::new();
        for path in paths {
            if path.is_dir() { found.extend(case_files(path)?) } else { found.push(path.clone()) }
        }
        let mut loader = Loader { folder, cases: Vec::new(), places: HashMap::new(), calendars: HashMap::new() };
        let mut seen = HashSet::new();
        found.iter().filter(|file| seen.insert(*file)).try_for_each(|file| loader.read(file))?;
        if loader.cases.is_empty() {
            let message = format!("no cases in {}; they go in .toml or .jsonl files", first.display());
            return Err(Error::new(ErrorKind::File, message));
        }
        let prefixes = match first.is_dir() {
            true => vec![String::new()],
            false => found.iter().map(|file| format!("{}/", stem(file, folder))).collect(),
        };
        let roll = Arc::new(Roll { names: loader.places.into_keys().collect(), prefixes });
        Ok(Self { cases: loader.cases, roll, folder: folder.to_owned() })
    }

    /// Keeps the cases that have one of `tags`, if any are given, and hold `text` in their name or a command.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::File`] if none is left.
    pub fn select(mut self, tags: &[String], text: &str) -> Result<Self> {
        self.cases.retain(|case| {
            let Case { name, written, .. } = &**case;
            (tags.is_empty() || written.tags.iter().any(|own| tags.iter().any(|tag| tag.eq_ignore_ascii_case(own))))
                && (has(name, text) || written.turns().any(|(command, _)| has(command, text)))
        });
        if self.cases.is_empty() {
            return Err(Error::new(ErrorKind::File, "no cases match the tags and filter; loosen them"));
        }
        Ok(self)
    }

    /// How many cases there are.
    pub fn count(&self) -> usize {
        self.cases.len()
    }

    /// Where a model's recording is kept: in a folder beside the cases.
    pub fn recording_path(&self, model: &str) -> PathBuf {
        let name = model.replace(|letter: char| !letter.is_alphanumeric() && !"._".contains(letter), "-");
        let name = match name.len() > LONGEST_NAME {
            true => format!(
                "{}-{}",
                &name[..name.floor_char_boundary(LONGEST_NAME)],
                hex::encode(&Sha256::digest(model)[..4])
            ),
            false => name,
        };
        self.folder.join(RECORDINGS).join(format!("{name}.jsonl"))
    }

    /// Where the baseline of outside agents is kept.
    pub fn agent_baseline_path(&self) -> PathBuf {
        self.folder.join("baseline-agent.json")
    }

    /// Where a reader's baseline is kept. All models share one, so that swapping the model shows as drift.
    pub fn baseline_path(&self, reader: Reader) -> PathBuf {
        let suffix = if reader == Reader::Model { String::new() } else { format!("-{reader}") };
        self.folder.join(format!("baseline{suffix}.json"))
    }
}

/// A file's path within the folder, without its ending.
fn stem(file: &Path, folder: &Path) -> String {
    let within = file.strip_prefix(folder).ok().or(file.file_name().map(Path::new)).unwrap_or(file);
    within.with_extension("").to_string_lossy().replace('\\', "/")
}

pub(super) fn ends_in(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

/// The case files inside a folder, by name. A link to a folder is not followed, since it may lead in a circle.
fn case_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_shown =
        |entry: &DirEntry| entry.file_name() != RECORDINGS && !entry.file_name().as_encoded_bytes().starts_with(b".");
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter().filter_entry(is_shown);
    let entries = entries.collect::<Result<Vec<_>, _>>().map_err(|cause| files::cannot("read", folder, cause))?;
    let paths = entries.into_iter().filter(|entry| !entry.file_type().is_dir()).map(DirEntry::into_path);
    Ok(paths.filter(|path| ends_in(path, "toml") || ends_in(path, "jsonl")).collect())
}

/// A calendar's text, and the UIDs in it.
type Loaded = (Arc<str>, Arc<HashSet<String>>);

struct Loader<'a> {
    folder: &'a Path,
    cases: Vec<Arc<Case>>,
    places: HashMap<String, String>,
    calendars: HashMap<PathBuf, Loaded>,
}

impl Loader<'_> {
    fn read(&mut self, file: &Path) -> Result<()> {
        let text = files::read_text(file)?;
        let stem = stem(file, self.folder);
        let is_toml = ends_in(file, "toml");
        let mut take = |written: Written, line| {
            let name = format!("{stem}/{}", written.id.clone().unwrap_or_else(|| written.command.clone()));
            let place = format!("{}:{line}", file.display());
            if let Some(other) = self.places.insert(name.clone(), place.clone()) {
                return Err(("id".to_owned(), format!("the case at {other} has the same name; give each its own")));
            }
            let (ics, uids) = self.calendar(&written, file)?;
            check(&written, &uids, is_toml)?;
            self.cases.push(Arc::new(Case { name, place, written, ics }));
            Ok(())
        };
        let read = if is_toml { source::toml } else { source::json_lines };
        read(&text, &mut take)
            .map_err(|(line, cause)| Error::new(ErrorKind::File, format!("{}:{line}: {cause}", file.display())))
    }

    fn calendar(&mut self, case: &Written, file: &Path) -> Result<Loaded, Flaw> {
        let Some(name) = &case.calendar_file else {
            let uids = (0..case.calendar.len()).map(uid_at);
            return Ok((to_ics(MAIN, &case.calendar, &case.timezone).into(), Arc::new(uids.collect())));
        };
        let flaw = |cause: String| ("calendar_file".to_owned(), cause);
        if !case.calendar.is_empty() {
            return Err(flaw("give it or `calendar`, not both".to_owned()));
        }
        let path = file.with_file_name(name);
        if !self.calendars.contains_key(&path) {
            let ics = files::read_text(&path).map_err(|error| flaw(error.message))?;
            let events = case.occurrences(&ics).map_err(|error| flaw(error.message))?;
            let uids = events.into_iter().map(|occurrence| occurrence.uid).collect();
            self.calendars.insert(path.clone(), (ics.into(), Arc::new(uids)));
        }
        Ok(self.calendars[&path].clone())
    }
}
