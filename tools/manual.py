"""Usage: manual.py MOTE OUT.1

Writes the man page. Its commands and options are what the program itself prints for --help, so the two cannot differ.
"""

import re
import subprocess
import sys
from pathlib import Path

TEMPLATE = Path(__file__).resolve().parent.parent / "packaging" / "mote.1.in"
OPTION = re.compile(r"^  (-\S+(?: \S+)?)\s{2,}(.+)$", re.MULTILINE)


def ask(program: str, *arguments: str) -> str:
    return subprocess.run([program, *arguments], check=True, capture_output=True, encoding="utf-8").stdout


def as_roff(text: str) -> str:
    return "\\&" + text.replace("\\", "\\e").replace("-", "\\-")


def describe(help_text: str) -> str:
    usage, summary, options = help_text.split("\n\n", 2)
    lines = [".SS", as_roff(usage.removeprefix("Usage: ")), as_roff(summary)]
    for synopsis, meaning in OPTION.findall(options):
        if synopsis != "--help":
            lines += [".TP", f"\\fB{as_roff(synopsis)}\\fR", as_roff(meaning) + "."]
    return "\n".join(lines)


def main() -> None:
    program, output = sys.argv[1:]
    commands = re.findall(r"^  (\w+) ", ask(program, "--help"), re.MULTILINE)
    sections = "\n".join(describe(ask(program, command, "--help")) for command in commands)
    page = TEMPLATE.read_text(encoding="utf-8").replace("@VERSION@", ask(program, "--version").strip())
    Path(output).write_text(page.replace("@COMMANDS@", sections), encoding="utf-8")


if __name__ == "__main__":
    main()
