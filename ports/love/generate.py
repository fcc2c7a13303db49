#!/usr/bin/env python3
"""usage: generate.py INTERFACE.json mote.lua
Prints mote.lua with the declarations for LuaJIT's FFI in place."""

import json
import sys
from pathlib import Path
from typing import Any

Json = dict[str, Any]

PLACE = "// ports/love/generate.py puts the declarations here.\n"
# The core library lacks what these declare.
LEFT_OUT = {"load.h", "sdl.h"}


def typed(c_type: str, declarator: str) -> str:
    return c_type + ("" if c_type.endswith("*") else " ") + declarator


def function(declarator: str, signature: Json) -> str:
    parameters = ", ".join(variable(each) for each in signature["parameters"])
    return typed(signature["returns"], f"{declarator}({parameters or 'void'})")


def variable(item: Json) -> str:
    if "function" in item:
        return function(f"(*{item['name']})", item["function"])
    return typed(item["type"], item["name"] + (f"[{item['length']}]" if "length" in item else ""))


def declaration(item: Json) -> str:
    name = item["name"]
    match item["kind"]:
        case "constant":
            return f"enum {{ {name} = {item['value']} }};"
        case "opaque":
            return f"typedef struct {name} {name};"
        case "alias":
            return f"typedef {item['type']} {name};"
        case "enum":
            values = "".join(f"    {each['name']} = {each['value']},\n" for each in item["values"])
            return f"typedef enum {name} {{\n{values}}} {name};"
        case "struct":
            fields = "".join(f"    {variable(each)};\n" for each in item["fields"])
            return f"typedef struct {name} {{\n{fields}}} {name};"
        case "callback":
            return f"typedef {function(name, item)};"
        case _:
            return f"{function(name, item)};"


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    headers = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))["headers"]
    lines = [declaration(item) for header in headers if header["name"] not in LEFT_OUT
             for item in header["declarations"]]
    before, after = Path(sys.argv[2]).read_text(encoding="utf-8").split(PLACE)
    text = before + "// Made from mote's headers by ports/love/generate.py.\n" + "\n".join(lines) + "\n" + after
    sys.stdout.buffer.write(text.encode())
