//! The parts of `judge check --package` that run the package's validators.

use super::judging::Judging;
use super::project::Project;
use crate::execute::language::Returned;
use crate::files::{self, path_text};
use crate::grade::{InputCheck, Query, Question};
use crate::model::{Blame, Case, Check, Limits, Progress, Result, Suite};
use crate::problem::{InputValidator, Package, PackageCase};
use crate::suite::load_cases;
use crate::wording::counted;
use indexmap::IndexMap;
use std::path::Path;

/// Checktestdata and VIVA, which need interpreters of their own.
const UNSUPPORTED_ENDINGS: [&str; 2] = ["ctd", "viva"];

pub fn check_inputs(project: &Project<'_>, package: &Package, suite: &Suite, judging: &Judging) -> Result<Check> {
    project.session.on_progress()(Progress::began("Validating the inputs"));
    let invalid = load_cases(package, &package.validator_tests.invalid_inputs)?;
    let described = package.cases.iter().chain(&package.validator_tests.invalid_inputs);
    let cases: Vec<(&PackageCase, &Case)> = described.zip(suite.cases.iter().chain(&invalid)).collect();

    let (mut failures, mut skipped) = (Vec::new(), Vec::new());
    let mut is_rejected = vec![false; cases.len()];
    for validator in &package.validators {
        let name = path_text(Path::new(validator.path.file_name().unwrap_or_default()));
        if let Some(cause) = why_skipped(validator, project) {
            skipped.push(format!("{name}: {cause}"));
            continue;
        }
        match objections(validator, package.checker_limits, &cases, project, judging) {
            Ok(objections) => {
                for (place, objection) in objections.into_iter().enumerate() {
                    is_rejected[place] |= objection.is_some();
                    let objection = objection.filter(|_| place < suite.cases.len());
                    failures.extend(
                        objection.map(|cause| format!("{}: {name} rejects it: it {cause}", cases[place].0.own_name)),
                    );
                }
            }
            Err(error) if error.blame == Blame::Input => failures.push(package.shown(&error.message)),
            Err(error) => return Err(error),
        }
    }

    let ran = package.validators.len() - skipped.len();
    if ran == 0 {
        let warnings = vec!["the package has no input validator that runs here".to_owned()];
        return Ok(Check { skipped, warnings, ..Check::new("inputs", "not validated".to_owned(), Vec::new()) });
    }
    let mut summary = counted(suite.cases.len(), "input");
    // One that was skipped might be the one to reject them.
    if skipped.is_empty() && !invalid.is_empty() {
        summary += &format!(" and {} that must be rejected", invalid.len());
        let passed = invalid.iter().zip(&is_rejected[suite.cases.len()..]).filter(|(_, is_rejected)| !**is_rejected);
        failures.extend(passed.map(|(case, _)| format!("{}: no validator rejects it", case.name)));
    }
    Ok(Check { skipped, ..Check::new("inputs", format!("{summary}, against {}", counted(ran, "validator")), failures) })
}

fn why_skipped(validator: &InputValidator, project: &Project<'_>) -> Option<String> {
    let ending = validator.path.extension().unwrap_or_default();
    if UNSUPPORTED_ENDINGS.iter().any(|known| ending == *known) {
        return Some("Checktestdata and VIVA are not supported".to_owned());
    }
    if validator.path.is_dir() {
        return None;
    }
    match project.languages.of_file(&validator.path) {
        Ok(language) => language.toolchain().err().map(|missing| missing.message),
        Err(_) => Some("it is no program in a language that is configured".to_owned()),
    }
}

/// A case that stands in several groups is validated once for each set of arguments.
fn objections(
    validator: &InputValidator,
    limits: Limits,
    cases: &[(&PackageCase, &Case)],
    project: &Project<'_>,
    judging: &Judging,
) -> Result<Vec<Option<String>>> {
    let mut distinct: IndexMap<(&str, Vec<String>), Query<'_>> = IndexMap::new();
    let mut places = Vec::new();
    for (described, case) in cases {
        let arguments = described.arguments_for(&validator.path);
        places.push(distinct.insert_full((&case.digest, arguments.clone()), (&case.input, arguments)).0);
    }

    let cancelled = project.session.cancelled();
    let grader = judging.grader(None, &cancelled);
    let check = InputCheck::build(validator, limits, &grader, &project.languages)?;
    let found = check.objections(&distinct.into_values().collect::<Vec<_>>())?;
    Ok(places.into_iter().map(|place| found[place].clone()).collect())
}

/// `None` if the package has no outputs that test its checker.
pub fn check_outputs(project: &Project<'_>, package: &Package, judging: &Judging) -> Result<Option<Check>> {
    let tests = &package.validator_tests;
    let mut check = judging.answer_check(None);
    let (mut count, mut failures) = (0, Vec::new());
    for (described, is_right) in [(&tests.valid_outputs, true), (&tests.invalid_outputs, false)] {
        for (described, case) in described.iter().zip(load_cases(package, described)?) {
            let output = described.input.as_ref().map(|input| input.with_extension("out"));
            let Some(output) = output.filter(|output| output.is_file() && package.interactor.is_none()) else {
                continue;
            };
            count += 1;
            let question = Question { input: &case.input, answer: &files::content(&case.answer)?, setup: case.setup() };
            match check.mismatch(
                question,
                Returned::Printed(files::read(&output, files::CASE)?),
                &project.session.cancelled(),
            )? {
                Some(mismatch) if is_right => {
                    failures.push(format!("{}: it is rejected: {}", case.name, mismatch.message))
                }
                None if !is_right => failures.push(format!("{}: it is accepted", case.name)),
                _ => {}
            }
        }
    }
    Ok((count > 0).then(|| {
        Check::new("outputs", format!("{}, against the checker", counted(count, "right or wrong output")), failures)
    }))
}
