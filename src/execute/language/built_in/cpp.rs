//! C++.

use super::c::NOT_STATIC;
use crate::execute::language::definition::{
    Call, Callee, Debugging, Definition, Functions, Harness, Implied, Linking, Methods, Role, Shortcut, SourceName,
    Variation,
};
use crate::execute::language::spelling;
use crate::execute::language::syntax::{Declaration, Element, Need, Parameter, Reading, Start, Syntax};
use crate::model::ValueType;

pub const CPP: Definition = Definition {
    id: "cpp",
    endings: &["cpp", "cc", "cxx", "c++"],
    install: "a C++ compiler (the package g++ or clang)",
    source_name: SourceName::Fixed("submission.cpp"),
    // C++20, by the name that GCC 9 knows too.
    compile: &["c++ -std=gnu++2a -O2 -DONLINE_JUDGE -pipe -pthread -static -s -o {exe} {source}"],
    check_option: Some("-fsyntax-only"),
    shortcut: Shortcut::Precompiling,
    static_archive: Some("libstdc++.a"),
    out_of_memory: &["std::bad_alloc"],
    other_builds: OTHER_STANDARDS,
    trial_program: Some("#include <cstdio>\n#include <new>\nint main() { std::puts(\"ready\"); }\n"),
    debugging: Debugging::CFamily,
    linking: Linking::C,
    how_to_flush: ", with std::endl or fflush(stdout)",
    functions: Some(Functions {
        syntax: SYNTAX,
        harness: Harness {
            text: include_str!("../harness/harness.cpp"),
            role: Role::Linked { name: "judge_harness.cpp", appended: include_str!("../harness/appended.cpp"), call },
        },
        methods: Methods::OfSolutionClass("Solution()."),
        official_type: Some(spelling::cpp::official_type),
        literal: spelling::cpp::literal,
        implied: |_| Implied::LinesBefore(include_str!("../harness/implied.cpp")),
        rounds_large_numbers: false,
        respells_names: false,
    }),
    ..Definition::PLAIN
};

/// Each standard takes names, such as `numbers` or `data`, that were free for a contestant's globals.
const OTHER_STANDARDS: &[Variation] = &[
    standard("-std=gnu++17", &["ambiguous", "redeclared", "operator>>", "concept", "requires", "char8_t"]),
    standard("-std=gnu++14", &["ambiguous", "redeclared", "dynamic exception", "register"]),
    standard("-std=gnu++11", &["gets"]),
    standard("-std=gnu++2b", &["C++23", "c++23", "is not a member of", "no member named"]),
    NOT_STATIC,
];

const fn standard(becomes: &'static str, after: &'static [&'static str]) -> Variation {
    Variation { after, word: "-std=gnu++2a", becomes }
}

#[rustfmt::skip]
const READING: Reading = Reading {
    surely: &[
        "cin", "wcin", "stdin", "STDIN_FILENO", "scanf*", "vscanf", "wscanf", "getchar*", "getwchar*", "gets",
        "read ( 0", "fdopen ( 0", "fstat ( 0",
    ],
    built_ins: &[],
    possibly: &[
        "read*", "pread*", "recv*", "mmap*", "splice", "sendfile", "dup*", "open*", "fopen*", "fdopen", "popen",
        "system", "exec*", "syscall", "asm", "__*", "_IO_*", "dlsym", "ifstream", "fstream", "filebuf",
        "stdio_filebuf", "# #",
    ],
};

const SYNTAX: Syntax = Syntax {
    grammar: || tree_sitter_cpp::LANGUAGE.into(),
    literals: &["string_content", "raw_string_content", "character", "system_lib_string"],
    unparsed: &["preproc_arg"],
    declarations,
    start: Start::Main,
    reading: READING,
};

fn call(callee: &Callee<'_>) -> Call {
    let signature = callee.signature;
    let mut reads = Vec::new();
    let mut arguments = Vec::new();
    for (index, parameter) in signature.parameters.iter().enumerate() {
        let value_type = &parameter.value_type;
        let (official, sent, depth) = (read_as(value_type), sent_as(value_type), spelling::depth_of(value_type));
        reads.push(format!("auto&& judge_{index} = judge_argument<{index}, {official}, {sent}, {depth}>();"));
        arguments.push(format!("static_cast<decltype(judge_{index})>(judge_{index})"));
    }

    let (receiver, address) =
        if callee.receiver.is_empty() { ("", "::") } else { ("(new Solution())->", "&Solution::") };
    let needed_headers = ["vector", "string"].into_iter().filter(|name| reads.concat().contains(name));
    let placeholders = vec![
        ("JUDGE_INCLUDES", needed_headers.map(|name| format!("#include <{name}>\n")).collect()),
        ("JUDGE_ADDRESS", format!("{address}{}", signature.name)),
        ("JUDGE_RETURNS_TEXT", (*signature.result.innermost() == ValueType::String).to_string()),
    ];
    Call { reads, expression: format!("{receiver}{}({})", signature.name, arguments.join(", ")), placeholders }
}

/// The official type, as the harness names it.
fn read_as(value_type: &ValueType) -> String {
    match value_type {
        ValueType::Int => "judge_int".to_owned(),
        ValueType::Double => "judge_double".to_owned(),
        ValueType::String => "std::string".to_owned(),
        ValueType::Array(item) => format!("std::vector<{}>", read_as(item)),
        ValueType::Long | ValueType::Boolean => spelling::cpp::official_type(value_type),
    }
}

fn sent_as(value_type: &ValueType) -> String {
    match value_type.innermost() {
        ValueType::String => "judge_text".to_owned(),
        other => spelling::cpp::official_type(other),
    }
}

fn declarations(element: Element<'_>) -> Vec<Declaration<'_>> {
    let declaration = match element.kind() {
        "function_definition" => function(element),
        "init_declarator" => variable(element),
        "type_definition" => alias(element.field("declarator"), element.field("type")),
        "alias_declaration" => alias(element.field("name"), element.field("type")),
        "preproc_def" | "preproc_function_def" => element.field("name").map(Declaration::Variable),
        "class_specifier" | "struct_specifier" if element.field("body").is_some() => {
            element.field("name").map(|name| Declaration::Class { name, is_public: false })
        }
        _ => None,
    };
    Vec::from_iter(declaration)
}

fn alias<'a>(name: Option<Element<'a>>, meaning: Option<Element<'a>>) -> Option<Declaration<'a>> {
    Some(Declaration::TypeAlias { name: name?, meaning: meaning? })
}

fn function(definition: Element<'_>) -> Option<Declaration<'_>> {
    let mut declarator = definition.field("declarator")?;
    while declarator.kind() != "function_declarator" {
        declarator = inner_declarator(declarator)?;
    }
    Some(Declaration::Function { name: declared_name(declarator), parameters: parameters(declarator)? })
}

fn variable(declarator: Element<'_>) -> Option<Declaration<'_>> {
    let name = declared_name(declarator);
    let value = declarator.field("value")?;
    if value.kind() == "lambda_expression" {
        let parameters = value.field("declarator").and_then(parameters).unwrap_or_default();
        return Some(Declaration::Function { name, parameters });
    }
    Some(Declaration::Variable(name))
}

/// What is left of a declarator without its outermost `*`, `&`, `[]` or `()`.
fn inner_declarator(declarator: Element<'_>) -> Option<Element<'_>> {
    match declarator.kind() {
        "reference_declarator" | "parenthesized_declarator" | "attributed_declarator" => {
            declarator.parts().first().copied()
        }
        _ => declarator.field("declarator"),
    }
}

fn declared_name(mut declarator: Element<'_>) -> Element<'_> {
    while let Some(inner) = inner_declarator(declarator) {
        declarator = inner;
    }
    declarator
}

fn parameters(declarator: Element<'_>) -> Option<Vec<Parameter>> {
    let mut parameters = Vec::new();
    for child in declarator.field("parameters")?.children() {
        let need = match child.kind() {
            "parameter_declaration" if child.text() != "void" => Need::Required,
            "optional_parameter_declaration" => Need::Optional,
            "variadic_parameter_declaration" | "..." => Need::Rest,
            _ => continue,
        };
        let declarator = child.field("declarator");
        let parameter = parameters.push_mut(Parameter::new(declarator.map(declared_name), child.field("type"), need));

        // Only such a reference cannot take a literal.
        let is_reference = declarator.is_some_and(|own| own.text().starts_with('&') && !own.text().starts_with("&&"));
        if is_reference && child.child("type_qualifier").is_none() {
            parameter.written_type.push('&');
        }
    }
    Some(parameters)
}
