//! Every built-in language, in the order in which they are shown.

use crate::execute::language::definition::{Definition, SourceName};

pub const BUILT_IN: &[Definition] = &[
    super::c::C,
    super::cpp::CPP,
    super::java::JAVA,
    super::javascript::JAVASCRIPT,
    super::kotlin::KOTLIN,
    super::python::PYTHON,
    super::rust::RUST,
    super::swift::SWIFT,
];

/// A binary or a `#!` script, which is run as it is.
pub const EXECUTABLE: Definition =
    Definition { id: "executable", source_name: SourceName::Fixed("program"), ..Definition::PLAIN };
