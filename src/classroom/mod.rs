//! A course's week: a site's download in, and its students' grades out.
//!
//! `download/` finds whose each file is, and lays the files out to be judged. `roster/` reads the site's sheet, finds
//! each student's row, and fills in the scores. `grades` picks the result that counts, less any penalty.

mod doubts;
mod download;
mod folders;
mod grades;
mod moment;
mod penalty;
mod roster;

pub use download::{Download, DownloadRequest, Only};
pub use folders::class_of_folders;
pub use grades::settle_grades;
pub use moment::parse_due;
pub use penalty::Penalty;
pub use roster::{GradeColumn, Matches, Roster, Upload, match_roster};
