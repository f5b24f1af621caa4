//! Compiles the rules on system calls into one seccomp filter, and installs it.

use super::system_calls::{self, OWN_PID, Rule};
use crate::execute::sandbox::child::last_errno;
use crate::execute::sandbox::context::ErrorContext;
use crate::model::Error;
use libc::{BPF_ABS, BPF_JA, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_LD, BPF_RET, BPF_W, SECCOMP_RET_ALLOW, SECCOMP_RET_ERRNO};
use rustix::io::Errno;
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule,
    sock_filter,
};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::mem::offset_of;

/// Calls from this number on answer "not implemented", and programs fall back on older ones. That
/// shuts out `clone3`, whose flags a filter cannot read, io_uring, the x32 ABI and whatever comes next.
const FIRST_RECENT_CALL: u32 = 424;

const CALL_NUMBER_OFFSET: usize = offset_of!(libc::seccomp_data, nr);
const FIFTH_ARGUMENT_OFFSET: usize = offset_of!(libc::seccomp_data, args) + 4 * size_of::<u64>();

/// In namespaces, init shares its filter with its runs. It can still start a run and store its input,
/// by giving this secret as those calls' unused fifth argument. A run cannot learn it: init's memory is
/// closed to it.
#[derive(Clone, Copy)]
pub struct FilterKey(pub u64);

impl FilterKey {
    /// For an init that has no filter.
    pub const UNUSED: Self = Self(0);

    pub fn random() -> io::Result<Self> {
        let mut bytes = [0; size_of::<u64>()];
        File::open("/dev/urandom")?.read_exact(&mut bytes)?;
        Ok(Self(u64::from_ne_bytes(bytes)))
    }
}

pub struct Filter {
    program: BpfProgram,
    /// The instructions that compare with `OWN_PID`.
    own_pid_places: Vec<usize>,
}

#[derive(PartialEq, Eq)]
enum Surroundings {
    Namespaces,
    Host,
}

impl Filter {
    /// For init and its runs alike. It lets init mount, which a run cannot, having no capabilities.
    pub fn for_namespaces(allows_processes: bool, key: FilterKey) -> io::Result<Self> {
        let mut program = allow_with_key(key);
        program.extend(build_program(allows_processes, Surroundings::Namespaces)?);
        Ok(Self { program, own_pid_places: Vec::new() })
    }

    /// For each run to install on itself.
    pub fn for_host(allows_processes: bool) -> io::Result<Self> {
        let program = build_program(allows_processes, Surroundings::Host)?;
        let own_pid_places = (0..program.len()).filter(|&place| program[place].k == OWN_PID).collect();
        Ok(Self { program, own_pid_places })
    }

    /// Filters the calling process from now on. It must not allocate, lock or log.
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

/// Allows `clone` and `memfd_create` when they carry the key. Any other call goes on to what follows.
fn allow_with_key(key: FilterKey) -> BpfProgram {
    // A filter reads 32 bits at a time.
    let [a, b, c, d, e, f, g, h] = key.0.to_ne_bytes();
    let first_half = u32::from_ne_bytes([a, b, c, d]);
    let second_half = u32::from_ne_bytes([e, f, g, h]);

    vec![
        load(CALL_NUMBER_OFFSET),
        skip_if_equal(libc::SYS_clone as u32, 1),
        skip_unless_equal(libc::SYS_memfd_create as u32, 5),
        load(FIFTH_ARGUMENT_OFFSET),
        skip_unless_equal(first_half, 3),
        load(FIFTH_ARGUMENT_OFFSET + size_of::<u32>()),
        skip_unless_equal(second_half, 1),
        answer(SECCOMP_RET_ALLOW),
    ]
}

fn build_program(allows_processes: bool, surroundings: Surroundings) -> io::Result<BpfProgram> {
    let mut program = vec![
        load(CALL_NUMBER_OFFSET),
        skip_if_below(FIRST_RECENT_CALL, 1),
        answer(SECCOMP_RET_ERRNO | libc::ENOSYS as u32),
    ];

    let mut refused = system_calls::refused_everywhere();
    if !allows_processes {
        refused.push(system_calls::shared_memory());
        forbid_processes(&mut program)?;
    }
    if surroundings == Surroundings::Host {
        refused.extend(system_calls::refused_on_host());
        let pretend_success = SeccompAction::Errno(0);
        append(&mut program, system_calls::ignored_on_host(), pretend_success)?;
    }
    append(&mut program, refused, SeccompAction::Errno(libc::EPERM as u32))?;

    program.push(answer(SECCOMP_RET_ALLOW));
    Ok(program)
}

fn forbid_processes(program: &mut BpfProgram) -> io::Result<()> {
    append(program, system_calls::new_processes(), SeccompAction::KillProcess)?;
    append(program, vec![system_calls::new_command()], SeccompAction::Errno(libc::ECHILD as u32))
}

/// What a filter that allows processes lacks of one that does not, as the bytes that the kernel takes.
pub fn filter_for_forks() -> Result<Vec<u8>, Error> {
    let mut program = Vec::new();
    let refusal = SeccompAction::Errno(libc::EPERM as u32);
    forbid_processes(&mut program)
        .and_then(|()| append(&mut program, vec![system_calls::shared_memory()], refusal))
        .map_err(|error| Error::judge(error.to_string()))?;
    program.push(answer(SECCOMP_RET_ALLOW));

    let mut bytes = Vec::new();
    for sock_filter { code, jt, jf, k } in program {
        bytes.extend([&code.to_ne_bytes()[..], &[jt, jf], &k.to_ne_bytes()].concat());
    }
    Ok(bytes)
}

/// A compiled filter has one action, and each one installed costs time. So they are joined: where one
/// would allow a call, it jumps to the next.
fn append(program: &mut BpfProgram, rules: Vec<Rule>, action: SeccompAction) -> io::Result<()> {
    let part = compile(rules, action).context("compiling the seccomp filter")?;

    let mut instructions_left = part.len() as u32;
    for instruction in part {
        instructions_left -= 1;
        if instruction == answer(SECCOMP_RET_ALLOW) {
            program.push(skip(instructions_left));
        } else {
            program.push(instruction);
        }
    }
    Ok(())
}

/// A filter that takes `action` on a call that matches any rule, and allows the rest.
fn compile(rules: Vec<Rule>, action: SeccompAction) -> Result<BpfProgram, BackendError> {
    let mut rules_by_call: BTreeMap<i64, Vec<SeccompRule>> = BTreeMap::new();
    for rule in rules {
        let mut conditions = Vec::new();
        for condition in rule.conditions {
            let value = u64::from(condition.value);
            conditions.push(SeccompCondition::new(
                condition.argument,
                SeccompCmpArgLen::Dword,
                condition.comparison,
                value,
            )?);
        }

        // A call that is listed with no rules always matches.
        let alternatives = rules_by_call.entry(rule.call).or_default();
        if !conditions.is_empty() {
            alternatives.push(SeccompRule::new(conditions)?);
        }
    }

    let architecture = std::env::consts::ARCH.try_into()?;
    SeccompFilter::new(rules_by_call, SeccompAction::Allow, action, architecture)?.try_into()
}

fn load(offset: usize) -> sock_filter {
    sock_filter { code: (BPF_LD | BPF_W | BPF_ABS) as u16, jt: 0, jf: 0, k: offset as u32 }
}

fn skip(instructions: u32) -> sock_filter {
    sock_filter { code: (BPF_JMP | BPF_JA) as u16, jt: 0, jf: 0, k: instructions }
}

fn skip_if_equal(value: u32, instructions: u8) -> sock_filter {
    sock_filter { code: (BPF_JMP | BPF_JEQ) as u16, jt: instructions, jf: 0, k: value }
}

fn skip_unless_equal(value: u32, instructions: u8) -> sock_filter {
    sock_filter { code: (BPF_JMP | BPF_JEQ) as u16, jt: 0, jf: instructions, k: value }
}

fn skip_if_below(value: u32, instructions: u8) -> sock_filter {
    sock_filter { code: (BPF_JMP | BPF_JGE) as u16, jt: 0, jf: instructions, k: value }
}

fn answer(action: u32) -> sock_filter {
    sock_filter { code: BPF_RET as u16, jt: 0, jf: 0, k: action }
}
