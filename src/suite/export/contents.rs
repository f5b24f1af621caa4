//! What is exported, and which of it each format can hold.

use crate::execute::language::Bundle;
use crate::model::{
    Case, CaseSetup, CheckerProtocol, Comparison, Error, Limits, NamedFiles, PointScale, ProgramSpec, Result, Scoring,
    Suite, Verdict, Worth,
};
use crate::problem::PackageFiles;

/// A program with none of these in its source is taken never to give part of a case.
const SIGNS_OF_POINTS: [&str; 7] =
    ["quitp", "accept_with_score", "_pc(", "score.txt", "score_multiplier", "\"points ", "'points "];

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

pub struct Export {
    pub format: ExportFormat,
    /// With its cases as a program reads and prints them.
    pub suite: Suite,
    /// For each group, whether it holds the statement's samples.
    pub are_samples: Vec<bool>,
    pub limits: Limits,
    /// It applies where no program decides.
    pub comparison: Comparison,
    pub checker: Option<Carried>,
    pub interactor: Option<Carried>,
    pub files: NamedFiles,
    /// Whether a package has the type `scoring`.
    pub is_scored: bool,
    pub package: PackageFiles,
    pub examples: Vec<ExportedExample>,
}

/// A checker or an interactor.
pub struct Carried {
    pub spec: ProgramSpec,
    pub bundle: Bundle,
}

pub struct ExportedExample {
    pub verdict: Verdict,
    pub bundle: Bundle,
}

impl Carried {
    /// `testlib.h` itself has all the signs.
    fn gives_points(&self) -> bool {
        let own = self
            .bundle
            .files
            .iter()
            .filter(|file| !file.name.ends_with("testlib.h") && !file.name.ends_with("validate.h"));
        let mut sources = own.map(|file| String::from_utf8_lossy(&file.bytes));
        sources.any(|source| SIGNS_OF_POINTS.iter().any(|sign| source.contains(sign)))
    }
}

impl Export {
    /// Whether a package that only passes or fails would lose more than the points of its groups.
    pub fn needs_scoring(&self) -> bool {
        let has_subtasks =
            self.suite.groups.iter().any(|group| group.scoring != Scoring::Each || !group.requires.is_empty());
        has_subtasks || self.heeds_points()
    }

    /// Whether a program may give part of a case, where that makes a difference.
    pub(super) fn heeds_points(&self) -> bool {
        self.programs().any(Carried::gives_points)
            && self.suite.cases.iter().any(|case| case.setup().worth != Worth::Unscored)
    }

    /// Whether a program's points mean something only beside what a case is worth.
    pub(super) fn needs_worths(&self) -> bool {
        let counts_shares = |program: &Carried| {
            matches!(program.spec.protocol, CheckerProtocol::Testlib(PointScale::Fraction | PointScale::Percent))
        };
        self.heeds_points() && !self.programs().all(counts_shares)
    }

    pub(super) fn programs(&self) -> impl Iterator<Item = &Carried> {
        self.interactor.iter().chain(&self.checker)
    }

    /// As in a run, a right output must fit, however it is spaced.
    pub(super) fn most_output(&self) -> u64 {
        self.suite.cases.iter().map(|case| 2 * case.answer.length()).fold(self.limits.output, u64::max)
    }

    /// How these cases are checked, which must be alike.
    pub(super) fn shared_setup<'a>(
        &self,
        mut cases: impl Iterator<Item = &'a Case>,
    ) -> Result<(Comparison, &'a [String])> {
        let Some(first) = cases.next() else { return Ok((self.comparison, &[])) };
        let of =
            |case: &'a Case| (case.setup().comparison.unwrap_or(self.comparison), &case.setup().checker_arguments[..]);
        match cases.find(|case| of(case) != of(first)) {
            Some(odd) => Err(Error::input(format!(
                "{} is checked otherwise than {}, which cannot be exported",
                odd.name, first.name
            ))),
            None => Ok(of(first)),
        }
    }

    pub(super) fn refuse_cases_with_more_than_input(&self) -> Result<()> {
        let has_more = |CaseSetup { arguments, files, .. }: &CaseSetup| !arguments.is_empty() || !files.is_empty();
        match self.suite.cases.iter().find(|case| has_more(case.setup())) {
            Some(case) => Err(Error::input(format!("{} has arguments or files, which cannot be exported", case.name))),
            None => Ok(()),
        }
    }
}
