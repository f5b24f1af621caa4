"""Loads a submission, and calls its function or runs it as a program.

Its start is paid on every case, so it imports nothing until it must.
"""

import posix
import sys

FUNCTION = "JUDGE_FUNCTION"
SOURCE = __file__.rpartition("judge_harness.py")[0] + "submission.py"
IS_FUNCTION = posix.environ.get(b"JUDGE_STYLE") == b"function"
RESULT = 3
# Any pipe takes this many bytes before it has a reader.
PIPE_CAPACITY = 4096
# A warm worker imports these ahead of the fork, if the submission names them.
PRELOADED = "bisect collections copy dataclasses functools heapq itertools math queue re typing"

with open(SOURCE, encoding="utf-8") as file:
    TEXT = file.read()


class InstalledPackages:
    """Python starts without `site` to save time. This runs it once an import needs it."""

    @classmethod
    def find_spec(cls, name: str, path: "list[str] | None", _target: object = None) -> object:
        sys.meta_path.remove(cls)  # type: ignore[arg-type]
        import site
        from importlib.machinery import PathFinder

        site.main()
        return PathFinder.find_spec(name, path)


def check() -> None:
    """Exits with an error on bad syntax, or on an import that is not installed."""
    import ast
    import traceback
    from importlib.util import find_spec

    try:
        tree = ast.parse(TEXT, "submission.py")
        compile(tree, "submission.py", "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        sys.exit("".join(traceback.format_exception_only(type(error), error)))
    statements = list(tree.body)
    for node in statements:
        names = []
        if isinstance(node, ast.FunctionDef) and node.name == FUNCTION:
            statements.extend(node.body)
        elif isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            names = [node.module]
        for name in (name.partition(".")[0] for name in names):
            if name not in sys.modules and find_spec(name) is None:
                cause = f"the module '{name}' is not installed, and a submission is one file"
                sys.exit(f"submission.py:{node.lineno}: {cause}")


def show_error(error: BaseException) -> None:
    import linecache
    import traceback

    linecache.cache[SOURCE] = (len(TEXT), None, TEXT.splitlines(True), SOURCE)
    trace = error.__traceback__
    while trace and trace.tb_frame.f_code.co_filename == __file__:
        trace = trace.tb_next
    traceback.print_exception(type(error), error, trace, limit=-30)


def argument(text: str) -> object:
    if "," in text:
        return [list(map(int, row.split())) for row in text.split(",")[:-1]]
    return int(text)


def described(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return f"={int(value)}"
    if hasattr(value, "__index__") and not isinstance(value, bool):
        return f"={value.__index__()}"
    return f"?{type(value).__name__} {value!r:.200}".replace("\n", " ")


def run(code: object, line: str) -> None:
    module = type(sys)("submission" if IS_FUNCTION else "__main__")
    module.__file__ = SOURCE
    sys.modules[module.__name__] = module
    exec(code, module.__dict__)  # type: ignore[arg-type]  # noqa: S102 (running it is the job)
    if IS_FUNCTION:
        function = module.__dict__.get(FUNCTION)
        if callable(function):
            result = described(function(*map(argument, line.split(";")[:-1])))
        else:
            result = f"#no function {FUNCTION} is defined at the top level"
        posix.write(RESULT, result.encode(errors="replace") + b"\n")


def write_all(descriptor: int, data: bytes) -> None:
    unwritten = memoryview(data)
    while unwritten:
        unwritten = unwritten[posix.write(descriptor, unwritten) :]


def feed(data: bytes) -> "tuple[int, int | None]":
    """A descriptor from which to read the data, and the process that writes it, if it takes one."""
    reader, writer = posix.pipe()
    feeder = None
    if len(data) <= PIPE_CAPACITY:
        posix.write(writer, data)
    else:
        feeder = posix.fork()
        if feeder == 0:
            try:
                # The write then fails, and does not wait, if the program leaves input unread.
                posix.close(reader)
                write_all(writer, data)
            finally:
                posix._exit(0)
    posix.close(writer)
    return reader, feeder


def run_and_exit(code: object, line: str, source: "int | None", sink: int) -> None:
    """Runs a case in a forked process. A program reads `source`; its answer goes to `sink`."""
    status = 1
    try:
        posix.dup2(sink, RESULT if IS_FUNCTION else 1)
        if source is not None:
            posix.dup2(source, 0)
            sys.stdin = open(0, closefd=False)  # noqa: SIM115 (open until the process exits)
        try:
            run(code, line)
        except SystemExit as leaving:
            if leaving.code:
                raise
        sys.stdout.flush()
        status = 0
    finally:
        posix._exit(status)


def run_forked(code: object, line: str) -> bytes:
    """What the function returns or the program prints, as a line of the result stream."""
    source, feeder = (None, None) if IS_FUNCTION else feed(line.replace("\x1f", "\n").encode())
    reader, writer = posix.pipe()
    child = posix.fork()
    if child == 0:
        run_and_exit(code, line, source, writer)

    posix.close(writer)
    if source is not None:
        posix.close(source)
    with open(reader, "rb", buffering=0) as pipe:
        answer = pipe.readall().replace(b"\n", b" ").strip()

    _, status = posix.waitpid(child, 0)
    if feeder is not None:
        posix.waitpid(feeder, 0)
    if status != 0:
        return b"!\n"
    return (answer if IS_FUNCTION else b"=" + answer) + b"\n"


def serve(code: object) -> None:
    for name in PRELOADED.split():
        if name in TEXT:
            __import__(name)
    silence = posix.open("/dev/null", posix.O_WRONLY)
    posix.dup2(silence, 1)
    posix.dup2(silence, 2)
    for line in sys.stdin.read().split("\n")[:-1]:
        write_all(RESULT, run_forked(code, line))


def main() -> None:
    if sys.argv[1:] == ["--check"]:
        return check()
    sys.argv[0] = SOURCE
    if sys.flags.no_site:
        from _sitebuiltins import Quitter

        sys.modules["builtins"].__dict__.update(exit=Quitter("exit", ""), quit=Quitter("quit", ""))
        sys.meta_path.append(InstalledPackages)  # type: ignore[arg-type]
    sys.setrecursionlimit(1_000_000)
    code = compile(TEXT, SOURCE, "exec")
    if b"JUDGE_WARM" in posix.environ:
        return serve(code)
    try:
        run(code, sys.stdin.readline() if IS_FUNCTION else "")
    except SystemExit:
        raise
    except BaseException as error:  # noqa: BLE001 (shown without the harness frames)
        show_error(error)
        sys.exit(1)


main()
