//! The limits that are the same for every run.

/// Threads and processes together. A JVM needs about 15.
pub const MOST_THREADS: u64 = 128;

pub const MOST_OPEN_FILES: u64 = 1024;

/// A scratch folder with so many files counts as full, however small they are.
pub const MOST_SCRATCH_FILES: u64 = 4096;
