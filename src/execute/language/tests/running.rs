//! Builds sources and runs them in the sandbox, as the judge does.

use super::sample::submission_with;
use crate::execute::language::build::{Build, Built};
use crate::execute::language::builder::Builder;
use crate::execute::language::cache::Cache;
use crate::execute::language::calling::{Results, Returned, encode_arguments};
use crate::execute::sandbox::{Mode, Output, Run, Sandbox, StandardInput};
use crate::model::{Limits, Signature, Style, Value, ValueType};
use std::io::Write;
use std::sync::LazyLock;
use std::time::Duration;

static SANDBOX: LazyLock<Sandbox> = LazyLock::new(|| Sandbox::new(Mode::Auto, &[]).unwrap());

/// Says that a test is skipped, past the harness's capture. CI demands that none is, but for Swift.
pub fn has_toolchain(ending: &str) -> bool {
    let Err(error) = submission_with(ending, "", None, None).language.toolchain() else { return true };
    assert!(std::env::var_os("JUDGE_TESTS_SKIP_NOTHING").is_none() || ending == "swift", "{error}");
    let line = format!("skipped {}: {error}\n", std::thread::current().name().unwrap_or_default());
    std::io::stderr().write_all(line.as_bytes()).unwrap();
    false
}

/// Of a problem that takes no programs. Its parameters are `a0`, `a1` and so on.
pub fn signature(result: ValueType, name: &str, types: &[ValueType]) -> &'static Signature {
    let names: Vec<String> = (0..types.len()).map(|index| format!("a{index}")).collect();
    let parameters: Vec<_> = names.iter().map(String::as_str).zip(types.iter().cloned()).collect();
    Box::leak(Box::new(Signature { expects_programs: false, ..Signature::new(result, name, &parameters) }))
}

pub fn json(text: &str) -> Value {
    Value::from_json(text.as_bytes()).unwrap()
}

pub fn try_build(ending: &str, source: &str, signature: Option<&'static Signature>) -> Built {
    let compile_limits = Limits { time: Duration::from_secs(300), ..Limits::COMPILE };
    let builder = Builder {
        sandbox: &SANDBOX,
        cache: &Cache::at(None),
        shortcuts: None,
        compile_limits,
        run_limits: Limits::RUN,
    };
    builder.build(&submission_with(ending, source, signature, None), &|| false).unwrap()
}

#[track_caller]
pub fn build(ending: &str, source: &str, signature: Option<&'static Signature>) -> Build {
    match try_build(ending, source, signature) {
        Built::Ready(build) => *build,
        Built::CompileError(log) => panic!("{log}\n{source}"),
    }
}

fn run(build: &Build, input: &[u8], environment: &[String], limits: Limits) -> Output {
    let input = StandardInput::Bytes(input);
    let run = Run { input, environment, has_result_stream: true, ..Run::new(&build.command, limits) };
    SANDBOX.open(&build.program, limits.processes).unwrap().run(&run, &|| false).unwrap()
}

pub fn run_fresh(build: &Build, input: &[u8]) -> Output {
    run(build, input, &build.environment, build.limits)
}

pub fn run_batch(build: &Build, cases: &[Vec<u8>]) -> Vec<Returned> {
    let environment = [&build.environment[..], &[Build::WARM.to_owned()]].concat();
    let output = run(build, &cases.concat(), &environment, Limits { processes: true, ..build.limits });
    Results::decode(&output.result, build.style).cases
}

/// What the function returns in a fresh process.
#[track_caller]
pub fn call(build: &Build, signature: &Signature, arguments: &[Value]) -> Returned {
    let output = run_fresh(build, &encode_arguments(signature, arguments));
    assert!(output.result.starts_with(b"@"), "no reading time: {}", String::from_utf8_lossy(&output.stderr));
    let returned = Results::decode(&output.result, Style::Function).cases.pop();
    returned.unwrap_or_else(|| panic!("it {}: {}", output.facts.ending, String::from_utf8_lossy(&output.stderr)))
}
