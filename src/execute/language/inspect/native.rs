//! Builds a native program so that it can be inspected, and turns its addresses into lines.

use super::trace::{OwnFile, Stack};
use crate::execute::language::build::{Build, Built};
use crate::execute::language::builder::Builder;
use crate::execute::language::configured::Language;
use crate::execute::language::definition::{Definition, SourceName};
use crate::execute::language::submission::Submission;
use crate::execute::sandbox::{PROGRAM_FOLDER, Run, StandardInput};
use crate::model::{Error, Limits, Result};
use regex::Regex;
use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::sync::LazyLock;

/// Building it makes the library that is loaded into a program. Running it names that program's addresses.
static WATCHER: Definition = Definition {
    id: "the stack watcher",
    install: "a C compiler and binutils",
    source_name: SourceName::Fixed("judge_watcher.c"),
    compile: &["cc -O1 -shared -fPIC -o {out}/judge_watcher.so {source} -ldl"],
    run: "addr2line -a -f -i -C -e {exe}",
    ..Definition::PLAIN
};

/// These remove debug information, or would keep the watcher and the sanitizers' libraries from loading.
const LEFT_OUT: [&str; 4] = ["-s", "-static", "-Wl,-s", "-Cstrip=symbols"];
/// Lines and functions are all that is needed of the debug information, and the rest is slow to make.
pub const SANITIZERS: &[&str] = &["-g1", "-O0", "-fsanitize=address,undefined", "-D_GLIBCXX_DEBUG"];
/// Still optimised, since a crash may depend on that. Inlining would mix a function's lines with its caller's.
pub const WHOLE_FUNCTIONS: &[&str] = &["-g", "-fno-inline"];
pub const DEBUG_INFORMATION: &[&str] = &["-g"];

static ADDRESS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"program\+0x([0-9a-f]+)\)").expect("the pattern is tested"));

pub struct NativeBuild {
    pub build: Build,
    /// It runs among the program's files.
    naming_command: Vec<String>,
}

impl NativeBuild {
    /// With the user's own commands, if the configuration has any, and `options` after them.
    pub fn new(
        builder: &Builder<'_>,
        submission: &Submission<'_>,
        options: &[&str],
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Self> {
        let language = Language::new(&WATCHER);
        let source = include_bytes!("../harness/watcher.c").to_vec();
        let watcher = Submission::new(Path::new(WATCHER.id), &language, source, None, None)?;
        let watcher = ready(builder.build(&watcher, cancelled)?)?;

        let language = with_options(submission.language, options);
        let mut build = ready(builder.build(&Submission { language: &language, ..submission.clone() }, cancelled)?)?;
        build.program.files.extend(watcher.program.files);
        build.program.readable.extend(watcher.program.readable);
        Ok(Self { build, naming_command: watcher.command })
    }

    pub fn load_watcher(&mut self) {
        self.build.environment.push(format!("LD_PRELOAD={PROGRAM_FOLDER}/judge_watcher.so"));
    }

    /// For each trace of addresses, the calls in the submission's own file.
    pub fn stacks(
        &self,
        builder: &Builder<'_>,
        traces: &[&str],
        own: &OwnFile,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Vec<Stack>> {
        let traces: Vec<Vec<u64>> = traces.iter().map(|trace| addresses_in(trace)).collect();
        let addresses: BTreeSet<&u64> = traces.iter().flatten().collect();
        let list: String = addresses.iter().map(|address| format!("{address:#x}\n")).collect();

        let run =
            Run { input: StandardInput::Bytes(list.as_bytes()), ..Run::new(&self.naming_command, Limits::SETTER) };
        let output = builder.sandbox.open(&self.build.program, Limits::SETTER.processes)?.run(&run, cancelled)?;
        let calls = calls_by_address(&String::from_utf8_lossy(&output.stdout), own);

        let stack_of =
            |trace: &Vec<u64>| trace.iter().filter_map(|address| calls.get(address)).flatten().cloned().collect();
        Ok(traces.iter().map(stack_of).collect())
    }
}

fn ready(built: Built) -> Result<Build> {
    match built {
        Built::Ready(build) => Ok(*build),
        Built::CompileError(log) => Err(Error::judge(log)),
    }
}

fn with_options(language: &Language, options: &[&str]) -> Language {
    let mut changed = language.clone();
    let compiler = language.compile.first().and_then(|command| command.first());
    for command in changed.compile.iter_mut().filter(|command| command.first() == compiler) {
        command.retain(|word| !LEFT_OUT.contains(&word.as_str()));
        command.extend(options.iter().map(|&option| option.to_owned()));
    }
    changed
}

fn addresses_in(trace: &str) -> Vec<u64> {
    ADDRESS.captures_iter(trace).filter_map(|found| u64::from_str_radix(&found[1], 16).ok()).collect()
}

/// After each address, `addr2line` prints a function and its `FILE:LINE`, and again for each that it is inlined in.
fn calls_by_address(listing: &str, own: &OwnFile) -> HashMap<u64, Stack> {
    let mut calls: HashMap<u64, Stack> = HashMap::new();
    let mut address = 0;
    let mut lines = listing.lines();
    while let Some(line) = lines.next() {
        if let Some(digits) = line.strip_prefix("0x") {
            address = u64::from_str_radix(digits, 16).unwrap_or(0);
        } else if let Some((file, rest)) = lines.next().and_then(|place| place.rsplit_once(':')) {
            let number = rest.split(' ').next().unwrap_or(rest);
            calls.entry(address).or_default().extend(own.frame(file, number, short_name(line)));
        }
    }
    calls
}

/// Without its parameters, result and scope. A lambda has none.
fn short_name(function: &str) -> Option<&str> {
    if function.contains("operator()") || function.contains("closure") {
        return None;
    }
    let name = function.trim_start_matches("(anonymous namespace)::").split(['(', '[']).next()?;
    if let Some(start) = name.find("operator") {
        return Some(&name[start..]);
    }
    name.split('<').next()?.rsplit([' ', ':']).next()
}
