//! Unpacks someone else's ZIP archive into a temporary folder, or refuses it before writing anything.

use super::encoding::path_text;
use super::errors::{cause_of, file_error, write_failure};
use super::read::{CASE, open_plain};
use crate::model::{Cancelled, Error, MIB, Result, format_size};
use crate::wording::{beginning, with_commas};
use std::ffi::OsStr;
use std::fmt::Display;
use std::fs::{self, File, Permissions};
use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use tempfile::TempDir;
use zip::ZipArchive;

const MOST_ENTRIES: usize = 100_000;
const MOST_BYTES: u64 = 2048 * MIB;
const DEEPEST: usize = 64;
const LONGEST_NAME_SHOWN: usize = 100;
const LONGEST_NAME: usize = 255;
const END_OF_LONG_NAME: usize = 40;
const PIECE_BYTES: usize = 256 << 10;

/// A file that the archive holds.
struct Member {
    index: usize,
    path: PathBuf,
    length: u64,
    is_link: bool,
}

/// What is done about a link, or a name that is too long for a file system.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Oddities {
    Refuse,
    Tolerate,
}

/// What has been unpacked so far. An archive and those inside it share the limits.
#[derive(Default)]
pub struct Unpacked {
    entries: usize,
    bytes: u64,
}

pub fn unpack(path: &Path, cancelled: Cancelled<'_>) -> Result<TempDir> {
    Unpacked::default().add(path, Oddities::Refuse, cancelled)
}

/// It is removed when it is dropped, and only its owner can enter it.
pub fn temporary_folder() -> Result<TempDir> {
    let folder =
        tempfile::Builder::new().prefix("judge-unpacked-").permissions(Permissions::from_mode(0o700)).tempdir();
    folder.map_err(|error| Error::judge(write_failure(&std::env::temp_dir(), &error)))
}

impl Unpacked {
    /// One student's link or long name must not stop a class. A link then leads nowhere, and the name loses its middle.
    pub fn add_download(&mut self, path: &Path, cancelled: Cancelled<'_>) -> Result<TempDir> {
        self.add(path, Oddities::Tolerate, cancelled)
    }

    fn add(&mut self, path: &Path, oddities: Oddities, cancelled: Cancelled<'_>) -> Result<TempDir> {
        let (file, _) = open_plain(path)?;
        let mut archive = ZipArchive::new(BufReader::new(file)).map_err(|cause| damaged(path, cause))?;
        let members = members_of(&mut archive, path, self, oddities)?;
        self.entries += archive.len();
        self.bytes += members.iter().map(|member| member.length).sum::<u64>();

        let folder = temporary_folder()?;
        for member in members {
            if cancelled() {
                return Err(Error::interrupted());
            }
            let contents = archive.by_index(member.index).map_err(|cause| damaged(path, cause))?;
            write_member(contents, &member, folder.path(), path)?;
        }
        Ok(folder)
    }
}

fn damaged(path: &Path, cause: impl Display) -> Error {
    file_error(path, format_args!("cannot read it as a ZIP archive: {cause}"))
}

fn refusal(archive: &Path, name: &str, cause: impl Display) -> Error {
    file_error(archive, format_args!("`{}` {cause}", beginning(name.as_bytes(), LONGEST_NAME_SHOWN)))
}

fn members_of(
    archive: &mut ZipArchive<BufReader<File>>,
    path: &Path,
    before: &Unpacked,
    oddities: Oddities,
) -> Result<Vec<Member>> {
    let with_others = if before.entries > 0 { " with the archives before it" } else { "" };
    if before.entries + archive.len() > MOST_ENTRIES {
        let [count, most] = [before.entries + archive.len(), MOST_ENTRIES].map(|number| with_commas(number as u64));
        return Err(file_error(path, format_args!("it holds {count} entries{with_others}: the limit is {most}")));
    }

    let mut members = Vec::new();
    let mut total = before.bytes;
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(|cause| damaged(path, cause))?;
        // Tools on Windows write names in the local code page, and some write backslashes.
        let name = path_text(Path::new(OsStr::from_bytes(entry.name_raw()))).replace('\\', "/");
        if let Some(cause) = objection_to(&name, entry.is_symlink() && oddities == Oddities::Refuse, entry.size()) {
            return Err(refusal(path, &name, cause));
        }
        total += entry.size();
        if total > MOST_BYTES {
            return Err(file_error(
                path,
                format_args!("it unpacks to too much{with_others}: the limit is {}", format_size(MOST_BYTES)),
            ));
        }
        if !name.ends_with('/') && !name.starts_with("__MACOSX/") {
            let path =
                if oddities == Oddities::Tolerate { name.split('/').map(shortened).collect() } else { name.into() };
            members.push(Member { index, path, length: entry.size(), is_link: entry.is_symlink() });
        }
    }
    Ok(members)
}

fn shortened(name: &str) -> String {
    if name.len() <= LONGEST_NAME {
        return name.to_owned();
    }
    let end = name.ceil_char_boundary(name.len() - END_OF_LONG_NAME);
    format!("{}{}", &name[..name.floor_char_boundary(LONGEST_NAME - END_OF_LONG_NAME)], &name[end..])
}

fn objection_to(name: &str, is_link: bool, length: u64) -> Option<String> {
    let has_drive = name.as_bytes().get(1) == Some(&b':');
    if name.starts_with('/') || has_drive || name.contains('\0') || name.split('/').any(|part| part == "..") {
        Some("is a path outside the archive".to_owned())
    } else if is_link {
        Some("is a link, and an archive may hold none; pack the file that it leads to".to_owned())
    } else if name.split('/').count() > DEEPEST {
        Some(format!("is nested too deeply: the limit is {DEEPEST}"))
    } else if length > CASE.bytes {
        Some(format!("unpacks to {}: the limit for one file is {}", format_size(length), format_size(CASE.bytes)))
    } else {
        None
    }
}

fn write_member(contents: impl Read, member: &Member, folder: &Path, archive: &Path) -> Result<()> {
    let name = member.path.to_string_lossy();
    let failure = |error: io::Error| match error.kind() {
        ErrorKind::AlreadyExists | ErrorKind::NotADirectory | ErrorKind::IsADirectory => {
            refusal(archive, &name, "is in the way of another entry")
        }
        _ if error.raw_os_error() == Some(libc::ELOOP) => refusal(archive, &name, "lies behind a link"),
        ErrorKind::InvalidFilename => refusal(archive, &name, format_args!("cannot be a name: {}", cause_of(&error))),
        _ => Error::judge(write_failure(&std::env::temp_dir(), &error)),
    };
    let target = folder.join(&member.path);
    fs::create_dir_all(target.parent().unwrap_or(folder)).map_err(failure)?;
    if member.is_link {
        // It leads to itself, so nothing can be read or written through it.
        return std::os::unix::fs::symlink(&target, &target).map_err(failure);
    }
    let mut file = File::create_new(&target).map_err(failure)?;

    // The length that the archive states was checked, and may be a lie.
    let mut contents = contents.take(member.length + 1);
    let mut piece = vec![0; PIECE_BYTES.min(member.length as usize + 1)];
    loop {
        let length = contents.read(&mut piece).map_err(|cause| damaged(archive, format_args!("{name}: {cause}")))?;
        if contents.limit() == 0 {
            return Err(refusal(archive, &name, "unpacks to more than the archive states"));
        }
        if length == 0 {
            return Ok(());
        }
        file.write_all(&piece[..length]).map_err(failure)?;
    }
}
