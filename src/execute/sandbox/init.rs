//! The process inside a jail that starts and watches each run.

use super::launch::launch;
use super::protocol::{Reply, Request, Setup, receive, send};
use super::scratch::{Scratch, write_files};
use super::watch::{Pipes, watch};
use super::{During, Ending, Facts, system};
use std::io::{self, BufReader, BufWriter, Write};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

/// The program name under which the judge's binary acts as init.
pub const NAME: &str = "judge-sandbox-init";

pub type Orders<'a> = BufReader<&'a UnixStream>;
pub type Replies<'a> = BufWriter<&'a UnixStream>;

/// Returns only if this process was not started as an init.
pub fn serve_if_asked() {
    if std::env::args_os().next().is_none_or(|name| name != NAME) {
        return;
    }
    let served = take_control_socket().and_then(|socket| {
        let mut replies = BufWriter::new(&socket);
        if let Err(error) = serve(&mut BufReader::with_capacity(1 << 16, &socket), &mut replies) {
            send(&mut replies, &Reply::Failed(error.to_string()))?;
        }
        replies.flush()
    });
    std::process::exit(i32::from(served.is_err()));
}

/// Lets go of all that was inherited. The socket takes descriptor 3, so that no later descriptor can
/// be in the way of the four that a program is given.
fn take_control_socket() -> io::Result<UnixStream> {
    system::close_descriptors_from(3);
    for signal in (1..32).filter(|&signal| signal != libc::SIGPIPE) {
        // SAFETY: restoring a default action installs no code of ours.
        unsafe { libc::signal(signal, libc::SIG_DFL) };
    }
    Ok(rustix::io::fcntl_dupfd_cloexec(rustix::stdio::stdin(), 3)?.into())
}

fn serve(orders: &mut Orders<'_>, replies: &mut Replies<'_>) -> io::Result<()> {
    let Some(setup) = receive::<Setup>(orders)? else { return Ok(()) };
    let (mut confinement, mut scratch) = system::confine(&setup, |folder| write_files(folder, &setup.files, orders))?;
    let [program_folder, scratch_folder] =
        [scratch.program_folder(), scratch.folder()].map(|path| path.to_string_lossy().into_owned());
    send(replies, &Reply::Ready { program_folder, scratch_folder })?;
    replies.flush()?;
    while let Some(request) = receive::<Request>(orders)? {
        let facts = run(&request, &mut confinement, &mut scratch, orders, replies)?;
        send(replies, &Reply::Done(facts))?;
        replies.flush()?;
    }
    Ok(())
}

fn run(
    request: &Request,
    confinement: &mut system::Confinement,
    scratch: &mut Scratch,
    orders: &mut Orders<'_>,
    replies: &mut Replies<'_>,
) -> io::Result<Facts> {
    if !request.keeps_scratch && scratch.renew(request.scratch).during("renewing the scratch folder")? {
        confinement.admit_scratch(scratch)?;
    }
    write_files(&scratch.folder(), &request.files, orders)?;
    let input = confinement.sealed_input(orders, request.input_length).during("storing the input")?;
    let pipes = Pipes::new(request.has_result_stream)?;
    let start = Instant::now();
    let facts = match launch(request, &input, &pipes, confinement)? {
        Ok(child) => watch(&child, start, request, &pipes, scratch, replies)?,
        Err(errno) => {
            Facts { ending: Ending::Unstartable(errno), cpu_time: Duration::ZERO, wall_time: Duration::ZERO, memory: 0 }
        }
    };
    if let Some(folder) = &request.collect {
        scratch.send_files(folder, request.scratch, replies)?;
    }
    Ok(facts)
}

/// The unit tests' binary has no `main` of ours, yet is started again as init.
#[cfg(all(test, target_os = "linux"))]
#[used]
#[unsafe(link_section = ".init_array")]
static SERVE_BEFORE_TESTS: extern "C" fn() = {
    extern "C" fn serve() {
        serve_if_asked();
    }
    serve
};
