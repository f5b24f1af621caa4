// Appended to a submission, to call its function once the file's own top level has run.
#sourceLocation(file: "the judge's call", line: 1)
#if canImport(Glibc)
import Glibc
#else
import Darwin
#endif

// Swift hides `fork`, which a warm worker needs.
@_silgen_name("fork") func judgeFork() -> Int32

// As a value, a function takes its arguments by position whatever its labels.
func judge_unlabelled<Function>(_ function: Function) -> Function { function }

struct JudgeCase {
    // How a forked case says that it wrote its result.
    static let reported: Int32 = 77
    // Bytes, which split many times faster than characters do.
    let arguments: [ArraySlice<UInt8>]

    init(_ line: String) { arguments = JudgeCase.items(Array(line.utf8)[...], endedBy: ";") }

    static func items(_ text: ArraySlice<UInt8>, endedBy end: Unicode.Scalar) -> [ArraySlice<UInt8>] {
        Array(text.split(separator: UInt8(ascii: end), omittingEmptySubsequences: false).dropLast())
    }

    static func numbers(_ text: ArraySlice<UInt8>) -> [Int] {
        var numbers: [Int] = []
        var value = 0
        var sign = 1
        for byte in text {
            switch byte {
            case UInt8(ascii: " "):
                numbers.append(value)
                value = 0
                sign = 1
            case UInt8(ascii: "-"):
                sign = -1
            default:
                value = value * 10 + sign * Int(byte - UInt8(ascii: "0"))
            }
        }
        if !text.isEmpty { numbers.append(value) }
        return numbers
    }

    func judge_integer(_ index: Int) -> Int { JudgeCase.numbers(arguments[index])[0] }

    func judge_grid(_ index: Int) -> [[Int]] { JudgeCase.items(arguments[index], endedBy: ",").map(JudgeCase.numbers) }

    static func report(_ line: String) {
        let results = fdopen(3, "w")!
        fputs(line + "\n", results)
        fflush(results)
    }

    func call() {
        let value: Any = JUDGE_CALL
        if let whole = (value as? Double).flatMap({ Int(exactly: $0) }) {
            JudgeCase.report("=\(whole)")
        } else {
            JudgeCase.report(value is any BinaryInteger ? "=\(value)" : "?\(Swift.type(of: value)) \(value)")
        }
    }

    static func serve() {
        var cases: [JudgeCase] = []
        while let line = Swift.readLine() { cases.append(JudgeCase(line)) }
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

JudgeCase.serve()
