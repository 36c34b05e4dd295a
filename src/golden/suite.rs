//! Finding and loading case files.

use std::{
    collections::{HashMap, HashSet},
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use chrono::TimeDelta;

use super::{
    case::Written,
    check::{Flaw, check},
    slots::to_ics,
    source,
};
use crate::{
    Error, ErrorKind, Result,
    calendar::{Agenda, Contents, Snapshot},
    files,
    read::Reader,
    when::{Context, Window},
};

const RECORDINGS: &str = "recordings";
/// How far from its clock a case's calendar is judged: far enough for any next leap day.
const SPAN: TimeDelta = TimeDelta::days(8 * 365);

pub(super) struct Case {
    /// The file's name without its ending, then the id.
    pub name: String,
    /// File and line.
    pub place: String,
    pub written: Written,
    pub ics: Arc<str>,
}

impl Written {
    pub fn context(&self) -> Context {
        let mut context = Context::new(self.now.at(&self.timezone), self.timezone.clone());
        context.preferences.day_first = self.day_first;
        if let Some(minutes) = self.default_minutes {
            context.preferences.length = TimeDelta::minutes(minutes.into());
        }
        context
    }

    pub fn window(&self) -> Window {
        let now = self.now.at(&self.timezone);
        now - SPAN..now + SPAN
    }
}

/// Cases that are ready to run.
pub struct Suite {
    pub(super) cases: Vec<Arc<Case>>,
    folder: PathBuf,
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
            if path.is_dir() { walk(path, &mut found)? } else { found.push(path.clone()) }
        }
        let mut loader = Loader { folder, cases: Vec::new(), places: HashMap::new(), calendars: HashMap::new() };
        let mut seen = HashSet::new();
        found.iter().filter(|file| seen.insert(*file)).try_for_each(|file| loader.read(file))?;
        if loader.cases.is_empty() {
            return Err(Error::new(
                ErrorKind::File,
                format!("no cases in {}; they go in .toml or .jsonl files", first.display()),
            ));
        }
        Ok(Self { cases: loader.cases, folder: folder.to_owned() })
    }

    /// Keeps the cases that have one of `tags`, if any are given, and hold `text` in their name or a command.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::File`] if none is left.
    pub fn select(mut self, tags: &[String], text: &str) -> Result<Self> {
        let wanted = text.to_lowercase();
        let holds = |text: &str| text.to_lowercase().contains(&wanted);
        self.cases.retain(|case| {
            let Case { name, written, .. } = &**case;
            (tags.is_empty() || written.tags.iter().any(|own| tags.iter().any(|tag| tag.eq_ignore_ascii_case(own))))
                && (holds(name) || written.turns().any(|(command, _)| holds(command)))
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
        self.folder.join(RECORDINGS).join(format!("{name}.jsonl"))
    }

    /// Where a reader's baseline is kept. All models share one, so that swapping the model shows as drift.
    pub fn baseline_path(&self, reader: Reader) -> PathBuf {
        self.folder.join(if reader == Reader::Model {
            "baseline.json".to_owned()
        } else {
            format!("baseline-{reader}.json")
        })
    }
}

fn ends_in(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

fn walk(folder: &Path, found: &mut Vec<PathBuf>) -> Result<()> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let mut entries = entries.map_err(|cause| files::cannot("read", folder, cause))?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let (name, path) = (entry.file_name(), entry.path());
        if name == RECORDINGS || name.as_encoded_bytes().starts_with(b".") {
            continue;
        }
        // A link to a folder is not followed, since it may lead in a circle.
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            walk(&path, found)?;
        } else if ends_in(&path, "toml") || ends_in(&path, "jsonl") {
            found.push(path);
        }
    }
    Ok(())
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
        let within = file.strip_prefix(self.folder).ok().or(file.file_name().map(Path::new)).unwrap_or(file);
        let stem = within.with_extension("").to_string_lossy().replace('\\', "/");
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
            let uids = (0..case.calendar.len()).map(|index| format!("event-{index}"));
            return Ok((to_ics(&case.calendar, &case.timezone).into(), Arc::new(uids.collect())));
        };
        let flaw = |cause: String| ("calendar_file".to_owned(), cause);
        if !case.calendar.is_empty() {
            return Err(flaw("give it or `calendar`, not both".to_owned()));
        }
        let path = file.with_file_name(name);
        if !self.calendars.contains_key(&path) {
            let load = || {
                let ics = files::read_text(&path)?;
                let snapshot =
                    Snapshot::new(Contents::from_ics(&ics)?, Vec::new(), Arc::default(), case.timezone.clone());
                let uids = snapshot.between(&case.window())?.into_iter().map(|occurrence| occurrence.uid).collect();
                Ok((ics.into(), Arc::new(uids)))
            };
            self.calendars.insert(path.clone(), load().map_err(|error: Error| flaw(error.message))?);
        }
        Ok(self.calendars[&path].clone())
    }
}
