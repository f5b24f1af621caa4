"""Loads a submission, and calls its function or runs it as a program.

Its start is paid on every case, so it imports nothing until it must.
"""

import gc
import posix
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

FUNCTION = "JUDGE_FUNCTION"
IS_CHECK = sys.argv[1:] == ["--check"]
IS_KEPT = b"JUDGE_KEPT" in posix.environ
OWN_FOLDER = __file__.rpartition("judge_harness.py")[0]
# A kept check finds one submission after another in its working folder.
FOLDER = "" if IS_CHECK else OWN_FOLDER
SOURCE = FOLDER + "submission.py"
IS_FUNCTION = posix.environ.get(b"JUDGE_STYLE") == b"function"
GOOD_EXITS = (
    [0, 42]
    if b"JUDGE_VALIDATOR" in posix.environ
    else [int(posix.environ.get(b"JUDGE_GOOD_EXIT", 0))]
)
# PyPy's collector has neither callbacks nor frozen objects.
IS_CPYTHON = hasattr(gc, "freeze")
RESULT = 3
# How a forked case of a function says that it wrote its result.
REPORTED = 77
# A warm worker imports these ahead of the fork, if the submission imports them.
PRELOADED = (
    "array bisect collections copy dataclasses decimal fractions functools hashlib heapq itertools "
    "json math mmap operator os queue random re string threading typing"
)
# A `class Solution` may use these, and the names in them, without importing them.
IMPLIED = "collections bisect functools heapq itertools math string typing"
# For the letter of a type, the format and the size of its values.
FORMATS = {"i": ("i", 4), "l": ("q", 8), "d": ("d", 8), "b": ("?", 1)}
ESCAPES = {code: f"\\u{code:04x}" for code in [*range(32), ord('"'), ord("\\")]}
# A list that is deeper than this probably holds itself.
DEEPEST = 100
MOST_FRAMES = 30
RECURSION_LIMIT = 1_000_000
OLDEST_GENERATION = 2
# Sites have these, so it is the host's fault if one is missing.
OFFERED = "atcoder more_itertools networkx numba numpy pandas scipy sklearn sortedcontainers sympy"
SOMETHING_IS_MISSING = 127


def read_source() -> str:
    with open(SOURCE, encoding="utf-8") as file:
        return file.read()


TEXT = "" if IS_CHECK else read_source()


class InstalledPackages:
    """Python starts without `site` to save time. This runs it once an import needs it."""

    @classmethod
    def find_spec(cls, name: str, path: "list[str] | None", _target: object = None) -> object:
        sys.meta_path.remove(cls)  # type: ignore[arg-type]
        import site
        from importlib.machinery import PathFinder

        add_packages_of_user()
        site.main()
        return PathFinder.find_spec(name, path)


def add_packages_of_user() -> None:
    if b"JUDGE_PACKAGES" in posix.environ:
        import site

        site.addsitedir(posix.environ[b"JUDGE_PACKAGES"].decode(errors="surrogateescape"))


def exit_if_offered(missing: "str | None") -> None:
    if missing in OFFERED.split():
        print(f"the module '{missing}', which sites offer, is not installed", file=sys.stderr)
        sys.exit(SOMETHING_IS_MISSING)


def load_worker() -> "ModuleType":
    worker = type(sys)("judge_worker")
    with open(OWN_FOLDER + "judge_worker.py", encoding="utf-8") as file:
        exec(file.read(), worker.__dict__)  # noqa: S102 (an import would look in more places)
    return worker


def check() -> None:
    """Exits with an error on bad syntax, or on an import that is not installed."""
    import ast
    import traceback
    from importlib.util import find_spec

    add_packages_of_user()
    if IS_KEPT:
        load_worker().fork_for_each_task()
    # Last, so that no helper stands in for a module of the library.
    sys.path.append(".")
    try:
        tree = ast.parse(read_source(), "submission.py")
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
            if name in sys.modules or find_spec(name) is not None:
                continue
            exit_if_offered(name)
            cause = (
                f"the module '{name}' is not installed, and is not among the submission's own files"
            )
            sys.exit(f"submission.py:{node.lineno}: {cause}")
    if IS_KEPT:
        posix._exit(0)


def freeze_objects() -> None:
    if IS_CPYTHON:
        gc.freeze()


def show_error(error: BaseException) -> None:
    import linecache
    import traceback
    from collections import deque

    linecache.cache[SOURCE] = (len(TEXT), None, TEXT.splitlines(True), SOURCE)
    trace = error.__traceback__
    while trace and trace.tb_frame.f_code.co_filename == __file__:
        trace = trace.tb_next
    # The library would describe each of a million frames, and then show the last few.
    innermost = deque([trace], MOST_FRAMES)
    while trace and trace.tb_next:
        trace = trace.tb_next
        innermost.append(trace)
    traceback.print_exception(type(error), error, innermost[0])


def stop_collecting_if_deep(_phase: str, collection: "dict[str, int]") -> None:
    """While a runaway recursion unwinds, the collector would take most of the time."""
    if collection["generation"] == OLDEST_GENERATION:
        try:
            sys._getframe(RECURSION_LIMIT * 9 // 10)
        except ValueError:
            return
        gc.disable()


def start_sampling(look: bytes) -> None:
    """For a second look. The handler is written in C, so it sees the very line that is running."""
    import faulthandler
    import signal

    if look == b"working":
        faulthandler.register(signal.SIGPROF, RESULT, all_threads=False)
        signal.setitimer(signal.ITIMER_PROF, 0.004, 0.004)
    elif look == b"waiting":
        faulthandler.dump_traceback_later(0.4, repeat=True, file=RESULT)


def let_thread_pools_work() -> None:
    """A `ThreadPool` makes a lock for processes, which lives in `/dev/shm`. A run may have none."""
    import threading
    from multiprocessing import context, pool

    construct = pool.ThreadPool.__init__

    def construct_with_thread_locks(*arguments: object, **options: object) -> None:
        usual = context.BaseContext.Lock
        context.BaseContext.Lock = lambda _: threading.Lock()  # type: ignore[method-assign,assignment,return-value]
        try:
            construct(*arguments, **options)  # type: ignore[arg-type]
        finally:
            context.BaseContext.Lock = usual  # type: ignore[method-assign]

    pool.ThreadPool.__init__ = construct_with_thread_locks  # type: ignore[method-assign]


class Reader:
    """Takes values from the front of what the judge sent."""

    def __init__(self, data: memoryview) -> None:
        self.data = data
        self.place = 0

    def take(self, size: int) -> memoryview:
        self.place += size
        return self.data[self.place - size : self.place]

    def count(self) -> int:
        self.place += 4
        return int.from_bytes(self.data[self.place - 4 : self.place], "little")

    def text(self) -> str:
        return str(self.take(self.count()), "utf-8")

    def fixed(self, letter: str, count: int) -> "list[int]":
        form, size = FORMATS[letter]
        return self.take(count * size).cast(form).tolist()  # type: ignore[call-overload,no-any-return]

    def value(self, letter: str, depth: int) -> object:
        if depth == 0:
            return self.text() if letter == "s" else self.fixed(letter, 1)[0]
        count = self.count()
        if letter != "s" and depth == 1:
            return self.fixed(letter, count)
        if letter == "i" and depth == 2:
            return self.rows_of_ints(count)
        return [self.value(letter, depth - 1) for _ in range(count)]

    def rows_of_ints(self, count: int) -> "list[list[int]]":
        """Several times as fast for many short rows, as a row's length is of the size of its items."""
        rest = self.data[self.place :]
        numbers = rest[: len(rest) // 4 * 4].cast("i")
        end, rows = 0, []
        for _ in range(count):
            start = end + 1
            end = start + numbers[end]
            rows.append(numbers[start:end].tolist())
        self.place += 4 * end
        return rows

    def arguments(self) -> "list[object]":
        types = [(chr(self.count()), self.count()) for _ in range(self.count())]
        return [self.value(letter, depth) for letter, depth in types]

    def cases(self) -> "list[Reader]":
        cases = []
        while self.place < len(self.data):
            cases.append(Reader(self.take(self.count())))
        return cases


def read_cases() -> "list[Reader]":
    with open(0, "rb", buffering=0, closefd=False) as source:
        return Reader(memoryview(source.readall())).cases()


def read_arguments() -> "tuple[list[object], bytes]":
    """Those of the only case, and the record of the time that this took."""
    start = time.process_time()
    # The collector would go over the rows again and again as they grow in number.
    gc.disable()
    arguments = read_cases()[0].arguments()
    freeze_objects()
    gc.enable()
    return arguments, b"@%d\n" % int((time.process_time() - start) * 1e6)


class NotJson(Exception):
    """Holds the part of a result that JSON cannot express."""


def quoted(text: str) -> str:
    is_plain = text.isprintable() and '"' not in text and "\\" not in text
    return '"' + (text if is_plain else text.translate(ESCAPES)) + '"'


def json_of_list(items: "list[object]", depth: int) -> str:
    types = set(map(type, items))
    if types <= {int, float}:
        return repr(items)
    return "[" + ",".join([json_of(item, depth + 1) for item in items]) + "]"


def json_of(value: object, depth: int) -> str:
    if isinstance(value, str):
        return quoted(value)
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int):
        return int.__repr__(value)
    if isinstance(value, float):
        return float.__repr__(value)
    if depth > DEEPEST or isinstance(value, (set, frozenset, dict, bytes, bytearray, type)):
        raise NotJson(value)
    if isinstance(value, list):
        return json_of_list(value if type(value) is list else list(value), depth)
    return json_of_library_type(value, depth)


def json_of_library_type(value: object, depth: int) -> str:
    # Decimal and Fraction.
    if hasattr(value, "as_integer_ratio"):
        try:
            above, below = value.as_integer_ratio()
            return repr(above if below == 1 else above / below)
        except (ValueError, OverflowError):
            raise NotJson(value) from None
    # NumPy's scalars and arrays.
    if hasattr(value, "tolist"):
        return json_of(value.tolist(), depth + 1)
    if hasattr(value, "__index__"):
        return json_of(value.__index__(), depth + 1)
    if hasattr(value, "__iter__") and not hasattr(value, "keys"):
        return json_of_list(list(value.__iter__()), depth)
    raise NotJson(value)


def described(value: object) -> str:
    kind = type(value).__name__
    try:
        return f"={kind}\t{json_of(value, 0)}"
    except NotJson as error:
        part = error.args[0]
        shown = f"{part!r:.200}" if part is value else f"an array that holds {part!r:.200}"
        return f"?{kind}\t{shown}".replace("\n", " ")


def write_all(descriptor: int, data: "bytes | memoryview") -> None:
    unwritten = memoryview(data)
    while unwritten:
        unwritten = unwritten[posix.write(descriptor, unwritten) :]


def load(code: object) -> "dict[str, object]":
    """Runs the submission's top level, and returns the names that it defines."""
    module = type(sys)("submission" if IS_FUNCTION else "__main__")
    module.__file__ = SOURCE
    sys.modules[module.__name__] = module
    exec(code, module.__dict__)  # type: ignore[arg-type]  # noqa: S102 (running it is the job)
    return module.__dict__


def find_function(names: "dict[str, object]") -> object:
    owner = names.get("Solution")
    is_method = isinstance(owner, type) and hasattr(owner, FUNCTION)
    # A function that was only imported, as by `from math import *`, gives way to the method.
    is_own = getattr(names.get(FUNCTION), "__module__", None) == "submission"
    if callable(owner) and is_method and not is_own:
        return getattr(owner(), FUNCTION)
    return names.get(FUNCTION)


def call_function(code: object, arguments: "list[object]", reading_time: bytes = b"") -> None:
    function = find_function(load(code))
    write_all(RESULT, reading_time)
    if callable(function):
        result = described(function(*arguments))
    else:
        result = f"#no function {FUNCTION} is defined at the top level"
    write_all(RESULT, result.encode(errors="surrogatepass") + b"\n")


def call_forked(code: object, arguments: "list[object]") -> None:
    child = posix.fork()
    if child == 0:
        status = 1
        try:
            call_function(code, arguments)
            status = REPORTED
        finally:
            posix._exit(status)
    if posix.waitpid(child, 0)[1] != REPORTED << 8:
        write_all(RESULT, b"!\n")


def call_here(code: object, arguments: "list[object]") -> None:
    """Several times as fast as a fork. The call gets new globals, but the same libraries."""
    try:
        call_function(code, arguments)
    except BaseException:  # noqa: BLE001 (any failure is reported alike)
        write_all(RESULT, b"!\n")


def flush(stream: object) -> None:
    if hasattr(stream, "flush") and not getattr(stream, "closed", False):
        stream.flush()


def flush_open_files() -> bool:
    """Returns whether there are any. The collector lists only what was made after the fork."""
    any_file = sys.modules["_io"]._IOBase
    files = [thing for thing in gc.get_objects() if isinstance(thing, any_file)]
    for opened in files:
        flush(opened)
    return bool(files)


def finish_program() -> None:
    """What Python does on its way out, as far as output can show it, in a fraction of the time."""
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    if "atexit" in sys.modules:
        sys.modules["atexit"]._run_exitfuncs()
    flush(sys.stdout)
    sys.stdout = sys.__stdout__

    # Flushed first, since the collector may close a file ahead of its buffer.
    if flush_open_files() or "__del__" in TEXT:
        del sys.modules["__main__"]
        gc.collect()
        flush_open_files()
    flush(sys.stdout)


def run_program_and_exit(code: object, sink: int) -> None:
    status = 1
    try:
        posix.dup2(sink, 1)
        posix.close(RESULT)
        exit_code: object = 0
        try:
            load(code)
        except SystemExit as leaving:
            exit_code = 0 if leaving.code is None else leaving.code
        if exit_code in GOOD_EXITS:
            finish_program()
            status = 0
    finally:
        posix._exit(status)


def make_standard_input_writable() -> None:
    """It stays a file, as in a fresh process. A pipe has no size, and gives a read only a part."""
    source = posix.open("judge_input", posix.O_RDWR | posix.O_CREAT | posix.O_TRUNC, 0o600)
    posix.unlink("judge_input")
    posix.dup2(source, 0)
    posix.close(source)


def replace_standard_input(data: memoryview) -> None:
    posix.lseek(0, 0, 0)
    write_all(0, data)
    posix.ftruncate(0, len(data))
    posix.lseek(0, 0, 0)


def run_program_forked(code: object, case: Reader) -> bytes:
    """Returns the record for the result stream."""
    sys.argv[1:] = [case.text() for _ in range(case.count())]
    try:
        replace_standard_input(case.take(case.count()))
    except OSError:
        return b"!\n"

    reader, writer = posix.pipe()
    child = posix.fork()
    if child == 0:
        run_program_and_exit(code, writer)
    posix.close(writer)
    with open(reader, "rb", buffering=0) as pipe:
        printed = pipe.readall()
    return b">%d\n%b" % (len(printed), printed) if posix.waitpid(child, 0)[1] == 0 else b"!\n"


def preload_imports() -> None:
    lines = " ".join(line for line in TEXT.splitlines() if "import" in line)
    words = "".join(letter if letter.isalnum() else " " for letter in lines).split()
    for name in PRELOADED.split():
        if name in words:
            __import__(name)


def imply_imports() -> None:
    built_in = sys.modules["builtins"].__dict__
    for module in map(__import__, IMPLIED.split()):
        built_in.setdefault(module.__name__, module)
        for name in getattr(module, "__all__", dir(module)):
            built_in.setdefault(name, getattr(module, name))


def serve(code: object) -> None:
    preload_imports()
    silence = posix.open("/dev/null", posix.O_WRONLY)
    posix.dup2(silence, 1)
    posix.dup2(silence, 2)
    cases = read_cases()
    if not IS_FUNCTION:
        make_standard_input_writable()
    # A collection in a forked case then leaves alone the pages that it shares with this process.
    freeze_objects()
    call = call_here if b"JUDGE_TRUSTED" in posix.environ else call_forked
    for case in cases:
        if IS_FUNCTION:
            call(code, case.arguments())
        else:
            write_all(RESULT, run_program_forked(code, case))


def run_case(code: object) -> None:
    try:
        if IS_FUNCTION:
            call_function(code, *read_arguments())
        else:
            load(code)
    except SystemExit:
        raise
    except BaseException as error:  # noqa: BLE001 (shown without the harness frames)
        if isinstance(error, ModuleNotFoundError):
            exit_if_offered(error.name)
        show_error(error)
        sys.exit(1)


def serve_as_kept(code: object) -> None:
    preload_imports()
    worker = load_worker()
    worker.fork_for_each_task()
    try:
        run_case(code)
    except SystemExit as leaving:
        if leaving.code is not None and (type(leaving.code), leaving.code) != (int, 0):
            raise
    worker.exit_if_nothing_is_pending()


def main() -> None:
    if IS_CHECK:
        return check()
    # Last, so that no helper stands in for a module of the library.
    sys.path.append(FOLDER or ".")
    sys.argv[0] = SOURCE
    if sys.flags.no_site:
        from _sitebuiltins import Quitter

        sys.modules["builtins"].__dict__.update(exit=Quitter("exit", ""), quit=Quitter("quit", ""))
        sys.meta_path.append(InstalledPackages)  # type: ignore[arg-type]
    sys.setrecursionlimit(RECURSION_LIMIT)
    if IS_CPYTHON:
        gc.callbacks.append(stop_collecting_if_deep)
    code = compile(TEXT, SOURCE, "exec")
    if IS_FUNCTION and "class Solution" in TEXT:
        imply_imports()
    if "multiprocessing" in TEXT:
        let_thread_pools_work()
    if b"JUDGE_LOOK" in posix.environ:
        start_sampling(posix.environ[b"JUDGE_LOOK"])
    if b"JUDGE_WARM" in posix.environ:
        return serve(code)
    if IS_KEPT:
        return serve_as_kept(code)
    run_case(code)


main()
