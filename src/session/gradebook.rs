//! Turns a run's results into its students' grades, by the instructor's rules and roster.

use crate::classroom::{GradeColumn, Matches, Penalty, Roster, Upload, class_of_folders, match_roster, settle_grades};
use crate::files::file_error;
use crate::model::{Error, Pick, Result, RunReport};
use std::path::PathBuf;

/// A rule that is not given stays as the report has it.
#[derive(Clone, Debug, Default)]
pub struct GradingRequest {
    pub roster: Option<PathBuf>,
    pub column: Option<String>,
    /// Full marks in that column.
    pub out_of: Option<f64>,
    pub upload: Option<PathBuf>,
    pub pick: Option<Pick>,
    pub due: Option<String>,
    pub late_penalty: Option<Penalty>,
}

impl GradingRequest {
    pub fn needs_students(&self) -> bool {
        self.roster.is_some() || self.pick.is_some() || self.due.is_some() || self.late_penalty.is_some()
    }
}

pub struct Gradebook {
    request: GradingRequest,
    roster: Option<Roster>,
    column: Option<GradeColumn>,
}

#[derive(Default)]
pub struct Settled {
    /// Sentences for the instructor.
    pub doubts: Vec<String>,
    matches: Matches,
}

impl Gradebook {
    pub fn open(request: &GradingRequest) -> Result<Self> {
        if let Some(path) =
            request.upload.as_ref().filter(|path| path.extension().is_some_and(|ending| ending == "xlsx"))
        {
            return Err(file_error(path, "an upload is text, as its roster is; --xlsx writes a workbook"));
        }
        let roster = request.roster.as_deref().map(Roster::read).transpose()?;
        let column = match &roster {
            Some(roster) if request.column.is_some() || request.upload.is_some() => {
                Some(GradeColumn::find(roster, request.column.as_deref(), request.out_of)?)
            }
            _ => None,
        };
        Ok(Self { request: request.clone(), roster, column })
    }

    /// Gives the report students if it has none, and puts the rules in it.
    pub fn enrol(&self, report: &mut RunReport) -> Result<()> {
        let mut class = report.class.take().unwrap_or_else(|| class_of_folders(report));
        let rules = &mut class.rules;
        rules.pick = self.request.pick.unwrap_or(rules.pick);
        rules.due = self.request.due.clone().or(rules.due.take());
        rules.late_penalty = self.request.late_penalty.map(|penalty| penalty.to_string()).or(rules.late_penalty.take());

        let marks_lateness = class.site.is_some_and(|site| site.marks_lateness());
        if self.request.late_penalty.is_some() && rules.due.is_none() && !marks_lateness {
            return Err(Error::input(
                "--late-penalty needs --due, since this download does not say which work is late",
            ));
        }
        report.class = Some(class);
        Ok(())
    }

    /// It may be done again, as results come in.
    pub fn settle(&self, report: &mut RunReport) -> Result<Settled> {
        let Some(class) = &mut report.class else { return Ok(Settled::default()) };
        let mut matches = self.roster.as_ref().map(|roster| match_roster(class, roster)).unwrap_or_default();
        let mut doubts = std::mem::take(&mut matches.doubts);
        doubts.extend(settle_grades(class, &report.submissions, report.max_score)?);
        if self.request.upload.is_some() && report.settings.fail_fast {
            doubts.push("--fail-fast left cases unrun, so the upload's scores may be too low".to_owned());
        }
        Ok(Settled { doubts, matches })
    }

    /// `None` unless a column was named.
    pub fn upload(&self, report: &RunReport, settled: &Settled) -> Option<Upload<'_>> {
        let (roster, column) = self.roster.as_ref().zip(self.column.as_ref())?;
        Some(Upload::new(roster, column, report.class.as_ref()?, &settled.matches, report.max_score))
    }
}
