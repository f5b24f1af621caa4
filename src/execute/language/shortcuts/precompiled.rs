//! Compiles C++ with its leading headers and its harness compiled beforehand.

use super::gold::{GOLD, LINK_WITH_GOLD, gold_works};
use super::header_sets::{HeaderSet, USERS_TO_BREAK_EVEN, headers_for, text_of, worth_precompiling};
use super::native_job::{NativeJob, only_file};
use crate::execute::language::cache::Compiled;
use crate::execute::language::compile::{Compilation, Outcome};
use crate::execute::language::layout::Layout;
use crate::execute::sandbox::ProgramFile;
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
    has_gold: Mutex<Option<bool>>,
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

pub fn headers_of(layout: &Layout) -> HeaderSet {
    // The option that includes them would hold for the helpers too.
    if !layout.listed_sources.is_empty() {
        return HeaderSet::new();
    }
    headers_for(&layout.files.iter().map(|file| String::from_utf8_lossy(&file.bytes)).collect::<Vec<_>>())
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
            && let Some(object) = harness_object(job, harness)?
        {
            step.iter_mut().filter(|word| *word == harness).for_each(|word| HARNESS_OBJECT.clone_into(word));
            files.push(object);
        }
        if let Some(header) = self.header_for(job)? {
            step.extend(option_to_include(&header));
            readable.push(header);
            if self.has_gold(job)? {
                step.push(LINK_WITH_GOLD.to_owned());
            }
        }
        if step == job.usual.steps[0] {
            return Ok(None);
        }

        let quicker = Compilation { steps: vec![step], files: &files, readable, ..*job.usual };
        Ok(match quicker.run_steps(job.sandbox, job.cancelled)? {
            // Such a warning would not be worded as the usual command's is.
            Outcome::Compiled(compiled) if ![HEADER, GOLD].iter().any(|name| compiled.warnings.contains(name)) => {
                Some(compiled)
            }
            Outcome::Compiled(_) | Outcome::Rejected(_) | Outcome::Stopped(_) => None,
        })
    }

    /// A second look reads the linker's tables, and so keeps to the usual one.
    fn has_gold(&self, job: NativeJob<'_>) -> Result<bool> {
        if !job.is_planned {
            return Ok(false);
        }
        let mut known = self.has_gold.lock();
        if known.is_none() {
            *known = Some(gold_works(job)?);
        }
        Ok(*known == Some(true))
    }

    fn header_for(&self, job: NativeJob<'_>) -> Result<Option<PathBuf>> {
        let own = headers_of(job.layout);
        let planned = self.planned.lock().iter().find(|set| set.is_subset(&own)).cloned();
        let is_expected = job.is_planned && planned.is_some();
        let set = planned.unwrap_or(own);
        if set.is_empty() || job.cache.folder().is_none() {
            return Ok(None);
        }

        let files = [ProgramFile { name: HEADER.to_owned(), bytes: text_of(&set).into_bytes() }];
        let compilation = job.other_compilation(&["-x", "c++-header", HEADER], &files);
        let key = compilation.cache_key(job.sandbox.level);

        let slot = Arc::clone(
            self.headers.lock().entry(key.clone()).or_insert_with(|| Arc::new(Mutex::new(Header::Wanted { times: 0 }))),
        );
        let mut header = slot.lock();
        if let Header::Wanted { times } = *header {
            *header = match job.cache.precompiled_header(&key) {
                Some(path) => Header::Ready(path),
                None if is_expected || times >= USERS_TO_BREAK_EVEN => {
                    precompile(job, &compilation, &key)?.map_or(Header::Unusable, Header::Ready)
                }
                None => Header::Wanted { times: times + 1 },
            };
        }
        Ok(match &*header {
            Header::Ready(path) => Some(path.clone()),
            Header::Wanted { .. } | Header::Unusable => None,
        })
    }
}

fn harness_object(job: NativeJob<'_>, harness: &str) -> Result<Option<ProgramFile>> {
    let files: Vec<ProgramFile> = job.usual.files.iter().filter(|file| file.name == harness).cloned().collect();
    Ok(job.make(&["-c", harness], &files)?.map(|made| ProgramFile { name: HARNESS_OBJECT.to_owned(), ..made }))
}

fn precompile(job: NativeJob<'_>, compilation: &Compilation<'_>, key: &str) -> Result<Option<PathBuf>> {
    let made = only_file(compilation.run_steps(job.sandbox, job.cancelled)?);
    // Clang's would need the header that it was made from.
    let made = made.filter(|file| file.bytes.starts_with(b"gpch"));
    let stored = made.and_then(|file| job.cache.store_precompiled_header(key, &file.bytes));
    tracing::debug!(path = ?stored, "precompiled the headers that several sources start with");
    Ok(stored)
}

fn option_to_include(precompiled: &Path) -> [String; 2] {
    ["-include".to_owned(), precompiled.with_extension("").to_string_lossy().into_owned()]
}
