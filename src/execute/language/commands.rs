//! Fills in the placeholders of a language's commands.

use super::configured::{Language, words_of};
use super::definition::Variation;
use super::layout::{Layout, OUT_FOLDER};
use super::toolchain::Toolchain;
use crate::execute::sandbox::{PROGRAM_FOLDER, machine_memory};
use crate::model::MIB;

const SOURCE: &str = "{source}";
const KIB: u64 = 1024;
/// What a managed runtime takes beside its heap.
const RUNTIME_OVERHEAD: u64 = 64 * MIB;
/// What a JVM takes beside its heap while it compiles little.
const LEAST_OVERHEAD: u64 = 40 * MIB;
const SMALLEST_HEAP: u64 = 8 * MIB;
const SMALLEST_STACK: u64 = MIB;
/// The JVM refuses more.
const LARGEST_STACK: u64 = 1024 * MIB;

#[derive(Clone, Copy)]
pub struct Commands<'a> {
    pub language: &'a Language,
    pub toolchain: &'a Toolchain,
    pub layout: &'a Layout,
    /// The limit of the runs.
    pub memory: u64,
    pub variation: Option<Variation>,
}

struct Placeholder {
    text: String,
    value: String,
}

impl Placeholder {
    fn new(name: &str, value: impl ToString) -> Self {
        Self { text: format!("{{{name}}}"), value: value.to_string() }
    }
}

impl Commands<'_> {
    pub fn compile(&self) -> Vec<Vec<String>> {
        self.language.compile.iter().map(|command| self.compile_step(command)).collect()
    }

    /// The steps that find the errors in a source, which need have no `main`.
    pub fn check(&self) -> Vec<Vec<String>> {
        let mut steps = Vec::new();
        for command in &self.language.compile {
            let step = steps.push_mut(self.compile_step(command));
            if let Some(option) = self.language.definition.check_option
                && command.iter().any(|word| word.contains(SOURCE))
            {
                step.push(option.to_owned());
                // Any later step would look for what this one has not made.
                break;
            }
        }
        steps
    }

    pub fn run(&self) -> Vec<String> {
        self.expand(&self.language.run, PROGRAM_FOLDER, &format!("{PROGRAM_FOLDER}/{}", self.file_to_start()))
    }

    /// A built-in command whose files are a program's.
    pub fn for_program_folder(&self, command: &str) -> Vec<String> {
        self.expand(&words_of(command), PROGRAM_FOLDER, "")
    }

    /// A built-in compile step that is not among the language's own.
    pub fn other_step(&self, command: &str) -> Vec<String> {
        self.compile_step(&words_of(command))
    }

    /// What `{source}` stands for in the run command.
    fn file_to_start(&self) -> &str {
        match self.layout.harness_name {
            Some(harness) if self.layout.starts_harness => harness,
            _ => &self.layout.source_name,
        }
    }

    /// What `{source}` brings along in a compile command.
    fn harness_to_compile(&self) -> Option<&'static str> {
        if self.layout.starts_harness { None } else { self.layout.harness_name }
    }

    fn compile_step(&self, command: &[String]) -> Vec<String> {
        let mut words = Vec::new();
        for word in command {
            words.push(word.clone());
            if word == SOURCE {
                // A name that starts with `-` or `@` would be taken for an option.
                words.extend(self.layout.listed_sources.iter().map(|name| format!("./{name}")));
                words.extend(self.harness_to_compile().map(str::to_owned));
            }
        }
        self.expand(&words, OUT_FOLDER, &self.layout.source_name)
    }

    fn expand(&self, command: &[String], folder: &str, source: &str) -> Vec<String> {
        let placeholders = self.placeholders(folder, source);
        let mut words = Vec::new();

        let command = self.variation.map_or_else(|| command.to_vec(), |variation| variation.apply(command));
        for (index, word) in command.iter().enumerate() {
            if word == "-static" && self.toolchain.lacks_static_archive {
                continue;
            }
            let names_tool = index == 0 && self.toolchain.tools.contains_key(word);
            let mut word = if names_tool { format!("{{tool:{word}}}") } else { word.clone() };
            for placeholder in &placeholders {
                word = word.replace(&placeholder.text, &placeholder.value);
            }
            words.push(word);
        }
        words
    }

    fn placeholders(&self, folder: &str, source: &str) -> Vec<Placeholder> {
        let memory = self.memory.min(machine_memory());
        let heap_beside = |overhead| memory.saturating_sub(overhead).max(memory / 2).max(SMALLEST_HEAP);
        let stack = (memory / 2).clamp(SMALLEST_STACK, LARGEST_STACK);

        let mut placeholders = vec![
            Placeholder::new("source", source),
            Placeholder::new("harness", self.layout.harness_name.unwrap_or_default()),
            Placeholder::new("exe", format!("{folder}/program")),
            Placeholder::new("out", folder),
            Placeholder::new("dir", folder),
            Placeholder::new("heap_mib", heap_beside(RUNTIME_OVERHEAD) / MIB),
            Placeholder::new("full_heap_mib", heap_beside(LEAST_OVERHEAD) / MIB),
            Placeholder::new("stack_kib", stack / KIB),
        ];
        for (name, tool) in &self.toolchain.tools {
            placeholders.push(Placeholder::new(&format!("tool:{name}"), tool.path.display()));
            placeholders.push(Placeholder::new(&format!("home:{name}"), tool.home.display()));
        }
        placeholders
    }
}
