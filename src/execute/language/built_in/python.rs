//! Python.

use crate::execute::language::definition::{
    Debugging, Definition, Fitness, Functions, Harness, Hint, Implied, KeptCompiler, Linking, LoaderKind, Methods,
    OwnFile, Role, Shortcut, SourceName, Worker,
};
use crate::execute::language::spelling;
use crate::execute::language::syntax::{Declaration, Effect, Element, Need, Parameter, Reading, Script, Start, Syntax};
use regex::Regex;
use std::ops::Range;
use std::sync::LazyLock;

pub const PYTHON: Definition = Definition {
    id: "python",
    endings: &["py", "py3"],
    install: "Python 3.8 or later (the package python3)",
    source_name: SourceName::Fixed("submission.py"),
    compile: &["python3 -I {harness} --check"],
    shortcut: Shortcut::Keeping(KeptCompiler {
        start: "python3 -I {dir}/{harness} --check",
        file: WORKER,
        harness_step: None,
    }),
    run: "python3 -I -S {source}",
    out_of_memory: &["MemoryError"],
    hints,
    trial_program: Some("print(\"ready\")\n"),
    debugging: Debugging::Python,
    linking: Linking::Python,
    how_to_flush: ", with print(..., flush=True)",
    functions: Some(Functions {
        syntax: SYNTAX,
        harness: Harness {
            text: include_str!("../harness/harness.py"),
            role: Role::Loader {
                name: "judge_harness.py",
                kind: LoaderKind::Script,
                warms_programs: true,
                worker: Worker { file: Some(WORKER), forks: true, fitness },
            },
        },
        methods: Methods::OfSolutionClass("Solution()."),
        official_type: None,
        literal: spelling::scripts::python_literal,
        implied: |_| Implied::Nothing,
        rounds_large_numbers: false,
        respells_names: false,
    }),
    ..Definition::PLAIN
};

const WORKER: OwnFile = OwnFile { name: "judge_worker.py", text: include_str!("../harness/worker.py") };

/// A set of strings has another order in each fresh process, and the same one in all forks of a worker. A program that
/// depends on the order would have to be lucky only once.
fn fitness(source: &str) -> Fitness {
    const SET_OF_LITERALS: &str = r#"\{\s*("[^"\n]*"|'[^'\n]*')\s*,|set\s*\(\s*[\[(]?\s*["']"#;
    const ANY_SET: &str = r"\b(frozen)?set\b|\{\*|\{[^{}:]*(,|\bfor\b)[^{}:]*\}|\.keys\(\)\s*[-&|^]";
    static PATTERNS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        [SET_OF_LITERALS, ANY_SET].map(|pattern| Regex::new(pattern).expect("the patterns are fixed"))
    });

    let [set_of_literals, any_set] = &*PATTERNS;
    if set_of_literals.is_match(source) {
        Fitness::Unfit
    } else if any_set.is_match(source) {
        Fitness::NeedsNewSeeds
    } else {
        Fitness::Fit
    }
}

const PYTHON_2: &str = "this looks like Python 2, and it is judged as Python 3";
const LONG_NUMBER: &str = "Python refuses to turn a whole number of over 4,300 digits into text, or text into one, \
                           until `sys.set_int_max_str_digits(0)` is called";

fn hints(source: &str) -> Vec<Hint> {
    let mut hints = vec![Hint { after: "for integer string conversion", sentence: LONG_NUMBER }];
    for after in ["Missing parentheses in call to", "name 'raw_input' is not", "name 'xrange' is not"] {
        hints.push(Hint { after, sentence: PYTHON_2 });
    }
    if source.lines().next().is_some_and(|line| line.starts_with("#!") && line.contains("python2")) {
        hints.push(Hint { after: "", sentence: "its first line asks for Python 2, and it is judged as Python 3" });
    }
    hints
}

#[rustfmt::skip]
const READING: Reading = Reading {
    surely: &[
        "input (", "stdin", "__stdin__", "FileInput (", "open ( 0", "open ( file = 0", "read ( 0", "fdopen ( 0",
        "FileIO ( 0", "mmap ( 0",
    ],
    built_ins: &["input"],
    possibly: &[
        "input", "raw_input", "open", "read*", "load*", "genfromtxt", "fromfile", "eval", "exec", "getattr", "vars",
        "globals", "__import__", "__builtins__", "__dict__", "builtins", "importlib", "os", "posix", "io", "_io",
        "fileinput", "subprocess", "ctypes", "mmap", "socket", "getpass", "cmd", "linecache",
    ],
};

const SYNTAX: Syntax = Syntax {
    grammar: || tree_sitter_python::LANGUAGE.into(),
    literals: &["string_content"],
    unparsed: &[],
    declarations,
    start: Start::TopLevel(Script { effects, redirected, empty_statement: "pass" }),
    reading: READING,
};

/// An expression with none of these only names things.
const ACTIVE_KINDS: &[&str] = &["call", "for_in_clause", "list_splat"];

fn declarations(element: Element<'_>) -> Vec<Declaration<'_>> {
    match element.kind() {
        "function_definition" => Vec::from_iter(element.field("name").map(|name| function(name, element))),
        "class_definition" => {
            Vec::from_iter(element.field("name").map(|name| Declaration::Class { name, is_public: false }))
        }
        "assignment" => assigned(element),
        "for_statement" | "for_in_clause" => variables(element.field("left")),
        "named_expression" => variables(element.field("name")),
        "aliased_import" => variables(element.field("alias")),
        "as_pattern_target" => variables(element.child("identifier")),
        "lambda_parameters" => element.parts().into_iter().map(Declaration::Variable).collect(),
        _ => Vec::new(),
    }
}

fn assigned(assignment: Element<'_>) -> Vec<Declaration<'_>> {
    match (assignment.field("left"), assignment.field("right")) {
        (Some(name), Some(value)) if value.kind() == "lambda" => vec![function(name, value)],
        (target, Some(_)) => variables(target),
        // An annotation alone gives the name no value.
        (_, None) => Vec::new(),
    }
}

fn variables(target: Option<Element<'_>>) -> Vec<Declaration<'_>> {
    let Some(target) = target else { return Vec::new() };
    match target.kind() {
        "identifier" => vec![Declaration::Variable(target)],
        "pattern_list" | "tuple_pattern" | "list_pattern" => {
            target.parts().into_iter().map(Declaration::Variable).collect()
        }
        _ => Vec::new(),
    }
}

/// Its parameters are those that arguments reach by position.
fn function<'a>(name: Element<'a>, code: Element<'a>) -> Declaration<'a> {
    let mut parameters = Vec::new();
    for part in code.field("parameters").map(Element::parts).unwrap_or_default() {
        let pattern = match part.kind() {
            "typed_parameter" => part.parts().first().copied().unwrap_or(part),
            _ => part,
        };
        let need = match pattern.kind() {
            "positional_separator" => continue,
            "keyword_separator" | "dictionary_splat_pattern" => break,
            "list_splat_pattern" => Need::Rest,
            "default_parameter" | "typed_default_parameter" => Need::Optional,
            _ => Need::Required,
        };
        parameters.push(Parameter::new(pattern.field("name").or(Some(pattern)), part.field("type"), need));
    }
    if let Some(first) = parameters.first_mut() {
        first.may_be_receiver = ["self", "cls"].contains(&first.name.as_str());
    }
    Declaration::Function { name, parameters }
}

fn effects(statement: Element<'_>) -> Vec<Effect<'_>> {
    if statement.kind().contains("import") {
        let mut aliases = Vec::new();
        for code in statement.fields("name") {
            aliases.extend(code.field("alias").map(|name| Effect::Defines { name, code }));
        }
        return aliases;
    }

    let is_docstring = statement.kind() == "expression_statement"
        && statement.child("string").is_some()
        && !statement.contains(ACTIVE_KINDS);
    if is_docstring {
        return Vec::new();
    }

    match defined_name(statement) {
        Some(name) => vec![Effect::Defines { name, code: statement }],
        None => vec![Effect::Runs(statement)],
    }
}

/// From `sys.stdin = open("input.txt")` to the end of the block that it is in.
fn redirected(block: Element<'_>) -> Option<Range<usize>> {
    if block.kind() != "block" {
        return None;
    }
    let opens_own_file = |statement: &Element<'_>| {
        let code = statement.excerpt().replace(' ', "").replace('\'', "\"");
        code.strip_prefix("sys.stdin=open(\"").is_some_and(|path| !path.starts_with('/'))
    };
    Some(block.parts().into_iter().find(opens_own_file)?.range().start..block.range().end)
}

fn defined_name(statement: Element<'_>) -> Option<Element<'_>> {
    match statement.kind() {
        "function_definition" | "class_definition" => statement.field("name"),
        "decorated_definition" => statement.field("definition")?.field("name"),
        "expression_statement" => {
            let assignment = statement.child("assignment")?;
            let name = assignment.field("left")?;
            let value = assignment.field("right")?;
            let is_inert = value.kind() == "lambda" || !value.contains(ACTIVE_KINDS);
            if name.kind() == "identifier" && is_inert { Some(name) } else { None }
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_source_is_fit_for_a_worker_unless_it_may_make_a_set_of_strings() {
        for (source, expected) in [
            ("steps = {'U': (0, 1), 'D': (0, -1)}; offset = {}; print(f'{a} {b:.2f}')", Fitness::Fit),
            ("seen = set()", Fitness::NeedsNewSeeds),
            ("letters = {c for c in word}", Fitness::NeedsNewSeeds),
            ("both = a.keys() & b.keys()", Fitness::NeedsNewSeeds),
            ("for way in {'up', 'down'}: pass", Fitness::Unfit),
            ("colours = set(\"RGB\")", Fitness::Unfit),
        ] {
            assert_eq!(fitness(source), expected, "{source}");
        }
    }
}
