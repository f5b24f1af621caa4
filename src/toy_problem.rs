//! Shows that the engine needs nothing from `cards`: a second problem, with none of the optional
//! abilities, goes from generating to reporting.

use crate::execute::language::{Builder, Built, Cache, Languages, Submission, discover};
use crate::execute::sandbox::{Mode, Sandbox};
use crate::grade::checker::Checker;
use crate::grade::{Grader, Policy};
use crate::model::{
    Argument, Draft, Flaw, Group, GroupPlan, Input, Limits, Problem, Random, Result, Scoring, Shape, Signature, Source,
    ValueType, Verdict,
};
use crate::stress::{Hunt, Plan};
use crate::suite::{self, Expectation};
use rand::RngExt;
use std::collections::HashSet;
use std::ops::RangeInclusive;

/// Double a number. Its size is its digits.
struct Doubling;

impl Problem for Doubling {
    fn name(&self) -> &'static str {
        "doubling"
    }

    fn sizes(&self) -> RangeInclusive<u8> {
        1..=4
    }

    fn varieties(&self) -> &'static [&'static str] {
        &["any"]
    }

    fn describe_size(&self, size: u8) -> String {
        format!("{size} digits")
    }

    fn read(&self, text: &str) -> Result<Input, Flaw> {
        let line = text.trim().parse::<u16>().map_err(|error| Flaw::new(0..1, error))?.to_string();
        Ok(Input { text: format!("{line}\n"), size: line.len() as u8, line })
    }

    fn answer(&self, input: &Input) -> String {
        format!("{}\n", 2 * input.line.parse::<u32>().unwrap())
    }

    fn generate(&self, _source: &Source, random: &mut Random, _taken: &HashSet<Input>) -> Result<Vec<Draft>> {
        let inputs = self.sizes().filter_map(|size| self.random_input(size, "any", random));
        Ok(inputs.map(|input| Draft { input, why: "one of each size".to_owned(), catches: Vec::new() }).collect())
    }

    fn random_input(&self, size: u8, _variety: &str, random: &mut Random) -> Option<Input> {
        self.read(&random.random_range(10u32.pow(u32::from(size) - 1)..10u32.pow(size.into())).to_string()).ok()
    }

    fn signature(&self) -> &Signature {
        static SIGNATURE: std::sync::LazyLock<Signature> =
            std::sync::LazyLock::new(|| Signature::new("double", &[("number", ValueType::Integer)]));
        &SIGNATURE
    }

    fn arguments(&self, input: &Input) -> Vec<Argument> {
        vec![Argument::Integer(input.line.parse().unwrap())]
    }
}

#[test]
fn a_second_problem_is_generated_judged_stressed_and_reported() {
    let folder = tempfile::TempDir::new().unwrap();
    let (cases, source) = (folder.path().join("cases"), folder.path().join("wraps.rs"));
    let plans = [GroupPlan {
        group: Group { name: "all".to_owned(), points: 8.0, scoring: Scoring::Each },
        source: Source::Samples,
    }];
    suite::write(&Doubling, &suite::generate(&Doubling, &plans, 1, &|_| ()).unwrap(), &cases, &|| Ok(())).unwrap();
    let suite = suite::load(&cases, Expectation::Perhaps(&Doubling)).unwrap().suite;

    std::fs::write(&source, "fn double(number: i32) -> i32 { number % 100 * 2 }").unwrap();
    let (sandbox, cache, languages) =
        (Sandbox::new(Mode::Auto, &[]).unwrap(), Cache::at(Some(folder.path().join("builds"))), Languages::new(&[]));
    let builder =
        Builder { sandbox: &sandbox, cache: &cache, compile_limits: Limits::COMPILE, run_limits: Limits::RUN };
    let grader = Grader {
        problem: Some(&Doubling),
        builder,
        checker: &Checker::Exact,
        style: None,
        jobs: 2,
        cancelled: &|| false,
    };
    let entries = discover(std::slice::from_ref(&source), &languages).unwrap().entries;
    let result = grader.grade(&entries, &suite, Policy::default(), None, &|_| ()).remove(0).unwrap();
    assert_eq!((result.verdict, result.score), (Verdict::Wa, 4.0), "{result:?}");

    let submission = Submission::read(&source, entries[0].language, grader.signature(), None).unwrap();
    let Built::Ready(build) = builder.build(&submission, &|| false).unwrap() else { panic!("it was built before") };
    let plan = Plan {
        shape: Shape { sizes: 4..=4, variety: "any".to_owned() },
        seed: 1,
        time: None,
        is_exhaustive: false,
        shard: None,
    };
    let hunt = Hunt {
        grader: &grader,
        problem: &Doubling,
        submission: &submission,
        build: &build,
        plan: &plan,
        telling_cases: &[],
        listener: &|_| (),
    };
    let text = crate::report::terminal::hunt(&hunt.run().unwrap().0, &Doubling);
    assert!(
        text.contains("shrunk from 4 digits") && text.contains("on 3 digits") && text.contains("double("),
        "{text}"
    );
}
