//! What a declared problem costs: passing large arguments to a function, and generating a suite.

use crate::bench::{Bench, Usage, in_turns, is_installed, row};

const NUMBERS: usize = 1_000_000;
/// Of one size, so that starting `judge` and finding the build weigh little.
const CASES: usize = 5;

/// The extension, a function, and a program that reads in its language's usual fast way.
const SUMS: [(&str, &str, &str); 3] = [
    (
        "cpp",
        "#include <vector>\n\
         long long solution(std::vector<int> a) { long long s = 0; for (int x : a) s += x; return s; }\n",
        "#include <iostream>\n#include <vector>\n\
         int main() {\n\
             std::ios::sync_with_stdio(false); std::cin.tie(nullptr);\n\
             int n; std::cin >> n; std::vector<int> a(n); for (int& x : a) std::cin >> x;\n\
             long long s = 0; for (int x : a) s += x; std::cout << s << '\\n';\n\
         }\n",
    ),
    (
        "py",
        "def solution(a):\n    return sum(a)\n",
        "import sys\nprint(sum(list(map(int, sys.stdin.buffer.read().split()))[1:]))\n",
    ),
    (
        "java",
        "class Solution { public long solution(int[] a) { long s = 0; for (int x : a) s += x; return s; } }\n",
        "import java.io.*;\n\
         class Main { public static void main(String[] arguments) throws IOException {\n\
             StreamTokenizer in = new StreamTokenizer(new BufferedInputStream(System.in));\n\
             in.nextToken(); int[] a = new int[(int) in.nval];\n\
             for (int i = 0; i < a.length; i++) { in.nextToken(); a[i] = (int) in.nval; }\n\
             long s = 0; for (int x : a) s += x; System.out.println(s);\n\
         } }\n",
    ),
];

/// Makes a project with a suite of arrays of this length. `style` is its `function` or its `stdin`.
fn sum_project(bench: &Bench, folder: &str, length: usize, style: &str) -> Usage {
    let (_, function, program) = SUMS[0];
    bench.write(&format!("{folder}/reference.cpp"), if style.starts_with("function") { function } else { program });
    let config = format!(
        "problem:\n  {style}\n  reference: reference.cpp\n  \
           inputs: {{ n: {length}, a: {{ length: n, each: 10^8..10^9 }} }}\n\
         limits: {{ time: 30s, memory: 2GiB }}\n\
         groups: [{{ name: all, source: random, count: {CASES}, size: large }}]\n"
    );
    bench.write(&format!("{folder}/judge.yaml"), &config);
    bench.run(&format!("judge gen --config {folder}/judge.yaml"))
}

/// Whole runs are timed, so the judge's own reading of the case counts too.
pub fn functions(bench: &Bench) {
    const FUNCTION: &str = "function: long solution(int[] a)";
    sum_project(bench, "text", NUMBERS, r#"stdin: "n\na""#);
    let made = sum_project(bench, "one", NUMBERS, FUNCTION);
    let made_tenfold = sum_project(bench, "ten", 10 * NUMBERS, FUNCTION);
    row("gen, 10^6 numbers", made, "");
    row("gen, 10^7 numbers", made_tenfold, &growth(made, made_tenfold));

    for (extension, function, program) in SUMS {
        bench.write(&format!("function.{extension}"), function);
        bench.write(&format!("program.{extension}"), program);
        let judge = |style: &str, folder: &str| {
            bench.run(&format!("judge run {style}.{extension} --fresh --jobs 1 --config {folder}/judge.yaml"))
        };
        let [program, function, tenfold] =
            in_turns(5, [&|| judge("program", "text"), &|| judge("function", "one"), &|| judge("function", "ten")]);
        row(&format!("program.{extension}, 10^6 numbers"), program, "");
        let ratio = function.seconds / program.seconds;
        row(&format!("function.{extension}"), function, &format!("{ratio:.2}x the program (target: at most 1.5)"));
        row(&format!("function.{extension}, 10^7"), tenfold, &growth(function, tenfold));
    }
}

fn growth(one: Usage, tenfold: Usage) -> String {
    let (time, memory) = (tenfold.seconds / one.seconds, tenfold.mebibytes / one.mebibytes);
    format!("{time:.1}x the time, {memory:.1}x the memory (target: at most 12)")
}

pub fn generate(bench: &Bench) {
    const CONFIG: &str = "problem:\n  reference: reference.py\n  stdin: \"n\\na\"\n  \
                            inputs: { n: 1..20, a: { length: n, each: -1000..1000 } }\n";
    const GENERATOR: &str =
        "import random\nn = random.randint(1, 20)\nprint(n)\nprint(*(random.randint(-1000, 1000) for _ in range(n)))\n";
    bench.write("judge.yaml", CONFIG);
    bench.write("reference.py", "input()\nprint(max(map(int, input().split())))\n");
    bench.write("generator.py", GENERATOR);
    let judge = || {
        // With the cache, the reference would not run at all.
        bench.remove("cases");
        bench.remove("cache/card-judge");
        bench.run("judge gen --count 500")
    };
    let [alone] = in_turns(5, [&judge]);
    row("judge gen, 500 cases", alone, "");
    if !is_installed("oj") {
        return;
    }

    // Past any version manager's shim, which would flatter the judge.
    let python = bench.output("python3 -c 'import sys; print(sys.executable)'");
    let inputs = || {
        bench.remove("test");
        bench.run(&format!("oj generate-input '{python} generator.py' 500"))
    };
    let answers = || bench.run(&format!("oj generate-output -c '{python} reference.py'"));
    let [ours, inputs, answers] = in_turns(3, [&judge, &inputs, &answers]);
    row("oj generate-input", inputs, "");
    let ratio = (inputs.seconds + answers.seconds) / ours.seconds;
    row("oj generate-output", answers, &format!("{ratio:.0}x judge, with the inputs (target: at least 10)"));
}
