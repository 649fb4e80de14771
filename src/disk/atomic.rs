//! Replacing one file so that it is never seen half-written.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use super::DiskError;
use super::names::real_path;

/// Writes a file that belongs to no module, making its folders if need be.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), DiskError> {
    replace(path, bytes).map_err(|error| DiskError::at(path.display(), &error))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A pipe or a terminal can only be written to, and must not be replaced.
    if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return fs::write(path, bytes);
    }
    let target = real_path(&std::path::absolute(path)?)?;
    let folder = target.parent().ok_or(ErrorKind::NotFound)?;
    let old = check_writable(&target)?;
    fs::create_dir_all(folder)?;
    let mut staged = tempfile::Builder::new()
        .prefix(".turnto-")
        .make_in(folder, |path| File::create_new(path))?;
    fill(staged.as_file_mut(), bytes, old.as_ref())?;
    sync(staged.as_file())?;
    staged.persist(&target)?;
    sync_folder(folder);
    Ok(())
}

/// A rename would replace even a read-only file, so ask first. `None` is no file.
pub(super) fn check_writable(path: &Path) -> io::Result<Option<Metadata>> {
    match fs::metadata(path) {
        Ok(found) if found.permissions().readonly() => Err(ErrorKind::ReadOnlyFilesystem.into()),
        Ok(found) => File::options().write(true).open(path).map(|_| Some(found)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

/// Gives a new file its bytes, and the owner and permissions of the one that it will replace.
pub(super) fn fill(file: &mut File, bytes: &[u8], old: Option<&Metadata>) -> io::Result<()> {
    // Some disks have neither owners nor permissions, and that must not stop a save.
    if let Some(old) = old {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            let _ = fchown(&*file, Some(old.uid()), Some(old.gid()))
                .or_else(|_| fchown(&*file, None, Some(old.gid())));
        }
        let _ = file.set_permissions(old.permissions());
    }
    file.write_all(bytes)
}

/// Waits until the file is on the disk. Some file systems, such as a Mac's network shares, do not
/// offer that, and work must still be possible there. Any other failure is a failure to write.
pub(super) fn sync(file: &File) -> io::Result<()> {
    #[cfg(unix)]
    const NOT_OFFERED: &[i32] =
        &[libc::ENOTSUP, libc::EOPNOTSUPP, libc::EINVAL, libc::ENOTTY, libc::ENOSYS];
    // ERROR_INVALID_FUNCTION, ERROR_NOT_SUPPORTED and ERROR_INVALID_PARAMETER.
    #[cfg(not(unix))]
    const NOT_OFFERED: &[i32] = &[1, 50, 87];
    file.sync_all().or_else(|error| match error.raw_os_error() {
        Some(code) if NOT_OFFERED.contains(&code) => Ok(()),
        _ => Err(error),
    })
}

/// Makes renames outlast a power cut, on the systems that can sync a folder.
pub(super) fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}
