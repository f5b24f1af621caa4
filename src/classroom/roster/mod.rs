//! A course site's sheet of students.
//!
//! `sheet` splits it into cells that know their places, so that `upload` changes those of one `column` and no other
//! byte. `people` finds its header and its students, and `matching` gives each student of a download their row.

mod column;
mod matching;
mod people;
mod sheet;
mod upload;

pub use column::GradeColumn;
pub use matching::{Matches, match_roster};
pub use people::Roster;
pub use upload::Upload;
