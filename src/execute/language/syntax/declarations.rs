//! The functions, classes and other names that a file declares, and where.

use super::element::Element;
use super::rules::{Declaration, Need, Parameter, Syntax};
use std::collections::HashMap;

/// Aliases of aliases can double a type's length again and again.
const LONGEST_TYPE: usize = 1000;

#[derive(Default)]
pub struct Declarations {
    pub functions: Vec<Function>,
    pub variables: Vec<Variable>,
    pub exports: Vec<Export>,
    /// Each name that stands for a type, and that type as it is written.
    type_aliases: HashMap<String, String>,
    /// The first that is declared at the top level.
    pub public_class: Option<String>,
}

pub struct Function {
    pub name: String,
    pub parameters: Vec<Parameter>,
    pub scope: Scope,
    /// Whether the grammar accepts all of it.
    pub is_complete: bool,
    pub line: usize,
    /// Its first byte in the source.
    pub start: usize,
}

pub struct Variable {
    pub name: String,
    pub is_top_level: bool,
    pub line: usize,
    pub start: usize,
}

pub struct Export {
    /// The default export has none.
    pub name: Option<String>,
    pub line: usize,
    pub start: usize,
}

/// What is nearest around a declaration.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Scope {
    TopLevel,
    Class(String),
    Function,
}

/// A scope that the walk is inside, and the depth of the element that opened it.
struct OpenScope {
    scope: Scope,
    depth: usize,
}

impl Function {
    pub fn takes(&self, count: usize) -> bool {
        let required = self.parameters.iter().filter(|parameter| parameter.need == Need::Required).count();
        let has_rest = self.parameters.iter().any(|parameter| parameter.need == Need::Rest);
        required <= count && (count <= self.parameters.len() || has_rest)
    }

    pub fn class(&self) -> Option<&str> {
        match &self.scope {
            Scope::Class(name) => Some(name),
            Scope::TopLevel | Scope::Function => None,
        }
    }
}

impl Declarations {
    pub fn of(root: Element<'_>, syntax: &Syntax) -> Self {
        let mut declarations = Self::default();
        let mut open_scopes: Vec<OpenScope> = Vec::new();

        for visit in root.walk() {
            while open_scopes.last().is_some_and(|open| open.depth >= visit.depth) {
                open_scopes.pop();
            }

            let scope = open_scopes.last().map_or(&Scope::TopLevel, |open| &open.scope);
            let mut opened = None;
            for declaration in (syntax.declarations)(visit.element) {
                opened = declarations.add(declaration, visit.element, scope).or(opened);
            }
            if let Some(scope) = opened {
                open_scopes.push(OpenScope { scope, depth: visit.depth });
            }
        }
        declarations
    }

    /// Returns the scope that the declaration opens.
    fn add(&mut self, declaration: Declaration<'_>, element: Element<'_>, scope: &Scope) -> Option<Scope> {
        let line = element.line();
        let start = element.range().start;
        let is_top_level = *scope == Scope::TopLevel;

        match declaration {
            Declaration::Function { name, mut parameters } => {
                if matches!(scope, Scope::Class(_)) {
                    parameters.retain(|parameter| !parameter.may_be_receiver);
                }
                let is_complete = !element.has_error();
                let scope = scope.clone();
                self.functions.push(Function { name: name.excerpt(), parameters, scope, is_complete, line, start });
                return Some(Scope::Function);
            }
            Declaration::Class { name, is_public } => {
                if is_public && is_top_level && self.public_class.is_none() {
                    self.public_class = Some(name.excerpt());
                }
                return Some(Scope::Class(name.excerpt()));
            }
            Declaration::TypeAlias { name, meaning } => {
                let meaning = self.without_aliases(&meaning.excerpt());
                if meaning.len() <= LONGEST_TYPE {
                    self.type_aliases.insert(name.excerpt(), meaning);
                }
            }
            Declaration::Variable(name) => {
                self.variables.push(Variable { name: name.excerpt(), is_top_level, line, start });
            }
            Declaration::Export(name) => self.exports.push(Export { name: Some(name.excerpt()), line, start }),
            Declaration::DefaultExport => self.exports.push(Export { name: None, line, start }),
        }
        None
    }

    pub fn without_aliases(&self, written_type: &str) -> String {
        let ends_name = |letter: char| !letter.is_alphanumeric() && letter != '_';
        let mut plain = String::new();
        for piece in written_type.split_inclusive(ends_name) {
            let name = piece.trim_end_matches(ends_name);
            plain += self.type_aliases.get(name).map_or(name, String::as_str);
            plain += &piece[name.len()..];
        }
        plain
    }

    pub fn functions_named(&self, name: &str) -> impl Iterator<Item = &Function> {
        self.functions.iter().filter(move |function| function.name == name)
    }

    /// Whether any variable or parameter has this name.
    pub fn has_variable(&self, name: &str) -> bool {
        let mut parameters = self.functions.iter().flat_map(|function| &function.parameters);
        self.variables.iter().any(|variable| variable.name == name)
            || parameters.any(|parameter| parameter.name == name)
    }

    /// The first byte of each declaration that may give this name its meaning, in order.
    pub fn places_of(&self, name: &str) -> Vec<usize> {
        let mut places: Vec<usize> = self.functions_named(name).map(|function| function.start).collect();
        for variable in &self.variables {
            if variable.is_top_level && variable.name == name {
                places.push(variable.start);
            }
        }
        places.extend(self.exports.iter().map(|export| export.start));
        places.sort_unstable();
        places
    }
}
