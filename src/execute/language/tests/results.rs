//! Results come back as what they are, whatever was asked for.

use super::running::{build, call, has_toolchain, json, run_batch, run_fresh, signature};
use crate::execute::language::calling::{Results, Returned, encode_arguments};
use crate::model::{Style, Value, ValueType};
use std::time::Duration;

fn in_short(returned: &Returned) -> String {
    match returned {
        Returned::Value { kind, value } => format!("{kind} = {}", value.json()),
        Returned::Other { kind, shown } => format!("{kind} ? {shown}"),
        other => format!("{other:?}"),
    }
}

/// `pick(index)` returns one of the expressions, which stand for `ALL` in the template.
fn assert_picks(ending: &str, template: &str, picks: &[(&str, &str)]) {
    if has_toolchain(ending) {
        let signature = signature(ValueType::Int, "pick", &[ValueType::Int]);
        let (expressions, expected): (Vec<&str>, Vec<&str>) = picks.iter().copied().unzip();
        let build = build(ending, &template.replace("ALL", &expressions.join(", ")), Some(signature));
        let cases: Vec<_> =
            (0..picks.len()).map(|index| encode_arguments(signature, &[Value::Whole(index as i64)])).collect();
        assert_eq!(run_batch(&build, &cases).iter().map(in_short).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn from_python() {
    let picks = [
        ("True", "bool = true"),
        ("'3'", "str = \"3\""),
        ("3.0", "float = 3.0"),
        ("[1, True]", "list = [1,true]"),
        ("None", "NoneType ? None"),
        ("float('nan')", "float ? nan"),
        ("{1}", "set ? {1}"),
        ("{1: 2}", "dict ? {1: 2}"),
        ("[[1], [None]]", "list ? an array that holds None"),
        ("loop", "list ? [[...]]"),
        ("map(exit, [0])", "Failed"),
    ];
    assert_picks("py", "loop = []\nloop.append(loop)\ndef pick(index): return [ALL][index]", &picks);
}

#[test]
fn from_javascript() {
    let picks = [
        ("2 ** 62", "number = 4611686018427387904"),
        ("-(2n ** 63n)", "bigint = -9223372036854775808"),
        ("'3'", "string = \"3\""),
        ("undefined", "undefined ? undefined"),
        ("null", "null ? null"),
        ("NaN", "number ? NaN"),
        ("new Set([1])", "object ? Set(1) { 1 }"),
        ("new Array(2)", "array ? an array that holds undefined"),
    ];
    assert_picks("js", "const pick = (index) => [ALL][index];", &picks);
}

#[test]
fn from_java() {
    let picks = [
        ("true", "Boolean = true"),
        ("'3'", "Character = \"3\""),
        ("new java.math.BigInteger(\"12\")", "BigInteger = 12"),
        ("null", "null ? null"),
        ("Double.NaN", "Double ? NaN"),
        ("new HashSet<>(List.of(1))", "HashSet ? [1]"),
        ("new String[1]", "String[] ? an array that holds null"),
    ];
    assert_picks("java", "class Solution { Object pick(int index) { return new Object[] {ALL}[index]; } }", &picks);
}

#[test]
fn from_languages_with_one_type_of_result() {
    let signature = signature(ValueType::Int, "give", &[]);
    for (ending, source, expected) in [
        ("cpp", "void give() {}", "void ? "),
        ("cpp", "bool give() { return true; }", "bool = true"),
        ("cpp", "char give() { return 3; }", "char = 3"),
        ("cpp", "auto give() { return \"3\"; }", "const char* = \"3\""),
        ("cpp", "double give() { return __builtin_inf(); }", "double ? inf"),
        ("cpp", "#include <set>\nstd::set<int> give() { return {1}; }", "std::set ? "),
        ("rs", "fn give() {}", "() ? ()"),
        ("rs", "fn give() -> Option<i32> { Some(3) }", "core::option::Option<i32> ? Some(3)"),
        ("swift", "func give() -> Set<Int> { [1] }", "Set<Int> ? [1]"),
    ] {
        if has_toolchain(ending) {
            assert_eq!(in_short(&call(&build(ending, source, Some(signature)), signature, &[])), expected);
        }
    }
}

#[test]
fn many_numbers_go_there_and_back_and_the_time_to_read_them_is_reported() {
    let signature = signature(ValueType::Long.array(), "same", &[ValueType::Long.array()]);
    let numbers = [Value::List((0..300_000).map(|index| Value::Whole(index * 7919 - 5)).collect())];
    for (ending, source) in [
        ("py", "def same(a): return a"),
        ("js", "const same = (a) => a;"),
        ("cpp", "#include <vector>\nauto same(std::vector<long long> a) { return a; }"),
        ("java", "class Solution { long[] same(long[] a) { return a; } }"),
        ("rs", "fn same(a: Vec<i64>) -> Vec<i64> { a }"),
        ("swift", "func same(_ a: [Int64]) -> [Int64] { a }"),
    ] {
        if has_toolchain(ending) {
            let output = run_fresh(&build(ending, source, Some(signature)), &encode_arguments(signature, &numbers));
            let Results { reading_time, cases } = Results::decode(&output.result, Style::Function);
            assert!(matches!(&cases[..], [Returned::Value { value, .. }] if *value == numbers[0]), "{ending}");
            assert!(reading_time > Some(Duration::ZERO), "{ending}");
        }
    }
}

#[test]
fn the_reading_time_comes_even_if_the_function_never_returns() {
    let results = Results::decode(b"@1500\n=list\t[1,2", Style::Function);
    assert_eq!((results.reading_time, results.cases), (Some(Duration::from_micros(1500)), Vec::new()));
}

#[test]
fn what_is_not_json_is_shown_however_late_it_comes() {
    let stream = format!("=list\t[{}nan]\n=int\t1\n", "1.5,".repeat(1000));
    let cases = Results::decode(stream.as_bytes(), Style::Function).cases;
    assert!(in_short(&cases[0]).starts_with("list ? …") && in_short(&cases[0]).ends_with("1.5,nan]"), "{cases:?}");
    assert_eq!(cases[1], Returned::Value { kind: "int".to_owned(), value: json("1") });
}
