// Appended to a submission, to call its function once the file's own top level has run.
#sourceLocation(file: "the judge's call", line: 1)
#if canImport(Glibc)
import Glibc
#else
import Darwin
#endif

// Swift hides `fork`, which a warm worker needs.
@_silgen_name("fork") func judgeFork() -> Int32

struct JudgeCase {
    // How a forked case says that it wrote its result.
    static let reported: Int32 = 77
    let arguments: [Swift.Substring]

    func judge_integer(_ index: Int) -> Int { Int(arguments[index])! }

    func judge_grid(_ index: Int) -> [[Int]] {
        arguments[index].split(separator: ",").map { row in row.split(separator: " ").map { Int($0)! } }
    }

    static func report(_ line: String) {
        let results = fdopen(3, "w")!
        fputs(line + "\n", results)
        fflush(results)
    }

    func call() {
        // As a value, the function takes its arguments by position whatever its labels.
        let value: Any = judgeSolution(JUDGE_ARGUMENTS)
        if let whole = (value as? Double).flatMap({ Int(exactly: $0) }) {
            JudgeCase.report("=\(whole)")
        } else {
            JudgeCase.report(value is any BinaryInteger ? "=\(value)" : "?\(Swift.type(of: value)) \(value)")
        }
    }

    static func serve() {
        var cases: [JudgeCase] = []
        while let line = Swift.readLine() { cases.append(JudgeCase(arguments: line.split(separator: ";"))) }
        if getenv("JUDGE_WARM") == nil { return cases[0].call() }
        for next in cases {
            let child = judgeFork()
            if child == 0 {
                next.call()
                _Exit(reported)
            }
            var status: Int32 = 0
            waitpid(child, &status, 0)
            if status != reported << 8 { report("!") }
        }
    }
}

let judgeSolution = JUDGE_FUNCTION
JudgeCase.serve()
