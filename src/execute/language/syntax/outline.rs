//! What the judge needs to know of a file, kept after its tree is gone.

use super::declarations::Declarations;
use super::element::Element;
use super::reading::{first_possible_read, sure_reads};
use super::rules::{Script, Start, Syntax};
use super::statements::{Statement, running, statements_of};
use super::tokens::{Token, TokenKind, tokens_of};
use tree_sitter::Tree;

const MAIN: &str = "main";
const MOST_TOKENS_IN_HEADER: usize = 40;

/// A name before a `(`, where the grammar cannot say whether it is declared or called.
pub struct PossibleFunction {
    name: String,
    pub line: usize,
    /// What follows the name as far as the first `)`, without spaces.
    pub parameters: String,
}

pub struct Outline {
    pub declarations: Declarations,
    /// Whether the grammar accepts the whole file. If not, the compiler still may, and the
    /// declarations may be incomplete.
    pub is_complete: bool,
    /// The line where it starts to run as a program: `main`, or the first statement that runs.
    pub start_line: Option<usize>,
    /// The first line at which, as a program, it reads standard input.
    pub reading_line: Option<usize>,
    /// The first line with anything that standard input could be read with.
    pub possible_reading_line: Option<usize>,
    /// Only an incomplete outline has any.
    possible_functions: Vec<PossibleFunction>,
    /// Only a script has any.
    statements: Vec<Statement>,
    syntax: &'static Syntax,
}

impl Outline {
    /// With no tree, the outline rests on the words of the text.
    pub fn new(text: &str, tree: Option<&Tree>, syntax: &'static Syntax) -> Self {
        let root = tree.map(|tree| Element::root(tree, text));
        let tokens = tokens_of(text, root, syntax);
        let declarations = root.map(|root| Declarations::of(root, syntax)).unwrap_or_default();
        let is_complete = root.is_some_and(|root| !root.has_error());
        let reads = sure_reads(&tokens, &syntax.reading, &declarations);
        let first_read = reads.first().map(|token| token.line);

        let mut outline = Self {
            declarations,
            is_complete,
            start_line: None,
            reading_line: None,
            possible_reading_line: first_read.or_else(|| first_possible_read(&tokens, &syntax.reading)),
            possible_functions: if is_complete { Vec::new() } else { possible_functions(&tokens) },
            statements: Vec::new(),
            syntax,
        };

        match (&syntax.start, root) {
            (Start::Main, _) => outline.start_at_main(first_read),
            (Start::TopLevel(script), Some(root)) if !root.is_error() => {
                outline.start_at_top_level(statements_of(root, script, &tokens), &reads_of_case(reads, root, script));
            }
            // With no statements to tell apart, any part of the script may run.
            (Start::TopLevel(_), _) => {
                outline.start_line = Some(1);
                outline.reading_line = first_read;
            }
        }
        outline
    }

    /// Any read counts, as there are too many ways for `main` to reach it.
    fn start_at_main(&mut self, first_read: Option<usize>) {
        let declared = self.declarations.functions_named(MAIN).next().map(|main| main.line);
        let possible = self.possible_functions(MAIN).next().map(|main| main.line);
        self.start_line = declared.or(possible);
        if self.start_line.is_some() {
            self.reading_line = first_read;
        }
    }

    /// A read counts if it is run: `input = sys.stdin.readline` only gives reading another name.
    fn start_at_top_level(&mut self, statements: Vec<Statement>, reads: &[&Token<'_>]) {
        let places: Vec<usize> = reads.iter().map(|token| token.start).collect();
        let readers = running(&statements, |statement| statement.holds_any(&places));

        self.reading_line = readers.first().map(|statement| statement.line);
        self.start_line = statements.iter().find(|statement| statement.runs()).map(|statement| statement.line);
        self.statements = statements;
    }

    pub fn is_script(&self) -> bool {
        matches!(self.syntax.start, Start::TopLevel(_))
    }

    /// Where a function of this name may stand in code that the grammar rejects.
    pub fn possible_functions(&self, name: &str) -> impl Iterator<Item = &PossibleFunction> {
        self.possible_functions.iter().filter(move |function| function.name == name)
    }

    /// The statements at the top level that call `name`.
    pub fn calls_of(&self, name: &str) -> Vec<&Statement> {
        // `solution = cache(solution)` is no call, and the function needs it.
        let definitions = self.declarations.places_of(name);
        let mut calls = running(&self.statements, |statement| statement.words.contains(name));
        calls.retain(|call| !call.holds_any(&definitions));
        calls
    }

    /// The text without the statements at its top level that call `name`, if it has any.
    /// Every other line keeps its number.
    pub fn without_calls(&self, text: &str, name: &str) -> Option<String> {
        let Start::TopLevel(script) = &self.syntax.start else { return None };

        let calls = self.calls_of(name);
        if calls.is_empty() {
            return None;
        }

        let mut quiet = String::new();
        let mut copied = 0;
        for call in calls {
            quiet += text.get(copied..call.range.start)?;
            quiet += script.empty_statement;
            quiet.extend(text.get(call.range.clone())?.matches('\n'));
            copied = call.range.end;
        }
        Some(quiet + text.get(copied..)?)
    }
}

/// `reads` are in order.
fn reads_of_case<'a>(reads: Vec<&'a Token<'a>>, root: Element<'_>, script: &Script) -> Vec<&'a Token<'a>> {
    let mut redirected: Vec<_> = root.walk().filter_map(|visit| (script.redirected)(visit.element)).collect();
    redirected.sort_by_key(|range| range.start);
    redirected.dedup_by(|inner, outer| inner.end <= outer.end);

    let is_redirected = |place: usize| {
        let after = redirected.partition_point(|range| range.start <= place);
        after > 0 && redirected[after - 1].contains(&place)
    };
    reads.into_iter().filter(|token| !is_redirected(token.start)).collect()
}

fn possible_functions(tokens: &[Token<'_>]) -> Vec<PossibleFunction> {
    let mut functions = Vec::new();
    for (index, name) in tokens.iter().enumerate() {
        let following = &tokens[index + 1..];
        // Type parameters may come first.
        let opens_list = following.first().is_some_and(|next| ["(", "<"].contains(&next.text));
        if name.kind == TokenKind::Word && opens_list {
            let header = following.iter().take(MOST_TOKENS_IN_HEADER).take_while(|token| token.text != ")");
            let parameters = header.map(|token| token.text).collect();
            functions.push(PossibleFunction { name: name.text.to_owned(), line: name.line, parameters });
        }
    }
    functions
}
