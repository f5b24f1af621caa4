//! The built-in languages. Each is one entry here, and one harness if it takes functions.
//!
//! `docs/languages.md` lists the placeholders that a command may hold.

use super::syntax::{Quotes, Syntax};

pub struct Definition {
    pub id: &'static str,
    pub endings: &'static [&'static str],
    /// What to install when a tool is missing.
    pub install: &'static str,
    /// The name under which the source is built.
    pub source_name: &'static str,
    /// Whether the file must be named after its public class.
    pub is_named_by_class: bool,
    pub compile: &'static [&'static str],
    pub run: &'static str,
    /// Without this archive the compiler cannot link statically, and `-static` is left out.
    pub static_archive: Option<&'static str>,
    /// What the runtime prints when it runs out of memory.
    pub out_of_memory: &'static [&'static str],
    /// A program that does nothing, to tell a broken toolchain from a broken submission.
    pub empty_program: Option<&'static str>,
    pub functions: Option<Functions>,
}

pub struct Functions {
    pub syntax: Syntax,
    pub harness: Harness,
    /// A call to paste: `CLASS`, `NAME` and `ARGUMENTS` are filled in.
    pub call: &'static str,
    /// What opens and closes a grid, and each of its rows.
    pub grid: [&'static str; 4],
}

pub struct Harness {
    pub text: &'static str,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Goes at the end of the contestant's file.
    Appended,
    /// A translation unit of its own, but for a part with no headers that is appended.
    Linked(&'static str),
    /// Is started in place of the submission, programs too, and loads it.
    Loader { name: &'static str, is_compiled: bool, warms_programs: bool },
}

/// What a language added in the configuration starts from.
pub const PLAIN: Definition = Definition {
    id: "",
    endings: &[],
    install: "it, or change the language's commands in judge.yaml",
    source_name: "",
    is_named_by_class: false,
    compile: &[],
    run: "{exe}",
    static_archive: None,
    out_of_memory: &["std::bad_alloc", "memory allocation of", "out of memory"],
    empty_program: None,
    functions: None,
};

pub const EXECUTABLE: Definition = Definition { id: "executable", source_name: "program", ..PLAIN };

const BRACKETS: [&str; 4] = ["[", "[", "]", "]"];
const C_DEFINITION: &str = r"(\w+)\s*\([^(){};]*\)\s*(?:const|noexcept|throws[^{;]*|->[^{;]*)?\s*\{";
const JVM_HARNESS: Harness = Harness {
    text: include_str!("harness/JudgeHarness.java"),
    role: Role::Loader { name: "JudgeHarness.java", is_compiled: true, warms_programs: true },
};

macro_rules! javac {
    ($files:literal) => {
        concat!(
            "javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xmx1g ",
            "-encoding UTF-8 -proc:none -XDstringConcat=inline -d {out} ",
            $files
        )
    };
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

pub const TABLE: &[Definition] = &[
    Definition {
        id: "c",
        endings: &["c"],
        install: "a C compiler (the package gcc or clang)",
        source_name: "submission.c",
        compile: &["cc -std=gnu17 -O2 -pipe -static -s -o {exe} {source} -lm"],
        static_archive: Some("libc.a"),
        out_of_memory: &[],
        empty_program: Some("#include <stdio.h>\nint main(void) { return 0; }\n"),
        ..PLAIN
    },
    Definition {
        id: "cpp",
        endings: &["cpp", "cc", "cxx", "c++"],
        install: "a C++ compiler (the package g++ or clang)",
        source_name: "submission.cpp",
        compile: &["c++ -std=gnu++20 -O2 -pipe -pthread -static -s -o {exe} {source}"],
        static_archive: Some("libstdc++.a"),
        out_of_memory: &["std::bad_alloc"],
        empty_program: Some("#include <new>\nint main() {}\n"),
        functions: Some(Functions {
            syntax: Syntax {
                quotes: Quotes::Cpp,
                definition: C_DEFINITION,
                reads_input: r"\b(cin|stdin|scanf\w*|getchar\w*|gets|STDIN_FILENO)\b|\bread\s*\(\s*0",
                grid_type: "vector<int>>",
                ..Syntax::BRACES
            },
            harness: Harness { text: include_str!("harness/harness.cpp"), role: Role::Linked("judge_harness.cpp") },
            call: "NAME(ARGUMENTS)",
            grid: ["{", "{", "}", "}"],
        }),
        ..PLAIN
    },
    Definition {
        id: "java",
        endings: &["java"],
        install: "a JDK, 11 or later (the package default-jdk)",
        source_name: "Submission.java",
        is_named_by_class: true,
        compile: &[javac!("{source}")],
        run: java!("{dir}"),
        out_of_memory: &["java.lang.OutOfMemoryError"],
        empty_program: Some("class Main { public static void main(String[] arguments) {} }\n"),
        functions: Some(Functions {
            syntax: Syntax {
                definition: C_DEFINITION,
                reads_input: r"\bSystem\s*\.\s*in\b|\bFileDescriptor\.in\b",
                grid_type: "int[][]",
                ..Syntax::BRACES
            },
            harness: JVM_HARNESS,
            call: "new CLASS().NAME(ARGUMENTS)",
            grid: ["new int[][] {", "{", "}", "}"],
        }),
        ..PLAIN
    },
    Definition {
        id: "javascript",
        endings: &["js", "cjs", "mjs"],
        install: "Node.js (the package nodejs)",
        source_name: "submission.js",
        compile: &["node {harness} --check"],
        run: "node --stack-size={stack_kib} --max-old-space-size={heap_mib} {source}",
        out_of_memory: &["heap out of memory", "Array buffer allocation failed", "Fatal process out of memory"],
        empty_program: Some("\n"),
        functions: Some(Functions {
            syntax: Syntax {
                quotes: Quotes::JavaScript,
                is_script: true,
                definition: r"\bfunction\s+(\w+)\s*\(|(\w+)\s*=\s*(?:async\s*)?(?:function\b[^(]*\(|\([^()]*\)\s*=>)",
                reads_input: r"\bstdin\b|\b(readFileSync|readFile|readSync|createReadStream)\s*\(",
                ..Syntax::BRACES
            },
            harness: Harness {
                text: include_str!("harness/harness.js"),
                role: Role::Loader { name: "judge_harness.js", is_compiled: false, warms_programs: false },
            },
            call: "NAME(ARGUMENTS)",
            grid: BRACKETS,
        }),
        ..PLAIN
    },
    Definition {
        id: "kotlin",
        endings: &["kt"],
        install: "the Kotlin compiler (kotlinc) and a JDK",
        source_name: "Submission.kt",
        compile: &[
            "java -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xmx1g -Xss16m \
             -cp {home:kotlinc}/lib/kotlin-compiler.jar org.jetbrains.kotlin.cli.jvm.K2JVMCompiler -no-reflect -d {out} {source}",
            javac!("{harness}"),
        ],
        run: java!("{dir}:{home:kotlinc}/lib/kotlin-stdlib.jar"),
        out_of_memory: &["java.lang.OutOfMemoryError"],
        empty_program: Some("fun main() {}\n"),
        functions: Some(Functions {
            syntax: Syntax {
                nests_comments: true,
                definition: r"\bfun\s+(\w+)\s*\(",
                reads_input: r"\b(readLine|readln\w*)\s*\(|\bSystem\s*\.\s*`in`",
                grid_type: "Array<IntArray>",
                ..Syntax::BRACES
            },
            harness: JVM_HARNESS,
            call: "CLASS().NAME(ARGUMENTS)",
            grid: ["arrayOf(", "intArrayOf(", ")", ")"],
        }),
        ..PLAIN
    },
    Definition {
        id: "python",
        endings: &["py", "py3"],
        install: "Python 3.8 or later (the package python3)",
        source_name: "submission.py",
        compile: &["python3 -I {harness} --check"],
        run: "python3 -I -S {source}",
        out_of_memory: &["MemoryError"],
        empty_program: Some("\n"),
        functions: Some(Functions {
            syntax: Syntax {
                quotes: Quotes::Python,
                is_script: true,
                definition: r"\bdef\s+(\w+)\s*\(",
                reads_input: r"\binput\s*\(|\bstdin\b|\b(open|read)\s*\(\s*0\b",
                ..Syntax::BRACES
            },
            harness: Harness {
                text: include_str!("harness/harness.py"),
                role: Role::Loader { name: "judge_harness.py", is_compiled: false, warms_programs: true },
            },
            call: "NAME(ARGUMENTS)",
            grid: BRACKETS,
        }),
        ..PLAIN
    },
    Definition {
        id: "rust",
        endings: &["rs"],
        install: "Rust (through rustup) and a C compiler to link with",
        source_name: "submission.rs",
        compile: &[
            "rustc --edition=2021 -O -Cstrip=symbols -Ccodegen-units=1 -Clinker={tool:cc} -Adead_code -o {exe} {source}",
        ],
        out_of_memory: &["memory allocation of"],
        empty_program: Some("fn main() {}\n"),
        functions: Some(Functions {
            syntax: Syntax {
                quotes: Quotes::Rust,
                nests_comments: true,
                definition: r"\bfn\s+(\w+)\s*\(",
                reads_input: r"\bstdin\b",
                // A `main` that reads the input is the usual way to write this problem in Rust.
                ..Syntax::BRACES
            },
            harness: Harness { text: include_str!("harness/harness.rs"), role: Role::Appended },
            call: "NAME(ARGUMENTS)",
            grid: ["vec![", "vec![", "]", "]"],
        }),
        ..PLAIN
    },
    Definition {
        id: "swift",
        endings: &["swift"],
        install: "Swift 5 or later (swiftc)",
        source_name: "submission.swift",
        compile: &["swiftc -O -module-name submission -module-cache-path module-cache -o {exe} {source}"],
        out_of_memory: &["failed to allocate", "Could not allocate memory"],
        empty_program: Some("\n"),
        functions: Some(Functions {
            syntax: Syntax {
                quotes: Quotes::Swift,
                nests_comments: true,
                is_script: true,
                definition: r"\bfunc\s+(\w+)\s*\(",
                reads_input: r"\b(readLine|getchar\w*)\s*\(|\b(standardInput|stdin)\b",
                ..Syntax::BRACES
            },
            harness: Harness { text: include_str!("harness/harness.swift"), role: Role::Appended },
            call: "NAME(ARGUMENTS)",
            grid: BRACKETS,
        }),
        ..PLAIN
    },
];
