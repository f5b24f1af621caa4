//! Suites on disk: generating, storing, loading and exporting them.

mod export;
mod generate;
mod load;
mod manifest;

pub use export::{Format, export};
pub use generate::{generate, write};
pub use load::{Expectation, Stored, built_in, load};
pub use manifest::Manifest;
