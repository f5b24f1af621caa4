//! Swift.

use crate::execute::language::definition::{
    Call, Callee, Debugging, Definition, Functions, Harness, Implied, Methods, Role, SourceName,
};
use crate::execute::language::spelling;
use crate::execute::language::syntax::{Declaration, Effect, Element, Need, Parameter, Reading, Script, Start, Syntax};
use crate::model::ValueType;

pub const SWIFT: Definition = Definition {
    id: "swift",
    endings: &["swift"],
    install: "Swift 5 or later (swiftc)",
    source_name: SourceName::Fixed("submission.swift"),
    compile: &["swiftc -O -module-name submission -module-cache-path module-cache -o {exe} {source}"],
    out_of_memory: &["failed to allocate", "Could not allocate memory"],
    trial_program: Some("print(\"ready\")\n"),
    debugging: Debugging::Native,
    functions: Some(Functions {
        syntax: SYNTAX,
        harness: Harness { text: include_str!("../harness/harness.swift"), role: Role::Appended { call } },
        methods: Methods::OfSolutionClass("Solution()."),
        official_type: None,
        literal: spelling::swift::literal,
        implied: |_| Implied::Nothing,
        rounds_large_numbers: false,
        respells_names: false,
    }),
    ..Definition::PLAIN
};

#[rustfmt::skip]
const READING: Reading = Reading {
    surely: &["readLine (", "getchar*", "standardInput", "stdin", "STDIN_FILENO", "read ( 0", "fileDescriptor : 0"],
    built_ins: &[],
    possibly: &[
        "read*", "pread", "vscanf", "gets", "mmap", "open", "fopen", "fdopen", "File*", "InputStream", "URL",
        "contentsOfFile", "Process", "dlsym", "_silgen_name",
    ],
};

const SYNTAX: Syntax = Syntax {
    grammar: || tree_sitter_swift::LANGUAGE.into(),
    literals: &["line_str_text", "multi_line_str_text", "raw_str_part", "raw_str_end_part", "regex_literal"],
    unparsed: &[],
    declarations,
    start: Start::TopLevel(Script { effects, redirected: |_| None, empty_statement: "_ = 0" }),
    reading: READING,
};

/// What a parameter may hold in place of its official type.
#[rustfmt::skip]
const NUMBER_TYPES: &[&str] = &[
    "Int", "Int8", "Int16", "Int32", "Int64", "UInt", "UInt8", "UInt16", "UInt32", "UInt64", "Double", "Float",
];

fn call(callee: &Callee<'_>) -> Call {
    let mut reads = Vec::new();
    let mut arguments = Vec::new();
    for (index, parameter) in callee.signature.parameters.iter().enumerate() {
        let declared = callee.declaration.and_then(|function| function.parameters.get(index));
        let written_type = declared.map_or("", |declared| &declared.written_type);
        reads.push(format!("let judge{index} = {}", read(&parameter.value_type, written_type)));
        arguments.push(match declared.and_then(|declared| declared.label.as_ref()) {
            Some(label) => format!("{label}: judge{index}"),
            None => format!("judge{index}"),
        });
    }

    let (name, arguments) = (callee.name, arguments.join(", "));
    let expression = match callee.declaration {
        Some(_) => format!("{}{name}({arguments})", callee.receiver),
        None => format!("judge_unlabelled({name})({arguments})"),
    };
    Call { reads, expression, placeholders: Vec::new() }
}

fn read(value_type: &ValueType, written_type: &str) -> String {
    let number = |official| if NUMBER_TYPES.contains(&written_type) { written_type } else { official };
    match value_type {
        ValueType::Int => format!("{}(judgeInput.int())", number("Int")),
        ValueType::Long => format!("{}(judgeInput.long())", number("Int64")),
        ValueType::Double => format!("{}(judgeInput.double())", number("Double")),
        ValueType::Boolean => "judgeInput.boolean()".to_owned(),
        ValueType::String if written_type == "Character" => "Character(judgeInput.string())".to_owned(),
        ValueType::String if spelling::inside_brackets(written_type) == "Character" => {
            "[Character](judgeInput.string())".to_owned()
        }
        ValueType::String => "judgeInput.string()".to_owned(),
        ValueType::Array(item) => {
            format!("judgeInput.array({{ {} }})", read(item, spelling::inside_brackets(written_type)))
        }
    }
}

fn declarations(element: Element<'_>) -> Vec<Declaration<'_>> {
    match element.kind() {
        "function_declaration" => Vec::from_iter(function(element)),
        "class_declaration" => {
            Vec::from_iter(element.field("name").map(|name| Declaration::Class { name, is_public: false }))
        }
        "property_declaration" => element.fields("name").into_iter().map(Declaration::Variable).collect(),
        _ => Vec::new(),
    }
}

fn function(element: Element<'_>) -> Option<Declaration<'_>> {
    let mut parameters: Vec<Parameter> = Vec::new();
    for child in element.children() {
        if child.kind() == "parameter" {
            parameters.push(parameter(child));
        } else if child.kind() == "="
            && let Some(last) = parameters.last_mut()
        {
            last.need = Need::Optional;
        }
    }
    Some(Declaration::Function { name: element.field("name")?, parameters })
}

fn parameter(element: Element<'_>) -> Parameter {
    let name = element.field("name");
    let need = if element.child("...").is_some() { Need::Rest } else { Need::Required };
    let label = element.field("external_name").or(name).map(Element::excerpt);
    Parameter { label: label.filter(|label| label != "_"), ..Parameter::new(name, element.parts().pop(), need) }
}

fn effects(statement: Element<'_>) -> Vec<Effect<'_>> {
    let name = match statement.kind() {
        "import_declaration" | "typealias_declaration" | "directive" | "shebang_line" => return Vec::new(),
        "function_declaration" | "class_declaration" | "protocol_declaration" => statement.field("name"),
        "property_declaration" if is_inert(statement) => statement.field("name"),
        _ => None,
    };
    match name {
        Some(name) => vec![Effect::Defines { name, code: statement }],
        None => vec![Effect::Runs(statement)],
    }
}

/// Whether declaring the variable runs none of the code in it.
fn is_inert(property: Element<'_>) -> bool {
    let calls = &["call_expression", "constructor_expression"];
    property.fields("value").iter().all(|value| value.kind() == "lambda_literal" || !value.contains(calls))
}
