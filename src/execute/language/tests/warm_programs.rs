//! A warm program prints what it would in a fresh process, or else is reported as failed.

use super::running::{build, has_toolchain, run_batch};
use crate::execute::language::calling::{Returned, encode_program_case};

/// What becomes of a program that copies its input, on inputs that a line or a pipe could not hold.
fn copies(ending: &str, source: &str) -> (Vec<Returned>, Vec<Returned>) {
    let inputs = ["1 2\n\n 한글\x1f😀 \n".to_owned(), String::new(), "!\n>3\n".repeat(50_000), "end".to_owned()];
    let cases: Vec<_> = inputs.iter().map(|input| encode_program_case(input, &[])).collect();
    let expected = inputs.map(|input| Returned::Printed(input.into_bytes()));
    (run_batch(&build(ending, source, None), &cases), expected.into())
}

#[track_caller]
fn assert_copies(ending: &str, source: &str) {
    let (returned, expected) = copies(ending, source);
    assert!(returned == expected, "{source}\n{:.300}", format!("{returned:?}"));
}

#[track_caller]
fn assert_fails(ending: &str, source: &str) {
    let (returned, _) = copies(ending, source);
    assert!(!returned.is_empty() && returned.iter().all(|case| *case == Returned::Failed), "{source}");
}

fn java(body: &str) -> String {
    let main = format!("public static void main(String[] words) throws Exception {{ {body} }}");
    format!("import java.io.*;\nclass Main {{ static int runs; {main} }}")
}

#[test]
fn python_may_read_write_and_end_in_any_way() {
    if !has_toolchain("py") {
        return;
    }
    for source in [
        "import sys\nprint(sys.stdin.read(), end='')\nexit()",
        "import sys\nsys.stdout.buffer.write(sys.stdin.buffer.read())\nsys.exit(0)",
        "import os\nos.write(1, os.read(0, os.fstat(0).st_size))",
        "out = open(1, 'w')\nout.write(open(0).read())\ndef keeps_the_globals(): pass",
        "import sys\nclass Late:\n def __del__(self): print(text, end='')\nlate = Late()\ntext = sys.stdin.read()",
        "print(open('/dev/stdin').read(), end='')",
        "import atexit, io, os, sys\nsys.stdout = out = io.StringIO()\nout.write(sys.stdin.read())\n\
         atexit.register(lambda: os.write(1, out.getvalue().encode()))",
        "import sys, threading, time\ndef main():\n time.sleep(0.01)\n sys.stdout.write(sys.stdin.read())\n\
         threading.Thread(target=main).start()",
        "import math, sys\nassert not hasattr(math, 'seen')\nmath.seen = 1\nsys.stdout.writelines(sys.stdin)",
    ] {
        assert_copies("py", source);
    }
    for source in ["print(1)\nexit(3)", "print(1)\nexit('')", "print(1)\n1 / 0"] {
        assert_fails("py", source);
    }
}

#[test]
fn java_waits_for_its_threads_and_fails_if_it_goes_round_the_streams() {
    if has_toolchain("java") {
        let in_thread = "byte[] all = System.in.readAllBytes();
            new Thread(() -> {
                java.util.concurrent.locks.LockSupport.parkNanos(10_000_000);
                System.out.write(all, runs++, all.length);
            }).start();";
        assert_copies("java", &java(in_thread));
        assert_fails("java", &java("System.out.print(new FileInputStream(FileDescriptor.in).read());"));
        assert_fails("java", &java("System.out.print(1); System.exit(0);"));
    }
}

#[test]
fn each_case_has_its_own_command_line() {
    let python = "import sys\nprint(*sys.argv[1:], sep='|', end='')".to_owned();
    for (ending, source) in [("py", python), ("java", java("System.out.print(String.join(\"|\", words));"))] {
        if has_toolchain(ending) {
            let cases = [encode_program_case("", &["7".into(), "a b".into()]), encode_program_case("", &[])];
            let expected = [Returned::Printed(b"7|a b".into()), Returned::Printed(Vec::new())];
            assert_eq!(run_batch(&build(ending, &source, None), &cases), expected);
        }
    }
}
