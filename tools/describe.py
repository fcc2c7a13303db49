#!/usr/bin/env python3
"""usage: describe.py HEADER...
Prints the public headers, and those that they include, as JSON for bindings to be generated from. docs/bindings.md
describes it. It knows only the plain C that mote's headers are written in, and stops at anything else."""

import json
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]

INCLUDE = re.compile(r'^#include "(.+)"', re.M)
CONDITIONAL = re.compile(r"^#ifdef __cplusplus\n.*?^#endif\n|^#ifndef MOTE_API\n.*?^#endif\n#endif\n", re.M | re.S)
DEFINE = re.compile(r"#define (\w+) \(?(-?\d+)\)?")
IGNORED = re.compile(r"#(include .*|ifndef \w+_H|define \w+_H|endif)|struct \w+;")
COMPOUND = re.compile(r"typedef (struct|enum) (\w+) \{(.*)\} \2;", re.S)
OPAQUE = re.compile(r"typedef struct (\w+) \1;")
FUNCTION = re.compile(r"(MOTE_API|typedef) (.+?[ *])(\w+)\((.*)\);")
ALIAS = re.compile(r"typedef (\w+) (\w+);")
FUNCTION_POINTER = re.compile(r"(.+?[ *])\(\*(\w+)\)\((.*)\)")
VARIABLE = re.compile(r"((?:const |struct )?\w+) (.+)")
DECLARATOR = re.compile(r"((?:\*|const )*)(\w+)(?:\[(\d+)\])?")


@dataclass
class Statement:
    code: str
    comment: str  # the lines just above it, then any at its end


def match(pattern: re.Pattern[str], code: str) -> re.Match[str]:
    found = pattern.fullmatch(code)
    if not found:
        raise ValueError(f"this is not understood: {code}")
    return found


def statements(text: str, ending: str) -> Iterator[Statement]:
    """A body between braces keeps its lines and comments, to be split in its turn."""
    code: list[str] = []
    comments: list[str] = []
    in_body = False
    for line in text.splitlines():
        before, slashes, comment = (part.strip() for part in line.partition("//"))
        if in_body and not before.startswith("}"):
            code.append(line)
            continue
        if not line.strip():
            comments = []
        comments += [comment] if slashes else []
        code += [before] if before else []
        if before.endswith(ending) or before.startswith("#"):
            yield Statement(("\n" if in_body else " ").join(code), "\n".join(comments))
            code, comments = [], []
        in_body = before.endswith("{")
    if code:
        raise ValueError(f"this does not end in {ending}: {' '.join(code)}")


def signature(returns: str, parameters: str) -> Json:
    listed = [] if parameters == "void" else parameters.split(", ")
    return {"returns": returns.strip(), "parameters": [each for code in listed for each in variables(code)]}


def variables(code: str) -> Iterator[Json]:
    """Those of one declaration, such as "float x, y" or "void (*free)(void *memory)"."""
    if found := FUNCTION_POINTER.fullmatch(code):
        yield {"name": found[2], "function": signature(found[1], found[3])}
        return
    base, declarators = match(VARIABLE, code).groups()
    for declarator in declarators.split(", "):
        pointers, name, length = match(DECLARATOR, declarator).groups()
        yield {"name": name, "type": f"{base} {pointers}".strip(), **({"length": int(length)} if length else {})}


def fields(body: str) -> list[Json]:
    return [{**field, "comment": each.comment} for each in statements(body, ";") for field in variables(each.code[:-1])]


def enumerators(body: str) -> list[Json]:
    return [{"name": match(re.compile(r"(\w+),"), each.code)[1], "value": value, "comment": each.comment}
            for value, each in enumerate(statements(body, ","))]


def declaration(code: str) -> Json:
    if found := DEFINE.fullmatch(code):
        return {"kind": "constant", "name": found[1], "value": int(found[2])}
    if found := OPAQUE.fullmatch(code):
        return {"kind": "opaque", "name": found[1]}
    if found := ALIAS.fullmatch(code):
        return {"kind": "alias", "name": found[2], "type": found[1]}
    if found := COMPOUND.fullmatch(code):
        members = {"fields": fields(found[3])} if found[1] == "struct" else {"values": enumerators(found[3])}
        return {"kind": found[1], "name": found[2], **members}
    found = match(FUNCTION, code)
    kind = "function" if found[1] == "MOTE_API" else "callback"
    return {"kind": kind, "name": found[3], **signature(found[2], found[4])}


def describe(header: Path, seen: set[Path]) -> Iterator[Json]:
    """The headers that it includes come first, and none comes twice."""
    if header in seen:
        return
    seen.add(header)
    text = header.read_text(encoding="utf-8")
    for name in INCLUDE.findall(text):
        yield from describe(header.parent / name, seen)
    try:
        found = list(statements(CONDITIONAL.sub("", text), ";"))
        declarations = [{**declaration(each.code), "comment": each.comment}
                        for each in found if not IGNORED.fullmatch(each.code)]
    except ValueError as error:
        sys.exit(f"{header}: {error}")
    yield {"name": header.name, "comment": found[0].comment, "declarations": declarations}


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    done: set[Path] = set()
    print(json.dumps({"headers": [each for name in sys.argv[1:] for each in describe(Path(name), done)]}, indent=1))
