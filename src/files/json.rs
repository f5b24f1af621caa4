//! Reads the JSON files that the judge wrote, refusing those of a later format.

use super::encoding::decode_unicode;
use super::errors::file_error;
use crate::model::{Error, Result};
use crate::wording::beginning;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::fmt::Display;
use std::path::Path;

const LONGEST_CAUSE: usize = 300;

#[derive(Clone, Copy)]
pub struct JsonFormat {
    /// Like "a manifest".
    pub description: &'static str,
    /// The field that numbers the format.
    pub version_field: &'static str,
    pub newest_version: u32,
}

/// Read ahead of the rest, which a later format may lay out differently.
#[derive(Deserialize)]
struct FormatNumber {
    version: Option<u32>,
    schema: Option<u32>,
}

pub fn parse_json<T: DeserializeOwned>(path: &Path, bytes: &[u8], format: JsonFormat) -> Result<T> {
    let text = decode_unicode(bytes).ok_or_else(|| malformed(path, format, "it is not text"))?;
    let number: FormatNumber = serde_json::from_str(&text).map_err(|error| malformed(path, format, error))?;

    let JsonFormat { version_field, newest_version, .. } = format;
    if let Some(version) = number.version.or(number.schema)
        && !(1..=newest_version).contains(&version)
    {
        let cause =
            format!("its {version_field} is {version}, and the newest that this release reads is {newest_version}");
        return Err(file_error(path, cause));
    }

    serde_json::from_str(&text).map_err(|error| malformed(path, format, error))
}

fn malformed(path: &Path, format: JsonFormat, error: impl Display) -> Error {
    let cause = beginning(error.to_string().as_bytes(), LONGEST_CAUSE);
    file_error(path, format_args!("it is not {} that judge wrote: {cause}", format.description))
}
