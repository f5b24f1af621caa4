//! The flags that turn a class's results into grades.

use crate::classroom::{Penalty, parse_due};
use crate::model::Pick;
use crate::session::GradingRequest;
use clap::ValueEnum;
use std::path::PathBuf;

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Reports of a class's grades")]
pub struct GradingFlags {
    /// The course site's CSV of students, as it was saved
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// The roster's column for this assignment, like "Week 7"
    #[arg(long, value_name = "TITLE", requires = "roster")]
    column: Option<String>,
    /// Write the roster with the scores in that column, for the course site to import
    #[arg(long, value_name = "FILE", requires = "roster")]
    upload: Option<PathBuf>,
    /// Full marks in the upload [default: as the roster says, or else the suite's points]
    #[arg(long, value_name = "POINTS", value_parser = parse_points, requires = "upload")]
    out_of: Option<f64>,
    /// Which of a student's attempts counts [default: best]
    #[arg(long, ignore_case = true)]
    pick: Option<PickFlag>,
    /// When the work was due, on the course site's clock, like "2026-03-01 23:59"
    #[arg(long, value_name = "TIME", value_parser = parse_due)]
    due: Option<String>,
    /// What lateness costs: a share of the score or points, once or for each period begun, like 10%/day, 5/hour or 20%
    #[arg(long, value_name = "COST")]
    late_penalty: Option<Penalty>,
}

#[derive(Clone, Copy, ValueEnum)]
enum PickFlag {
    Best,
    Latest,
}

impl GradingFlags {
    pub fn request(self) -> GradingRequest {
        let Self { roster, column, upload, out_of, pick, due, late_penalty } = self;
        let pick = pick.map(|pick| match pick {
            PickFlag::Best => Pick::Best,
            PickFlag::Latest => Pick::Latest,
        });
        GradingRequest { roster, column, out_of, upload, pick, due, late_penalty }
    }
}

fn parse_points(text: &str) -> Result<f64, String> {
    match text.trim().parse::<f64>() {
        Ok(points) if points.is_finite() && points > 0.0 => Ok(points),
        _ => Err(format!("expected a number above 0, found `{text}`")),
    }
}
