#!/usr/bin/env python3
"""Exits with 42 if standard input is a possible answer, and with 43 if it is not."""

import re
import sys

if __name__ == "__main__":
    text = sys.stdin.buffer.read()
    is_possible = re.fullmatch(rb"[1-9][0-9]?\n", text) and 3 <= int(text) <= 33
    sys.exit(42 if is_possible else 43)
