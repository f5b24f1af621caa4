//! Turns a file, as a contestant saved it, into something that runs.
//!
//! A `Submission` is read and parsed (`syntax`), and given a style (`style`). The `Builder` lays it
//! out with its `helpers` and its harness (`layout`) and compiles it, by one of the `shortcuts` if it can.
//! `built_in` has a file for each language.

mod build;
mod builder;
mod built_in;
mod bundle;
mod cache;
mod calling;
mod commands;
mod compile;
mod configured;
mod definition;
mod digests;
mod discover;
mod entry;
mod health;
mod helpers;
mod households;
mod inferred_signature;
mod inspect;
mod interpreter;
mod layout;
mod parse_trial;
mod parsed_text;
mod release_0_1;
mod setters_program;
mod shortcuts;
mod spelling;
mod style;
mod submission;
mod syntax;
#[cfg(test)]
mod tests;
mod tool;
mod toolchain;

pub use build::{Build, Built};
pub use builder::Builder;
pub use bundle::Bundle;
pub use cache::Cache;
pub use calling::{Results, Returned, encode_arguments, encode_program_case};
pub use compile::SOMETHING_IS_MISSING;
pub use configured::{Language, Languages};
pub use discover::{Found, Search, discover, is_archive, is_machine_made};
pub use entry::Entry;
pub use helpers::Helper;
pub use inferred_signature::{Inferred, infer_signature};
pub use inspect::{Fault, FaultKind, Frame, Inspector, Look, Stack};
pub use parse_trial::parse_if_asked;
pub use parsed_text::{colours_of, likeness_of};
pub use release_0_1::{digest_in_release_0_1, stands_from_release_0_1};
pub use setters_program::{NAMES_OF_MAIN, entry_of_program, entry_of_setters_program, read_setters_program};
pub use shortcuts::Shortcuts;
pub use submission::Submission;
pub use syntax::{Colour, Stretch, parse};
