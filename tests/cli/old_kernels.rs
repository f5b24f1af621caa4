//! Kernels that lack something, made here by refusing the system calls as they do.

use crate::hosts::{Level, confining, has_flag, refuse};
use crate::place::{Place, Ran, each};
use std::collections::BTreeMap;

/// Linux 5.12 brought `mount_setattr`, and 5.13 Landlock.
#[test]
fn before_linux_5_12_namespaces_work_and_are_read_only() {
    for host in confining().into_iter().filter(|host| host.level == Level::Namespaces) {
        let place = Place::new();
        place.write("judge.yaml", "languages: { c: { readable: ['a library'] } }").write("a library/notes", "");
        place.write("writer.c", format!(
            "#include <errno.h>\n#include <stdio.h>\nint main(void) {{ if (!fopen({:?}, \"w\") && errno == EROFS) puts(\"done\"); }}",
            place.path("a library/notes"),
        ));
        place.case("cases/1", "", "done");
        Ran::of(&mut place.tool("chmod", "666 'a library/notes'")).exits(0);

        let mut command = host.command(&place, "run writer.c --cases cases --json -");
        let lacking = [libc::SYS_mount_setattr, libc::SYS_landlock_create_ruleset];
        refuse(&mut command, lacking.map(|call| (call, Vec::new())).into(), libc::ENOSYS);
        assert_eq!(Ran::of(&mut command).exits(0).json()["sandbox"], "namespaces", "{host:?}");
    }
}

#[test]
fn without_descriptors_for_processes_runs_start_and_are_limited() {
    for host in confining() {
        let place = Place::with_input("");
        let files = [place.fixture("programs/is_right.c"), place.fixture("programs/spins.c")].join(" ");

        let mut command =
            host.command(&place, &format!("run {files} --cases cases --time-limit 100ms --no-diagnosis --json -"));
        refuse(&mut command, BTreeMap::from([(libc::SYS_clone, vec![has_flag(libc::CLONE_PIDFD)])]), libc::EINVAL);
        let report = Ran::of(&mut command).json();
        assert_eq!(report["sandbox"], host.level.name());
        assert_eq!(each(&report["submissions"], "verdict"), "AC TLE", "{host:?}");
    }
}
