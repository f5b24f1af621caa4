//! What there is to say about a language. The files in `built_in` each fill this in.

use super::spelling::WriteLiteral;
use super::syntax::{Function, Syntax};
use crate::execute::sandbox::ProgramFile;
use crate::model::{Signature, ValueType};

pub struct Definition {
    pub id: &'static str,
    pub endings: &'static [&'static str],
    /// What to install when a tool is missing.
    pub install: &'static str,
    pub source_name: SourceName,
    /// `docs/languages.md` lists the placeholders that a command may hold. Commands are part of
    /// each submission's digest, so after a change stored results are judged again.
    pub compile: &'static [&'static str],
    pub run: &'static str,
    /// A function's file is also compiled alone, to get errors about its own lines. If the compiler
    /// would then demand a `main`, this word stops it. `Commands::check` puts it last in the command.
    pub check_option: Option<&'static str>,
    /// A quicker way to what `compile` makes.
    pub shortcut: Shortcut,
    /// The tool whose version `doctor` shows, if it is not the first that the commands name.
    pub main_tool: Option<&'static str>,
    /// Without this archive the compiler cannot link statically, and `-static` is left out.
    pub static_archive: Option<&'static str>,
    /// What the runtime prints when it runs out of memory.
    pub out_of_memory: &'static [&'static str],
    /// Tried in order on a source that does not compile, since sites offer several versions of a language.
    pub other_builds: &'static [Variation],
    /// Tried on a case that fails.
    pub other_run: Option<Variation>,
    /// For this source, sentences that explain what a compiler or runtime may say of it.
    pub hints: fn(&str) -> Vec<Hint>,
    /// A program that prints `ready`, to tell a broken toolchain from a broken submission.
    pub trial_program: Option<&'static str>,
    pub debugging: Debugging,
    pub linking: Linking,
    /// Follows advice to flush the output, like ", with fflush(stdout)".
    pub how_to_flush: &'static str,
    /// With none, the language takes programs only.
    pub functions: Option<Functions>,
}

impl Definition {
    /// What a language added in the configuration starts from.
    pub const PLAIN: Self = Self {
        id: "",
        endings: &[],
        install: "it, or change the language's commands in judge.yaml",
        source_name: SourceName::ByEnding,
        compile: &[],
        run: "{exe}",
        check_option: None,
        shortcut: Shortcut::None,
        main_tool: None,
        static_archive: None,
        out_of_memory: &["std::bad_alloc", "memory allocation of", "out of memory"],
        other_builds: &[],
        other_run: None,
        hints: |_| Vec::new(),
        trial_program: None,
        debugging: Debugging::None,
        linking: Linking::None,
        how_to_flush: "",
        functions: None,
    };
}

#[derive(Clone, Copy)]
pub enum Shortcut {
    None,
    /// Of standard headers and of the harness, as GCC does it for C++.
    Precompiling,
    Keeping(KeptCompiler),
}

/// A process that does the first compile step for one submission after another.
#[derive(Clone, Copy)]
pub struct KeptCompiler {
    pub start: &'static str,
    pub file: OwnFile,
    /// What compiles the harness alone. With none, the harness is beside `file`.
    pub harness_step: Option<&'static str>,
}

/// One of those in `harness/`, and its name in a jail.
#[derive(Clone, Copy, Debug)]
pub struct OwnFile {
    pub name: &'static str,
    pub text: &'static str,
}

impl OwnFile {
    pub fn to_program_file(self) -> ProgramFile {
        ProgramFile { name: self.name.to_owned(), bytes: self.text.into() }
    }
}

/// How a harness is kept for one case after another.
#[derive(Clone, Copy, Debug)]
pub struct Worker {
    /// Unless it is part of the harness.
    pub file: Option<OwnFile>,
    pub forks: bool,
    /// Of one source, by its text.
    pub fitness: fn(&str) -> Fitness,
}

/// How far a source can be trusted to answer in a worker as it would in fresh processes. The worst comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fitness {
    Unfit,
    /// On an input with letters, its answer may depend on a seed that is drawn when the worker starts.
    NeedsNewSeeds,
    Fit,
}

/// A change to a built-in command, for a submission that the usual one does not suit.
#[derive(Clone, Copy, Debug)]
pub struct Variation {
    /// It is tried if the usual command said any of these.
    pub after: &'static [&'static str],
    pub word: &'static str,
    /// Any number of words.
    pub becomes: &'static str,
}

impl Variation {
    pub fn is_called_for(&self, said: &str) -> bool {
        self.after.iter().any(|words| said.contains(words))
    }

    pub fn apply(&self, command: &[String]) -> Vec<String> {
        let mut varied = Vec::new();
        for word in command {
            if word == self.word {
                varied.extend(self.becomes.split_whitespace().map(str::to_owned));
            } else {
                varied.push(word.clone());
            }
        }
        varied
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Hint {
    /// Empty if it goes with any failure.
    pub after: &'static str,
    pub sentence: &'static str,
}

impl Hint {
    pub fn first_for(hints: &[Self], said: &str) -> Option<&'static str> {
        Some(hints.iter().find(|hint| said.contains(hint.after))?.sentence)
    }
}

/// How one source file names the others that it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Linking {
    None,
    /// By `#include`, and by the functions that it calls.
    C,
    /// By the classes that the files are named after.
    Java,
    /// By any name that they declare.
    Kotlin,
    Python,
    JavaScript,
    Rust,
}

impl Linking {
    /// Whether the compiler must be given each source, and does not find them itself.
    pub fn lists_sources(self) -> bool {
        matches!(self, Self::C | Self::Java | Self::Kotlin)
    }
}

/// How a second look finds the line at which a program crashed or spent its time.
#[derive(Clone, Copy)]
pub enum Debugging {
    None,
    /// Its compiler takes `-g`.
    Native,
    /// And has the sanitizers.
    CFamily,
    /// Native, with a backtrace for a panic.
    Rust,
    Python,
    Jvm,
    Node,
}

/// The name under which a source is built.
#[derive(Clone, Copy)]
pub enum SourceName {
    Fixed(&'static str),
    /// `submission`, with the language's first ending.
    ByEnding,
    /// Its public class, or else `Submission`, with this ending.
    ByPublicClass(&'static str),
}

/// How a submission that is a function is recognised and called.
pub struct Functions {
    pub syntax: Syntax,
    pub harness: Harness,
    pub methods: Methods,
    /// How the official signature writes a type. A function with these types is called even beside a
    /// `main` that reads the input, as it can hardly be that one's helper. With none, no function is.
    pub official_type: Option<fn(&ValueType) -> String>,
    /// Writes an argument of the call that `stress` prints.
    pub literal: WriteLiteral,
    /// What the author of a method of `Solution` takes for granted, given the source.
    pub implied: fn(&str) -> Implied,
    /// Whether all of its numbers are floating-point ones.
    pub rounds_large_numbers: bool,
    /// Whether sites turn `twoSum` into `two_sum` for it.
    pub respells_names: bool,
}

/// The class in which LeetCode asks for a function.
pub const SOLUTION_CLASS: &str = "Solution";

/// The methods that a harness can call. The text stands before a method's name in a call.
#[derive(Clone, Copy)]
pub enum Methods {
    None,
    OfSolutionClass(&'static str),
    /// In the text, `CLASS` stands for the class.
    OfAnyClass(&'static str),
}

impl Methods {
    /// What stands before the function's name in a call, unless it cannot be called.
    pub fn receiver(self, function: &Function) -> Option<String> {
        match (self, function.class()) {
            (_, None) => Some(String::new()),
            (Self::OfSolutionClass(receiver), Some(SOLUTION_CLASS)) => Some(receiver.to_owned()),
            (Self::OfAnyClass(receiver), Some(class)) => Some(receiver.replace("CLASS", class)),
            _ => None,
        }
    }
}

/// Code that is added to a source, in a way that keeps the numbers of its lines.
#[derive(Clone, Copy)]
pub enum Implied {
    Nothing,
    /// Followed by a `#line` directive.
    LinesBefore(&'static str),
    StartOfFirstLine(&'static str),
    LinesAfter(&'static str),
}

pub struct Harness {
    /// `JUDGE_FUNCTION` in it stands for the name of the function. In what is appended, `JUDGE_READS`
    /// and `JUDGE_CALL` stand for the parts of a `Call`.
    pub text: &'static str,
    pub role: Role,
}

/// The function that an appended harness is to call.
pub struct Callee<'a> {
    pub signature: &'a Signature,
    /// As the file spells it.
    pub name: &'a str,
    /// If it was found.
    pub declaration: Option<&'a Function>,
    /// What stands before its name in a call. Empty unless it is a method.
    pub receiver: String,
}

/// The code with which an appended harness calls it.
pub struct Call {
    /// Statements that read each argument into a variable.
    pub reads: Vec<String>,
    pub expression: String,
    /// Any other words in the harness, and what they stand for.
    pub placeholders: Vec<(&'static str, String)>,
}

pub type WriteCall = fn(&Callee<'_>) -> Call;

#[derive(Clone, Copy)]
pub enum Role {
    /// Goes at the end of the contestant's file, and must start whether or not that has a `main`.
    Appended { call: WriteCall },
    /// Is compiled as a second file, `name`, so that its headers cannot clash with the contestant's
    /// code. Only `appended`, which makes the call, goes at the end of that code.
    Linked { name: &'static str, appended: &'static str, call: WriteCall },
    /// Is the file `name`, which runs first and loads the submission, function or program.
    Loader {
        name: &'static str,
        kind: LoaderKind,
        /// Whether it can also run a program on a batch of inputs, for `stress` and `gen`.
        warms_programs: bool,
        worker: Worker,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LoaderKind {
    /// It stands for `{source}` in the run command.
    Script,
    /// It is compiled with the source, and the run command names what is made of it.
    Compiled,
}
