//! Applies a package's rules to a submission: which are allowed, and which files each is given.

use crate::execute::language::{Entry, Helper, NAMES_OF_MAIN};
use crate::files::{self, path_text};
use crate::model::format_size;
use crate::problem::Admission;
use crate::wording::either;
use std::path::Path;

pub fn admit(entry: &mut Entry<'_>, admission: &Admission) {
    entry.objection = objection(entry, admission);
    if let Some(folder) = admission.included.get(&entry.language.id).or(admission.included.get("default")) {
        include(entry, folder);
    }
}

fn objection(entry: &Entry<'_>, admission: &Admission) -> Option<String> {
    if let Some(allowed) = admission.languages.as_ref().filter(|allowed| !allowed.contains(&entry.language.id)) {
        return Some(format!("the package allows only {}", either(allowed)));
    }
    let most = admission.most_bytes?;
    let paths = entry.helpers.iter().map(|helper| &helper.path).chain([&entry.path]);
    let bytes: u64 = paths.filter_map(|path| path.metadata().ok()).map(|file| file.len()).sum();
    (bytes > most)
        .then(|| format!("it has {} of code, and the package allows {}", format_size(bytes), format_size(most)))
}

/// An included file replaces the submission's own of that name. One that is named as a main file runs in its place.
fn include(entry: &mut Entry<'_>, folder: &Path) {
    let mut included: Vec<Helper> =
        files::walk(folder, |_| false).iter().flatten().map(|path| Helper::new(path, folder)).collect();
    let is_driver = |helper: &Helper| {
        let name = helper.name.to_lowercase();
        name.rsplit_once('.').is_some_and(|(stem, ending)| {
            NAMES_OF_MAIN.contains(&stem) && entry.language.endings.iter().any(|known| known == ending)
        })
    };

    if let Some(driver) = included.iter().find(|helper| is_driver(helper)) {
        entry.driver = Some(driver.path.clone());
        let name = path_text(Path::new(entry.path.file_name().unwrap_or_default()));
        entry.helpers.push(Helper { path: files::without_detours(&entry.path), name });
    }
    entry.helpers.retain(|own| included.iter().all(|other| other.name != own.name));
    included.retain(|helper| Some(&helper.path) != entry.driver.as_ref());
    entry.included = included.iter().map(|helper| helper.path.clone()).collect();
    entry.helpers.extend(included);
}
