//! A suite as it was loaded, with whatever is wrong with it.

use super::generate::{CaseContents, GeneratedSuite};
use super::manifest::Manifest;
use crate::files;
use crate::model::{Cancelled, Case, Error, Input, MIB, Result, Suite};
use crate::problem::Problem;
use crate::wording::beginning;
use std::path::PathBuf;
use std::sync::Arc;

/// The reference is given about this much input at a time, so that a large suite is never held whole.
const BATCH_BYTES: u64 = 64 * MIB;
const LONGEST_ANSWER_SHOWN: usize = 40;

pub struct StoredSuite {
    /// `None` for a built-in suite.
    pub folder: Option<PathBuf>,
    pub suite: Suite,
    /// `None` where nothing is known but the cases.
    pub problem: Option<Arc<dyn Problem>>,
    pub manifest: Option<Manifest>,
    /// Cases that cannot be judged, and are not in `suite`.
    pub unusable: Vec<Error>,
    /// Where the files and the manifest differ.
    pub drift: Vec<String>,
}

/// The input of a case that was loaded for a known problem, and so is valid.
pub fn input_of_case(case: &Case) -> Result<Input> {
    let bytes = files::content(&case.input)?;
    Ok(Input::new(String::from_utf8_lossy(&bytes), case.size))
}

fn inputs_of(cases: &[Case]) -> Result<Vec<Input>> {
    cases.iter().map(input_of_case).collect()
}

impl StoredSuite {
    /// Only for a suite whose problem is known.
    pub fn inputs(&self) -> Result<Vec<Input>> {
        inputs_of(&self.suite.cases)
    }

    /// A built-in suite, ready to be written out. Its cases are in the order of its manifest.
    pub fn to_generated(&self) -> Result<Option<GeneratedSuite>> {
        let Some(manifest) = self.manifest.clone() else { return Ok(None) };
        let mut contents = Vec::new();
        for case in &self.suite.cases {
            let answer = String::from_utf8_lossy(&files::content(&case.answer)?).into_owned();
            contents.push(CaseContents { input: input_of_case(case)?, answer });
        }
        Ok(Some(GeneratedSuite { manifest, contents }))
    }

    /// A sentence for each stored answer that is not the reference's.
    pub fn disputed_answers(&self, cancelled: Cancelled<'_>) -> Result<Vec<String>> {
        let Some(problem) = &self.problem else { return Ok(Vec::new()) };
        let mut disputes = Vec::new();
        for cases in batches(&self.suite.cases) {
            for (case, right) in cases.iter().zip(problem.answers(&inputs_of(cases)?, cancelled)?) {
                disputes.extend(dispute(case, &right)?);
            }
        }
        Ok(disputes)
    }
}

fn batches(cases: &[Case]) -> impl Iterator<Item = &[Case]> {
    let mut bytes = 0;
    cases.split_inclusive(move |case| {
        bytes += case.input.length();
        let is_full = bytes >= BATCH_BYTES;
        if is_full {
            bytes = 0;
        }
        is_full
    })
}

fn dispute(case: &Case, right: &str) -> Result<Option<String>> {
    let stored = files::content(&case.answer)?;
    if String::from_utf8_lossy(&stored).split_ascii_whitespace().eq(right.split_ascii_whitespace()) {
        return Ok(None);
    }
    let stored = beginning(stored.trim_ascii(), LONGEST_ANSWER_SHOWN);
    let right = beginning(right.trim().as_bytes(), LONGEST_ANSWER_SHOWN);
    Ok(Some(format!("{}: the stored answer is `{stored}`, but the reference gives {right}", case.name)))
}
