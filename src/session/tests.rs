//! Every job on the toy problem, from its `judge.yaml` to its reports. It shows that the engine needs
//! nothing from a built-in problem.

use super::export::ExportTarget;
use super::toy_problem::Sum;
use crate::config::ProblemOptions;
use crate::model::{Blame, MIB, Result, RunReport, Verdict};
use crate::problem::BuiltIn;
use crate::report::{Format, terminal};
use crate::suite::ExportFormat;
use parking_lot::Mutex;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tempfile::TempDir;

use super::check::{CheckRequest, check};
use super::context::{Event, Frontend, Notice, Session};
use super::export::{ExportRequest, export};
use super::generate::{GenerateRequest, generate};
use super::report_files::ReportRequest;
use super::run::{RunRequest, run};
use super::schema::schema;
use super::solve::solve;
use super::stress::{StressOutcome, StressRequest, stress};

const SMALL_GROUPS: &str = "problem: sum
groups:
  - { name: two, source: random, count: 3, points: 6 }
  - { name: nine, source: random, count: 1, length: 9, points: 2 }
";
const RIGHT_FUNCTION: &str = "fn total(rows: Vec<Vec<i32>>) -> i64 { rows[0].iter().map(|&n| i64::from(n)).sum() }";
const OVERFLOWING_FUNCTION: &str = "fn total(rows: Vec<Vec<i32>>) -> i32 { rows[0].iter().sum() }";
const RIGHT_PROGRAM: &str = r#"fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{}", text.split_whitespace().map(|word| word.parse::<i64>().unwrap()).sum::<i64>());
}"#;

struct ToyProject {
    folder: TempDir,
    problem: Arc<Sum>,
    problems: [BuiltIn; 1],
    notices: Mutex<Vec<Notice>>,
}

impl Frontend for ToyProject {
    fn hear(&self, event: Event<'_>) {
        if let Event::Notice(notice) = event {
            self.notices.lock().push(notice);
        }
    }

    fn is_interrupted(&self) -> bool {
        false
    }
}

impl ToyProject {
    fn new(config: &str) -> Self {
        let problem = Sum::new();
        let problems = [problem.as_built_in()];
        let project = Self { folder: TempDir::new().unwrap(), problem, problems, notices: Mutex::default() };
        project.write("judge.yaml", config);
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn write(&self, name: &str, text: &str) -> PathBuf {
        fs::write(self.path(name), text).unwrap();
        self.path(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn session(&self) -> Session<'_> {
        Session {
            config_path: Some(self.path("judge.yaml")),
            problems: &self.problems,
            cache_folder: Some(self.path("builds")),
            frontend: self,
        }
    }

    fn generate(&self, seed: Option<u64>) -> Result<()> {
        generate(&self.session(), &GenerateRequest { seed, ..GenerateRequest::default() }).map(drop)
    }

    fn run(&self, paths: &[PathBuf]) -> Result<RunReport> {
        Ok(run(&self.session(), &RunRequest { paths: paths.to_vec(), ..RunRequest::default() })?.reported.report)
    }

    fn stress(&self, path: &Path) -> Result<StressOutcome> {
        let mut options = ProblemOptions::default();
        options.set("length", "9");
        stress(
            &self.session(),
            &StressRequest { path: path.to_owned(), options, saves: true, ..StressRequest::default() },
        )
    }
}

fn verdicts_and_scores(report: &RunReport) -> Vec<(Verdict, f64)> {
    report.submissions.iter().map(|result| (result.verdict, result.score)).collect()
}

#[test]
fn a_second_problem_is_generated_checked_judged_reported_and_exported() {
    let project = ToyProject::new(SMALL_GROUPS);
    project.generate(None).unwrap();
    assert!(check(&project.session(), &CheckRequest::default()).unwrap().passed);
    assert_eq!(solve(&project.session(), Path::new("40 2")).unwrap().answer, "42\n");

    let request = RunRequest {
        paths: vec![project.write("overflows.rs", OVERFLOWING_FUNCTION)],
        reports: ReportRequest { files: vec![(Format::Html, project.path("page.html"))], ..ReportRequest::default() },
        ..RunRequest::default()
    };
    let reported = run(&project.session(), &request).unwrap().reported;
    assert_eq!(verdicts_and_scores(&reported.report), [(Verdict::Wa, 6.0)]);
    let input = project.read("cases/nine/01.in");
    assert!(terminal::run(&reported.view()).contains(&input));
    assert!(project.read("page.html").contains(input.trim_end()));

    let request = ExportRequest {
        target: ExportTarget::Judge(ExportFormat::Oj),
        out: project.path("oj"),
        cases: None,
        package: None,
        is_scored: None,
        time_limit: None,
    };
    assert_eq!(export(&project.session(), &request).unwrap().cases, 4);
    assert_eq!(project.read("oj/test/nine-01.in"), input);
}

#[test]
fn its_counterexample_is_shrunk_in_its_own_unit_and_saved_under_its_own_key() {
    let project = ToyProject::new(SMALL_GROUPS);
    let outcome = project.stress(&project.write("overflows.rs", OVERFLOWING_FUNCTION)).unwrap();
    let StressOutcome::Searched(searched) = outcome else { panic!("it did not compile") };

    let text = terminal::stress(&searched.report, searched.problem.as_ref());
    assert!(
        text.contains("shrunk from 9 numbers") && text.contains("on 3 numbers") && text.contains("total("),
        "{text}"
    );

    project.generate(None).unwrap();
    assert_eq!(project.read("cases/regression/01.in"), searched.report.counterexample.unwrap().input);
}

#[test]
fn its_keys_are_checked_at_their_line_and_are_in_the_schema() {
    let project = ToyProject::new("groups:\n  - name: a\n    count: 1\n    lenght: 3\n");
    let error = project.generate(None).unwrap_err().message;
    assert!(error.contains("line 4, column 5: unknown key `lenght`; did you mean `length`?"), "{error}");

    let schema: serde_json::Value = serde_json::from_str(&schema(&project.session())).unwrap();
    assert!(schema["properties"]["groups"]["items"]["properties"]["length"].is_object());
    assert_eq!(schema["properties"]["problem"]["anyOf"][0]["enum"], serde_json::json!(["sum", "any"]));
}

#[test]
fn a_reference_that_fails_once_costs_no_suite_and_gives_nobody_a_verdict() {
    let project = ToyProject::new(SMALL_GROUPS);
    let right = [project.write("right.rs", RIGHT_FUNCTION)];
    project.generate(None).unwrap();
    let manifest = project.read("cases/manifest.json");

    project.problem.make_reference_fail_once();
    let error = project.generate(Some(1)).unwrap_err();
    assert_eq!((error.blame, error.message.as_str()), (Blame::Judge, "group `two`: the reference crashed"));
    assert_eq!(project.read("cases/manifest.json"), manifest);

    project.problem.make_reference_fail_once();
    assert_eq!(project.stress(&right[0]).err().map(|error| error.blame), Some(Blame::Judge));
    assert_eq!(project.read("judge.yaml"), SMALL_GROUPS);

    project.problem.make_reference_fail_once();
    assert_eq!(project.run(&right).unwrap_err().blame, Blame::Judge);
    assert_eq!(verdicts_and_scores(&project.run(&right).unwrap()), [(Verdict::Ac, 8.0)]);
}

#[test]
fn an_input_of_20_mib_reaches_programs_and_functions_whole() {
    let project = ToyProject::new("groups: [{ name: huge, source: random, count: 1, length: 2100000, points: 1 }]");
    project.generate(None).unwrap();
    assert!(project.path("cases/huge/01.in").metadata().unwrap().len() > 20 * MIB);
    assert!(project.read("cases/manifest.json").len() < 1000);

    let submissions = [
        project.write("function.rs", RIGHT_FUNCTION),
        project.write("overflows.rs", OVERFLOWING_FUNCTION),
        project.write("program.rs", RIGHT_PROGRAM),
    ];
    let report = project.run(&submissions).unwrap();
    assert_eq!(verdicts_and_scores(&report), [(Verdict::Ac, 1.0), (Verdict::Wa, 0.0), (Verdict::Ac, 1.0)]);
    assert!(serde_json::to_string(&report).unwrap().len() < 5000);

    project.write("cases/huge/01.out", "7\n");
    project.run(&submissions[2..]).unwrap();
    let is_dispute = |notice: &Notice| matches!(notice, Notice::DoubtfulCases(doubts) if doubts[0].contains("is `7`"));
    assert!(project.notices.lock().iter().any(is_dispute));
}
