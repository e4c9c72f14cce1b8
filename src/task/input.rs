//! The files that a request names or holds.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use queens_board::{Error, Result, bail};
use queens_format::unreadable;
use queens_job::checkpoint;
use queens_problem::Record;
use serde::{Deserialize, Serialize};

use super::Settings;

/// A file that a request names; `-` is standard input.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileName(PathBuf);

impl FileName {
    /// The file at this path.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// The only way to the path, so that no question can forget [`Settings::may_read_files`].
    pub(super) fn path(&self, settings: &Settings) -> Result<&Path> {
        if !settings.may_read_files {
            bail!("a request from here cannot name a file");
        }
        Ok(&self.0)
    }

    pub(super) fn paths<'a>(files: &'a [Self], settings: &Settings) -> Result<Vec<&'a Path>> {
        files.iter().map(|file| file.path(settings)).collect()
    }
}

/// What a question reads. In JSON it is a string, an array of bytes, or `{"file": path}`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "expected a text, bytes, or {\"file\": path}")]
#[non_exhaustive]
pub enum Input {
    /// The text of a file.
    Text(String),
    /// The bytes of a file.
    Bytes(Vec<u8>),
    /// A file, whose name then stands in front of any error.
    File {
        /// Its name.
        file: FileName,
    },
}

impl Input {
    /// The file at this path; `-` is standard input.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self::File { file: FileName::new(path) }
    }

    /// Whether it is the file at this path, by any name. A front end asks before it writes there.
    pub fn is_file(&self, path: &Path) -> Result<bool> {
        let Self::File { file: FileName(own) } = self else { return Ok(false) };
        let resolved = |path: &Path| match path.canonicalize() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            found => found.map(Some).map_err(|error| Error::input(error).at(path.display())),
        };
        let own = resolved(own)?;
        Ok(own.is_some() && own == resolved(path)?)
    }

    /// What a message calls it, if it is a file.
    pub(super) fn name(&self) -> Option<String> {
        let Self::File { file: FileName(path) } = self else { return None };
        let is_piped = path == Path::new("-");
        Some(if is_piped { "standard input".into() } else { path.display().to_string() })
    }

    pub(super) fn read<T>(
        &self,
        settings: &Settings,
        read: impl FnOnce(&mut dyn Read) -> Result<T>,
    ) -> Result<T> {
        let read = |input: &mut dyn Read| through_checkpoint(input, read);
        let path = match self {
            Self::Text(text) => return read(&mut text.as_bytes()),
            Self::Bytes(bytes) => return read(&mut &bytes[..]),
            Self::File { file } => file.path(settings)?,
        };
        if path == Path::new("-") {
            return read(&mut io::stdin().lock()).map_err(|error| error.at("standard input"));
        }
        let file =
            File::open(path).map_err(|error| Error::input(format!("cannot open it: {error}")));
        file.and_then(|mut file| read(&mut file)).map_err(|error| error.at(path.display()))
    }

    /// The size of a file on disk, so that a huge one is refused unread; else 0.
    pub(super) fn size_on_disk(&self, settings: &Settings) -> u64 {
        let Self::File { file } = self else { return 0 };
        let metadata = file.path(settings).ok().and_then(|path| path.metadata().ok());
        metadata.map_or(0, |metadata| metadata.len())
    }
}

/// A checkpoint of the most queens in a cube reads as the JSON of its best placement.
fn through_checkpoint<T>(
    input: &mut dyn Read,
    read: impl FnOnce(&mut dyn Read) -> Result<T>,
) -> Result<T> {
    let mut start = Vec::new();
    input.take(64).read_to_end(&mut start).map_err(unreadable)?;
    // A tool that sorts the keys puts the body first.
    let is_checkpoint = checkpoint::is_start_of_one(&start) || start.starts_with(br#"{"body":"#);
    let mut input = start.as_slice().chain(input);
    if !is_checkpoint {
        return read(&mut input);
    }
    let best = queens_cube::saved_best(Record::read_from(&mut input)?)?;
    read(&mut serde_json::to_string(&best.answer).map_err(Error::system)?.as_bytes())
}

impl Default for Input {
    fn default() -> Self {
        "".into()
    }
}

impl From<&str> for Input {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}
