use crate::declared_project::{COUNT_ABOVE, RIGHT_COUNT};
use crate::place::{Place, Ran, assert_verdict, source_of};
use std::collections::BTreeSet;

/// The keys that the judge lists when it meets the unknown one in this text.
fn keys_expected_for(place: &Place, text: &str) -> BTreeSet<String> {
    let error = place.write("judge.yaml", text).judge("gen").err;
    let keys = error.lines().next().unwrap().split_once("Expected ").unwrap().1.replace(" or ", ", ");
    keys.split(", ").map(str::to_owned).collect()
}

#[test]
fn a_mistake_is_given_with_its_line_and_what_was_expected() {
    let cases = [
        ("seed: 1\nlimts: {}", "line 2, column 1: unknown key `limts`; did you mean `limits`?"),
        ("# 한글\nlimits:\n  tiem: 1s", "line 3, column 3: unknown key `tiem`; did you mean `time`?"),
        ("x: 1", "line 1, column 1: unknown key `x`. Expected "),
        ("limits:\n  time: 10", "line 2, column 9: `time`: expected a time with its unit"),
        ("limits: { memory: lots }", "line 1, column 19: `memory`: expected a size"),
        ("limits:\n  processes: maybe", "line 2, column 14: `processes`: expected true or false, found `maybe`"),
        ("\nseed: -4", "line 2, column 7: `seed`: expected a whole number"),
        ("version: 2\nnewer: 1", "line 1, column 10: `version`: expected 1"),
        ("problem: cards", "expected card-pairs or any, found `cards`"),
        ("groups: 3", "expected a list of groups"),
        (
            "groups:\n- name: a\n  source: randm",
            "line 3, column 11: `source`: expected samples, random, mined, listed, program or files",
        ),
        ("groups:\n- name: a\n  source: random", "line 2, column 3: `groups`: this group needs a `count`"),
        (
            "groups:\n- {name: a, source: random, count: 1}\n- {name: b, source: random, count: 1, pairs: 0-7}",
            "line 3, column 46: `pairs`: expected",
        ),
        ("groups:\n- {name: a, source: samples, count: 1}", "takes no such key"),
        ("groups:\n- {name: ../a, source: samples}", "expected a name of up to 64"),
        (
            "groups:\n- {name: a, source: samples}\n- {name: A, source: samples}",
            "line 3, column 10: `name`: a second group",
        ),
        ("groups:\n- {name: a, source: samples, points: .nan}", "`points`: expected a number"),
        (
            "groups:\n- name: a\n  boards:\n  - 1100/0000/0000/0000 @0,0\n  - 1000/0000/0000/0000 @0,0",
            "line 5, column 5: `boards`: label 1 appears once",
        ),
        (
            "languages:\n  pyhton: {time_factor: 2}",
            "line 2, column 3: unknown language `pyhton`; did you mean `python`?",
        ),
        ("languages:\n  python: {run: 'python3 {sorce}'}", "did you mean `{source}`?"),
        ("checker: flaot", "expected tokens, lines, exact"),
        ("seed: 1\nseed: 2", "duplicate entry"),
        ("limits:\n\ttime: 1s", "line 2, column 1: not valid YAML: a tab"),
        ("- a", "expected keys and values"),
    ];
    let place = Place::new();
    for (text, cause) in cases {
        place.write("judge.yaml", text).judge("gen --count 1").refuses(cause).warns("judge.yaml, line");
    }
    assert!(!place.path("cases").exists());
}

#[test]
fn an_oversized_or_deeply_nested_file_is_refused() {
    let place = Place::new();
    place.write("judge.yaml", "#".repeat(2 << 20)).judge("gen").refuses("the limit for a configuration is 1 MiB");
    place.write("judge.yaml", "[".repeat(500_000)).judge("gen").refuses("nested too deeply");
    place.write("judge.yaml", "- ".repeat(1000)).judge("gen").refuses("nested too deeply");
    let aliases: String =
        (1..30).map(|level| format!("k{level}: &k{level} [*k{0}, *k{0}, *k{0}]\n", level - 1)).collect();
    place.write("judge.yaml", format!("k0: &k0 x\n{aliases}")).judge("gen").refuses("too large with its aliases");
}

#[test]
fn a_small_file_that_stands_for_a_huge_one_is_refused_at_its_place() {
    let aliases = "*a, ".repeat(20_000);
    let texts = [
        format!("a: &a {}\nb: [{aliases}]", "x".repeat(100_000)),
        format!("a: &a 0.{}\nb: [{aliases}]", "1".repeat(100_000)),
        format!("a: &a [{}]\nb: [{aliases}]", "[], ".repeat(20_000)),
        format!("a: &a {{k: {}}}\nb: [{}]", "x".repeat(100_000), "{<<: *a}, ".repeat(20_000)),
        format!("%TAG !a! !{}\n--- [{}]", "x".repeat(100_000), "!a!b c, ".repeat(20_000)),
    ];
    let place = Place::new();
    for text in texts {
        place.write("judge.yaml", text).judge("gen").refuses("the limit is 2 MiB").warns("judge.yaml, line 2, column");
    }
    place.write("judge.yaml", "# 가\na: &a [1, *a]").judge("gen").refuses("line 2, column 11: this alias is inside");
}

#[test]
fn an_alias_gets_its_own_value_or_is_refused() {
    let place = Place::new();
    let groups = "groups:\n- &a {name: a, source: random, count: &n 1}\n- {name: b, source: random, count: &n 2}\n";
    place.write("judge.yaml", format!("{groups}- {{<<: *a, name: c, count: *n}}")).judge("gen").exits(0);
    assert_eq!(place.tree("cases/c").len(), 4);
    place
        .write("judge.yaml", format!("{groups}- {{<<: *a, name: c, points: &p 9, count: *n}}"))
        .judge("gen")
        .refuses("line 4, column 29: two anchors above are named `n`");
}

#[test]
fn more_than_can_be_made_is_refused_before_any_work() {
    let entries = |count: usize, entry: &str| -> String {
        (0..count).map(|number| entry.replace('#', &number.to_string()) + "\n").collect()
    };
    let groups = |count: usize, keys: &str| format!("groups:\n{}", entries(count, &format!("- {{name: g#, {keys}}}")));
    let long_input = COUNT_ABOVE.replace("1..50", "1..10^6");
    let cases = [
        (groups(2000, "source: random, count: 1000000"), "line 1, column 1: `groups` has 2,000 entries"),
        (
            groups(900, "source: random, count: 1000000"),
            "line 4, column 37: `count`: this brings the suite to 3,000,000",
        ),
        (groups(900, "source: mined, count: 2000"), "12,000 mined cases: the limit is 10,000"),
        (COUNT_ABOVE.to_owned() + &groups(900, "count: 500"), "10,500 mined cases"),
        (long_input + &groups(1, "source: random, size: large, count: 1000000"), "the limit for a group is 32 GiB"),
        (format!("languages:\n{}", entries(1001, "  l#: {endings: [e#], run: x}")), "`languages` has 1,001 entries"),
        (COUNT_ABOVE.to_owned() + &entries(1000, "    n#: 1..5"), "line 4, column 3: `inputs` has 1,002 entries"),
        (format!("{COUNT_ABOVE}  where:\n{}", entries(1001, "  - k > -#")), "`where` has 1,001 entries"),
        (COUNT_ABOVE.to_owned() + &groups(1, &format!("cases: [{}]", "{file: a.in}, ".repeat(5000))), "limit is 4 GiB"),
    ];
    let place = Place::declared("", RIGHT_COUNT);
    place.write("a.in", " ".repeat(1 << 20));
    for (text, cause) in cases {
        place.write("judge.yaml", text).judge("gen").refuses(cause);
    }
}

#[test]
fn brackets_in_comments_and_strings_are_not_nesting() {
    let brackets = "[{(".repeat(10_000);
    let groups = "groups: [{name: s, source: samples}]";
    for text in [
        format!("# {brackets}\n{groups}"),
        format!("{groups} # {brackets}"),
        format!("submissions: '{brackets}'\n{groups}"),
    ] {
        let place = Place::new();
        place.write("judge.yaml", text).judge("gen").exits(0);
        assert_eq!(place.read("cases/s/01.out"), "14\n");
    }
}

#[test]
fn the_schema_describes_every_key_and_allows_no_other() {
    let place = Place::new();
    let schema = place.judge("schema").exits(0).json();
    let keys = &schema["properties"];
    for (text, part) in [
        ("x: 1", &schema),
        ("limits: {x: 1}", &keys["limits"]),
        ("languages: {c: {x: 1}}", &keys["languages"]["additionalProperties"]),
    ] {
        let described = part["properties"].as_object().unwrap();
        assert_eq!(described.keys().cloned().collect::<BTreeSet<_>>(), keys_expected_for(&place, text));
        assert!(described.values().all(|key| key["description"].is_string()), "{part}");
        assert_eq!(part["additionalProperties"], false);
    }

    // A group's keys depend on its problem.
    let mut expected = keys_expected_for(&place, "groups: [{x: 1}]");
    place.write("reference.py", RIGHT_COUNT);
    expected.extend(keys_expected_for(&place, &format!("{COUNT_ABOVE}groups: [{{name: a, x: 1}}]")));
    let described = keys["groups"]["items"]["properties"].as_object().unwrap();
    assert_eq!(described.keys().cloned().collect::<BTreeSet<_>>(), expected);
    assert!(described.values().all(|key| key["description"].is_string()));
    assert_eq!(keys["groups"]["items"]["additionalProperties"], false);
}

#[test]
fn it_is_found_above_or_named_and_its_paths_start_from_it() {
    let place = Place::new();
    let text = "\u{feff}groups:\r\n  - { name: only, source: samples }\r\n";
    place.write("project/judge.yaml", text).write("project/deep/er/note", "");
    Ran::of(place.command("gen").current_dir(place.path("project/deep/er"))).exits(0);
    assert_eq!(place.read("project/cases/only/01.out"), "14\n");
    place.write("other/mine.yaml", text).judge("gen --config other/mine.yaml").exits(0);
    assert_eq!(place.tree("other/cases"), place.tree("project/cases"));
    place.judge("gen --config absent.yaml").refuses("absent.yaml: cannot read it");
}

#[test]
fn points_apply_at_once_and_other_changes_ask_for_gen() {
    let place = Place::new();
    place.script("fourteen", "echo 14");
    place
        .write("judge.yaml", "groups: [{name: s, source: samples, points: 10}]")
        .judge("run fourteen")
        .refuses("run `judge gen`");
    place.judge("gen").exits(0);
    let ran = place
        .write("judge.yaml", "groups: [{name: s, source: samples, points: 50}]")
        .judge("run fourteen")
        .says("score 25/50");
    assert_eq!(ran.err, "");
    place
        .write("judge.yaml", "groups: [{name: s, source: samples, points: 50, scoring: all}]")
        .judge("run fourteen")
        .says("score 0/50");
    place
        .write("judge.yaml", "groups: [{name: t, source: samples}]")
        .judge("run fourteen")
        .warns("`judge gen` renews it");
}

#[test]
fn limits_come_from_the_file_unless_a_flag_gives_them() {
    let place = Place::with_input("");
    let file = place.write("judge.yaml", "limits: { time: 100ms }").fixture("programs/works_briefly.c");
    assert_verdict(&place.result(file), "TLE", "100 ms");
    assert_verdict(&place.result(&format!("{file} --time-limit 5s")), "AC", "");
}

#[test]
fn the_manual_names_every_key() {
    let (place, manual) = (Place::new(), source_of("docs/configuration.md"));
    for text in ["x: 1", "limits: {x: 1}", "groups: [{x: 1}]", "languages: {c: {x: 1}}"] {
        for key in keys_expected_for(&place, text) {
            assert!(manual.contains(&format!("`{key}`")), "{key}");
        }
    }
}
