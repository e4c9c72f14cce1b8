//! The checkpoint file: a versioned, checksummed envelope round a job and its state.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::path::Path;

use queens_board::{Error, Message, Result, Setting, bail};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::{Shard, Subject};
use crate::draft::unless_absent;

const FORMAT: &str = "queens-checkpoint";
const VERSION: u32 = 1;
const MAX_BYTES: u64 = 256 << 20;
const REDO: &str = "to redo its work, remove the file and run its command again";

/// The checksum covers the bytes of `body` as they stand in the file.
#[derive(Serialize, Deserialize)]
struct Envelope<'a> {
    format: &'a str,
    version: u32,
    crc32: String,
    #[serde(borrow)]
    body: &'a RawValue,
}

/// What every version of the envelope starts with.
#[derive(Deserialize)]
struct Header {
    format: String,
    version: u32,
}

/// A job and how far it has come.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Record<P, S = Box<RawValue>> {
    /// What the job is to answer.
    pub problem: P,
    /// The name of the rule that gives the state its meaning.
    pub plan: String,
    /// Wall time over all runs, times their threads.
    pub thread_seconds: f64,
    /// The threads of the last run. The first release did not store them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub threads: Option<NonZeroUsize>,
    /// How far it has come.
    pub state: S,
}

/// How far one kind of job has come. A checkpoint's state is read only through [`Record::typed`],
/// so none that fails [`Self::check`] is ever used.
pub trait State<P>: Serialize + DeserializeOwned {
    /// What the record of another kind of job is, such as "not a count".
    const OTHER: &str;
    /// An older plan that a job resumes, besides its own.
    const OLDER_PLAN: Option<&str> = None;

    /// Whether this is the state of such a job.
    fn is_for(problem: &P, plan: &str) -> bool;

    /// Refuses a record that contradicts itself.
    fn check(record: &Record<P, Self>) -> Result<()>;

    /// The part of the job that it covers.
    fn shard(&self) -> Shard {
        Shard::WHOLE
    }

    /// Reads it, unchecked. A state may replace this as a problem does [`Subject::from_json`].
    fn from_json(json: &RawValue) -> serde_json::Result<Self> {
        serde_json::from_str(json.get())
    }
}

impl<P: Subject> Record<P> {
    /// Reads a checkpoint of any problem; the path `-` is standard input. No lock is needed,
    /// because the file is only ever replaced whole.
    pub(crate) fn read(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            return Self::read_from(&mut io::stdin());
        }
        Self::read_from(&mut File::open(path).map_err(unreadable)?)
    }

    /// Reads the checkpoint of a job that may be new. Only "not found" says that it is.
    pub fn read_if_present(path: &Path) -> Result<Option<Self>> {
        is_present(path)?.then(|| Self::read(path)).transpose()
    }

    /// Reads a checkpoint of any problem from a stream.
    pub fn read_from(input: &mut dyn Read) -> Result<Self> {
        let name = |json: &RawValue| P::from_json(json).ok().map(|problem| problem.to_string());
        let Record { problem, plan, thread_seconds, threads, state } =
            Raw::decode(input, &|bytes| traces(bytes, &name, P::setting_for))?;
        let problem = P::from_json(&problem).map_err(unknown_job)?;
        Ok(Self { problem, plan, thread_seconds, threads, state })
    }

    /// The same record, with its state parsed and checked.
    pub fn typed<S: State<P>>(self) -> Result<Record<P, S>> {
        let Self { problem, plan, thread_seconds, threads, state } = self;
        if !S::is_for(&problem, &plan) {
            let plan = plan.escape_debug();
            bail!(Checkpoint, "`{problem}` (plan {plan}) is {}", S::OTHER);
        }
        let state = S::from_json(&state).map_err(|error| {
            Error::checkpoint(format!("not the state of this kind of job (`{problem}`): {error}"))
        })?;
        let record = Record { problem, plan, thread_seconds, threads, state };
        S::check(&record).map(|()| record)
    }
}

impl<P: Subject, S> Record<P, S> {
    /// The error of a checkpoint that is not of the problem that was asked for.
    pub fn belongs_elsewhere(&self, asked: &P) -> Error {
        Error::checkpoint(format!("the checkpoint belongs to `{}`, not `{asked}`", self.problem))
    }
}

impl<P: Subject, S: State<P>> Record<P, S> {
    /// The bytes of its file.
    pub(crate) fn encode(&self) -> serde_json::Result<Vec<u8>> {
        let Self { thread_seconds, threads, .. } = *self;
        let (problem, state) = (self.problem.to_json()?, to_raw_value(&self.state)?);
        Raw { problem, plan: self.plan.clone(), thread_seconds, threads, state }.seal()
    }
}

/// A record whose problem and state are still JSON.
type Raw = Record<Box<RawValue>>;

impl Raw {
    fn seal(&self) -> serde_json::Result<Vec<u8>> {
        let body = to_raw_value(self)?;
        let envelope =
            Envelope { format: FORMAT, version: VERSION, crc32: checksum(&body), body: &body };
        Ok((serde_json::to_string(&envelope)? + "\n").into())
    }

    fn decode(input: &mut dyn Read, traces: &dyn Fn(&[u8]) -> Option<Message>) -> Result<Self> {
        let mut bytes = Vec::new();
        input.take(MAX_BYTES).read_to_end(&mut bytes).map_err(unreadable)?;
        if bytes.len() as u64 == MAX_BYTES && is_start_of_one(&bytes) {
            bail!(Limit, "it is past the limit of {} MiB", MAX_BYTES >> 20);
        }
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        let foreign = || Error::checkpoint("not a queens checkpoint");
        let damaged = |reason: &dyn Display| damaged(reason).and(traces(bytes).unwrap_or_default());
        // This is what a crash leaves of a file on some file systems.
        if bytes.iter().all(|&byte| byte == 0) {
            return Err(foreign().and(format!(": it is empty; {REDO}")));
        }
        let header: Header = serde_json::from_slice(bytes)
            .map_err(|error| if is_start_of_one(bytes) { damaged(&error) } else { foreign() })?;
        if header.format != FORMAT {
            return Err(foreign());
        }
        if header.version != VERSION {
            bail!(
                Checkpoint,
                "checkpoint version {} is unknown to this release, which reads version {VERSION}",
                header.version
            );
        }
        let envelope: Envelope = serde_json::from_slice(bytes).map_err(|error| damaged(&error))?;
        if envelope.crc32 != checksum(envelope.body) {
            return Err(damaged(&"its checksum does not match"));
        }
        serde_json::from_str(envelope.body.get()).map_err(unknown_job)
    }
}

fn unknown_job(error: serde_json::Error) -> Error {
    Error::checkpoint(format!("the checkpoint's job is unknown to this release: {error}"))
}

/// The job that a damaged file still names, as the end of a message.
fn traces(
    bytes: &[u8],
    name: &dyn Fn(&RawValue) -> Option<String>,
    setting_for: fn(&str) -> Option<Setting>,
) -> Option<Message> {
    fn field<T: DeserializeOwned>(text: &str, name: &str) -> Option<T> {
        let (_, rest) = text.split_once(&format!("\"{name}\":"))?;
        T::deserialize(&mut serde_json::Deserializer::from_str(rest)).ok()
    }
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(4096)]);
    let problem = name(&field::<Box<RawValue>>(&start, "problem")?)?;
    let method = field::<String>(&start, "plan").and_then(|plan| setting_for(&plan));
    let stored = field::<Shard>(&start, "shard");
    let shard = stored.filter(|&shard| shard != Shard::WHOLE);
    let settings = method.into_iter().chain(shard.map(|shard| Setting::new("shard", shard)));
    let settings = settings.chain([Setting::new("checkpoint", "FILE")]);
    let command = Message::from(format!(", which seems to be `{problem}"));
    let command = settings.fold(command, |command, setting| command.and(" ").and(setting));
    Some(command.and(if stored.is_some() { "`" } else { "`, with its shard if it had one" }))
}

/// The shard that a state names, unless that is the whole job.
pub(crate) fn shard_of(state: &RawValue) -> Option<Shard> {
    #[derive(Deserialize)]
    struct Named {
        shard: Shard,
    }
    let Named { shard } = serde_json::from_str(state.get()).ok()?;
    (shard != Shard::WHOLE).then_some(shard)
}

/// Whether there is a checkpoint to resume. Anything else of that name is an error.
pub(crate) fn is_present(path: &Path) -> Result<bool> {
    let file = unless_absent(path.metadata()).map_err(unreadable)?;
    if path == Path::new("-") || file.as_ref().is_some_and(|file| !file.is_file()) {
        bail!(Checkpoint, "a checkpoint must be an ordinary file");
    }
    Ok(file.is_some())
}

/// A wrong name is the user's to mend, and any other failure is the machine's.
fn unreadable(error: io::Error) -> Error {
    use io::ErrorKind::{InvalidFilename, IsADirectory, NotADirectory, NotFound, PermissionDenied};
    match error.kind() {
        NotFound | NotADirectory | IsADirectory | PermissionDenied | InvalidFilename => {
            Error::checkpoint(error)
        }
        _ => Error::system(format!("cannot read the checkpoint: {error}")),
    }
}

/// Whether a file's first 64 bytes name the format of checkpoints.
pub fn is_start_of_one(bytes: &[u8]) -> bool {
    String::from_utf8_lossy(&bytes[..bytes.len().min(64)]).contains(FORMAT)
}

/// The error of a checkpoint that contradicts itself, with what to do.
pub fn damaged(reason: impl Display) -> Error {
    Error::checkpoint(format!("the checkpoint is damaged: {reason}; {REDO}"))
}

fn checksum(body: &RawValue) -> String {
    format!("{:08x}", crc32fast::hash(body.get().as_bytes()))
}
