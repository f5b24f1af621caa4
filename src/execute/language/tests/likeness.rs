//! Which programs count as the same but for names, comments and layout.

use crate::execute::language::parsed_text::likeness_of;
use crate::model::SourceFile;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use regex::{Captures, Regex};

/// In each, `@N` is a name that the program chose, `~` may be any blanks, and `max` is a library's.
const PROGRAMS: [(&str, &str); 8] = [
    (
        "python",
        "import sys as @0\nclass @1:\n\tdef @2(@3,~@4=1):\n\t\t@3.@2~=~[@5 * 2 for @5 in range(@4)]\n\
         def @6(@7,~*@8):\n\t@9,~@10~=~0,~1\n\tfor @11 in @7:\n\t\t@9~=~max(@9,~@11 + 7)\n\treturn @9\n\
         print(@6(map(lambda @12: int(@12),~@0.stdin)))\n",
    ),
    (
        "c",
        "#include <stdio.h>\n#define @0 7\ntypedef struct @1 {~int @2;~} @3;\nint @4[@0],~*@5;\n\
         int @6(@3 *@7,~int @8)~{\n\tfor (int @9~=~0; @9 < @8; @9++) @8~=~max(@8,~@7->@2);\n\treturn @8;\n}\n",
    ),
    (
        "cpp",
        "#include <vector>\nusing @0 = long long;\nstruct @1 {~@0 @2;~};\n@0 @3(std::vector<@1> &@4)~{\n\t@0 @5~=~7,~@6;\n\
         \tfor (auto &[@7] : @4) @5~=~std::max(@5,~@7);\n\tfor (auto @8 : @4) @6~=~@8.@2;\n\treturn @5;\n}\n",
    ),
    (
        "java",
        "class @0 {\n\tint @1~=~7;\n\tint @2(int[] @3)~{\n\t\tint @4~=~0;\n\t\tfor (int @5 : @3) @4~=~Math.max(@4,~@5);\n\
         \t\tIntUnaryOperator @6~=~@7 -> @7 + this.@1;\n\t\treturn @6.applyAsInt(@4);\n\t}\n}\n",
    ),
    (
        "javascript",
        "function @0(@1,~@2 = 7)~{\n\tlet [@3,~@4]~=~[0,~1];\n\tfor (const @5 of @1) @3~=~Math.max(@3,~@5);\n\
         \treturn @1.map(@6 => @6 + @3).filter((@7,~@8) => @7 > @2);\n}\n",
    ),
    (
        "rust",
        "struct @0 {~@1: i64~}\nfn @2(@3: &[@0])~->~i64 {\n\tlet (mut @4,~@5)~=~(0,~7);\n\
         \tfor @6 in @3.iter().map(|@7| @7.@1)~{\n\t\t@4~=~@4.max(@6 + @5);\n\t}\n\tlet mut @8~=~@4;\n\t@8\n}\n",
    ),
    (
        "kotlin",
        "class @0(val @1: Int)\nfun @2(@3: List<@0>): Int {\n\tvar @4~=~7\n\tfor (@5 in @3)~{\n\t\t@4~=~max(@4,~@5.@1)\n\t}\n\
         \tval @6~=~@3.map {~@7 -> @7.@1~}\n\treturn @4 + @6.size\n}\n",
    ),
    (
        "swift",
        "struct @0 {\n\tvar @1: Int\n}\nfunc @2(_ @3: [@0])~->~Int {\n\tvar @4 =~ 7\n\tfor @5 in @3 {\n\t\t@4 = max(@4,~@5.@1)\n\t}\n\
         \tlet @6 = @3.map {~@7 in @7.@1~}\n\treturn @4 + @6.count\n}\n",
    ),
];
const NAMES: [&str; 16] =
    ["a", "b", "n", "xs", "best", "total", "Item", "go2", "the_rest", "합계", "tmp", "q", "Node", "acc", "left", "zz"];

fn likeness(language: &str, text: &str) -> Option<String> {
    likeness_of(&[SourceFile { name: "a".to_owned(), text: text.to_owned(), is_cut: false }], language)
}

/// The program with names, comments and layout that are drawn at random.
fn disguised(language: &str, program: &str, random: &mut ChaCha8Rng) -> String {
    let mut names = NAMES;
    names.shuffle(random);
    let indentation = ["\t", "  ", "    "].choose(random).unwrap();
    let comment = if language == "python" { "#" } else { "//" };

    let holes = Regex::new(r"@(\d+)|[~\t\n]").unwrap();
    let filled = holes.replace_all(program, |hole: &Captures<'_>| match &hole[0] {
        "~" => " ".repeat(random.random_range(0..3)),
        "\t" => indentation.to_string(),
        "\n" if random.random_bool(0.3) => format!(" {comment} max {}\n", names.choose(random).unwrap()),
        "\n" => "\n".repeat(random.random_range(1..3)),
        _ => names[hole[1].parse::<usize>().unwrap()].to_owned(),
    });
    filled.into_owned()
}

#[test]
fn names_comments_and_layout_never_change_a_likeness_and_anything_else_does() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for (language, program) in PROGRAMS {
        let first = disguised(language, program, &mut random);
        let original = likeness(language, &first);
        assert!(original.is_some(), "{first}");

        for _ in 0..10 {
            let text = disguised(language, program, &mut random);
            assert_eq!(likeness(language, &text), original, "{first}\n{text}");
        }
        for (old, new) in [("max(", "min("), (" 7", " 8"), ("~7", "~8"), ("@4", "@3")] {
            let Some((start, end)) = program.rsplit_once(old) else { continue };
            let text = disguised(language, &format!("{start}{new}{end}"), &mut random);
            assert_ne!(likeness(language, &text), original, "{first}\n{text}");
        }
    }
}

const PYTHON: &str = "def f(xs):\n    best = 0\n    for x in xs:\n        best = max(best, x)\n    best += 1\n    return best\n\
                      print(f([int(word) for word in input().split(' ')]), 'done')\n";

#[test]
fn indentation_and_strings_count_in_python_and_a_docstring_does_not() {
    let changed = |old: &str, new: &str| likeness("python", &PYTHON.replace(old, new)).unwrap();
    let original = likeness("python", PYTHON).unwrap();

    assert_ne!(changed("    best += 1", "        best += 1"), original);
    assert_ne!(changed("' '", "'  '"), original);
    assert_eq!(changed("(xs):\n", "(xs):\n    \"\"\"The largest.\"\"\"\n"), original);
    assert_eq!(changed("in xs:\n        best = ", "in xs: best = \\\n "), original);
}

#[test]
fn a_variable_does_not_make_a_library_method_of_its_name_the_programs_own() {
    let program = |variable: &str, method: &str| {
        let body = format!("{variable} = Math.{method}({variable}, 1);").repeat(6);
        likeness("javascript", &format!("let {variable} = 0; {body}")).unwrap()
    };
    assert_ne!(program("max", "max"), program("min", "min"));
    assert_eq!(program("max", "max"), program("best", "max"));
}

#[test]
fn there_is_no_likeness_without_a_grammar_or_enough_code() {
    assert_eq!(likeness("ruby", PYTHON), None);
    assert_eq!(likeness("python", "print(int(input()) * 2)\n"), None);
    assert!(likeness("python", "a, b = map(int, input().split())\nprint(a + b)\n").is_some());
    assert_eq!(likeness("python", &PYTHON.replace("xs:", "xs")), None);
    assert_eq!(
        likeness_of(&[SourceFile { name: "a".to_owned(), text: PYTHON.to_owned(), is_cut: true }], "python"),
        None
    );
}
