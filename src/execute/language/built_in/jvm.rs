//! What Java and Kotlin share.

use crate::execute::language::definition::{
    Harness, KeptCompiler, LoaderKind, OwnFile, Role, Shortcut, Variation, Worker,
};

pub const HARNESS: Harness = Harness {
    text: concat!(include_str!("../harness/JudgeHarness.java"), include_str!("../harness/worker.java")),
    role: Role::Loader {
        name: "JudgeHarness.java",
        kind: LoaderKind::Compiled,
        warms_programs: true,
        worker: Worker { file: None, forks: false },
    },
};

pub const OUT_OF_MEMORY: &[&str] = &["java.lang.OutOfMemoryError"];

/// A third of the usual heap is for young objects, which is quicker, and leaves no array more than the rest.
pub const FULL_HEAP: Variation =
    Variation { after: OUT_OF_MEMORY, word: "-Xmx{heap_mib}m", becomes: "-Xmx{full_heap_mib}m -Xmn8m" };

#[rustfmt::skip]
pub const POSSIBLE_READS: &[&str] = &[
    ". in", "( in", "= in ;", "in .", "`in`", "read*", "console", "Scanner", "File*", "RandomAccessFile", "inheritedChannel", "Process*",
    "exec", "getField*", "getDeclared*", "getMethod*", "MethodHandle*", "Linker",
];

macro_rules! javac {
    ($files:literal) => {
        concat!(
            "javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xmx1g ",
            "-encoding UTF-8 -proc:none -XDstringConcat=inline -d {out} ",
            $files
        )
    };
}

/// `java` runs the server from its source, which also warms Java's compiler.
pub const fn keeping(start: &'static str) -> Shortcut {
    let file = OwnFile { name: "JudgeCompiler.java", text: include_str!("../harness/JudgeCompiler.java") };
    Shortcut::Keeping(KeptCompiler { start, file, harness_step: Some(javac!("{harness}")) })
}

/// The default collector starts sooner, but takes up to four times the CPU time on a large heap.
macro_rules! java {
    ($class_path:literal) => {
        concat!(
            "java -XX:+UseSerialGC -XX:ActiveProcessorCount=1 -XX:-UsePerfData -Xmx{heap_mib}m -Xss{stack_kib}k ",
            // From JDK 18 on, the harness's one reflective call would otherwise cost half of the JVM's start.
            "-Djdk.reflect.useNativeAccessorOnly=true -cp ",
            $class_path,
            " JudgeHarness"
        )
    };
}

pub(super) use {java, javac};
