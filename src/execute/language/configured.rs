//! The languages, as the configuration left them.

use super::built_in::{BUILT_IN, EXECUTABLE, SCRIPTS};
use super::definition::{Definition, Shortcut};
use super::health::Health;
use super::toolchain::Toolchain;
use crate::files::{self, file_error};
use crate::model::{Error, LanguageSpec, Result, Style};
use std::fs;
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// How an ELF file, a Mach-O file, a universal binary and a script begin.
const PROGRAM_STARTS: [&[u8]; 4] = [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"#!"];
const EXECUTE_BITS: u32 = 0o111;

#[derive(Clone)]
pub struct Language {
    pub id: String,
    pub endings: Vec<String>,
    pub time_factor: f64,
    pub(super) definition: &'static Definition,
    pub(super) compile: Vec<Vec<String>>,
    pub(super) run: Vec<String>,
    pub(super) readable: Vec<PathBuf>,
    toolchain: OnceLock<Result<Toolchain>>,
    /// Whether the configuration gave the command, which is then used exactly as it is.
    pub(super) has_own_compile: bool,
    pub(super) has_own_run: bool,
    pub(super) health: Health,
}

impl Language {
    pub(super) fn new(definition: &'static Definition) -> Self {
        Self {
            id: definition.id.to_owned(),
            endings: definition.endings.iter().map(|&ending| ending.to_owned()).collect(),
            time_factor: 1.0,
            definition,
            compile: definition.compile.iter().map(|command| words_of(command)).collect(),
            run: words_of(definition.run),
            readable: Vec::new(),
            toolchain: OnceLock::new(),
            has_own_compile: false,
            has_own_run: false,
            health: Health::default(),
        }
    }

    fn apply(&mut self, spec: &LanguageSpec) {
        if let Some(endings) = &spec.endings {
            self.endings.clone_from(endings);
        }
        if let Some(compile) = &spec.compile {
            self.compile.clone_from(compile);
            self.has_own_compile = true;
        }
        if let Some(run) = &spec.run {
            self.run.clone_from(run);
            self.has_own_run = true;
        }
        self.time_factor = spec.time_factor.unwrap_or(self.time_factor);
        self.readable.clone_from(&spec.readable);
    }

    /// Looked for once, when first needed.
    pub fn toolchain(&self) -> Result<&Toolchain> {
        let commands = self.compile.iter().chain([&self.run]);
        let located = self.toolchain.get_or_init(|| Toolchain::locate(&self.id, self.definition, commands));
        located.as_ref().map_err(Error::clone)
    }

    pub(super) fn shortcut(&self) -> Shortcut {
        if self.has_own_compile { Shortcut::None } else { self.definition.shortcut }
    }

    /// Whether it is quicker to build many sources if the `Shortcuts` are told of them first.
    pub fn gains_by_planning(&self) -> bool {
        matches!(self.shortcut(), Shortcut::Precompiling)
    }

    pub(super) fn has_usual_compile(&self) -> bool {
        self.definition.compile.iter().map(|command| words_of(command)).eq(self.compile.iter().cloned())
    }

    /// Roughly how long a submission takes, as a rank. Those that must be compiled take longest.
    pub fn weight(&self) -> usize {
        const LIGHTEST_FIRST: [&str; 9] =
            ["executable", "c", "python", "javascript", "java", "cpp", "rust", "swift", "kotlin"];
        // One that the configuration adds starts afresh for each case.
        LIGHTEST_FIRST.iter().position(|&id| id == self.id).unwrap_or(LIGHTEST_FIRST.len())
    }

    pub fn styles(&self) -> &'static [Style] {
        if self.definition.functions.is_some() { &[Style::Function, Style::Program] } else { &[Style::Program] }
    }

    /// Whether a process of it starts a runtime, which takes many times as long as a small case.
    pub fn starts_slowly(&self) -> bool {
        ["python", "javascript", "java", "kotlin"].contains(&self.id.as_str())
    }

    pub fn is_executable(&self) -> bool {
        self.id == EXECUTABLE.id
    }
}

pub(super) fn words_of(command: &str) -> Vec<String> {
    command.split_whitespace().map(str::to_owned).collect()
}

pub struct Languages {
    sources: Vec<Language>,
    executable: Language,
    pub(super) scripts: Language,
    /// Where the setter's programs find headers that are not beside them.
    pub include_folders: Vec<PathBuf>,
    /// Those of an archive. A program in one of them has no helper outside them, but for those headers.
    pub unpacked_folders: Vec<PathBuf>,
}

impl Languages {
    pub fn built_in_ids() -> Vec<&'static str> {
        BUILT_IN.iter().map(|definition| definition.id).collect()
    }

    pub fn new(specs: &[LanguageSpec]) -> Self {
        let sources = BUILT_IN.iter().map(Language::new).collect();
        let mut languages = Self {
            sources,
            executable: Language::new(&EXECUTABLE),
            scripts: Language::new(&SCRIPTS),
            include_folders: Vec::new(),
            unpacked_folders: Vec::new(),
        };

        for spec in specs {
            // An ending belongs to the last language that claims it.
            if let Some(claimed) = &spec.endings {
                for other in &mut languages.sources {
                    other.endings.retain(|ending| !claimed.contains(ending));
                }
            }
            languages.find_or_add(&spec.id).apply(spec);
        }
        languages
    }

    fn find_or_add(&mut self, id: &str) -> &mut Language {
        if id == self.executable.id {
            return &mut self.executable;
        }
        match self.sources.iter().position(|language| language.id == id) {
            Some(index) => &mut self.sources[index],
            None => self.sources.push_mut(Language { id: id.to_owned(), ..Language::new(&Definition::PLAIN) }),
        }
    }

    pub fn sources(&self) -> &[Language] {
        &self.sources
    }

    pub fn by_ending(&self, path: &Path) -> Option<&Language> {
        let name = path.file_name()?.to_string_lossy();
        let (_, ending) = name.rsplit_once('.')?;
        let ending = ending.trim().to_lowercase();
        self.sources.iter().find(|language| language.endings.contains(&ending))
    }

    /// The language of a file that the user named.
    pub fn of_file(&self, path: &Path) -> Result<&Language> {
        if let Some(language) = self.by_ending(path) {
            return Ok(language);
        }
        if starts_as_program(path) {
            return Ok(&self.executable);
        }

        // If it cannot be read, that is the cause to give.
        files::read(path, files::EXECUTABLE)?;
        if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip")) {
            return Err(file_error(path, "it is an archive, which only `judge run` opens; unpack it"));
        }
        let endings = self.sources.iter().filter_map(|language| language.endings.first());
        let endings: Vec<String> = endings.map(|ending| format!(".{ending}")).collect();
        Err(file_error(path, format_args!("it is not an executable, and its ending is none of {}", endings.join(" "))))
    }

    /// The language of a file that was come across, if it is a submission.
    pub fn of_file_in_folder(&self, path: &Path) -> Option<&Language> {
        let is_resource_fork = path.file_name()?.as_encoded_bytes().starts_with(b"._");
        if is_resource_fork {
            return None;
        }
        if let Some(language) = self.by_ending(path) {
            return Some(language);
        }

        let may_be_run = path.metadata().is_ok_and(|metadata| metadata.permissions().mode() & EXECUTE_BITS != 0);
        if may_be_run && starts_as_program(path) { Some(&self.executable) } else { None }
    }
}

fn starts_as_program(path: &Path) -> bool {
    // A Java class begins as a universal binary does.
    if !path.is_file() || path.extension().is_some_and(|ending| ending == "class") {
        return false;
    }
    let mut start = [0; 4];
    let is_read = fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok();
    is_read && PROGRAM_STARTS.iter().any(|known| start.starts_with(known))
}
