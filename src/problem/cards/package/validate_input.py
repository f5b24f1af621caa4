#!/usr/bin/env python3
"""Exits with 42 if standard input is a valid case, and with 43 if it is not."""

import re
import sys
from collections import Counter


def flaw(text: bytes) -> str:
    if not re.fullmatch(rb"([0-6]( [0-6]){3}\n){4}[0-3] [0-3]\n", text):
        return "expected four lines of four numbers from 0 to 6, then two from 0 to 3"
    cards = Counter(label for label in text.split()[:16] if label != b"0")
    if set(cards.values()) != {2}:
        return "expected at least one label, and each label exactly twice"
    return ""


if __name__ == "__main__":
    cause = flaw(sys.stdin.buffer.read())
    if cause:
        print(cause, file=sys.stderr)
    sys.exit(43 if cause else 42)
