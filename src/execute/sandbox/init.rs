//! The process inside a jail that starts and watches each run.

use super::context::ErrorContext;
use super::descriptor::SocketReader;
use super::facts::Facts;
use super::host::lift_soft_limits;
use super::input::receive_input;
use super::kept::keep;
use super::launch::{IGNORED_BY_INIT, Launched, launch};
use super::pipes::Pipes;
use super::protocol::{FromJudge, INIT_NAME, Reply, Request, Setup, ToJudge, receive, send};
use super::scratch::Scratch;
use super::system::{self, Confinement};
use super::transfer::{receive_files, send_files};
use super::watch::watch;
use std::ffi::c_int;
use std::io::{self, BufReader, BufWriter, Write};
use std::ops::Range;
use std::os::fd::RawFd;
use std::os::unix::net::UnixStream;
use std::time::Instant;

/// A program is given descriptors 0 to 5. With the socket and two copies of it from 3 on, no later one is in their way.
const SOCKET_DESCRIPTOR: RawFd = 3;
const STANDARD_SIGNALS: Range<c_int> = 1..32;
const READ_BUFFER_BYTES: usize = 64 << 10;

/// Returns only if this process was not started as an init.
pub fn serve_if_asked() {
    if std::env::args_os().next().is_none_or(|name| name != INIT_NAME) {
        return;
    }

    match serve_and_report_failure() {
        Ok(()) => std::process::exit(0),
        Err(_) => std::process::exit(1),
    }
}

fn serve_and_report_failure() -> io::Result<()> {
    drop_what_was_inherited();
    let socket = UnixStream::from(rustix::io::fcntl_dupfd_cloexec(rustix::stdio::stdin(), SOCKET_DESCRIPTOR)?);
    let _placeholders = [socket.try_clone()?, socket.try_clone()?];
    let mut from_judge = BufReader::with_capacity(READ_BUFFER_BYTES, SocketReader::new(&socket));
    let mut to_judge = BufWriter::new(&socket);

    if let Err(error) = serve(&mut from_judge, &mut to_judge) {
        send(&mut to_judge, &Reply::Failed(error.to_string()))?;
    }
    to_judge.flush()
}

fn drop_what_was_inherited() {
    system::close_descriptors_from(SOCKET_DESCRIPTOR);

    for signal in STANDARD_SIGNALS {
        let action = if IGNORED_BY_INIT.contains(&signal) { libc::SIG_IGN } else { libc::SIG_DFL };
        // SAFETY: neither action installs code of ours.
        unsafe { libc::signal(signal, action) };
    }
    lift_soft_limits();
}

fn serve(from_judge: &mut FromJudge<'_>, to_judge: &mut ToJudge<'_>) -> io::Result<()> {
    let Some(setup) = receive::<Setup>(from_judge)? else { return Ok(()) };
    let (mut confinement, folders) = system::confine(&setup, |folder| receive_files(folder, &setup.files, from_judge))?;
    let ready = Reply::Ready {
        program_folder: folders.program().to_string_lossy().into_owned(),
        scratch_folder: folders.scratch().to_string_lossy().into_owned(),
    };
    send(to_judge, &ready)?;
    to_judge.flush()?;

    let mut scratch = Scratch::new(&folders);
    while let Some(request) = receive::<Request>(from_judge)? {
        if !request.keeps_scratch && !scratch.is_fresh(request.scratch) {
            scratch.renew(request.scratch).context("renewing the scratch folder")?;
            confinement.forget_scratch();
        }
        confinement.prepare_run(&folders)?;
        receive_files(folders.scratch(), &request.files, from_judge)?;
        if request.is_kept {
            return keep(&request, &mut confinement, &mut scratch, from_judge, to_judge);
        }

        let facts = run(&request, &mut confinement, &mut scratch, from_judge, to_judge)?;

        if let Some(name) = &request.collect {
            send_files(&folders.scratch().join(name), request.scratch, to_judge)?;
        }
        send(to_judge, &Reply::Done(facts))?;
        to_judge.flush()?;
    }
    Ok(())
}

fn run(
    request: &Request,
    confinement: &mut Confinement,
    scratch: &mut Scratch<'_>,
    from_judge: &mut FromJudge<'_>,
    to_judge: &mut ToJudge<'_>,
) -> io::Result<Facts> {
    // Made before the clock starts and held until the run has ended, so that the run pays neither
    // for copying it nor for freeing it.
    let mut streams = receive_input(request.input, from_judge, confinement).context("storing the input")?;
    let pipes = Pipes::new(request.has_result_stream)?;

    scratch.begin_run();
    let start = Instant::now();
    match launch(request, &streams, &pipes, confinement)? {
        Launched::Running(child) => {
            // So that the other side of a conversation can tell when the run closes it.
            streams.output = None;
            watch(&child, start, request, (&pipes, streams.leash.as_ref()), scratch, to_judge)
        }
        Launched::Unstartable(errno) => Ok(Facts::of_unstartable(errno.raw_os_error())),
    }
}
