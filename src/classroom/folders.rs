//! The students of a stored run that was not told of any: one for each folder.

use crate::model::{Attempt, Class, RunReport, Student};
use std::collections::BTreeMap;

pub fn class_of_folders(report: &RunReport) -> Class {
    let mut paths_by_folder: BTreeMap<&String, Vec<String>> = BTreeMap::new();
    for result in &report.submissions {
        paths_by_folder.entry(&result.folder).or_default().push(result.path.clone());
    }
    for path in &report.unfinished {
        paths_by_folder.entry(report.unfinished_folders.get(path).unwrap_or(path)).or_default().push(path.clone());
    }
    for folder in &report.empty_folders {
        paths_by_folder.entry(folder).or_default();
    }

    let students = paths_by_folder.into_iter().map(|(folder, paths)| student(folder, paths)).collect();
    Class { students, ..Class::default() }
}

fn student(folder: &String, paths: Vec<String>) -> Student {
    let name = folder.rsplit('/').next().unwrap_or_default();
    let is_file = paths.contains(folder);
    let name = if is_file { name.rsplit_once('.').map_or(name, |(stem, _)| stem) } else { name };
    Student {
        name: name.to_owned(),
        folder: folder.clone(),
        attempts: vec![Attempt { paths, ..Attempt::default() }],
        ..Student::default()
    }
}
