//! How large a module may be, counted while it is read so that a refusal comes early.

use std::io;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use crate::files::is_picture;

pub(super) const LARGEST_FILE_MIB: u64 = 64;
const MOST_FILES: usize = 400_000;
const MOST_MIB: usize = 512;
const MOST_LINES: usize = 3_000_000;
const MOST_LINES_IN_A_FILE: usize = 250_000;

pub(super) fn larger_than(mib: u64) -> io::Error {
    io::Error::other(format!("it is larger than {mib} MiB, the limit for one file"))
}

#[derive(Default)]
pub(super) struct Allowance {
    files: usize,
    bytes: AtomicUsize,
    lines: AtomicUsize,
}

impl Allowance {
    pub(crate) fn for_files(files: usize) -> Self {
        Self { files, ..Self::default() }
    }

    /// Fails for a file that is too long by itself.
    pub(crate) fn take(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let count = |end: u8| bytes.iter().filter(|byte| **byte == end).count();
        let lines = if is_picture(name) { 0 } else { count(b'\n').max(count(b'\r')) };
        self.bytes.fetch_add(bytes.len(), Relaxed);
        if bytes.len() as u64 > LARGEST_FILE_MIB << 20 {
            return Err(larger_than(LARGEST_FILE_MIB));
        }
        if lines > MOST_LINES_IN_A_FILE {
            return Err(io::Error::other(format!(
                "it has more than {MOST_LINES_IN_A_FILE} lines, the limit for one file"
            )));
        }
        self.lines.fetch_add(lines, Relaxed);
        Ok(())
    }

    /// The limit that has been passed, if one has.
    pub(crate) fn passed(&self) -> Option<String> {
        if self.files > MOST_FILES {
            Some(format!("{MOST_FILES} files"))
        } else if self.bytes.load(Relaxed) > MOST_MIB << 20 {
            Some(format!("{MOST_MIB} MiB"))
        } else {
            (self.lines.load(Relaxed) > MOST_LINES).then(|| format!("{MOST_LINES} lines"))
        }
    }
}
