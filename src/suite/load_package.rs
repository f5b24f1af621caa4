//! Reads the cases of a package.

use super::file_pairs::read_content;
use super::stored::StoredSuite;
use crate::files::{self, path_text};
use crate::model::{Case, CaseSetup, CheckerSpec, Comparison, Content, Result, Spacing, Suite, digest, digest_key};
use crate::problem::{Package, PackageCase};
use rayon::prelude::*;
use std::path::Path;
use std::sync::Arc;

pub fn load_package(package: &Package) -> Result<StoredSuite> {
    let cases = load_cases(package, &package.cases)?;
    let mut suite =
        if package.is_scored() { Suite { groups: package.groups.clone(), cases } } else { Suite::evenly_scored(cases) };
    // Every format keeps all but its samples from contestants.
    for group in &mut suite.groups {
        group.hidden = group.name.split('/').next() != Some("sample");
    }
    let folder = Some(package.folder.clone());
    Ok(StoredSuite { folder, suite, problem: None, manifest: None, unusable: Vec::new(), drift: Vec::new() })
}

pub fn load_cases(package: &Package, cases: &[PackageCase]) -> Result<Vec<Case>> {
    let loaded: Vec<Result<Case>> = cases.par_iter().map(|case| load_case(package, case)).collect();
    loaded.into_iter().collect::<Result<_>>().map_err(|error| package.with_own_name(error))
}

fn load_case(package: &Package, case: &PackageCase) -> Result<Case> {
    let comparison = match &package.checker {
        Some(CheckerSpec::Compare(usual)) => Some(case.setup.comparison.unwrap_or(*usual)),
        _ => None,
    };
    let (input, input_sha256) = read_lines(case.input.as_deref(), package.ends_last_lines)?;
    let (answer, answer_sha256) = match (&case.answer, comparison) {
        (Some(path), Some(Comparison { spacing: Spacing::Bytes, .. })) => held(files::read(path, files::CASE)?),
        (path, _) => read_lines(path.as_deref(), package.ends_last_lines)?,
    };

    let mut setup = case.setup.clone();
    let mut file_digests = Vec::new();
    if let Some(folder) = &case.files {
        for path in files::walk_whole(folder, |_| false)? {
            let (content, sha256) = held(files::read(&path, files::CASE)?);
            let name = path_text(path.strip_prefix(folder).unwrap_or(&path));
            file_digests.push((name.clone(), sha256));
            setup.files.push((name, content));
        }
    }

    // Cases with one digest share one result, so it covers all else that decides one.
    let is_decided_by_program = comparison.is_none();
    let CaseSetup { worth, checker_arguments, arguments, .. } = &setup;
    let worth = worth.points().filter(|_| is_decided_by_program);
    let comparison = setup.comparison.map(|own| own.to_string());
    let key = (answer_sha256, worth, comparison, checker_arguments, arguments, file_digests);
    let digest = Case::digest_of(&input_sha256, &digest_key(&key, []));
    Ok(Case { name: case.name.clone(), input, answer, size: 0, digest, setup: Some(Arc::new(setup)) })
}

fn read_lines(path: Option<&Path>, ends_last_line: bool) -> Result<(Content, String)> {
    let (content, sha256) = read_content(path)?;
    if ends_last_line {
        let bytes = files::content(&content)?;
        if bytes.last().is_some_and(|&last| last != b'\n') {
            return Ok(held([&bytes[..], b"\n"].concat()));
        }
    }
    Ok((content, sha256))
}

fn held(bytes: Vec<u8>) -> (Content, String) {
    let sha256 = digest(&bytes);
    (Content::Held(bytes.into()), sha256)
}
