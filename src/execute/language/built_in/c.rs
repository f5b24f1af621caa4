//! C, which takes programs only.

use crate::execute::language::definition::{Definition, SourceName};

pub const C: Definition = Definition {
    id: "c",
    endings: &["c"],
    install: "a C compiler (the package gcc or clang)",
    source_name: SourceName::Fixed("submission.c"),
    compile: &["cc -std=gnu17 -O2 -pipe -static -s -o {exe} {source} -lm"],
    static_archive: Some("libc.a"),
    out_of_memory: &[],
    empty_program: Some("#include <stdio.h>\nint main(void) { return 0; }\n"),
    ..Definition::PLAIN
};
