//! Writes a suite in the layout of another judge.

use super::load::Stored;
use crate::files::decode;
use crate::files::{self, NewFile, replace_folder};
use crate::model::{Case, Error, Limits, MIB, PackageFiles, Result, Scoring, Suite};
use crate::model::{digest, digest_parts};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

/// Lists what was written, so that the next export may replace it.
const RECORD: &str = "exported.sha256";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Oj,
    Dmoj,
    Kattis,
    Icpc,
}

/// Returns where edited files of an earlier export are kept.
pub fn export(format: Format, stored: &Stored, limits: &Limits, folder: &Path) -> Result<Vec<PathBuf>> {
    let suite = &stored.suite;
    let names = flat_names(suite);
    let mut files = Vec::new();
    let is_sample = |case: &Case| {
        let is_official = |name: &str| {
            stored
                .manifest
                .iter()
                .flat_map(|manifest| &manifest.groups)
                .any(|record| record.group.name == name && record.source == "samples")
        };
        is_official(case.group()) || stored.manifest.is_none() && case.name.starts_with("sample")
    };
    for (case, name) in suite.cases.iter().zip(&names) {
        let (place, ending) = match format {
            Format::Oj => ("test/", "out"),
            Format::Dmoj => ("", "out"),
            Format::Kattis | Format::Icpc => (if is_sample(case) { "data/sample/" } else { "data/secret/" }, "ans"),
        };
        files.push(NewFile::new(format!("{place}{name}.in"), files::content(&case.input)?));
        files.push(NewFile::new(format!("{place}{name}.{ending}"), files::content(&case.answer)?));
    }
    match format {
        Format::Oj => {}
        Format::Dmoj => files.push(NewFile::new("init.yml", dmoj_cases(suite, &names))),
        Format::Kattis | Format::Icpc => {
            let package = stored.problem.and_then(|problem| problem.package_files(&stored.inputs()));
            let package = package.ok_or_else(|| {
                Error::input("a whole package needs a statement, which this problem lacks; export oj or dmoj")
            })?;
            files.extend(package_files(format, &package, suite, limits));
        }
    }
    let record: String =
        files.iter().map(|file| format!("{}  {}\n", digest(&file.bytes), file.path.display())).collect();
    files.push(NewFile::new(RECORD, record));
    replace_folder(folder, &files, || recorded_in(folder), &|| Ok(()))
}

fn recorded_in(folder: &Path) -> Result<HashMap<PathBuf, Option<String>>> {
    if !folder.join(RECORD).exists() {
        return Ok(HashMap::new());
    }
    let text = decode(&files::read(&folder.join(RECORD), files::MANIFEST)?);
    let entries = text
        .lines()
        .filter_map(|line| line.split_once("  "))
        .map(|(digest, path)| (path.into(), Some(digest.to_owned())));
    Ok(entries.chain([(RECORD.into(), None)]).collect())
}

/// Distinct names with no folders, in the few characters that every judge takes.
fn flat_names(suite: &Suite) -> Vec<String> {
    let mut used = HashSet::new();
    let name = |case: &Case| {
        let plain: String = case
            .name
            .chars()
            .map(|letter| if letter.is_ascii_alphanumeric() || letter == '_' { letter } else { '-' })
            .collect();
        let plain = Some(plain.trim_matches(['-', '_'])).filter(|plain| !plain.is_empty()).unwrap_or("case");
        let mut names = [plain.to_owned()].into_iter().chain((2..).map(|number| format!("{plain}-{number}")));
        names.find(|name| used.insert(name.to_lowercase())).unwrap_or_default()
    };
    suite.cases.iter().map(name).collect()
}

fn dmoj_cases(suite: &Suite, names: &[String]) -> String {
    let mut names = names.iter();
    let mut text = "test_cases:\n".to_owned();
    for (group, members) in suite.by_group() {
        let files = names.by_ref().take(members.len()).map(|name| format!("in: {name}.in, out: {name}.out"));
        match group.scoring {
            Scoring::Each => text
                .extend(files.map(|files| format!("- {{{files}, points: {}}}\n", group.points / members.len() as f64))),
            Scoring::All => {
                text += &format!("- points: {}\n  batched:\n", group.points);
                text.extend(files.map(|files| format!("  - {{{files}}}\n")));
            }
        }
    }
    text
}

fn package_files(format: Format, package: &PackageFiles, suite: &Suite, limits: &Limits) -> Vec<NewFile> {
    let PackageFiles { title, statement_tex, solution_tex, input_validator, answer_validator, submissions } = package;
    let (memory, output) = (limits.memory.div_ceil(MIB), limits.output.div_ceil(MIB));
    let hash = digest_parts(suite.cases.iter().map(|case| &case.digest));
    // From the cases, so that exporting again changes nothing.
    let uuid = format!("{}-{}-4{}-8{}-{}", &hash[..8], &hash[8..12], &hash[12..15], &hash[15..18], &hash[18..30]);
    let shared = format!("name: {title}\nuuid: {uuid}\nlimits:\n  memory: {memory}\n  output: {output}\n");
    let mut files = vec![NewFile::new(format!("input_validators/{}", input_validator.0), input_validator.1)];
    if format == Format::Kattis {
        files.push(NewFile::new("problem.yaml", shared));
        files.push(NewFile::new(
            "problem_statement/problem.en.tex",
            format!("\\problemname{{{title}}}\n\n{statement_tex}"),
        ));
    } else {
        let time = limits.time.as_secs_f64().ceil();
        files.push(NewFile::new(
            "problem.yaml",
            format!("problem_format_version: 2025-09\ntype: pass-fail\n{shared}  time_limit: {time:.1}\n"),
        ));
        files.push(NewFile::new("statement/problem.en.tex", format!("\\problemname{{}}\n\n{statement_tex}")));
        files.push(NewFile::new("solution/solution.en.tex", *solution_tex));
        files.push(NewFile::new(format!("answer_validators/{}", answer_validator.0), answer_validator.1));
    }
    files.extend(submissions.iter().map(|(path, source)| NewFile::new(format!("submissions/{path}"), *source)));
    files
}
