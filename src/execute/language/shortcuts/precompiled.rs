//! Compiles C++ with its leading headers and its harness compiled beforehand.

use super::header_sets::{HeaderSet, USERS_TO_BREAK_EVEN, leading_headers, worth_precompiling};
use crate::execute::language::cache::{Cache, Compiled};
use crate::execute::language::compile::{Compilation, Outcome};
use crate::execute::language::layout::Layout;
use crate::execute::sandbox::{ProgramFile, Sandbox};
use crate::model::Result;
use parking_lot::Mutex;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const HEADER: &str = "judge_headers.h";
const HARNESS_OBJECT: &str = "judge_harness.o";

#[derive(Default)]
pub struct Precompiled {
    /// The sets that the expected sources share, best first.
    planned: Mutex<Vec<HeaderSet>>,
    /// By the key of their compilation. Each is locked while it is made, so that the others wait for it.
    headers: Mutex<HashMap<String, Arc<Mutex<Header>>>>,
}

#[derive(Clone)]
enum Header {
    Wanted {
        times: usize,
    },
    Ready(PathBuf),
    /// As with a compiler that does not take them in GCC's way.
    Unusable,
}

/// One source's usual compilation, which has one step.
#[derive(Clone, Copy)]
pub struct NativeJob<'a> {
    pub usual: &'a Compilation<'a>,
    pub layout: &'a Layout,
    /// Whether it has the options that every source is built with, and not those of a second look.
    pub is_planned: bool,
    pub sandbox: &'a Sandbox,
    pub cache: &'a Cache,
    pub cancelled: &'a dyn Fn() -> bool,
}

pub fn headers_of(layout: &Layout) -> HeaderSet {
    // The option that includes them would hold for the helpers too.
    if !layout.listed_sources.is_empty() {
        return HeaderSet::new();
    }
    leading_headers(&String::from_utf8_lossy(&layout.files[0].bytes))
}

impl Precompiled {
    pub fn plan_for(&self, sources: &[HeaderSet]) {
        *self.planned.lock() = worth_precompiling(sources);
    }

    pub fn compile(&self, job: NativeJob<'_>) -> Result<Option<Compiled>> {
        let mut step = job.usual.steps[0].clone();
        let mut files = job.usual.files.to_vec();
        let mut readable = job.usual.readable.clone();

        if let Some(harness) = job.layout.harness_name
            && let Some(object) = job.harness_object(harness)?
        {
            step.iter_mut().filter(|word| *word == harness).for_each(|word| HARNESS_OBJECT.clone_into(word));
            files.push(object);
        }
        if let Some(header) = self.header_for(job)? {
            step.extend(option_to_include(&header));
            readable.push(header);
        }
        if step == job.usual.steps[0] {
            return Ok(None);
        }

        let quicker = Compilation { steps: vec![step], files: &files, readable, ..*job.usual };
        Ok(match quicker.run_steps(job.sandbox, job.cancelled)? {
            // A warning from within a header would say that the judge's file had included it.
            Outcome::Compiled(compiled) if !compiled.warnings.contains(HEADER) => Some(compiled),
            Outcome::Compiled(_) | Outcome::Rejected(_) | Outcome::Stopped(_) => None,
        })
    }

    fn header_for(&self, job: NativeJob<'_>) -> Result<Option<PathBuf>> {
        let own = headers_of(job.layout);
        let planned = self.planned.lock().iter().find(|set| set.is_subset(&own)).cloned();
        let is_expected = job.is_planned && planned.is_some();
        let set = planned.unwrap_or(own);
        if set.is_empty() || job.cache.folder().is_none() {
            return Ok(None);
        }

        let text: String = set.iter().map(|name| format!("#include <{name}>\n")).collect();
        let files = [ProgramFile { name: HEADER.to_owned(), bytes: text.into_bytes() }];
        let compilation = job.other_compilation(&["-x", "c++-header", HEADER], &files);
        let key = compilation.cache_key(job.sandbox.level);

        let slot = Arc::clone(
            self.headers.lock().entry(key.clone()).or_insert_with(|| Arc::new(Mutex::new(Header::Wanted { times: 0 }))),
        );
        let mut header = slot.lock();
        if let Header::Wanted { times } = *header {
            *header = match job.cache.precompiled_header(&key) {
                Some(path) => Header::Ready(path),
                None if is_expected || times >= USERS_TO_BREAK_EVEN => job.precompile(&compilation, &key)?,
                None => Header::Wanted { times: times + 1 },
            };
        }
        Ok(match &*header {
            Header::Ready(path) => Some(path.clone()),
            Header::Wanted { .. } | Header::Unusable => None,
        })
    }
}

impl<'a> NativeJob<'a> {
    /// With the same options as the source's, and other inputs.
    fn other_compilation(self, inputs: &[&str], files: &'a [ProgramFile]) -> Compilation<'a> {
        let Layout { source_name, harness_name, listed_sources, .. } = self.layout;
        let is_input = |word: &str| {
            word == source_name
                || Some(word) == *harness_name
                || word.strip_prefix("./").is_some_and(|name| listed_sources.iter().any(|listed| listed == name))
        };
        let mut step = self.usual.steps[0].clone();
        step.retain(|word| !is_input(word));
        step.extend(inputs.iter().map(|&word| word.to_owned()));
        Compilation { steps: vec![step], files, readable: self.usual.readable.clone(), ..*self.usual }
    }

    fn harness_object(self, harness: &str) -> Result<Option<ProgramFile>> {
        let files: Vec<ProgramFile> = self.usual.files.iter().filter(|file| file.name == harness).cloned().collect();
        let compilation = self.other_compilation(&["-c", harness], &files);
        let made = only_file(compilation.run(self.sandbox, self.cache, &|| Ok(None), self.cancelled)?);
        Ok(made.map(|bytes| ProgramFile { name: HARNESS_OBJECT.to_owned(), bytes }))
    }

    fn precompile(self, compilation: &Compilation<'_>, key: &str) -> Result<Header> {
        let made = only_file(compilation.run_steps(self.sandbox, self.cancelled)?);
        // Clang's would need the header that it was made from.
        let made = made.filter(|bytes| bytes.starts_with(b"gpch"));
        let stored = made.and_then(|bytes| self.cache.store_precompiled_header(key, &bytes));
        tracing::debug!(path = ?stored, "precompiled the headers that several sources start with");
        Ok(stored.map_or(Header::Unusable, Header::Ready))
    }
}

fn option_to_include(precompiled: &Path) -> [String; 2] {
    ["-include".to_owned(), precompiled.with_extension("").to_string_lossy().into_owned()]
}

fn only_file(outcome: Outcome) -> Option<Vec<u8>> {
    match outcome {
        Outcome::Compiled(mut compiled) => Some(compiled.files.pop()?.bytes),
        Outcome::Rejected(_) | Outcome::Stopped(_) => None,
    }
}
