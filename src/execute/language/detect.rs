//! Tells a function from a program, by the outline of its code.

use super::syntax::{Quotes, Syntax};
use crate::model::{Signature, Style};
use regex_lite::Regex;
use std::collections::HashSet;
use std::ops::Range;

pub struct Outline<'a> {
    syntax: &'a Syntax,
    /// Without comments or strings.
    code: String,
    /// How many brackets are open before each byte, and at the end.
    depths: Vec<u32>,
    functions: Vec<Function>,
}

struct Function {
    name: Range<usize>,
    /// Without spaces.
    parameters: Vec<String>,
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the patterns are fixed, and each is tested")
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|character: char| !character.is_alphanumeric() && character != '_').filter(|word| !word.is_empty())
}

fn parameters(after_name: &str) -> Vec<String> {
    const LONGEST_LIST: usize = 2000;
    let (mut depth, mut list) = (0, vec![String::new()]);
    for character in after_name.chars().take(LONGEST_LIST).skip_while(|&character| character != '(').skip(1) {
        match character {
            ')' if depth <= 0 => break,
            ',' if depth <= 0 => list.push(String::new()),
            _ if character.is_whitespace() => {}
            _ => list.last_mut().into_iter().for_each(|last| last.push(character)),
        }
        depth += i32::from("([{<".contains(character)) - i32::from(")]}>".contains(character));
    }
    list.retain(|parameter| !parameter.is_empty());
    list
}

impl<'a> Outline<'a> {
    pub fn new(source: &str, syntax: &'a Syntax) -> Self {
        let code = syntax.code_of(source);
        let mut depths = vec![0u32];
        for byte in code.bytes() {
            let depth = depths[depths.len() - 1] + u32::from(b"([{".contains(&byte));
            depths.push(depth.saturating_sub(b")]}".contains(&byte).into()));
        }
        let function = |found: regex_lite::Captures<'_>| {
            let name = found.iter().skip(1).flatten().next()?.range();
            Some(Function { parameters: parameters(&code[name.end..]), name })
        };
        let functions = pattern(syntax.definition).captures_iter(&code).filter_map(function).collect();
        Self { syntax, code, depths, functions }
    }

    fn named(&self, name: &str) -> impl Iterator<Item = &Function> {
        self.functions.iter().filter(move |function| self.code[function.name.clone()] == *name)
    }

    pub fn leaves_brackets_open(&self) -> bool {
        self.depths[self.code.len()] > 0
    }

    /// The style, or what is missing for either.
    pub fn style(&self, signature: &Signature, asked: Option<Style>) -> Result<Style, String> {
        let arity = signature.parameters.len();
        // Parameters with defaults may follow those that the judge passes.
        let takes_arguments = |function: &&Function| {
            let required = function.parameters.iter().filter(|parameter| !parameter.contains('=')).count();
            let is_variadic = function.parameters.iter().any(|parameter| parameter.starts_with(['*', '.']));
            is_variadic || (required..=function.parameters.len()).contains(&arity)
        };
        let is_alias = |statement: &Range<usize>| {
            self.assigned_by(statement) == Some(signature.name.as_str()) && self.defined_by(statement).is_none()
        };
        let statements = if self.syntax.is_script { self.statements() } else { Vec::new() };
        let solution = self.named(signature.name.as_str()).find(takes_arguments);
        let is_function = solution.is_some() || statements.iter().any(is_alias);
        let (runs, reads) = if self.syntax.is_script {
            let mut actions = statements
                .iter()
                .filter(|statement| self.is_action(statement) && self.assigned_by(statement).is_none());
            (actions.next().is_some(), !self.reaching(&statements, &pattern(self.syntax.reads_input)).is_empty())
        } else {
            let has_main = self.named("main").next().is_some();
            (has_main, has_main && pattern(self.syntax.reads_input).is_match(&self.code))
        };
        let is_official = !self.syntax.grid_type.is_empty()
            && solution.is_some_and(|function| {
                function.parameters.iter().any(|parameter| parameter.contains(self.syntax.grid_type))
            });
        let is_like_solution = |function: &&Function| {
            let first = signature.parameters.first().map_or("", |parameter| &parameter.name);
            function.parameters.len() == arity
                && function.parameters.first().is_some_and(|parameter| parameter.contains(first))
        };
        let misnamed = self.functions.iter().find(is_like_solution);
        match asked {
            Some(Style::Program) => Ok(Style::Program),
            None if reads && !is_official => Ok(Style::Program),
            _ if is_function => Ok(Style::Function),
            None if runs && misnamed.is_none() => Ok(Style::Program),
            _ => Err(match (self.named(signature.name.as_str()).next(), misnamed) {
                (Some(function), _) if function.parameters.first().is_some_and(|first| first == "self") => {
                    format!("expected {signature} at the top level, but it is a method of a class")
                }
                (Some(function), _) => {
                    format!("expected {signature} with {arity} parameters, but it has {}", function.parameters.len())
                }
                (_, Some(function)) => format!(
                    "no function {signature} is defined; is `{}` meant to be it?",
                    &self.code[function.name.clone()]
                ),
                _ => format!("no function {signature} is defined, and nothing reads standard input"),
            }),
        }
    }

    /// A script's statements at the top level, each with the block that it opens.
    fn statements(&self) -> Vec<Range<usize>> {
        let mut statements: Vec<Range<usize>> = Vec::new();
        let (mut start, mut is_open) = (0, false);
        let is_python = self.syntax.quotes == Quotes::Python;
        for line in self.code.split_inclusive(|character| character == '\n' || character == ';' && !is_python) {
            let text = line.trim();
            let goes_on = is_open
                || self.depths[start] > 0
                || is_python && line.starts_with([' ', '\t'])
                || text.starts_with(['.', '{'])
                || words(text)
                    .next()
                    .is_some_and(|word| ["else", "elif", "except", "finally", "catch"].contains(&word));
            match statements.last_mut() {
                _ if text.is_empty() || text == ";" => {}
                Some(last) if goes_on => last.end = start + line.len(),
                _ => statements.push(start..start + line.len()),
            }
            is_open = text.ends_with(['\\', '=', ','])
                || text.ends_with("=>")
                || text.starts_with('@')
                || is_open && text.is_empty();
            start += line.len();
        }
        statements
    }

    /// The function or type that a statement defines.
    fn defined_by(&self, statement: &Range<usize>) -> Option<&str> {
        let mut words = words(&self.code[statement.clone()])
            .skip_while(|word| ["final", "private", "public", "export"].contains(word));
        if words.next().is_some_and(|word| ["class", "struct", "enum", "extension"].contains(&word)) {
            return words.next();
        }
        let first =
            self.functions.get(self.functions.partition_point(|function| function.name.start < statement.start))?;
        let lead = self.code.get(statement.start..first.name.start).filter(|_| first.name.start < statement.end)?;
        let is_own = self.depths[first.name.start] == 0 && (!lead.trim().contains('\n') || lead.starts_with('@'));
        is_own.then(|| &self.code[first.name.clone()])
    }

    fn assigned_by(&self, statement: &Range<usize>) -> Option<&str> {
        let (target, _) = self.code[statement.clone()].split_once('=')?;
        let mut names = words(target).filter(|word| !["const", "let", "var", "export"].contains(word));
        names.next().filter(|_| names.next().is_none() && !target.contains(['(', '[', '.']))
    }

    fn is_action(&self, statement: &Range<usize>) -> bool {
        let is_import = words(&self.code[statement.clone()])
            .next()
            .is_none_or(|word| ["import", "from", "typealias"].contains(&word));
        !is_import && self.defined_by(statement).is_none()
    }

    /// The statements that run code matching `sought`, themselves or through what others define.
    fn reaching(&self, statements: &[Range<usize>], sought: &Regex) -> Vec<Range<usize>> {
        const LONGEST_CHAIN: usize = 16;
        // `input = sys.stdin.readline` reads nothing yet; it only gives reading another name.
        let names_later_use = |statement: &Range<usize>| {
            let text = &self.code[statement.clone()];
            let is_deferred = text.contains("lambda") || !text.contains('(') && !words(text).any(|word| word == "for");
            self.defined_by(statement).or(self.assigned_by(statement).filter(|_| is_deferred))
        };
        let mut names: HashSet<&str> = HashSet::new();
        let reaches = |statement: &Range<usize>, names: &HashSet<&str>| {
            let text = &self.code[statement.clone()];
            words(text).any(|word| names.contains(word)) || sought.is_match(text)
        };
        for _ in 0..LONGEST_CHAIN {
            let found: HashSet<&str> =
                statements.iter().filter(|statement| reaches(statement, &names)).filter_map(names_later_use).collect();
            if std::mem::replace(&mut names, found) == names {
                break;
            }
        }
        let runs = |statement: &&Range<usize>| self.is_action(statement) && names_later_use(statement).is_none();
        statements.iter().filter(runs).filter(|statement| reaches(statement, &names)).cloned().collect()
    }

    /// The source with its own top-level calls of `name` blanked, if it makes any.
    pub fn without_calls(&self, source: &str, name: &str) -> Option<String> {
        if !self.syntax.is_script {
            return None;
        }
        let mut calls = self.reaching(&self.statements(), &pattern(&format!(r"\b{name}\s*\(")));
        // `module.exports = solution` names the function without calling it.
        calls.retain(|call| self.code[call.clone()].contains('('));
        let mut quiet = source.to_owned();
        for call in calls.iter().rev() {
            quiet.replace_range(call.clone(), &"\n".repeat(source[call.clone()].matches('\n').count()));
        }
        (!calls.is_empty()).then_some(quiet)
    }

    /// Each class, where it is declared, and whether it is public.
    fn classes(&self) -> Vec<(&str, usize, bool)> {
        let declaration = pattern(r"\b(public\s+(?:\w+\s+){0,3}?)?(?:class|interface|enum|record)\s+([^\s<({:;/]+)");
        let class = |found: regex_lite::Captures<'_>| {
            found.get(2).map(|name| (&self.code[name.range()], name.start(), found.get(1).is_some()))
        };
        declaration.captures_iter(&self.code).filter_map(class).collect()
    }

    pub fn public_class(&self) -> Option<&str> {
        self.classes().into_iter().find(|&(_, at, is_public)| is_public && self.depths[at] == 0).map(|(name, ..)| name)
    }

    /// The innermost class around the function with that name.
    pub fn class_around(&self, name: &str) -> Option<&str> {
        let start = self.named(name).next()?.name.start;
        let encloses = |&(_, at, _): &(&str, usize, bool)| at < start && self.depths[at] + 1 == self.depths[start];
        self.classes().into_iter().rfind(encloses).map(|(name, ..)| name)
    }
}
