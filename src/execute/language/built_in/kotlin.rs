//! Kotlin, which runs through Java's harness.

use super::jvm::{FULL_HEAP, HARNESS, OUT_OF_MEMORY, POSSIBLE_READS, java, javac, keeping};
use crate::execute::language::definition::{Debugging, Definition, Functions, Implied, Linking, Methods, SourceName};
use crate::execute::language::spelling;
use crate::execute::language::syntax::{Declaration, Element, Need, Parameter, Reading, Start, Syntax};

pub const KOTLIN: Definition = Definition {
    id: "kotlin",
    endings: &["kt"],
    install: "the Kotlin compiler (kotlinc) and a JDK",
    source_name: SourceName::Fixed("Submission.kt"),
    compile: &[
        "java -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xmx1g -Xss16m \
         -cp {home:kotlinc}/lib/kotlin-compiler.jar org.jetbrains.kotlin.cli.jvm.K2JVMCompiler -no-reflect -d {out} {source}",
        javac!("{harness}"),
    ],
    shortcut: keeping(
        "java -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xmx1g -Xss6m \
         -cp {home:kotlinc}/lib/kotlin-compiler.jar {dir}/JudgeCompiler.java",
    ),
    run: java!("{dir}:{home:kotlinc}/lib/kotlin-stdlib.jar"),
    main_tool: Some("kotlinc"),
    out_of_memory: OUT_OF_MEMORY,
    other_run: Some(FULL_HEAP),
    trial_program: Some("fun main() = println(\"ready\")\n"),
    debugging: Debugging::Jvm,
    linking: Linking::Kotlin,
    how_to_flush: ", with System.out.flush(), or flush() on its own writer",
    functions: Some(Functions {
        syntax: SYNTAX,
        harness: HARNESS,
        methods: Methods::OfAnyClass("CLASS()."),
        official_type: Some(spelling::kotlin::official_type),
        literal: spelling::kotlin::literal,
        implied: |_| Implied::Nothing,
        rounds_large_numbers: false,
        respells_names: false,
    }),
    ..Definition::PLAIN
};

const SYNTAX: Syntax = Syntax {
    grammar: || tree_sitter_kotlin_ng::LANGUAGE.into(),
    literals: &["string_content", "character_literal"],
    unparsed: &[],
    declarations,
    start: Start::Main,
    reading: Reading {
        surely: &["readLine (", ":: readLine", "readln*", ". `in`", "System . console"],
        built_ins: &[],
        possibly: POSSIBLE_READS,
    },
};

fn declarations(element: Element<'_>) -> Vec<Declaration<'_>> {
    let declaration = match element.kind() {
        "function_declaration" => function(element),
        "type_alias" => alias(element),
        "class_declaration" => element.field("name").map(|name| Declaration::Class { name, is_public: false }),
        _ => None,
    };
    Vec::from_iter(declaration)
}

fn alias(element: Element<'_>) -> Option<Declaration<'_>> {
    Some(Declaration::TypeAlias { name: element.child("identifier")?, meaning: *element.parts().last()? })
}

fn function(element: Element<'_>) -> Option<Declaration<'_>> {
    let mut parameters: Vec<Parameter> = Vec::new();
    for child in element.child("function_value_parameters")?.children() {
        if child.kind() == "parameter" {
            let parts = child.parts();
            parameters.push(Parameter::new(parts.first().copied(), parts.last().copied(), Need::Required));
        } else if child.kind() == "=" {
            parameters.last_mut()?.need = Need::Optional;
        }
    }
    Some(Declaration::Function { name: element.field("name")?, parameters })
}
