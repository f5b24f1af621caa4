//! Java.

use super::jvm::{FULL_HEAP, HARNESS, OUT_OF_MEMORY, POSSIBLE_READS, java, javac, keeping};
use crate::execute::language::definition::{Debugging, Definition, Functions, Implied, Linking, Methods, SourceName};
use crate::execute::language::spelling;
use crate::execute::language::syntax::{Declaration, Element, Need, Parameter, Reading, Start, Syntax};

pub const JAVA: Definition = Definition {
    id: "java",
    endings: &["java"],
    install: "a JDK, 11 or later (the package default-jdk)",
    source_name: SourceName::ByPublicClass("java"),
    compile: &[javac!("{source}")],
    shortcut: keeping(
        "java -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xmx1g -Xss400k -cp {dir} {dir}/JudgeCompiler.java",
    ),
    run: java!("{dir}"),
    out_of_memory: OUT_OF_MEMORY,
    other_run: Some(FULL_HEAP),
    trial_program: Some("class Main { public static void main(String[] a) { System.out.println(\"ready\"); } }\n"),
    debugging: Debugging::Jvm,
    linking: Linking::Java,
    how_to_flush: ", with System.out.flush(), or flush() on its own writer",
    functions: Some(Functions {
        syntax: SYNTAX,
        harness: HARNESS,
        methods: Methods::OfAnyClass("new CLASS()."),
        official_type: Some(spelling::java::official_type),
        literal: spelling::java::literal,
        implied,
        rounds_large_numbers: false,
        respells_names: false,
    }),
    ..Definition::PLAIN
};

#[rustfmt::skip]
const READING: Reading = Reading {
    surely: &[
        "System . in", "FileDescriptor . in", "System . console", "IO . readln",
        // After `import static java.lang.System.*`.
        "Scanner ( in )", "InputStreamReader ( in",
    ],
    built_ins: &[],
    possibly: POSSIBLE_READS,
};

const SYNTAX: Syntax = Syntax {
    grammar: || tree_sitter_java::LANGUAGE.into(),
    literals: &["string_fragment", "multiline_string_fragment", "character_literal"],
    unparsed: &[],
    declarations,
    start: Start::Main,
    reading: READING,
};

/// An import could not come before a package's name, and might clash with the file's own.
fn implied(source: &str) -> Implied {
    let mut words = source.split(|letter: char| !letter.is_alphanumeric());
    if words.any(|word| word == "import" || word == "package") {
        return Implied::Nothing;
    }
    Implied::StartOfFirstLine("import java.util.*; ")
}

fn declarations(element: Element<'_>) -> Vec<Declaration<'_>> {
    let declaration = match element.kind() {
        "method_declaration" => method(element),
        "class_declaration"
        | "interface_declaration"
        | "enum_declaration"
        | "record_declaration"
        | "annotation_type_declaration" => class(element),
        // The file is named after its public class even if the grammar cannot find where that ends.
        "ERROR" => class(element),
        _ => None,
    };
    Vec::from_iter(declaration)
}

fn class(element: Element<'_>) -> Option<Declaration<'_>> {
    let children = element.children();
    let keyword = children
        .iter()
        .position(|child| ["class", "interface", "enum", "record", "@interface"].contains(&child.kind()))?;

    let name = *children[keyword..].iter().find(|child| child.kind() == "identifier")?;
    let modifiers = children[..keyword].iter().rfind(|child| child.kind() == "modifiers");
    let is_public = modifiers.is_some_and(|modifiers| modifiers.child("public").is_some());
    Some(Declaration::Class { name, is_public })
}

fn method(element: Element<'_>) -> Option<Declaration<'_>> {
    // An abstract method has no body, and nothing to call.
    element.field("body")?;

    let mut parameters = Vec::new();
    for part in element.field("parameters")?.parts() {
        match part.kind() {
            "formal_parameter" => {
                let parameter =
                    parameters.push_mut(Parameter::new(part.field("name"), part.field("type"), Need::Required));
                // As in `int rows[][]`.
                parameter.written_type.extend(part.field("dimensions").map(Element::excerpt));
            }
            // The harness would have to pass it as one array.
            "spread_parameter" => {
                parameters.push(Parameter::new(part.child("variable_declarator"), None, Need::Required))
            }
            _ => {}
        }
    }
    Some(Declaration::Function { name: element.field("name")?, parameters })
}
