//! The system calls that a run may not make.

use libc::*;
use seccompiler::SeccompCmpOp;

/// Stands for the run's own process id, until that is known.
pub const OWN_PID: u32 = 0x7eed_face;

// The kernel's numbers for which `libc` has no name.
const F_SETSIG: c_int = 10;
const F_SETOWN_EX: c_int = 15;
const FS_IOC_FSSETXATTR: u32 = 0x401c_5820;
const IOPRIO_WHO_PROCESS: u32 = 1;
const SOCK_TYPE_MASK: c_int = 0xf;
const ACCESS_MODE: c_int = 3;
const NEITHER_READ_NOR_WRITE: c_int = 3;

/// As a process id, this means the caller.
const CALLER: u32 = 0;
/// To `kill`, this means the caller's process group.
const OWN_GROUP: u32 = 0;

const NETWORK: &[c_long] = &[SYS_socket, SYS_connect, SYS_bind];
const OTHER_PROCESSES: &[c_long] =
    &[SYS_ptrace, SYS_process_vm_readv, SYS_process_vm_writev, SYS_kcmp, SYS_migrate_pages, SYS_move_pages];
const ESCAPES: &[c_long] = &[SYS_unshare, SYS_setns, SYS_pivot_root, SYS_chroot, SYS_open_by_handle_at];
const KERNEL_SURFACE: &[c_long] =
    &[SYS_bpf, SYS_perf_event_open, SYS_userfaultfd, SYS_syslog, SYS_fanotify_init, SYS_inotify_add_watch];
/// These outlive a run, or hold memory that its resident size does not show.
const LASTING_STATE: &[c_long] = &[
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

/// Matches a call for which all of the conditions hold.
pub struct Rule {
    pub call: c_long,
    pub conditions: Vec<Condition>,
}

/// A test of the low 32 bits of one argument.
pub struct Condition {
    /// Counted from 0.
    pub argument: u8,
    pub comparison: SeccompCmpOp,
    pub value: u32,
}

impl Rule {
    fn new(call: c_long) -> Self {
        Self { call, conditions: Vec::new() }
    }

    fn if_equal(self, argument: u8, value: u32) -> Self {
        self.with(Condition { argument, comparison: SeccompCmpOp::Eq, value })
    }

    fn if_not_equal(self, argument: u8, value: u32) -> Self {
        self.with(Condition { argument, comparison: SeccompCmpOp::Ne, value })
    }

    /// If, of the flags in `mask`, just those in `value` are set.
    fn if_flags(self, argument: u8, mask: c_int, value: c_int) -> Self {
        self.with(Condition { argument, comparison: SeccompCmpOp::MaskedEq(mask as u64), value: value as u32 })
    }

    fn with(mut self, condition: Condition) -> Self {
        self.conditions.push(condition);
        self
    }
}

fn always(calls: &[c_long]) -> Vec<Rule> {
    calls.iter().map(|&call| Rule::new(call)).collect()
}

pub fn refused_everywhere() -> Vec<Rule> {
    let mut rules = always(&[NETWORK, OTHER_PROCESSES, ESCAPES, KERNEL_SURFACE, LASTING_STATE].concat());

    let locks = [F_SETLK, F_SETLKW, F_OFD_SETLK, F_OFD_SETLKW, F_SETLEASE, F_NOTIFY];
    let signals = [F_SETOWN, F_SETOWN_EX, F_SETSIG];
    for command in [&locks[..], &signals, &[F_SETPIPE_SZ]].concat() {
        rules.push(Rule::new(SYS_fcntl).if_equal(1, command as u32));
    }
    for request in [FS_IOC_SETFLAGS as u32, FS_IOC_FSSETXATTR, FIOASYNC as u32] {
        rules.push(Rule::new(SYS_ioctl).if_equal(1, request));
    }

    // A run may adjust itself but not init, from which later runs would inherit.
    for call in [SYS_prlimit64, SYS_sched_setaffinity, SYS_sched_setparam, SYS_sched_setscheduler, SYS_sched_setattr] {
        rules.push(Rule::new(call).if_not_equal(0, CALLER));
    }
    rules.push(Rule::new(SYS_setpriority).if_not_equal(0, PRIO_PROCESS as _));
    rules.push(Rule::new(SYS_setpriority).if_not_equal(1, CALLER));
    rules.push(Rule::new(SYS_ioprio_set).if_not_equal(0, IOPRIO_WHO_PROCESS));
    rules.push(Rule::new(SYS_ioprio_set).if_not_equal(1, CALLER));

    rules.push(Rule::new(SYS_prctl).if_equal(0, PR_SET_PDEATHSIG as u32));
    rules.push(Rule::new(SYS_clone).if_flags(0, CLONE_NEWUSER, CLONE_NEWUSER));

    // A datagram pair could send to any address; the other kinds reach only each other.
    rules.push(Rule::new(SYS_socketpair).if_not_equal(0, AF_UNIX as u32));
    for kind in [SOCK_DGRAM, SOCK_RAW] {
        rules.push(Rule::new(SYS_socketpair).if_flags(1, SOCK_TYPE_MASK, kind));
    }
    rules
}

/// Without namespaces, the host's processes and files are within reach of more than Landlock covers.
pub fn refused_on_host() -> Vec<Rule> {
    let mut rules = always(&[SYS_truncate, SYS_mount, SYS_umount2]);

    rules.push(Rule::new(SYS_kill).if_not_equal(0, OWN_PID).if_not_equal(0, OWN_GROUP));
    for call in [SYS_tkill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo] {
        rules.push(Rule::new(call).if_not_equal(0, OWN_PID));
    }

    // Before its third version Landlock does not guard truncation, which needs no opening for writing. Nor does it
    // ever guard an opening for neither reading nor writing.
    for (mask, value) in [(ACCESS_MODE | O_TRUNC, O_RDONLY | O_TRUNC), (ACCESS_MODE, NEITHER_READ_NOR_WRITE)] {
        rules.push(Rule::new(SYS_openat).if_flags(2, mask, value));
        #[cfg(target_arch = "x86_64")]
        rules.push(Rule::new(SYS_open).if_flags(1, mask, value));
    }

    // Either would hide from init the deleted files that a run keeps open.
    rules.push(Rule::new(SYS_prctl).if_equal(0, PR_SET_DUMPABLE as u32).if_equal(1, 0));
    rules.push(Rule::new(SYS_clone).if_flags(0, CLONE_THREAD | CLONE_FILES, CLONE_THREAD));

    // With any mode but the default, it could reserve disk space beyond the file size limit.
    rules.push(Rule::new(SYS_fallocate).if_not_equal(1, 0));
    rules
}

/// Landlock does not guard a file's mode, owner or times. Linkers set them and expect success.
pub fn ignored_on_host() -> Vec<Rule> {
    let calls = [
        &[SYS_fchmod, SYS_fchmodat, SYS_fchown, SYS_fchownat, SYS_utimensat][..],
        #[cfg(target_arch = "x86_64")]
        &[SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat],
    ];
    always(&calls.concat())
}

pub fn new_processes() -> Vec<Rule> {
    vec![
        Rule::new(SYS_clone).if_flags(0, CLONE_THREAD | CLONE_VFORK, 0),
        #[cfg(target_arch = "x86_64")]
        Rule::new(SYS_fork),
        #[cfg(target_arch = "x86_64")]
        Rule::new(SYS_vfork),
    ]
}

/// As `system` starts one. A program that ends in `system("pause")` runs on any judge, where that simply fails.
pub fn new_command() -> Rule {
    Rule::new(SYS_clone).if_flags(0, CLONE_VFORK, CLONE_VFORK)
}

pub fn shared_memory() -> Rule {
    let flags = MAP_SHARED | MAP_ANONYMOUS;
    Rule::new(SYS_mmap).if_flags(3, flags, flags)
}
