//! Keeps the structure that `docs/architecture.md` describes, by reading the source.

mod source;

use source::{Module, ModulePath, all_modules};
use std::collections::{BTreeMap, BTreeSet};

/// Each may import only those before it.
const LAYERS: [&str; 15] = [
    "wording",
    "model",
    "files",
    "config",
    "execute",
    "mutate",
    "problem",
    "suite",
    "grade",
    "stress",
    "classroom",
    "report",
    "cluster",
    "session",
    "cli",
];

const CARD_WORDS: [&str; 4] = ["card", "cards", "board", "boards"];
const CARD_FLAGS: [&str; 2] = ["\"pairs\"", "\"labels\""];
const MAY_MENTION_CARDS: [&str; 4] = ["problem::cards", "problem::built_in", "cli::flags", "problem::mod"];

/// For each file or folder, those beside it that it imports.
type Graph = BTreeMap<String, BTreeSet<String>>;

fn shared_length(first: &ModulePath, second: &ModulePath) -> usize {
    first.iter().zip(second).take_while(|(own, other)| own == other).count()
}

/// A folder stands for everything in it. So a cycle between any files shows as one between siblings.
fn imports_between_siblings(modules: &[Module]) -> Graph {
    let mut graph = Graph::new();
    for module in modules {
        for import in &module.imports {
            let depth = shared_length(&module.path, import);
            if depth < module.path.len() && depth < import.len() {
                graph.entry(module.path[..=depth].join("::")).or_default().insert(import[..=depth].join("::"));
            }
        }
    }
    graph
}

/// The nodes that are on a cycle or lead to one.
fn left_by_cycles(mut graph: Graph) -> Vec<String> {
    loop {
        let left: BTreeSet<String> = graph.keys().cloned().collect();
        graph.retain(|_, imports| !imports.is_disjoint(&left));
        if graph.len() == left.len() {
            return left.into_iter().collect();
        }
    }
}

#[test]
fn each_layer_imports_only_those_below_it() {
    let graph = imports_between_siblings(&all_modules());
    let top_level: BTreeSet<String> = all_modules().iter().map(|module| module.path[0].clone()).collect();
    assert_eq!(top_level, LAYERS.map(str::to_owned).into(), "give each folder of src/ its place in LAYERS");
    assert!(graph["cli"].contains("session"), "imports were not found");

    for (height, layer) in LAYERS.iter().enumerate() {
        for import in graph.get(*layer).into_iter().flatten() {
            assert!(LAYERS[..height].contains(&import.as_str()), "`{layer}` imports `{import}`, which is above it");
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_cycle() {
    let stuck = left_by_cycles(imports_between_siblings(&all_modules()));
    assert!(stuck.is_empty(), "there is a cycle among {stuck:#?}");
}

/// An import by way of a `mod.rs` above would hide which file it comes from, and so hide a cycle.
#[test]
fn no_file_imports_from_a_folder_that_holds_it() {
    let modules = all_modules();
    let is_module = |path: &[String]| modules.iter().any(|module| module.path == path);

    for module in &modules {
        for import in &module.imports {
            let depth = shared_length(&module.path, import);
            let is_its_own = depth == module.path.len();
            let names_a_sibling = depth < import.len() && is_module(&import[..=depth]);
            assert!(
                is_its_own || names_a_sibling,
                "{} imports {}; name the file that defines it",
                module.name(),
                import.join("::")
            );
        }
    }
}

#[test]
fn only_the_card_problem_and_its_released_names_mention_cards() {
    for module in all_modules() {
        if MAY_MENTION_CARDS.iter().any(|allowed| module.name().starts_with(allowed)) {
            continue;
        }
        let text = module.text.replace("card-judge", "").to_lowercase();
        let word = text.split(|letter: char| !letter.is_alphabetic()).find(|word| CARD_WORDS.contains(word));
        let flag = CARD_FLAGS.into_iter().find(|flag| text.contains(flag));
        assert_eq!(word.or(flag), None, "in {}", module.name());
    }
}

#[test]
fn a_cycle_is_found_however_its_imports_are_written() {
    let modules = |last: &str| {
        [
            Module::parse("a/one.rs", "use super::{two::Thing, four};"),
            Module::parse("a/two.rs", "fn f() { println!(\"{}\", crate::a::three::inner::g()) }"),
            Module::parse("a/three/inner.rs", last),
        ]
    };
    let cycle = |last: &str| left_by_cycles(imports_between_siblings(&modules(last)));

    assert_eq!(cycle("use super::super::one::Thing;"), ["a::one", "a::three", "a::two"]);
    assert_eq!(cycle("mod tests { use super::super::super::two; }"), ["a::one", "a::three", "a::two"]);
    assert!(cycle("// crate::a::one\nmod tests { use super::*; const A: &str = \"crate::a::one\"; }").is_empty());
}
