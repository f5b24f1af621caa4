//! Writes a suite in the layout of another judge.

use super::dmoj::dmoj_files;
use super::stored::StoredSuite;
use crate::config::SourceKind;
use crate::files::{self, Container, NewFile, Owned, OwnedFiles, decode, file_error, replace_archive, replace_folder};
use crate::model::{Case, CheckerSpec, Error, Limits, MIB, Result, Suite, digest_parts};
use crate::problem::PackageFiles;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Lists what was written, so that the next export may replace it.
const RECORD: &str = "exported.sha256";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportFormat {
    Oj,
    Dmoj,
    /// The legacy package format.
    Kattis,
    /// The package format of 2025-09.
    Icpc,
}

impl ExportFormat {
    pub fn is_package(self) -> bool {
        matches!(self, Self::Kattis | Self::Icpc)
    }
}

pub struct ExportSettings {
    pub format: ExportFormat,
    pub limits: Limits,
    pub checker: CheckerSpec,
}

impl ExportSettings {
    /// Whether the other judge will compare much as the checker does.
    pub fn carries_checker(&self) -> bool {
        match self.checker {
            CheckerSpec::Tokens | CheckerSpec::Lines => true,
            CheckerSpec::Float { .. } => self.format != ExportFormat::Oj,
            CheckerSpec::Exact => self.format == ExportFormat::Dmoj,
            CheckerSpec::Program { .. } => false,
        }
    }

    /// As in a run, a right output must fit, however it is spaced.
    fn most_output(&self, suite: &Suite) -> u64 {
        suite.cases.iter().map(|case| 2 * case.answer.length()).fold(self.limits.output, u64::max)
    }

    /// For a package's default output validator.
    fn validator_flags(&self) -> Vec<String> {
        match self.checker {
            CheckerSpec::Lines => vec!["case_sensitive".to_owned()],
            CheckerSpec::Float { tolerance } => vec!["float_tolerance".to_owned(), tolerance.to_string()],
            _ => Vec::new(),
        }
    }
}

/// `out` is a folder or an archive. Returns where edited files of an earlier export are kept.
pub fn export(settings: &ExportSettings, stored: &StoredSuite, out: &Path) -> Result<Vec<PathBuf>> {
    match Container::named_by(out) {
        Container::Folder => {
            replace_folder(out, &files_of(settings, stored)?, || files_of_last_export(out), &|| Ok(()))
        }
        Container::Zip => {
            // Both package formats ask for a folder that is named as the archive is.
            let inner_folder = if settings.format.is_package() { out.file_stem() } else { None };
            replace_archive(out, Path::new(inner_folder.unwrap_or_default()), &files_of(settings, stored)?, RECORD)?;
            Ok(Vec::new())
        }
        Container::OtherArchive => Err(file_error(out, "only ZIP archives are written; name a folder or a .zip")),
    }
}

fn files_of(settings: &ExportSettings, stored: &StoredSuite) -> Result<Vec<NewFile>> {
    let format = settings.format;
    let suite = &stored.suite;
    let names = flat_names(suite);

    let mut files = Vec::new();
    for (case, name) in suite.cases.iter().zip(&names) {
        let (place, answer_ending) = match format {
            ExportFormat::Oj => ("test/", "out"),
            ExportFormat::Dmoj => ("", "out"),
            ExportFormat::Kattis | ExportFormat::Icpc if is_sample(case, stored) => ("data/sample/", "ans"),
            ExportFormat::Kattis | ExportFormat::Icpc => ("data/secret/", "ans"),
        };
        files.push(NewFile::new(format!("{place}{name}.in"), files::content(&case.input)?));
        files.push(NewFile::new(format!("{place}{name}.{answer_ending}"), files::content(&case.answer)?));
    }

    match format {
        ExportFormat::Oj => {}
        ExportFormat::Dmoj => files.extend(dmoj_files(suite, &names, &settings.checker, settings.most_output(suite))),
        ExportFormat::Kattis => files.extend(legacy_package(&package_of(stored)?, suite, settings)),
        ExportFormat::Icpc => files.extend(icpc_package(&package_of(stored)?, suite, settings)),
    }

    files.push(NewFile::new(RECORD, files::record_of(&files)));
    Ok(files)
}

fn is_sample(case: &Case, stored: &StoredSuite) -> bool {
    match &stored.manifest {
        Some(manifest) => manifest.source_of_group(case.group()) == Some(SourceKind::Samples),
        None => case.name.starts_with("sample"),
    }
}

fn files_of_last_export(folder: &Path) -> Result<OwnedFiles> {
    let mut owned = OwnedFiles::new();
    if !folder.join(RECORD).exists() {
        return Ok(owned);
    }

    let text = decode(&files::read(&folder.join(RECORD), files::MANIFEST)?);
    for (path, digest) in files::recorded_digests(&text) {
        owned.insert(path.into(), Owned::UntilEdited(digest.to_owned()));
    }
    owned.insert(RECORD.into(), Owned::Always);
    Ok(owned)
}

/// Distinct names with no folders, in the few characters that every judge takes.
fn flat_names(suite: &Suite) -> Vec<String> {
    let mut used = HashSet::new();
    let mut names = Vec::new();
    for case in &suite.cases {
        let plain = plain_name(&case.name);
        let mut name = plain.clone();
        let mut number = 1;
        while !used.insert(name.to_lowercase()) {
            number += 1;
            name = format!("{plain}-{number}");
        }
        names.push(name);
    }
    names
}

fn plain_name(name: &str) -> String {
    let dashed = name.replace(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_', "-");
    match dashed.trim_matches(['-', '_']) {
        "" => "case".to_owned(),
        trimmed => trimmed.to_owned(),
    }
}

fn package_of(stored: &StoredSuite) -> Result<PackageFiles> {
    let package = match &stored.problem {
        Some(problem) => problem.package_files(&stored.inputs()?),
        None => None,
    };
    package
        .ok_or_else(|| Error::input("a whole package needs a statement, which this problem lacks; export oj or dmoj"))
}

fn legacy_package(package: &PackageFiles, suite: &Suite, settings: &ExportSettings) -> Vec<NewFile> {
    let statement = format!("\\problemname{{{}}}\n\n{}", as_tex(&package.title), package.statement_tex);
    let mut problem = shared_settings(package, suite, settings);
    if !settings.validator_flags().is_empty() {
        problem += &format!("validator_flags: {}\n", settings.validator_flags().join(" "));
    }
    let mut files = vec![
        input_validator(package),
        NewFile::new("problem.yaml", problem),
        // This format has no key for it. DOMjudge, `bt upgrade` and the statement's typesetter read this file.
        NewFile::new(".timelimit", format!("{}\n", settings.limits.time.as_secs_f64())),
        NewFile::new("problem_statement/problem.en.tex", statement),
    ];
    files.extend(submissions(package));
    files
}

fn icpc_package(package: &PackageFiles, suite: &Suite, settings: &ExportSettings) -> Vec<NewFile> {
    let problem = format!(
        "problem_format_version: 2025-09\ntype: pass-fail\n{}{}",
        shared_settings(package, suite, settings),
        time_settings(settings.limits.time)
    );
    let mut files = vec![
        input_validator(package),
        NewFile::new("problem.yaml", problem),
        NewFile::new("statement/problem.en.tex", format!("\\problemname{{}}\n\n{}", package.statement_tex)),
        NewFile::new("solution/solution.en.tex", &package.solution_tex),
    ];
    if let Some(validator) = &package.answer_validator {
        files.push(NewFile::new(format!("answer_validators/{}", validator.name), &validator.text));
    }
    if !settings.validator_flags().is_empty() {
        let arguments = format!("output_validator_args: {}\n", serde_json::json!(settings.validator_flags()));
        files.extend(["sample", "secret"].map(|part| NewFile::new(format!("data/{part}/test_group.yaml"), &arguments)));
    }
    files.extend(submissions(package));
    files
}

/// The limit must be a multiple of the resolution, which is a second unless it is given.
fn time_settings(time: Duration) -> String {
    let seconds = time.as_secs_f64();
    let resolution = if time.subsec_nanos() == 0 { String::new() } else { format!("  time_resolution: {seconds:?}\n") };
    format!("  time_limit: {seconds:?}\n{resolution}")
}

/// The part of `problem.yaml` that both formats have. It ends inside `limits`.
fn shared_settings(package: &PackageFiles, suite: &Suite, settings: &ExportSettings) -> String {
    // From the cases, so that exporting again changes nothing.
    let hash = digest_parts(suite.cases.iter().map(|case| &case.digest));
    let uuid = format!("{}-{}-4{}-8{}-{}", &hash[..8], &hash[8..12], &hash[12..15], &hash[15..18], &hash[18..30]);
    let memory = settings.limits.memory.div_ceil(MIB);
    let output = settings.most_output(suite).div_ceil(MIB);
    format!("name: {}\nuuid: {uuid}\nlimits:\n  memory: {memory}\n  output: {output}\n", as_yaml(&package.title))
}

/// A string in JSON is one in YAML too. Plain words stay as they are.
fn as_yaml(title: &str) -> String {
    let is_plain = title.contains(' ') && title.chars().all(|letter| letter.is_alphabetic() || letter == ' ');
    if is_plain { title.to_owned() } else { serde_json::json!(title).to_string() }
}

fn as_tex(title: &str) -> String {
    let escaped = title.chars().map(|letter| match letter {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{letter}"),
        '\\' => "\\textbackslash{}".to_owned(),
        '^' | '~' => format!("\\{letter}{{}}"),
        other => other.to_string(),
    });
    escaped.collect()
}

fn input_validator(package: &PackageFiles) -> NewFile {
    NewFile::new(format!("input_validators/{}", package.input_validator.name), &package.input_validator.text)
}

fn submissions(package: &PackageFiles) -> impl Iterator<Item = NewFile> {
    package.submissions.iter().map(|file| NewFile::new(format!("submissions/{}", file.name), &file.text))
}
