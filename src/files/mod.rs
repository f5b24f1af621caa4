//! Reading within stated limits, writing atomically, and walking folders without hanging.

mod archive;
mod case_files;
mod cases;
mod edits;
mod encoding;
mod errors;
mod folder;
mod folder_survey;
mod json;
mod read;
mod record;
mod unpack;
mod walk;
mod write;

pub use archive::{Container, replace_archive};
pub use case_files::{CaseFiles, find_case_files, misnamed_case_file};
pub use cases::{CleanedFile, confirm_unchanged, content, open_if_clean, read_case, stamp_of};
pub use edits::{is_recorded, replace_keeping_edits};
pub use encoding::{SavedText, decode, encode_like, path_text};
pub use errors::{cause_of, file_error, write_failure};
pub use folder::{lock_folder, replace_folder};
pub use folder_survey::{NewFile, Owned, OwnedFiles};
pub use json::{JsonFormat, parse_json};
pub use read::{
    CASE, CONFIGURATION, EXECUTABLE, Limit, MANIFEST, NOTEBOOK, REPORT, ROSTER, SOURCE, XML, argument_name, exists,
    read, read_argument,
};
pub use record::{FOLDER_RECORD, record_of, recorded_files};
pub use unpack::{Unpacked, temporary_folder, unpack};
pub use walk::{WORK_FOLDER_PREFIX, files_in, is_hidden, walk, walk_visible, walk_whole, whole_path, without_detours};
pub use write::{Destination, claim_folder, remove_unfinished_files, replace, write_new};
