//! Rosters as people save them, matching, and the sheets that go back.

use crate::course::{columns, course, python_that_scores, utf16};
use crate::place::{Place, has};
use std::io::Read;

const UPLOAD: &str = "report r.json --roster roster.csv --column 'week 7' --upload up.csv";
const ROSTER: &str = "Student,ID,SIS Login ID,Week 7 (56)\n\"One, Sample\",101,0012345,@70\n가상학생,102,3-1,@100\n\"Three, Sample\",103,x,\n";

/// With a stored run of those files from Canvas.
fn judged(files: &[(&str, usize)]) -> Option<Place> {
    let place = has("python3").then(course)?;
    for (number, (start, score)) in files.iter().enumerate() {
        place.write(&format!("week/{start}_50{number}_d.py"), python_that_scores(*score));
    }
    place.judge("run week --class --json r.json").exits(1);
    Some(place)
}

fn two_students() -> Option<Place> {
    judged(&[("onesample_101", 70), ("가상학생_102", 100)])
}

fn without_scores(sheet: &str) -> String {
    regex::Regex::new("@[0-9,]*[0-9]").unwrap().replace_all(sheet, "").into_owned()
}

#[test]
fn a_roster_saved_any_way_gets_the_same_scores_and_keeps_every_other_byte() {
    let Some(place) = two_students() else { return };
    let separated = |separator: &str| ROSTER.replace(',', separator).replace(&format!("{separator} "), ", ");
    let texts = [
        ROSTER.to_owned(),
        separated(";"),
        separated("\t"),
        format!("sep=;\n{}", separated(";")),
        ROSTER.to_uppercase(),
        ROSTER.to_lowercase(),
        ROSTER.replace('\n', "\r\n"),
        ROSTER.replace('\n', "\r"),
        ROSTER.replace('\n', "\n\n,,,\n"),
        ROSTER.trim_end().to_owned(),
        ROSTER.replace(",10", ", 10").replace("ID,", " ID ,"),
        format!("\u{feff}Name,Course 101,,\n\n{ROSTER}"),
    ];
    let encodings: [fn(&str) -> Vec<u8>; 3] =
        [|text| text.into(), utf16, |text| encoding_rs::EUC_KR.encode(text).0.into_owned()];
    let variants = texts.iter().map(|text| (text, encodings[0])).chain(encodings.map(|encode| (&texts[2], encode)));
    for (text, encode) in variants {
        let ran = place.write("roster.csv", encode(&without_scores(text))).judge(UPLOAD).says("3 students");
        assert!(!ran.err.contains("warning"), "{text}{}", ran.err);
        assert_eq!(std::fs::read(place.path("up.csv")).unwrap(), encode(&text.replace('@', "")), "{text}");
    }
}

#[test]
fn a_roster_that_could_be_misread_is_refused_with_the_cause() {
    let Some(place) = two_students() else { return };
    for (text, cause) in [
        ("", "no row near the top is a header"),
        ("101,One\n", "no row near the top is a header"),
        ("PK\x03\x04", "save the sheet as CSV"),
        ("Student,ID\n", "it lists no students"),
        ("Student,ID\nOne, Sample,101\n", "line 2: it has 3 cells and the header has 2"),
        ("Student,ID\n\n\"One,101\n\"Two\",102\n", "line 3: a quote is not closed"),
        ("Student,ID,Week 6 (5)\nOne,101,\n", "no column `week 7`; expected `Week 6 (5)`"),
        ("Student,ID,Week 7 (5),Week 7 (6)\nOne,101,,\n", "may be the column `Week 7 (5)` or `Week 7 (6)`"),
        ("Student,ID,Week 7\nPoints Possible,,(read only)\nOne,101,\n", "is read only"),
        ("Student,ID,Week 7\nPoints Possible,,ten\nOne,101,\n", "are `ten`, which is no number"),
    ] {
        place.write("roster.csv", text).judge(UPLOAD).refuses(cause).warns("roster.csv");
        assert!(!place.path("up.csv").exists());
    }
    place
        .write("roster.csv", "Student,ID\nOne,101\n")
        .judge("report r.json --roster roster.csv --column id")
        .refuses("takes no scores");
    place.judge("report r.json --roster roster.csv --column W --upload roster.csv").refuses("judge did not write it");
}

#[test]
fn students_are_matched_by_id_then_by_name_and_never_by_a_guess() {
    let files =
        [("renamed_101", 10), ("twosample_902", 20), ("twinsample_903", 30), ("absent_904", 40), ("onesample_905", 50)];
    let Some(place) = judged(&files) else { return };
    let roster = "Student,ID,Week 7\n\"One, Sample\",101,@10\n\"Two, Sample\",102,@20\n\"Twin, Sample\",103,\n\"Twin, Sample\",104,EX\nIdle,105,\n";
    place
        .write("roster.csv", without_scores(roster))
        .judge(UPLOAD)
        .warns("twosample (902) is matched by name alone")
        .warns("twinsample (903) is ambiguous: lines 4 and 5")
        .warns("absent (904) is not in roster.csv")
        .warns("onesample (905) is ambiguous: line 2")
        .says("sent nothing");
    assert_eq!(place.read("up.csv"), roster.replace('@', ""));
}

#[test]
fn an_id_outweighs_a_name_only_in_the_sites_own_roster() {
    let Some(place) = two_students() else { return };
    place.write("roster.csv", "ID,Name,Week 7\n101,가상학생,\n102,Sample One,\n").judge(UPLOAD).warns("lines 2 and 3");
    assert_eq!(place.read("up.csv"), place.read("roster.csv"));
    let sheet = "ID,Student,Section,Week 7\n101,가상학생,A,@70\n102,Sample One,A,@100\n";
    place.write("roster.csv", without_scores(sheet)).judge(UPLOAD);
    assert_eq!(place.read("up.csv"), sheet.replace('@', ""));
}

#[test]
fn a_score_fits_its_column_which_a_plain_list_gains() {
    let Some(place) = two_students() else { return };
    for (sheet, summary) in [
        ("Student;ID;Week 7 (5)\nPoints Possible;;5,00\nOne;101;@3,5\n", "scaled from 100 points to 5"),
        ("Week 7 (5);ID;Student\n10.00;;Points Possible\n@7;101;One\n", "scaled from 100 points to 10"),
        ("ID,First name,Last name,Assignment: Week 7 (Real)\n101,Sample,One,@70\n", "1 score in the column"),
        ("ID,Name,Week 7 [Total Pts: 20 Score] |4\n101,One,@14\n", "to 20"),
    ] {
        place.write("roster.csv", without_scores(sheet)).judge(UPLOAD).warns(summary);
        assert_eq!(place.read("up.csv"), sheet.replace('@', ""));
    }
    place
        .write("roster.csv", "ID,Name\n101\n103,Three\n")
        .judge(&format!("{UPLOAD} --out-of 10"))
        .warns("in the new column");
    assert_eq!(place.read("up.csv"), "ID,Name,week 7\n101,,7\n103,Three,\n");

    place.write("roster.csv", "ID,Name,Week 7\n101,One,EX\n").judge(UPLOAD).warns("still excused: One");
    assert_eq!(place.read("up.csv"), place.read("roster.csv"));
    place.write("up.csv", "edited").judge(UPLOAD).warns("kept as");
    assert_eq!(place.read("up.edited-1.csv"), "edited");
}

#[test]
fn the_judges_error_and_unfinished_work_stay_blank() {
    let Some(place) = judged(&[("a_101", 50), ("a_101", 60), ("b_102", 50), ("c_103", 0)]) else { return };
    let mut report = place.json("r.json");
    report["submissions"][0]["verdict"] = "JE".into();
    report["submissions"].as_array_mut().unwrap().remove(2);
    place.write("r.json", report.to_string()).write("roster.csv", "ID,Week 7\n101,\n102,\n103,\n");

    let gradebook = place.judge(&format!("{UPLOAD} --csv -")).out;
    assert_eq!(columns(&gradebook, &["verdict", "score"]), ["JE|", "UNFINISHED|", "WA|0"]);
    assert_eq!(place.read("up.csv"), "ID,Week 7\n101,\n102,\n103,0\n");
}

#[test]
fn a_workbook_keeps_ids_and_formulas_as_text_and_scores_as_numbers() {
    let Some(place) = two_students() else { return };
    place.write("roster.csv", without_scores(ROSTER).replace("Three", "=1+1"));
    place.judge(&format!("{UPLOAD} --xlsx g.xlsx")).exits(1);

    let mut workbook = zip::ZipArchive::new(std::fs::File::open(place.path("g.xlsx")).unwrap()).unwrap();
    let mut part = |name: &str| {
        let mut text = String::new();
        workbook.by_name(&format!("xl/{name}.xml")).unwrap().read_to_string(&mut text).unwrap();
        text
    };
    let texts = part("sharedStrings");
    assert!(["<t>0012345</t>", "<t>3-1</t>", "<t>=1+1, Sample</t>"].iter().all(|text| texts.contains(text)), "{texts}");
    assert!(part("worksheets/sheet2").contains("<c r=\"D2\"><v>70</v>") && !part("worksheets/sheet1").contains("<f>"));

    place.judge("report r.json --xlsx g.xlsx").exits(1);
    std::fs::copy(place.path("g.xlsx"), place.path("mine.xlsx")).unwrap();
    place.judge("report r.json --xlsx mine.xlsx").refuses("judge did not write it");
}
