//! A C++ source that is about to be built, and what else can be built with its options.

use crate::execute::language::cache::Cache;
use crate::execute::language::compile::{Compilation, Outcome};
use crate::execute::language::layout::Layout;
use crate::execute::sandbox::{ProgramFile, Sandbox};
use crate::model::Result;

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

impl<'a> NativeJob<'a> {
    /// With the same options as the source's, and other inputs.
    pub fn other_compilation(self, inputs: &[&str], files: &'a [ProgramFile]) -> Compilation<'a> {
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

    /// The one file that comes of those inputs, by way of the cache.
    pub fn make(self, inputs: &[&str], files: &[ProgramFile]) -> Result<Option<ProgramFile>> {
        let compilation = self.other_compilation(inputs, files);
        Ok(only_file(compilation.run(self.sandbox, self.cache, &|| Ok(None), self.cancelled)?))
    }
}

pub fn only_file(outcome: Outcome) -> Option<ProgramFile> {
    match outcome {
        Outcome::Compiled(mut compiled) => compiled.files.pop(),
        Outcome::Rejected(_) | Outcome::Stopped(_) => None,
    }
}
