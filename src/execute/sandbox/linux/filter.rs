//! The system calls that a run may not make.

use crate::execute::sandbox::During;
use crate::execute::sandbox::launch::last_errno;
use libc::c_long;
use rustix::io::Errno;
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule, sock_filter,
};
use std::collections::BTreeMap;
use std::io;

/// Calls from this number on answer "not implemented", and programs fall back on older ones. That
/// shuts out `clone3`, whose flags a filter cannot read, io_uring, the x32 ABI and whatever comes next.
const FIRST_RECENT_CALL: u32 = 424;
/// Stands for the run's own process id, until that is known.
const OWN_PID: u32 = 0x7eed_face;

/// A call, and the tests of its arguments that must all hold.
type Rule = (c_long, Vec<(u8, SeccompCmpOp, u64)>);

fn always(calls: &[c_long]) -> impl Iterator<Item = Rule> {
    calls.iter().map(|&call| (call, Vec::new()))
}

fn when(call: c_long, argument: u8, test: SeccompCmpOp, value: impl Into<i64>) -> Rule {
    (call, vec![(argument, test, u64::from(value.into() as u32))])
}

fn with_flags(call: c_long, argument: u8, mask: i32, value: i32) -> Rule {
    when(call, argument, SeccompCmpOp::MaskedEq(mask as u64), value)
}

fn refused_everywhere() -> Vec<Rule> {
    use SeccompCmpOp::{Eq, Ne};
    use libc::*;
    const F_SETSIG: i32 = 10;
    const F_SETOWN_EX: i32 = 15;
    const FS_IOC_FSSETXATTR: u32 = 0x401c_5820;
    const IOPRIO_WHO_PROCESS: i32 = 1;
    let network = [SYS_socket, SYS_connect, SYS_bind];
    let other_processes =
        [SYS_ptrace, SYS_process_vm_readv, SYS_process_vm_writev, SYS_kcmp, SYS_migrate_pages, SYS_move_pages];
    let escapes = [SYS_unshare, SYS_setns, SYS_pivot_root, SYS_chroot, SYS_open_by_handle_at];
    let kernel_surface =
        [SYS_bpf, SYS_perf_event_open, SYS_userfaultfd, SYS_syslog, SYS_fanotify_init, SYS_inotify_add_watch];
    // These outlive a run, or hold memory that its resident size does not show.
    let lasting_state = [
        SYS_memfd_create,
        SYS_shmget,
        SYS_shmat,
        SYS_shmctl,
        SYS_semget,
        SYS_semop,
        SYS_semtimedop,
        SYS_semctl,
        SYS_msgget,
        SYS_msgsnd,
        SYS_msgrcv,
        SYS_msgctl,
        SYS_mq_open,
        SYS_mq_unlink,
        SYS_add_key,
        SYS_request_key,
        SYS_keyctl,
        SYS_flock,
        SYS_setxattr,
        SYS_lsetxattr,
        SYS_fsetxattr,
        SYS_removexattr,
        SYS_lremovexattr,
        SYS_fremovexattr,
        SYS_vmsplice,
    ];
    let mut rules: Vec<Rule> =
        always(&[&network[..], &other_processes, &escapes, &kernel_surface, &lasting_state].concat()).collect();
    let locks = [F_SETLK, F_SETLKW, F_OFD_SETLK, F_OFD_SETLKW, F_SETLEASE, F_NOTIFY];
    rules.extend(
        locks
            .into_iter()
            .chain([F_SETOWN, F_SETOWN_EX, F_SETSIG, F_SETPIPE_SZ])
            .map(|order| when(SYS_fcntl, 1, Eq, order)),
    );
    rules.extend(
        [FS_IOC_SETFLAGS as u32, FS_IOC_FSSETXATTR, FIOASYNC as u32].map(|order| when(SYS_ioctl, 1, Eq, order)),
    );
    // A run may adjust itself but not init, from which later runs would inherit.
    let adjustments =
        [SYS_prlimit64, SYS_sched_setaffinity, SYS_sched_setparam, SYS_sched_setscheduler, SYS_sched_setattr];
    rules.extend(adjustments.map(|call| when(call, 0, Ne, 0)));
    rules.extend([when(SYS_setpriority, 0, Ne, PRIO_PROCESS), when(SYS_setpriority, 1, Ne, 0)]);
    rules.extend([when(SYS_ioprio_set, 0, Ne, IOPRIO_WHO_PROCESS), when(SYS_ioprio_set, 1, Ne, 0)]);
    rules.push(when(SYS_prctl, 0, Eq, PR_SET_PDEATHSIG));
    rules.push(with_flags(SYS_clone, 0, CLONE_NEWUSER, CLONE_NEWUSER));
    // A datagram pair could send to any address; the other kinds reach only each other.
    rules.push(when(SYS_socketpair, 0, Ne, AF_UNIX));
    rules.extend([SOCK_DGRAM, SOCK_RAW].map(|kind| with_flags(SYS_socketpair, 1, 0xf, kind)));
    rules
}

/// Without namespaces, the host's processes and files are within reach of more than Landlock covers.
fn refused_on_host() -> Vec<Rule> {
    use libc::*;
    let is_other = (0, SeccompCmpOp::Ne, OWN_PID.into());
    let mut rules = vec![(SYS_kill, vec![is_other.clone(), (0, SeccompCmpOp::Ne, 0)]), (SYS_truncate, Vec::new())];
    rules.extend(
        [SYS_tkill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo].map(|call| (call, vec![is_other.clone()])),
    );
    rules.extend(always(&[SYS_mount, SYS_umount2]));
    rules.push(with_flags(SYS_openat, 2, O_ACCMODE | O_TRUNC, O_TRUNC));
    #[cfg(target_arch = "x86_64")]
    rules.push(with_flags(SYS_open, 1, O_ACCMODE | O_TRUNC, O_TRUNC));
    // It would reserve disk space beyond the file size limit.
    rules.push(when(SYS_fallocate, 1, SeccompCmpOp::Ne, 0));
    rules
}

/// Landlock does not guard a file's mode, owner or times. Linkers set them and expect success.
fn ignored_on_host() -> Vec<Rule> {
    use libc::*;
    let rules = always(&[SYS_fchmod, SYS_fchmodat, SYS_fchown, SYS_fchownat, SYS_utimensat]);
    #[cfg(target_arch = "x86_64")]
    let rules = rules.chain(always(&[SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat]));
    rules.collect()
}

fn new_processes() -> Vec<Rule> {
    let rules = std::iter::once(with_flags(libc::SYS_clone, 0, libc::CLONE_THREAD, 0));
    #[cfg(target_arch = "x86_64")]
    let rules = rules.chain(always(&[libc::SYS_fork, libc::SYS_vfork]));
    rules.collect()
}

fn compile(rules: Vec<Rule>, action: SeccompAction) -> Result<BpfProgram, BackendError> {
    let mut by_call: BTreeMap<i64, Vec<SeccompRule>> = BTreeMap::new();
    for (call, tests) in rules {
        let condition = |(argument, test, value)| SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value);
        let conditions: Vec<SeccompCondition> = tests.into_iter().map(condition).collect::<Result<_, _>>()?;
        let alternatives = by_call.entry(call).or_default();
        if !conditions.is_empty() {
            alternatives.push(SeccompRule::new(conditions)?);
        }
    }
    SeccompFilter::new(by_call, SeccompAction::Allow, action, std::env::consts::ARCH.try_into()?)?.try_into()
}

fn instruction(code: u32, k: u32, jt: u8, jf: u8) -> sock_filter {
    sock_filter { code: code as u16, jt, jf, k }
}

pub struct Filter {
    program: BpfProgram,
    own_pid_places: Vec<usize>,
}

impl Filter {
    /// For init and its runs alike. Init can still start a run and store its input, by giving `pass`
    /// as those calls' unused fifth argument. A run cannot learn it: init's memory is closed to it.
    /// Init alone can mount, too, as a run has no capabilities.
    pub fn for_namespaces(allows_processes: bool, pass: u64) -> io::Result<Self> {
        use libc::{BPF_ABS, BPF_JEQ, BPF_JMP, BPF_LD, BPF_RET, BPF_W, SECCOMP_RET_ALLOW};
        const FIFTH_ARGUMENT: u32 = (std::mem::offset_of!(libc::seccomp_data, args) + 4 * size_of::<u64>()) as u32;
        let load = |offset: u32| instruction(BPF_LD | BPF_W | BPF_ABS, offset, 0, 0);
        let skip = |value: u32, if_equal: u8, if_not: u8| instruction(BPF_JMP | BPF_JEQ, value, if_equal, if_not);
        let [a, b, c, d, e, f, g, h] = pass.to_ne_bytes();
        let exemption = [
            load(0),
            skip(libc::SYS_clone as u32, 1, 0),
            skip(libc::SYS_memfd_create as u32, 0, 5),
            load(FIFTH_ARGUMENT),
            skip(u32::from_ne_bytes([a, b, c, d]), 0, 3),
            load(FIFTH_ARGUMENT + 4),
            skip(u32::from_ne_bytes([e, f, g, h]), 0, 1),
            instruction(BPF_RET, SECCOMP_RET_ALLOW, 0, 0),
        ];
        let program = exemption.into_iter().chain(Self::program(allows_processes, false)?).collect();
        Ok(Self { program, own_pid_places: Vec::new() })
    }

    /// For each run to install on itself.
    pub fn for_host(allows_processes: bool) -> io::Result<Self> {
        let program = Self::program(allows_processes, true)?;
        Ok(Self { own_pid_places: (0..program.len()).filter(|&index| program[index].k == OWN_PID).collect(), program })
    }

    fn program(allows_processes: bool, shares_host: bool) -> io::Result<BpfProgram> {
        use libc::{BPF_ABS, BPF_JA, BPF_JGE, BPF_JMP, BPF_LD, BPF_RET, BPF_W, SECCOMP_RET_ALLOW, SECCOMP_RET_ERRNO};
        let mut refused = refused_everywhere();
        let mut parts = Vec::new();
        if !allows_processes {
            let shared_memory = libc::MAP_SHARED | libc::MAP_ANONYMOUS;
            refused.push(with_flags(libc::SYS_mmap, 3, shared_memory, shared_memory));
            parts.push((new_processes(), SeccompAction::KillProcess));
        }
        if shares_host {
            refused.extend(refused_on_host());
            parts.push((ignored_on_host(), SeccompAction::Errno(0)));
        }
        parts.push((refused, SeccompAction::Errno(libc::EPERM as u32)));
        let mut program = vec![
            instruction(BPF_LD | BPF_W | BPF_ABS, 0, 0, 0),
            instruction(BPF_JMP | BPF_JGE, FIRST_RECENT_CALL, 0, 1),
            instruction(BPF_RET, SECCOMP_RET_ERRNO | libc::ENOSYS as u32, 0, 0),
        ];
        // A compiled filter has one action, and each one installed costs time. So they are joined:
        // where one would allow a call, it jumps to the next.
        for (rules, action) in parts {
            let part = compile(rules, action).during("compiling the seccomp filter")?;
            let length = part.len();
            program.extend(part.into_iter().enumerate().map(|(index, step)| match (u32::from(step.code), step.k) {
                (BPF_RET, SECCOMP_RET_ALLOW) => instruction(BPF_JMP | BPF_JA, (length - index - 1) as u32, 0, 0),
                _ => step,
            }));
        }
        program.push(instruction(BPF_RET, SECCOMP_RET_ALLOW, 0, 0));
        Ok(program)
    }

    /// Filters the calling process from now on.
    pub fn install(&mut self) -> Result<(), Errno> {
        for &place in &self.own_pid_places {
            self.program[place].k = rustix::process::getpid().as_raw_pid() as u32;
        }
        let header = libc::sock_fprog { len: self.program.len() as u16, filter: self.program.as_mut_ptr().cast() };
        // SAFETY: the header describes a live array of instructions, laid out as the kernel's are.
        let outcome = unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, 0, &raw const header) };
        if outcome < 0 { Err(last_errno()) } else { Ok(()) }
    }
}
