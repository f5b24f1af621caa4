//! What the configuration says about a language.

use std::path::PathBuf;

/// Changes to a built-in language, or a new one. A command is a list of words.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LanguageSpec {
    pub id: String,
    pub endings: Option<Vec<String>>,
    pub compile: Option<Vec<Vec<String>>>,
    pub run: Option<Vec<String>>,
    pub time_factor: Option<f64>,
    pub readable: Vec<PathBuf>,
}

impl LanguageSpec {
    /// What a command may hold in braces, beside `tool:NAME` and `home:NAME`.
    pub const PLACEHOLDERS: [&str; 7] = ["source", "harness", "exe", "out", "dir", "heap_mib", "stack_kib"];
}
