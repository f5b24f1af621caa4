//! What each operating system does in its own way. Both versions offer the same names.

#[cfg(target_os = "linux")]
pub use super::linux::*;
#[cfg(not(target_os = "linux"))]
pub use super::other_unix::*;
