//! The file in memory that holds a run's input.

use super::filter::FilterKey;
use rustix::fs::{SealFlags, fcntl_add_seals};
use std::ffi::c_long;
use std::fs::File;
use std::io;
use std::os::fd::{FromRawFd, RawFd};

pub fn create_input_file(key: FilterKey) -> io::Result<File> {
    let flags = c_long::from(libc::MFD_CLOEXEC | libc::MFD_ALLOW_SEALING);
    // SAFETY: the name ends in a zero, and the kernel reads no arguments after the flags.
    let descriptor = unsafe { libc::syscall(libc::SYS_memfd_create, c"input".as_ptr(), flags, 0usize, 0usize, key.0) };
    if descriptor < 0 {
        return Err(io::Error::last_os_error());
    }

    // SAFETY: the kernel just opened this descriptor for us.
    Ok(unsafe { File::from_raw_fd(descriptor as RawFd) })
}

/// After this nobody can change the file, even by opening it again.
pub fn seal_input_file(file: &File) -> io::Result<()> {
    Ok(fcntl_add_seals(file, SealFlags::SEAL | SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK)?)
}
