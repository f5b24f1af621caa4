//! The statement, validators and submissions that go into an exported problem package.

mod files;

pub use files::files;
