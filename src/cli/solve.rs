//! `judge solve`.

use super::project::PROBLEMS;
use super::{Status, console};
use crate::files::decode;
use crate::files::{self, argument_name};
use crate::model::{Input, Problem, Result};
use crate::report::terminal;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// A file that holds the case, or the case itself in quotes [default: standard input]
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    source: PathBuf,
    /// Show an optimal key sequence, and the board after each pair
    #[arg(long)]
    explain: bool,
}

pub fn read_input(source: &Path, problem: &dyn Problem) -> Result<Input> {
    let is_typed = |text: &&str| {
        (text.starts_with(|first: char| first.is_ascii_digit() || "[{".contains(first)) || text.contains("[["))
            && text.contains([' ', ',', '@'])
            && !source.exists()
    };
    let (name, text) = match source.to_str().filter(is_typed) {
        Some(text) => ("the argument".to_owned(), text.to_owned()),
        None => {
            if source == Path::new("-") && std::io::stdin().is_terminal() {
                console::note("type the board and the cursor, then Ctrl-D");
            }
            (argument_name(source), decode(&files::read_argument(source, files::TYPED_CASE)?))
        }
    };
    problem.read(&text).map_err(|flaw| flaw.in_file(name, &text))
}

pub fn solve(arguments: &Arguments) -> Result<Status> {
    let problem = PROBLEMS[0];
    let input = read_input(&arguments.source, problem)?;
    let explanation = if arguments.explain { terminal::walkthrough(problem, &input) } else { String::new() };
    console::say(problem.answer(&input) + &explanation).map(|()| Status::Passed)
}
