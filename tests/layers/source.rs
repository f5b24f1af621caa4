//! The library's files, and what each imports.

use std::path::Path;
use tree_sitter::{Node, Parser};
use walkdir::WalkDir;

/// From the crate's root, like `["grade", "checker", "kinds"]`.
pub type ModulePath = Vec<String>;

pub struct Module {
    pub path: ModulePath,
    pub is_folder: bool,
    pub text: String,
    /// Every path that starts with `crate` or `super`, in a `use` or not.
    pub imports: Vec<ModulePath>,
}

/// A word or a sign of the source, and the module that it stands in.
struct Token<'a> {
    text: &'a str,
    module: ModulePath,
}

/// Leaves out `lib.rs` and `main.rs`, which are above every layer, and files that are no modules.
pub fn all_modules() -> Vec<Module> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut modules = Vec::new();
    for entry in WalkDir::new(&root).min_depth(2).sort_by_file_name() {
        let file = entry.unwrap().into_path();
        if file.extension().is_some_and(|ending| ending == "rs") && file.with_file_name("mod.rs").exists() {
            let name = file.strip_prefix(&root).unwrap().to_str().unwrap();
            modules.push(Module::parse(name, &std::fs::read_to_string(&file).unwrap()));
        }
    }
    modules
}

impl Module {
    pub fn parse(file_name: &str, text: &str) -> Self {
        let stem = file_name.trim_end_matches(".rs");
        let path: ModulePath = stem.trim_end_matches("/mod").split('/').map(str::to_owned).collect();

        let mut parser = Parser::new();
        parser.set_language(&tree_sitter_rust::LANGUAGE.into()).unwrap();
        let tree = parser.parse(text, None).unwrap();
        let mut tokens = Vec::new();
        collect_tokens(tree.root_node(), text, &path, &mut tokens);

        Self { path, is_folder: stem.ends_with("/mod"), text: text.to_owned(), imports: imports_in(&tokens) }
    }

    pub fn name(&self) -> String {
        self.path.join("::") + if self.is_folder { "::mod" } else { "" }
    }
}

fn collect_tokens<'a>(node: Node<'_>, text: &'a str, module: &ModulePath, tokens: &mut Vec<Token<'a>>) {
    if node.kind().ends_with("comment") || node.kind().ends_with("string_literal") {
        return;
    }
    if node.child_count() == 0 {
        tokens.push(Token { text: &text[node.byte_range()], module: module.clone() });
    }

    let mut inner = module.clone();
    if node.kind() == "mod_item" {
        inner.push(text[node.child_by_field_name("name").unwrap().byte_range()].to_owned());
    }
    for child in node.children(&mut node.walk()) {
        collect_tokens(child, text, &inner, tokens);
    }
}

/// Goes by tokens and not by the tree, which has no paths inside a macro's arguments.
fn imports_in(mut tokens: &[Token<'_>]) -> Vec<ModulePath> {
    let mut imports = Vec::new();
    while let [first, second, ..] = tokens {
        if matches!(first.text, "crate" | "super") && second.text == "::" {
            read_paths(&mut tokens, first.module.clone(), &mut imports);
        } else {
            tokens = &tokens[1..];
        }
    }
    imports
}

/// Takes one path from the front of `tokens`, or several if it ends in braces.
fn read_paths(tokens: &mut &[Token<'_>], mut path: ModulePath, paths: &mut Vec<ModulePath>) {
    loop {
        match tokens.split_off_first().unwrap().text {
            "{" => return read_list(tokens, &path, paths),
            "crate" => path.clear(),
            "super" => path.truncate(path.len() - 1),
            "self" => {}
            name => path.push(name.to_owned()),
        }
        if tokens.first().is_none_or(|next| next.text != "::") {
            return paths.push(path);
        }
        tokens.split_off_first();
    }
}

fn read_list(tokens: &mut &[Token<'_>], start: &ModulePath, paths: &mut Vec<ModulePath>) {
    loop {
        match tokens[0].text {
            "}" => break,
            "," => *tokens = &tokens[1..],
            "as" => *tokens = &tokens[2..],
            _ => read_paths(tokens, start.clone(), paths),
        }
    }
    tokens.split_off_first();
}
