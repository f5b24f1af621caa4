//! Turns a file, as a contestant saved it, into something that runs.

mod build;
mod cache;
mod calling;
mod detect;
mod discover;
mod submission;
mod syntax;
mod table;
mod toolchain;

pub use build::{Build, Builder, Built};
pub use cache::Cache;
pub use calling::{Returned, encode_arguments, encode_input};
pub use discover::{Entry, Found, discover};
pub use submission::Submission;
pub use toolchain::Toolchain;

use crate::model::{Error, LanguageSpec, Result, Style};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use table::{Definition, EXECUTABLE, PLAIN, TABLE};

/// A table entry, as the configuration left it.
pub struct Language {
    pub id: String,
    pub endings: Vec<String>,
    pub time_factor: f64,
    definition: &'static Definition,
    compile: Vec<Vec<String>>,
    run: Vec<String>,
    readable: Vec<PathBuf>,
    toolchain: OnceLock<Result<Toolchain>>,
    /// Whether a program known to be right builds and runs.
    health: OnceLock<Result<()>>,
}

impl Language {
    fn new(definition: &'static Definition) -> Self {
        let words = |command: &str| command.split_whitespace().map(str::to_owned).collect();
        Self {
            id: definition.id.to_owned(),
            endings: definition.endings.iter().map(|&ending| ending.to_owned()).collect(),
            time_factor: 1.0,
            definition,
            compile: definition.compile.iter().map(|command| words(command)).collect(),
            run: words(definition.run),
            readable: Vec::new(),
            toolchain: OnceLock::new(),
            health: OnceLock::new(),
        }
    }

    /// Looked for once, when first needed.
    pub fn toolchain(&self) -> Result<&Toolchain> {
        self.toolchain.get_or_init(|| Toolchain::locate(self)).as_ref().map_err(Error::clone)
    }

    pub fn styles(&self) -> &'static [Style] {
        if self.definition.functions.is_some() { &[Style::Function, Style::Program] } else { &[Style::Program] }
    }

    pub fn is_executable(&self) -> bool {
        self.id == EXECUTABLE.id
    }
}

pub struct Languages {
    sources: Vec<Language>,
    executable: Language,
}

impl Languages {
    pub fn built_in_ids() -> Vec<&'static str> {
        TABLE.iter().map(|definition| definition.id).collect()
    }

    pub fn new(specs: &[LanguageSpec]) -> Self {
        let mut sources: Vec<Language> = TABLE.iter().map(Language::new).collect();
        let mut executable = Language::new(&EXECUTABLE);
        for spec in specs {
            if let Some(endings) = &spec.endings {
                sources.iter_mut().for_each(|other| other.endings.retain(|ending| !endings.contains(ending)));
            }
            if spec.id != executable.id && sources.iter().all(|language| language.id != spec.id) {
                sources.push(Language { id: spec.id.clone(), ..Language::new(&PLAIN) });
            }
            let language = sources.iter_mut().find(|language| language.id == spec.id).unwrap_or(&mut executable);
            language.endings = spec.endings.clone().unwrap_or_else(|| language.endings.clone());
            language.compile = spec.compile.clone().unwrap_or_else(|| language.compile.clone());
            language.run = spec.run.clone().unwrap_or_else(|| language.run.clone());
            language.time_factor = spec.time_factor.unwrap_or(language.time_factor);
            language.readable.clone_from(&spec.readable);
        }
        Self { sources, executable }
    }

    pub fn sources(&self) -> &[Language] {
        &self.sources
    }

    pub fn by_ending(&self, path: &Path) -> Option<&Language> {
        let name = path.file_name()?.to_string_lossy();
        let ending = name.rsplit_once('.')?.1.trim().to_lowercase();
        self.sources.iter().find(|language| language.endings.contains(&ending))
    }
}
