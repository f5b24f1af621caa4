//! JavaScript, on Node.js.

use crate::execute::language::definition::{
    Debugging, Definition, Fitness, Functions, Harness, Implied, Linking, LoaderKind, Methods, OwnFile, Role,
    SourceName, Worker,
};
use crate::execute::language::spelling;
use crate::execute::language::syntax::{Declaration, Effect, Element, Need, Parameter, Reading, Script, Start, Syntax};
use crate::wording::beginning;

pub const JAVASCRIPT: Definition = Definition {
    id: "javascript",
    endings: &["js", "cjs", "mjs"],
    install: "Node.js (the package nodejs)",
    source_name: SourceName::Fixed("submission.js"),
    compile: &["node {harness} --check"],
    run: "node --stack-size={stack_kib} --max-old-space-size={heap_mib} {source}",
    out_of_memory: &["heap out of memory", "Array buffer allocation failed", "Fatal process out of memory"],
    trial_program: Some("console.log(\"ready\");\n"),
    debugging: Debugging::Node,
    linking: Linking::JavaScript,
    functions: Some(Functions {
        syntax: SYNTAX,
        harness: Harness {
            text: include_str!("../harness/harness.js"),
            role: Role::Loader {
                name: "judge_harness.cjs",
                kind: LoaderKind::Script,
                warms_programs: false,
                worker: Worker { file: Some(WORKER), forks: false, fitness: |_| Fitness::Fit },
            },
        },
        methods: Methods::None,
        official_type: None,
        literal: spelling::scripts::javascript_literal,
        implied: |_| Implied::Nothing,
        rounds_large_numbers: true,
        respells_names: false,
    }),
    ..Definition::PLAIN
};

const WORKER: OwnFile = OwnFile { name: "judge_worker.cjs", text: include_str!("../harness/worker.js") };

const SYNTAX: Syntax = Syntax {
    grammar: || tree_sitter_javascript::LANGUAGE.into(),
    literals: &["string_fragment", "regex_pattern"],
    unparsed: &[],
    declarations,
    start: Start::TopLevel(Script { effects, redirected: |_| None, empty_statement: ";" }),
    reading: Reading {
        surely: &["stdin", "openStdin", "readFileSync (", "readFile (", "readSync (", "read ( 0", "createReadStream ("],
        built_ins: &[],
        possibly: &["require", "import", "process", "eval", "Function", "global", "globalThis"],
    },
};

/// A function with no parameters takes its `arguments` within so many bytes.
const START_OF_BODY: usize = 2000;

const FUNCTION_KINDS: &[&str] = &["function_expression", "arrow_function", "generator_function"];

/// An expression with none of these only names things.
const ACTIVE_KINDS: &[&str] = &["call_expression", "new_expression", "await_expression"];

/// The objects whose properties the harness looks through.
const EXPORTING_OBJECTS: &[&str] = &["exports", "module.exports", "this", "global", "globalThis"];

fn declarations(element: Element<'_>) -> Vec<Declaration<'_>> {
    let declarations = match element.kind() {
        "function_declaration" | "generator_function_declaration" | "method_definition" => {
            element.field("name").map(|name| vec![function(name, element)])
        }
        "class_declaration" => element.field("name").map(|name| vec![Declaration::Class { name, is_public: false }]),
        "variable_declarator" => assigned(element.field("name"), element.field("value")),
        "assignment_expression" => assigned(element.field("left"), element.field("right")),
        "export_specifier" => element.field("alias").map(|alias| vec![exported_as(alias)]),
        "export_statement" if element.child("default").is_some() => {
            element.field("value").or(element.field("declaration")).map(exported_whole)
        }
        "call_expression" if element.field("function").is_some_and(|called| called.text() == "Object.assign") => {
            exported_by_object_assign(element)
        }
        _ => None,
    };
    declarations.unwrap_or_default()
}

fn assigned<'a>(target: Option<Element<'a>>, value: Option<Element<'a>>) -> Option<Vec<Declaration<'a>>> {
    let (target, value) = (target?, value?);
    if target.text() == "module.exports" {
        return Some(exported_whole(value));
    }

    let is_function = FUNCTION_KINDS.contains(&value.kind());
    let declaration = match target.kind() {
        "identifier" if is_function => function(target, value),
        "identifier" => Declaration::Variable(target),
        "object_pattern" | "array_pattern" => return Some(destructured(target)),
        _ if !EXPORTING_OBJECTS.contains(&target.field("object")?.text()) => return None,
        _ => exported_as(target.field("property").or(target.field("index"))?),
    };
    Some(vec![declaration])
}

fn destructured(pattern: Element<'_>) -> Vec<Declaration<'_>> {
    pattern.parts().into_iter().map(|part| Declaration::Variable(part.field("value").unwrap_or(part))).collect()
}

/// The key is a name, or a string that holds one.
fn exported_as(key: Element<'_>) -> Declaration<'_> {
    let name = key.child("string_fragment").unwrap_or(key);
    if name.text() == "default" { Declaration::DefaultExport } else { Declaration::Export(name) }
}

fn exported_whole(value: Element<'_>) -> Vec<Declaration<'_>> {
    if value.kind() != "object" {
        return vec![Declaration::DefaultExport];
    }
    value.parts().into_iter().map(|member| exported_as(member.field("key").unwrap_or(member))).collect()
}

fn exported_by_object_assign(call: Element<'_>) -> Option<Vec<Declaration<'_>>> {
    match call.field("arguments")?.parts()[..] {
        [target, value] if EXPORTING_OBJECTS.contains(&target.text()) => Some(exported_whole(value)),
        _ => None,
    }
}

fn function<'a>(name: Element<'a>, code: Element<'a>) -> Declaration<'a> {
    let parts = match code.field("parameters") {
        Some(list) => list.parts(),
        None => Vec::from_iter(code.field("parameter")),
    };

    let mut parameters = Vec::new();
    for part in parts {
        let need = match part.kind() {
            "assignment_pattern" => Need::Optional,
            "rest_pattern" => Need::Rest,
            _ => Need::Required,
        };
        parameters.push(Parameter::new(part.field("left").or(Some(part)), None, need));
    }
    if parameters.is_empty() && beginning(code.text().as_bytes(), START_OF_BODY).contains("arguments") {
        parameters.push(Parameter::new(None, None, Need::Rest));
    }
    Declaration::Function { name, parameters }
}

fn effects(statement: Element<'_>) -> Vec<Effect<'_>> {
    let code = statement.field("declaration").unwrap_or(statement);
    match code.kind() {
        "import_statement" => imported_aliases(code),
        "hash_bang_line" | "empty_statement" => Vec::new(),
        "function_declaration" | "generator_function_declaration" | "class_declaration" => {
            Vec::from_iter(code.field("name").map(|name| Effect::Defines { name, code }))
        }
        "lexical_declaration" | "variable_declaration" => {
            let declarators = code.parts();
            if declarators.iter().all(|declarator| is_inert(declarator.field("value"))) {
                declarators.into_iter().flat_map(defined_by).collect()
            } else {
                vec![Effect::Runs(statement)]
            }
        }
        "export_statement" if is_inert(code.field("value")) => Vec::new(),
        "expression_statement" => match code.child("assignment_expression") {
            Some(assignment) if is_inert(assignment.field("right")) => defined_by(assignment),
            // Such as "use strict".
            _ if code.child("string").is_some() => Vec::new(),
            _ => vec![Effect::Runs(statement)],
        },
        _ => vec![Effect::Runs(statement)],
    }
}

fn imported_aliases(import: Element<'_>) -> Vec<Effect<'_>> {
    let mut aliases = Vec::new();
    for visit in import.walk() {
        aliases.extend(visit.element.field("alias").map(|name| Effect::Defines { name, code: visit.element }));
    }
    aliases
}

/// For a declarator or an assignment.
fn defined_by(code: Element<'_>) -> Vec<Effect<'_>> {
    let Some(target) = code.field("name").or(code.field("left")) else { return Vec::new() };
    if target.kind() != "object_pattern" {
        return vec![Effect::Defines { name: target.field("property").unwrap_or(target), code }];
    }
    // In `const { stdin: keys, stdout } = process`, only `keys` reads.
    let parts = target.parts().into_iter();
    parts.map(|part| Effect::Defines { name: part.field("value").unwrap_or(part), code: part }).collect()
}

/// Whether working out the value runs none of the code in it.
fn is_inert(value: Option<Element<'_>>) -> bool {
    let Some(value) = value else { return true };
    let mut walk = value.walk();
    while let Some(visit) = walk.next() {
        let kind = visit.element.kind();
        let is_import = visit.element.field("function").is_some_and(|called| called.text() == "require");
        if FUNCTION_KINDS.contains(&kind) || kind == "method_definition" || is_import {
            walk.skip_children();
        } else if ACTIVE_KINDS.contains(&kind) {
            return false;
        }
    }
    true
}
