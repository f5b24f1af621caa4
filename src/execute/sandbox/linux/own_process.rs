//! What a process learns about itself from `/proc/self`.

use std::fs;
use std::io;
use std::os::fd::RawFd;
use std::path::PathBuf;

/// Still the running program, if its file has since been replaced.
pub fn own_executable() -> io::Result<PathBuf> {
    Ok(PathBuf::from("/proc/self/exe"))
}

pub fn close_descriptors_from(first: RawFd) {
    for descriptor in open_descriptors() {
        if descriptor >= first {
            // SAFETY: init holds nothing open yet, so no value owns these.
            unsafe { libc::close(descriptor) };
        }
    }
}

fn open_descriptors() -> Vec<RawFd> {
    let Ok(entries) = fs::read_dir("/proc/self/fd") else { return Vec::new() };
    entries.flatten().filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect()
}
