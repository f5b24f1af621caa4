//! The statement, validators and submissions that go into an exported problem package.

use super::board::Instance;
use super::faults::{Trial, library};
use crate::model::PackageFiles;

macro_rules! example {
    ($path:literal) => {
        ($path, include_str!(concat!("../../../../examples/submissions/", $path)))
    };
}

const ACCEPTED: [(&str, &str); 2] = [example!("accepted/program.cpp"), example!("accepted/program.py")];

/// Each with a fault of the library that never does worse than it.
const WRONG: [((&str, &str), &str); 2] = [
    (example!("wrong_answer/nearer_card_first.cpp"), "nearer-card-first/luckiest-ties"),
    (example!("wrong_answer/cheaper_way_round.py"), "cheaper-way-round/luckiest-ties"),
];

pub fn files(cases: &[Instance]) -> PackageFiles {
    let is_caught = |name: &str| {
        let fault = library().iter().find(|fault| fault.name == name);
        fault.is_some_and(|fault| cases.iter().any(|&case| fault.solver.fails(&Trial::new(case))))
    };
    let caught = WRONG.into_iter().filter(|(_, fault)| is_caught(fault)).map(|(file, _)| file);
    PackageFiles {
        title: "Card Pair Matching",
        statement_tex: include_str!("statement.tex"),
        solution_tex: include_str!("solution.tex"),
        input_validator: ("validate_input.py", include_str!("validate_input.py")),
        answer_validator: ("validate_answer.py", include_str!("validate_answer.py")),
        submissions: ACCEPTED.into_iter().chain(caught).collect(),
    }
}
