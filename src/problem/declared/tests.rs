//! Seeded property tests over random declarations.

use super::draw::{Fill, Intent, Literals, draw_case};
use super::extent::Extent;
use super::inputs::Test;
use super::shrink::{Weight, passes};
use super::text::CaseFormat;
use crate::config::{Declaration, Yaml};
use crate::model::Random;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

/// A type, and a form of it that may use `n`, `names` and `k`.
const FORMS: [(&str, &str); 30] = [
    ("int", "-5..n"),
    ("long", "-10^18..10^18"),
    ("int", "1..n-1"),
    ("int", "{ one_of: [0, 7, 100..200] }"),
    ("double", "{ range: -1..1, decimals: 3 }"),
    ("string", "{ length: 1..n, alphabet: a-cX }"),
    ("string", "{ length: 2..9, pattern: '[1-9][0-9]*' }"),
    ("string", "{ pattern: '(ab|c){1,3}x?' }"),
    ("string", "{ one_of: [north, 'push{-99..99}', 'to-{names}'] }"),
    ("string", "{ format: '{00..23}:{00..59}' }"),
    ("string", "{ from: names }"),
    ("int[]", "{ length: n, each: -10^9..10^9 }"),
    ("int[]", "{ length: n, each: 1..n, distinct: true }"),
    ("int[]", "{ length: k, each: 0..50, sorted: true }"),
    ("int[]", "{ length: n, each: 1..200, distinct: true, sorted: descending }"),
    ("int[]", "{ length: n, each: 0..1000, sum: 10..2*n+10 }"),
    ("int[]", "{ length: n, index: i, each: 0..i }"),
    ("int[]", "{ row: [1..n, 1..n, 0..9], sorted: true }"),
    ("int[][]", "{ length: k, each: { row: { l: 1..n, r: l..n } }, distinct: true }"),
    ("int[][]", "{ rows: n, columns: k, each: 0..1 }"),
    ("string[]", "{ rows: k, columns: n, alphabet: '.#' }"),
    ("string[]", "{ length: k, each: { from: names }, distinct: true }"),
    ("int[][]", "{ tree: 1..n }"),
    ("int[][]", "{ tree: 0..n-1, ordered: true, weight: 1..9 }"),
    ("int[][]", "{ tree: 1..n, directed: true }"),
    ("int[][]", "{ graph: 1..n, edges: k }"),
    ("int[][]", "{ graph: 1..n, edges: n+k, connected: true, weight: -3..3 }"),
    ("int[][]", "{ graph: 1..n, edges: k, directed: true, acyclic: true }"),
    ("int[][]", "{ graph: 1..n, edges: k, loops: true, parallel: true }"),
    ("int[][]", "{ graph: 1..n, form: matrix, diagonal: 1 }"),
];
const CONDITIONS: [&str; 5] = ["n != k", "n * k <= 60", "k < n or n == 1", "size(names) <= 30", "n % 2 == 0"];
const DECLARATIONS: u64 = 150;
const MOST_SHRINKS: usize = 12;

/// A function, or a program with or without `tests`.
fn random_declaration(random: &mut Random) -> String {
    let forms: Vec<_> = FORMS.sample(random, 3).zip(["a", "b", "c"]).collect();
    let mut text = "inputs:\n  n: 1..40\n  k: 1..n\n".to_owned();
    text += "  names: { length: n, each: { length: 1..3, alphabet: a-z }, distinct: true }\n";
    for ((_, form), name) in &forms {
        text += &format!("  {name}: {form}\n");
    }
    text += &format!("where: [\"{}\"]\n", CONDITIONS.choose(random).unwrap());
    let parameters: String = forms.iter().map(|((of_type, _), name)| format!(", {of_type} {name}")).collect();
    match random.random_range(0..3) {
        0 => text + &format!("function: int solution(int k, string[] names{parameters})\n"),
        1 => text + "stdin: \"n k\\nnames\\na\\nb\\nc\"\n",
        _ => text + "stdin: \"n k\\nnames...\\na\\nb\\nc\"\ntests: 1..3\n",
    }
}

/// Through its text, as a stored case is validated.
fn assert_valid(format: &CaseFormat, tests: &[Test], declaration: &str) {
    let input = format.input_of(tests);
    let read = format.read(&input.text).unwrap_or_else(|flaw| panic!("{flaw}\n{}\n{declaration}", input.text));
    assert_eq!(read.text, input.text, "{declaration}");
    assert_eq!(format.tests_of(&input).unwrap(), tests, "{declaration}");
}

/// Checks a sample of the edits, and returns one of the simpler results.
fn shrink_once(format: &CaseFormat, tests: &[Test], declaration: &str, random: &mut Random) -> Option<Vec<Test>> {
    let inputs = format.inputs().unwrap();
    let weight = |tests: &[Test]| Weight::of(&format.input_of(tests), tests);
    let edits = passes(inputs, tests).concat();
    let edited: Vec<_> = edits.sample(random, 60).filter_map(|edit| edit.apply(inputs, tests)).collect();
    for result in &edited {
        assert_valid(format, result, declaration);
    }
    edited.into_iter().filter(|result| weight(result) < weight(tests)).min_by_key(|result| weight(result))
}

#[test]
fn whatever_is_generated_or_shrunk_validates() {
    let mut shrinks = 0;
    let literals = Literals::in_source("f('ab', 'ba', 'c', '01') % 3 + 9223372036854775807");
    for seed in 0..DECLARATIONS {
        let random = &mut Random::seed_from_u64(seed);
        let text = random_declaration(random);
        let declaration: Declaration = Yaml::parse(&text).unwrap().read().unwrap();
        let format = CaseFormat::new(&declaration).unwrap_or_else(|mistake| panic!("{mistake:?}\n{text}"));
        let inputs = format.inputs().unwrap();
        let extent = Extent::of(inputs).unwrap();

        for (length, fill) in [(1, Fill::Any), (6, Fill::Any), (20, Fill::UpperHalf), (u64::MAX, Fill::Full)] {
            let reach = extent.reach_of(length, fill);
            let drawn = draw_case(inputs, &literals, reach, Intent::choose(random).or_hinted(reach, random), random);
            let mut tests = drawn.unwrap_or_else(|mistake| panic!("{mistake:?}\n{text}")).tests;
            assert_valid(&format, &tests, &text);
            for _ in 0..MOST_SHRINKS {
                let Some(simpler) = shrink_once(&format, &tests, &text, random) else { break };
                tests = simpler;
                shrinks += 1;
            }
        }
    }
    assert!(shrinks > 10 * DECLARATIONS, "only {shrinks} cases were shrunk");
}
