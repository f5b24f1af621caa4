//! The batch script. Every word that comes from outside is quoted, so that it stays text.

use super::folder::WorkFolder;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;

/// What every shard runs. A shard's own arguments go between `start` and `end`.
#[derive(Clone, Debug)]
pub struct ShardCommand {
    /// The program, and its subcommand.
    pub start: Vec<OsString>,
    pub end: Vec<OsString>,
    /// A flag to tell the program how many cores Slurm gave it. Not every cluster keeps it from seeing the others.
    pub cores_flag: Option<&'static str>,
}

pub fn batch_script(command: &ShardCommand, shards: &[(usize, Vec<OsString>)], folder: &WorkFolder) -> Vec<u8> {
    let mut script = b"#!/bin/sh\n".to_vec();
    // Slurm sends SIGTERM to all of a job, and kills the rest once this shell has gone. So the shell stays, to give
    // the command time to save its work.
    script.extend(b"trap : TERM\n");

    script.extend(b"case $SLURM_ARRAY_TASK_ID in\n");
    for (shard, arguments) in shards {
        script.extend(format!("{shard}) set -- ").bytes());
        script.extend(quoted_words(arguments));
        script.extend(b";;\n");
    }
    script.extend(b"esac\n");

    // Slurm starts a job in /tmp if its node lacks the folder.
    script.extend(b"cd ");
    script.extend(quoted(folder.current_folder().as_os_str()));
    script.extend(b" || exit\n");

    script.extend(quoted_words(&command.start));
    if let Some(flag) = command.cores_flag {
        script.extend(format!("{flag}=\"${{SLURM_CPUS_PER_TASK:-${{SLURM_CPUS_ON_NODE:-1}}}}\" ").bytes());
    }
    script.extend(b"\"$@\" ");
    script.extend(quoted_words(&command.end));
    // What it prints is in its report too, and would push an error out of the end of the log.
    script.extend(b">/dev/null\n");

    script.extend(format!("code=$?\necho $code >\"{}\"\nexit $code\n", folder.exit_file_pattern()).bytes());
    script
}

/// With a space after each.
fn quoted_words(words: &[OsString]) -> Vec<u8> {
    let mut text = Vec::new();
    for word in words {
        text.extend(quoted(word));
        text.push(b' ');
    }
    text
}

fn quoted(word: &OsStr) -> Vec<u8> {
    let mut text = vec![b'\''];
    for &byte in word.as_bytes() {
        match byte {
            b'\'' => text.extend(br"'\''"),
            // Sbatch refuses a script in which a line feed follows a carriage return.
            b'\r' => text.extend(b"\r''"),
            _ => text.push(byte),
        }
    }
    text.push(b'\'');
    text
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::process::Command;

    #[test]
    fn the_shell_reads_a_quoted_word_as_it_was() {
        let word = b"it's $(echo a) `echo b` \"$HOME\" \\ * \r\n#SBATCH \xff";
        let script = [b"printf %s ".as_slice(), &quoted(OsStr::from_bytes(word))].concat();
        let printed = Command::new("sh").arg("-c").arg(OsStr::from_bytes(&script)).output().unwrap();
        assert_eq!(printed.stdout, word);
    }
}
