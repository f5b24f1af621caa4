//! Flags that several commands share.

use super::grading_flags::GradingFlags;
use crate::config::{Overrides, ProblemOptions};
use crate::execute::sandbox::Mode;
use crate::files::Destination;
use crate::model::{CheckerSpec, NamedFiles, ProgramSpec, Share, Style, parse_size, parse_time};
use crate::report::Format;
use crate::session::{JudgingOptions, ReportRequest};
use clap::ValueEnum;
use std::path::PathBuf;
use std::time::Duration;

const MOST_JOBS: i64 = 1024;
const MOST_SHARES: usize = 1_000_000;

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Running")]
pub struct JudgingFlags {
    /// How many cases run at once [default: the number of cores]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_JOBS))]
    jobs: Option<u16>,
    /// CPU time for one case, like 1s or 500ms
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    time_limit: Option<Duration>,
    /// Memory for one case, like 256MiB
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    memory_limit: Option<u64>,
    /// Use the best sandbox there is (auto), insist on the full one (strict), or keep limits alone (off)
    #[arg(long, default_value = "auto")]
    sandbox: SandboxFlag,
    /// Call the submission's function, or run it on standard input
    #[arg(long, default_value = "auto")]
    style: StyleFlag,
}

#[derive(Clone, Copy, ValueEnum)]
enum SandboxFlag {
    Auto,
    Strict,
    Off,
}

#[derive(Clone, Copy, ValueEnum)]
enum StyleFlag {
    Auto,
    Function,
    Program,
}

impl JudgingFlags {
    pub fn options(&self) -> JudgingOptions {
        JudgingOptions {
            jobs: self.jobs.map(usize::from),
            time_limit: self.time_limit,
            memory_limit: self.memory_limit,
            sandbox: match self.sandbox {
                SandboxFlag::Auto => Mode::Auto,
                SandboxFlag::Strict => Mode::Strict,
                SandboxFlag::Off => Mode::Off,
            },
            style: match self.style {
                StyleFlag::Auto => None,
                StyleFlag::Function => Some(Style::Function),
                StyleFlag::Program => Some(Style::Program),
            },
            overrides: Overrides::default(),
            skips_diagnosis: false,
            runs_warm: false,
        }
    }
}

/// Each takes the place of the key of the same name.
#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Checking [default: as in the configuration or the package]")]
pub struct CheckingFlags {
    #[arg(long, value_name = "SPEC", help = format!("{} [default: lines for a declared problem, else tokens]", CheckerSpec::FORMS))]
    checker: Option<CheckerSpec>,
    /// The program that talks to a submission: testlib:FILE or kattis:FILE
    #[arg(long, value_name = "SPEC")]
    interactor: Option<ProgramSpec>,
    /// A folder with headers for the checker, like testlib.h; may be repeated
    #[arg(long, value_name = "DIR")]
    include: Vec<PathBuf>,
    /// The file from which a program reads its input, like cow.in
    #[arg(long, value_name = "NAME", value_parser = NamedFiles::parse_name)]
    input_file: Option<String>,
    /// The file to which a program writes its answer, like cow.out
    #[arg(long, value_name = "NAME", value_parser = NamedFiles::parse_name)]
    output_file: Option<String>,
}

impl CheckingFlags {
    pub fn overrides(self) -> Overrides {
        let files = NamedFiles { input: self.input_file, output: self.output_file };
        Overrides { checker: self.checker, interactor: self.interactor, include: self.include, files }
    }
}

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Reports (`-` is standard output)")]
pub struct ReportFlags {
    /// Give each student's folder one row, with its best file
    #[arg(long)]
    by_folder: bool,
    /// Write every result as JSON
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Write JUnit XML, for CI
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write a gradebook
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write the gradebook as a workbook, in which ids stay text
    #[arg(long, value_name = "FILE")]
    xlsx: Option<PathBuf>,
    /// Write one page that works offline
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write the best submission's results as Gradescope reads them
    #[arg(long, value_name = "FILE")]
    gradescope: Option<PathBuf>,
    /// Write a page for each student, with nothing of a hidden group or of anyone else
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    #[command(flatten)]
    grading: GradingFlags,
}

impl ReportFlags {
    pub fn request(self) -> ReportRequest {
        let paths = [
            (Format::Json, self.json),
            (Format::Junit, self.junit),
            (Format::Csv, self.csv),
            (Format::Xlsx, self.xlsx),
            (Format::Html, self.html),
            (Format::Gradescope, self.gradescope),
        ];
        let files = paths.into_iter().filter_map(|(format, path)| Some((format, path?))).collect();
        ReportRequest { files, by_folder: self.by_folder, feedback: self.feedback, grading: self.grading.request() }
    }
}

/// Each is handed to the problem as the group key of the same name, and the problem checks its value.
#[derive(clap::Args)]
pub struct ProblemFlags {
    /// How many pairs a board has, like 3 or 1-4 [default: 1-6]
    #[arg(long, value_name = "A-B")]
    pairs: Option<String>,
    /// Labels 1..k (dense, the default), any k of the six (sparse), or never 1..k (gapped)
    #[arg(long)]
    labels: Option<String>,
}

impl ProblemFlags {
    pub fn options(&self) -> ProblemOptions {
        let mut options = ProblemOptions::default();
        for (key, value) in [("pairs", &self.pairs), ("labels", &self.labels)] {
            if let Some(value) = value {
                options.set(key, value);
            }
        }
        options
    }
}

/// A report that goes there has standard output to itself.
pub fn is_standard_output(path: Option<&PathBuf>) -> bool {
    path.is_some_and(|path| Destination::is_standard_output(path))
}

pub fn parse_share(text: &str) -> Result<Share, String> {
    let (index, count) = text.split_once('/').unwrap_or_default();
    match (index.trim().parse(), count.trim().parse()) {
        (Ok(index), Ok(count)) if (1..=count).contains(&index) && count <= MOST_SHARES => Ok(Share { index, count }),
        _ => Err(format!("expected K/N with K from 1 to N, like 2/4, found `{text}`")),
    }
}
