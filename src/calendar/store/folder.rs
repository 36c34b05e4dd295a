//! A calendar that is a folder with an `.ics` file for each event: the vdir of khal and vdirsyncer.

use std::{
    borrow::Cow,
    fs::{self, File},
    io::Read,
    num::NonZero,
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    thread,
};

use async_trait::async_trait;

use super::{Calendar, Contents, Lock, Resource, Write, disk, lock::FileLock, splice, write::half_done};
use crate::{
    Error, ErrorKind, Result,
    calendar::ical::{
        document::{Document, TAIL},
        guests::Owner,
    },
    when::Window,
};

/// Fewer files than this are not worth a thread.
const FILES_PER_THREAD: usize = 500;
/// Room for nearly any event.
const USUAL_BYTES: usize = 16 << 10;

/// A vdir.
#[derive(Clone)]
pub struct FolderCalendar {
    id: String,
    path: PathBuf,
    owner: Owner,
    was_there: Arc<AtomicBool>,
    lock: Arc<FileLock>,
    /// The files as they were last read, by name. Each is read every time, but only indexed if its bytes have changed.
    last: Arc<Mutex<Arc<Vec<Resource>>>>,
}

impl FolderCalendar {
    /// The calendar at a resolved path.
    pub fn new(path: PathBuf, owner: Owner) -> Self {
        let was_there = Arc::new(path.exists().into());
        let lock = Arc::new(FileLock::new(path.join(".calagent.lock"), &path));
        Self { id: path.to_string_lossy().into_owned(), path, owner, was_there, lock, last: Arc::default() }
    }

    /// Whether the folder exists. It fails if it no longer does, before taking the lock could make a new one.
    fn exists(&self) -> Result<bool> {
        let was_there = self.was_there.load(Ordering::Relaxed);
        let exists = self.path.try_exists().map_err(|error| disk::unreadable(&self.path, error))?;
        self.was_there.fetch_or(exists, Ordering::Relaxed);
        if was_there && !exists { Err(disk::vanished(&self.path)) } else { Ok(exists) }
    }

    fn read_all(&self) -> Result<Contents> {
        let owner = self.owner.clone();
        if !self.exists()? {
            return Ok(Contents { owner, is_missing: true, ..Contents::default() });
        }
        let files = disk::list(&self.path, "ics").map_err(|error| disk::unreadable(&self.path, error))?;
        if files.is_empty() {
            self.check_not_a_parent()?;
        }
        let share = files.len().div_ceil(thread::available_parallelism().map_or(1, NonZero::get)).max(FILES_PER_THREAD);
        let mut last = self.last.lock().unwrap_or_else(PoisonError::into_inner);
        let known = last.as_slice();
        let read = |files: &[PathBuf]| {
            let (folder, mut buffer) = (File::open(&self.path).ok(), [0; USUAL_BYTES]);
            files.iter().map(|file| resource(folder.as_ref(), file, &mut buffer, known)).collect::<Result<Vec<_>>>()
        };
        let resources = thread::scope(|scope| {
            let mut shares = files.chunks(share);
            let first = shares.next().unwrap_or_default();
            let others: Vec<_> = shares.map(|files| scope.spawn(move || read(files))).collect();
            others.into_iter().try_fold(read(first)?, |mut all, other| {
                all.extend(other.join().map_err(|_| disk::unreadable(&self.path, "a reader stopped"))??);
                Ok::<_, Error>(all)
            })
        })?;
        *last = Arc::new(resources);
        Ok(Contents { resources: last.clone(), owner, ..Contents::default() })
    }

    /// vdirsyncer keeps a folder for each calendar. An event in the folder above them would reach no phone.
    fn check_not_a_parent(&self) -> Result<()> {
        let mut inner = fs::read_dir(&self.path).into_iter().flatten().flatten().map(|entry| entry.path());
        match inner.find(|folder| disk::list(folder, "ics").is_ok_and(|files| !files.is_empty())) {
            Some(folder) => {
                let message =
                    format!("{} holds calendars, not events; name one, such as {}", self.id, folder.display());
                Err(Error::new(ErrorKind::Usage, message))
            }
            None => Ok(()),
        }
    }

    /// The name and path of the file that `write` is for.
    fn file_of(&self, write: &Write) -> Result<(String, PathBuf)> {
        let name = write.href.clone().unwrap_or_else(|| write.file_name());
        if Path::new(&name).file_name() != Some(name.as_ref()) {
            return Err(Error::new(ErrorKind::Usage, format!("{name:?} is not a file in {}", self.id)));
        }
        let path = disk::resolve(&self.path.join(&name))?;
        Ok((name, path))
    }

    fn write_one(&self, write: &Write) -> Result<Write> {
        let (name, path) = self.file_of(write)?;
        let stored = disk::update(&path, &path.with_file_name(".calagent.tmp"), |bytes| {
            splice::apply_to_resource(&Document::parse(bytes, path.to_string_lossy())?, write)
        })?;
        Ok(Write { href: Some(name), ..stored })
    }

    fn write_all(&self, writes: &[Write], _held: Lock) -> Result<Vec<Write>> {
        self.exists()?;
        for write in writes {
            write.check(&load(&self.file_of(write)?.1)?)?;
        }
        let mut stored: Vec<Write> = Vec::new();
        for write in writes {
            match self.write_one(write) {
                Ok(write) => stored.push(write),
                Err(cause) => {
                    let undone = stored.iter().rev().try_for_each(|write| self.write_one(&write.inverse()).map(drop));
                    return Err(undone.map_or_else(|undoing| half_done(&cause, &undoing), |()| cause.clone()));
                }
            }
        }
        Ok(stored)
    }
}

fn load(file: &Path) -> Result<Document> {
    Document::parse(disk::read(file)?, file.to_string_lossy())
}

fn resource(folder: Option<&File>, file: &Path, buffer: &mut [u8], known: &[Resource]) -> Result<Resource> {
    let href = file.file_name().map(|name| name.to_string_lossy().into_owned());
    let bytes =
        read_small(folder, file, buffer).map_or_else(|| disk::read(file).map(Cow::from), |bytes| Ok(bytes.into()))?;
    let known = known.binary_search_by(|resource| resource.href.cmp(&href)).ok().map(|at| &known[at].document);
    let document = match known.filter(|document| document.bytes == *bytes) {
        Some(document) => document.clone(),
        None => Arc::new(Document::parse_or_keep(bytes.into_owned(), file.to_string_lossy())?),
    };
    Ok(Resource { href, version: None, document })
}

/// The file's bytes, if one read plainly gets them all. In a folder of thousands, system calls are most of the time.
fn read_small<'a>(folder: Option<&File>, file: &Path, buffer: &'a mut [u8]) -> Option<&'a [u8]> {
    let size = open_within(folder, file)?.read(buffer).ok().filter(|&size| size < buffer.len())?;
    Some(&buffer[..size]).filter(|bytes| bytes.trim_ascii_end().ends_with(TAIL.trim_end().as_bytes()))
}

/// Spares the system a walk down the whole path for each file.
#[cfg(unix)]
fn open_within(folder: Option<&File>, file: &Path) -> Option<File> {
    use rustix::fs::{Mode, OFlags, openat};
    openat(folder?, file.file_name()?, OFlags::RDONLY | OFlags::CLOEXEC, Mode::empty()).ok().map(File::from)
}

#[cfg(not(unix))]
fn open_within(_: Option<&File>, file: &Path) -> Option<File> {
    File::open(file).ok()
}

#[async_trait]
impl Calendar for FolderCalendar {
    fn id(&self) -> &str {
        &self.id
    }

    async fn read(&self, _: &Window) -> Result<Contents> {
        let folder = self.clone();
        disk::blocking(move || folder.read_all()).await
    }

    async fn lock(&self) -> Result<Lock> {
        self.exists()?;
        self.lock.for_deciding().await
    }

    async fn write(&self, writes: &[Write]) -> Result<Vec<Write>> {
        self.exists()?;
        let (folder, writes, lock) = (self.clone(), writes.to_vec(), self.lock.for_writing().await?);
        disk::blocking(move || folder.write_all(&writes, lock)).await
    }

    async fn landed(&self, write: &Write) -> Result<bool> {
        let (folder, write) = (self.clone(), write.clone());
        disk::blocking(move || write.is_held_by(&load(&folder.file_of(&write)?.1)?)).await
    }
}
