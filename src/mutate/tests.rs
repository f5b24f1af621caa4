//! Which mutants a source has. The command-line tests build and run them.

use super::dialect::Dialect;
use super::schema::Schema;

fn names(source: &str, dialect: Dialect) -> Vec<String> {
    Schema::new(source, dialect).unwrap().mutants().into_iter().map(|mutant| mutant.name).collect()
}

#[test]
fn each_kind_of_mutant_is_found_in_each_language() {
    let python = "def f(a, b):\n    if a < b and b > 3:\n        a += a * b\n    return min(a, b) // b\n";
    let braces = "f(long a, long b) {\nif (a < b && b > 3)\na += a * b;\nreturn min(a, b) / b; }";
    let sources = [
        (Dialect::Python, python.to_owned()),
        (Dialect::Cpp, format!("long {braces}")),
        (Dialect::Java, format!("class A {{ long {braces} }}")),
        (Dialect::JavaScript, format!("function {}", braces.replace("long ", ""))),
    ];
    for (dialect, source) in sources {
        let names = names(&source, dialect);
        for wanted in [
            "`a <= b` for `a < b` on line 2",
            "`4` for `3` on line 2",
            "`b > 3` for `a < b ",
            "no `a += a * b` on line 3",
            "`int32(a * b)` on line 3",
            "`a = double(a)` on line 3",
            "`max(a, b)` for `min(a, b)` on line 4",
        ] {
            assert!(names.iter().any(|name| name.starts_with(wanted)), "{dialect:?} lacks {wanted}: {names:#?}");
        }
    }
}

#[test]
fn what_a_compiler_must_know_beforehand_is_left_alone() {
    let source = "int t[5 + 2];\nconstexpr int g(int a) { return a < 2; }\n\
                  void f(int a) { const int n = 3; int u[n + 1]; std::array<int, 4> v; switch (a) { case 7: ; } }";
    assert_eq!(names(source, Dialect::Cpp), [""; 0]);
}

#[test]
fn a_line_that_a_compiler_refuses_costs_only_its_mutant() {
    let mut schema = Schema::new("bool f(int a) { return a < 5; }", Dialect::Cpp).unwrap();
    let before = schema.mutants().len();
    let line = schema.text().lines().position(|line| line.contains("a <= 5")).unwrap() + 1;
    assert!(schema.drop_lines(&[line]));
    assert_eq!(schema.mutants().len(), before - 1);
    assert!(!schema.text().contains("a <= 5") && schema.text().contains("a > 5"));
}

#[test]
fn a_long_source_keeps_an_even_share_of_its_mutants_and_the_value_of_each_sum() {
    let source = format!("double f(double a, double b) {{\n{}return a; }}", "g(a - b);\n".repeat(900));
    let schema = Schema::new(&source, Dialect::C).unwrap();
    assert!((200..=400).contains(&schema.mutants().len()));
    assert!(!schema.text().contains("&& (a - b)"));
}
