//! An invented course: its problem, its students' programs, and archives as course sites and desktops write them.

use crate::place::Place;
use std::io::{Cursor, Write};
use zip::write::SimpleFileOptions;

pub type Files = Vec<(String, Vec<u8>)>;

/// The problem is to double a number. Each of its ten cases, 1 to 10, is worth 10 points, and all but 1 are hidden.
pub fn course() -> Place {
    let place = Place::new();
    place.write(
        "judge.yaml",
        "problem: any\ngroups:\n  - { name: open, points: 10 }\n  - { name: secret, points: 90, hidden: true }\n",
    );
    for number in 1..=10 {
        let group = if number == 1 { "open" } else { "secret" };
        place.case(&format!("cases/{group}/{number}"), &format!("{number}\n"), &format!("{}\n", 2 * number));
    }
    place
}

pub fn python_that_scores(score: usize) -> String {
    format!("n = int(input())\nif n <= {}:\n    print(2 * n)\nelse:\n    print(0)\n", score / 10)
}

pub fn file(name: impl Into<String>, bytes: impl AsRef<[u8]>) -> (String, Vec<u8>) {
    (name.into(), bytes.as_ref().to_vec())
}

pub fn zipped(files: &[(String, Vec<u8>)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// With names that hold `hangul` in CP949 and unmarked, as Korean Windows writes them.
pub fn zipped_in_cp949(files: &[(String, Vec<u8>)], hangul: &str) -> Vec<u8> {
    let legacy = encoding_rs::EUC_KR.encode(hangul).0;
    let stand_in = "~".repeat(legacy.len());
    let renamed: Files = files.iter().map(|(name, bytes)| file(name.replace(hangul, &stand_in), bytes)).collect();
    let pattern = regex::bytes::Regex::new(&stand_in).unwrap();
    pattern.replace_all(&zipped(&renamed), regex::bytes::NoExpand(&legacy)).into_owned()
}

pub fn rows_of(text: &str, separator: u8) -> Vec<Vec<String>> {
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
    reader.records().map(|row| row.unwrap().iter().map(str::to_owned).collect()).collect()
}

/// Those columns of each row of a gradebook, with `|` between.
pub fn columns(gradebook: &str, titles: &[&str]) -> Vec<String> {
    let rows = rows_of(gradebook, b',');
    let place = |title: &&str| rows[0].iter().position(|own| own == title).expect(title);
    rows[1..]
        .iter()
        .map(|row| titles.iter().map(|title| row[place(title)].as_str()).collect::<Vec<_>>().join("|"))
        .collect()
}

pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}
