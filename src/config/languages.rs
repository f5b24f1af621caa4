//! The `languages` mapping.

use super::set;
use super::yaml::Node;
use crate::model::{Flaw, LanguageSpec};
use crate::wording::closest_spelling;
use std::path::Path;

const COMMAND: &str = "a command, like \"ruby {source}\"";

pub fn read(node: &Node<'_>, folder: &Path, built_in: &[&str]) -> Result<Vec<LanguageSpec>, Flaw> {
    let language = |(key, value): (Node<'_>, Node<'_>)| {
        let mut spec = LanguageSpec { id: key.text("a language's name")?, ..LanguageSpec::default() };
        let [endings, compile, run, time_factor, readable] =
            value.fields(["endings", "compile", "run", "time_factor", "readable"])?;
        set(&mut spec.endings, endings, |node| each(node, read_ending).map(Some))?;
        set(&mut spec.compile, compile, |node| each(node, |node| read_command(node, folder)).map(Some))?;
        set(&mut spec.run, run, |node| read_command(node, folder).map(Some))?;
        set(&mut spec.time_factor, time_factor, |node| node.number("a number", 0.01..=100.0).map(Some))?;
        set(&mut spec.readable, readable, |node| {
            each(node, |node| {
                folder.join(node.text("a path")?).canonicalize().map_err(|_| node.expected("a path that exists"))
            })
        })?;
        let is_whole = spec.endings.as_ref().is_some_and(|endings| !endings.is_empty())
            && (spec.run.is_some() || spec.compile.is_some());
        if is_whole || built_in.contains(&spec.id.as_str()) {
            return Ok(spec);
        }
        let guess = closest_spelling(&spec.id, built_in.iter().copied()).unwrap_or_default();
        Err(key.flaw(format_args!(
            "unknown language `{}`; did you mean `{guess}`? A new one needs `endings`, and `run` or `compile`",
            spec.id
        )))
    };
    node.entries()?.into_iter().map(language).collect()
}

/// One value, or a list of them.
fn each<T>(node: &Node<'_>, read: impl Fn(&Node<'_>) -> Result<T, Flaw>) -> Result<Vec<T>, Flaw> {
    node.list("").unwrap_or_else(|_| vec![node.clone()]).iter().map(read).collect()
}

fn read_ending(node: &Node<'_>) -> Result<String, Flaw> {
    const WHAT: &str = "a file ending, like rb";
    let ending = node.text(WHAT)?.trim_start_matches('.').to_lowercase();
    if ending.is_empty() || ending.contains(['.', '/']) { Err(node.expected(WHAT)) } else { Ok(ending) }
}

fn read_command(node: &Node<'_>, folder: &Path) -> Result<Vec<String>, Flaw> {
    let mut words =
        shlex::split(&node.text(COMMAND)?).filter(|words| !words.is_empty()).ok_or_else(|| node.expected(COMMAND))?;
    if let Some(operator) = words.iter().find(|word| ["|", "&&", "||", ";", "<", ">"].contains(&word.as_str())) {
        return Err(node.flaw(format_args!(
            "commands run without a shell, so `{operator}` means nothing; list the steps, or use `sh -c`"
        )));
    }
    let placeholders =
        words.iter().flat_map(|word| word.split('{').skip(1)).filter_map(|rest| Some(rest.split_once('}')?.0));
    let is_slip = |name: &&str| {
        !name.is_empty()
            && name.chars().all(|letter| letter.is_ascii_lowercase() || letter == '_')
            && !LanguageSpec::PLACEHOLDERS.contains(name)
    };
    if let Some(name) = placeholders.into_iter().find(is_slip) {
        let guess = closest_spelling(name, LanguageSpec::PLACEHOLDERS).unwrap_or_default();
        return Err(node.flaw(format_args!("unknown placeholder `{{{name}}}`; did you mean `{{{guess}}}`?")));
    }
    if words[0].contains('/') && !words[0].starts_with('{') {
        words[0] = folder.join(&words[0]).to_string_lossy().into_owned();
    }
    Ok(words)
}
