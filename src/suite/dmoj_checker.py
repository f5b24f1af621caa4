"""The built-in checkers of `judge`, for DMOJ, whose own treat spacing and letter case otherwise."""

import math
import re

DECIMAL = re.compile(rb"[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?")
BLANKS = b" \t\n\f\r"


def check(
    process_output: bytes,
    judge_output: bytes,
    compare: str,
    tolerance: "str | None" = None,
    **_: object,
) -> bool:
    if compare == "exact":
        return plain_lines(process_output) == plain_lines(judge_output)
    if compare == "lines":
        return trimmed_lines(process_output) == trimmed_lines(judge_output)

    expected, actual = judge_output.lower().split(), process_output.lower().split()
    return len(expected) == len(actual) and all(
        right == given or (tolerance is not None and are_close(right, given, float(tolerance)))
        for right, given in zip(expected, actual)
    )


def plain_lines(text: bytes) -> "list[bytes]":
    *ended, last = text.split(b"\n")
    return [line.rstrip(b"\r") for line in ended] + [last]


def trimmed_lines(text: bytes) -> "list[bytes]":
    return [line.rstrip(BLANKS) for line in text.rstrip(BLANKS).split(b"\n")]


def are_close(expected: bytes, actual: bytes, tolerance: float) -> bool:
    if not (DECIMAL.fullmatch(expected) and DECIMAL.fullmatch(actual)):
        return False
    right, given = float(expected), float(actual)
    return math.isfinite(right) and abs(given - right) <= tolerance * max(abs(right), 1)
