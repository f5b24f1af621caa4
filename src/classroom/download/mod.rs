//! A class's download, as the course site made it.
//!
//! `items` lists its top level. `sites` tells whose names those are, and that site's file sorts them into `HandIn`s.
//! `staging` gives each attempt a folder of sources, which is searched as any student's folder is, and `sorting`
//! gives what is found to its student.

mod blackboard;
mod canvas;
mod hand_in;
mod items;
mod moodle;
mod notebook;
mod only;
mod open;
mod plain;
mod sites;
mod sorting;
mod staging;
mod typed;

pub use only::Only;
pub use open::{Download, DownloadRequest};
