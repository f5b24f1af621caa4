//! Makes the file that a run has as its standard input.
//!
//! Outside a conversation, it is a file and not a pipe, so that a program may ignore it. It is a copy and never the user's own
//! file, since any descriptor shows its path and owner, and can be opened again for writing through
//! `/dev/stdin`.

use super::descriptor::receive_descriptor;
use super::protocol::{FromJudge, InputHeader, copy_exactly};
use super::system::{self, Confinement};
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Seek, Write};
use std::os::fd::{OwnedFd, RawFd};
use std::os::unix::fs::FileExt;

/// A file is copied in pieces, so that init stays small whatever the length.
const PIECE_BYTES: usize = 32 << 10;

/// What a run is given, beside the pipes that init reads.
pub struct Streams {
    pub input: OwnedFd,
    /// Only a run that is joined to another has these.
    pub output: Option<OwnedFd>,
    pub leash: Option<OwnedFd>,
    /// Only a kept process has this.
    pub control: Option<Control>,
}

/// A kept process's ends of the pipes by which it is told to go on, and says how far it is.
pub struct Control {
    pub signals: PipeReader,
    pub lines: PipeWriter,
}

impl Control {
    pub const SIGNALS_DESCRIPTOR: RawFd = 4;
    pub const LINES_DESCRIPTOR: RawFd = 5;
}

pub fn receive_input(
    header: InputHeader,
    from_judge: &mut FromJudge<'_>,
    confinement: &Confinement,
) -> io::Result<Streams> {
    if let InputHeader::Joined = header {
        return Ok(Streams {
            input: receive_descriptor(from_judge)?,
            output: Some(receive_descriptor(from_judge)?),
            leash: Some(receive_descriptor(from_judge)?),
            control: None,
        });
    }

    let mut copy = confinement.create_input_file()?;
    copy_input(header, from_judge, &mut copy)?;
    system::seal_input_file(&copy)?;
    copy.rewind()?;
    Ok(Streams { input: copy.into(), output: None, leash: None, control: None })
}

pub fn copy_input(header: InputHeader, from_judge: &mut FromJudge<'_>, copy: &mut File) -> io::Result<()> {
    match header {
        InputHeader::Bytes { length } => copy_exactly(from_judge, length, copy),
        InputHeader::Descriptor { length } => {
            copy_whole_file(&File::from(receive_descriptor(from_judge)?), length, copy)
        }
        InputHeader::Joined => Err(io::Error::other("a conversation has no input to copy")),
    }
}

/// Reads by position, since the file's offset is shared with the judge and with other inits.
fn copy_whole_file(original: &File, expected_length: u64, copy: &mut impl Write) -> io::Result<()> {
    let mut piece = vec![0; PIECE_BYTES];
    let mut position = 0;
    while position <= expected_length {
        let length = original.read_at(&mut piece, position)?;
        if length == 0 {
            break;
        }
        copy.write_all(&piece[..length])?;
        position += length as u64;
    }

    if position != expected_length {
        return Err(io::Error::other("the file changed length while it was read"));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_has_grown_or_shrunk_is_refused() {
        let length = 2 * PIECE_BYTES as u64;
        let file = tempfile::tempfile().unwrap();
        file.set_len(length).unwrap();
        copy_whole_file(&file, length, &mut io::sink()).unwrap();

        for earlier_length in [0, length / 2, length - 1, length + 1] {
            let error = copy_whole_file(&file, earlier_length, &mut io::sink()).unwrap_err();
            assert!(error.to_string().contains("changed length"), "{earlier_length}: {error}");
        }
    }
}
