#!/usr/bin/env python3
"""Follows "Adding a property" in docs/effect-format.md on a copy of the project, and tries the command that results.

A nested object and a list each get a member. Their rows go at the very end of the table, far from their siblings.
"""

import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

ROWS = """
#define SECTION "Added"
ROW(MOTE_PROP_SHAPE_TWIST, "shape.twist", AT(shape.twist), NUMBER(0, 0, 9), "", WITH(round_shape), "A twist.")
ROW(MOTE_PROP_BURST_LABEL, "bursts[].label", IN(MOTE_PROP_BURSTS, mote_burst, label), TEXT, "", ALWAYS, "A label.")
#undef SECTION
"""
EMITTERS = [
    {"bursts": [{"count": 3, "label": "first"}, {"label": "second"}, {}], "shape": {"type": "circle", "twist": 2},
     "life": 4},
    {"shape": {"twist": 5}},
]


def replace(file: Path, pattern: str, replacement: str) -> None:
    text, count = re.subn(pattern, replacement, file.read_text())
    assert count == 1, f"{file} has {count} places like {pattern}"
    file.write_text(text)


def add_properties(root: Path) -> None:
    replace(root / "include/mote/property.h", r"\} mote_property;",
            r"MOTE_PROP_SHAPE_TWIST, MOTE_PROP_BURST_LABEL,\g<0>")
    model = root / "src/effect/model.h"
    replace(root / "src/kernels/program.h", r"(MOTE_PROPERTY_COUNT = )\w+", r"\1MOTE_PROP_BURST_LABEL")
    replace(model, r"\} mote_shape;", r"float twist;\g<0>")
    replace(model, r"\} mote_burst;", r"char *label;\g<0>")
    replace(root / "src/effect/properties.def", r"\Z", ROWS)


def without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    assert len(dict(pairs)) == len(pairs), f"a key is repeated among {[key for key, _ in pairs]}"
    return dict(pairs)


def run_mote(root: Path, *arguments: str) -> str:
    done = subprocess.run([root / "build/mote", *arguments], cwd=root, capture_output=True, text=True)
    assert done.returncode == 0 and not done.stderr, done.stderr
    return done.stdout


def check_saving(root: Path) -> None:
    (root / "new.json").write_text(json.dumps({"mote": 2, "emitters": EMITTERS}))
    run_mote(root, "convert", "new.json", "-o", "saved.json")
    saved = json.loads((root / "saved.json").read_text(), object_pairs_hook=without_repeats)
    assert json.dumps(saved["emitters"]) == json.dumps(EMITTERS), saved


def check_old_file(root: Path) -> None:
    run_mote(root, "convert", "assets/presets/fire.json", "-o", "assets/presets/again.json")
    assert (root / "assets/presets/again.json").read_bytes() == Path("assets/presets/fire.json").read_bytes()


def check_reference(root: Path) -> None:
    schema = json.loads(run_mote(root, "reference", "schema"), object_pairs_hook=without_repeats)
    emitter = schema["definitions"]["emitter"]["properties"]
    old = json.loads(Path("docs/effect.schema.json").read_text())["definitions"]["emitter"]["properties"]
    assert emitter["shape"]["properties"].pop("twist")["maximum"] == 9
    assert emitter["bursts"]["items"]["properties"].pop("label")["type"] == "string"
    assert emitter == old
    page = run_mote(root, "reference", "properties")
    assert re.search(r"`shape.twist` .* A twist. \| the shape is a circle", page) and "`bursts[].label`" in page


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        shutil.copy("Makefile", root)
        for part in ("assets", "include", "make", "shaders", "src", "tools"):
            shutil.copytree(part, root / part)
        add_properties(root)
        subprocess.run(["make", "--silent", "-C", root, "BUILD=build", "CFLAGS=-O0", "build/mote"], check=True,
                       stdout=subprocess.DEVNULL, close_fds=False)
        for check in (check_saving, check_old_file, check_reference):
            check(root)
            print(f"ok: {check.__name__}")


if __name__ == "__main__":
    main()
