//! Functions that return all of their arguments, so that one build tries many types.
//!
//! Each is called `mirror`, and has a boolean before the other parameters. If that is true, it returns
//! what `PASTED` does, which stands for a call as the judge writes it.

use super::running::{build, call, run_batch, signature};
use super::sample::submission_with;
use crate::execute::language::calling::{Returned, encode_arguments};
use crate::model::{Value, ValueType};

/// That every case comes back in a warm worker, and the first also when fresh and when pasted.
#[track_caller]
pub fn assert_echoes(ending: &str, source: &str, types: &[ValueType], cases: &[Vec<Value>]) {
    let signature = signature(ValueType::String, "mirror", &[&[ValueType::Boolean], types].concat());
    let arguments = |pastes: bool, case: &[Value]| [&[Value::Boolean(pastes)], case].concat();

    let pasted = submission_with(ending, source, Some(signature), None).call(&arguments(false, &cases[0])).unwrap();
    let source = source.replace("PASTED", &pasted);
    let build = build(ending, &source, Some(signature));
    assert!(!["cpp", "rs"].contains(&ending) || build.warnings.is_empty(), "{}", build.warnings);
    assert_eq!(build.rounds_large_numbers, ending == "js");

    for pastes in [false, true] {
        assert_eq!(items(call(&build, signature, &arguments(pastes, &cases[0])), types), cases[0], "{source}");
    }
    let encoded: Vec<_> = cases.iter().map(|case| encode_arguments(signature, &arguments(false, case))).collect();
    let returned = run_batch(&build, &encoded);
    assert_eq!(returned.len(), cases.len(), "{source}");
    for (returned, case) in returned.into_iter().zip(cases) {
        assert_eq!(&items(returned, types), case, "{source}");
    }
}

#[track_caller]
fn items(returned: Returned, types: &[ValueType]) -> Vec<Value> {
    let Returned::Value { value: Value::List(mut items), .. } = returned else { panic!("{returned:?}") };
    for (item, value_type) in items.iter_mut().zip(types) {
        item.conform(value_type).unwrap();
    }
    items
}
