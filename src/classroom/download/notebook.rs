//! The program in a Jupyter notebook: its code cells in order, without what only the notebook understands.

use serde::Deserialize;

#[derive(Deserialize)]
struct Notebook {
    cells: Vec<Cell>,
    #[serde(default)]
    metadata: serde_json::Value,
}

#[derive(Deserialize)]
struct Cell {
    cell_type: String,
    source: Source,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Source {
    Whole(String),
    Lines(Vec<String>),
}

/// These run or save the rest of their cell as it is. Any other makes it another language.
const MAGICS_OF_CODE: [&str; 5] = ["%%time", "%%timeit", "%%capture", "%%writefile", "%%file"];

pub struct Program {
    /// As the notebook names it, in lower case.
    pub language: String,
    pub code: String,
}

pub fn program_in_notebook(text: &str) -> Result<Program, String> {
    let notebook: Notebook =
        serde_json::from_str(text).map_err(|error| format!("cannot read it as a notebook: {error}"))?;
    let stated = ["/language_info/name", "/kernelspec/language"].map(|place| notebook.metadata.pointer(place));
    let language = stated.into_iter().find_map(|name| name?.as_str()).unwrap_or("python").to_lowercase();

    let mut cells = Vec::new();
    for cell in notebook.cells.into_iter().filter(|cell| cell.cell_type == "code") {
        let code = match cell.source {
            Source::Whole(code) => code,
            Source::Lines(lines) => lines.concat(),
        };
        let first_word = code.split_whitespace().next().unwrap_or_default();
        if !first_word.is_empty() && (!first_word.starts_with("%%") || MAGICS_OF_CODE.contains(&first_word)) {
            cells.push(code.lines().filter(|line| !is_magic(line)).map(|line| format!("{line}\n")).collect::<String>());
        }
    }
    if cells.is_empty() {
        return Err("the notebook holds no code".to_owned());
    }
    Ok(Program { language, code: cells.join("\n") })
}

/// `% 7` and `!= 0` go on from the line above.
fn is_magic(line: &str) -> bool {
    let is_command = line.starts_with('!') && !line.starts_with("!=");
    is_command || (line.starts_with('%') && line.trim_start_matches('%').starts_with(char::is_alphabetic))
}
