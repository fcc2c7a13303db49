#!/usr/bin/env python3
"""usage: amalgamate.py FOLDER GENERATED_HEADERS SOURCE...

Writes mote.h and mote.c into FOLDER. Run it from the project's root.

Each source expects to be compiled by itself. So its file-scope names get its path as a prefix, and its macros are
undefined after it. Names that start with mote_ are unique already. A name that this misses is a compile error.
"""
import re
import sys
from pathlib import Path
from typing import Iterator

PUBLIC_HEADERS = [Path('include/mote/mote.h'), Path('include/mote/gl.h')]
# These mean something else in each source that includes them.
REPEATED = re.compile(r'\.def$|^src/kernels/(body\.h$|wide/|stages/)')
INCLUDE = re.compile(r'^#include (?:"|<(?=shaders))([^">]+).*\n', re.M)
COMMENT = r'//.*|/\*[\s\S]*?\*/'
LITERAL = r'''"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\d[\w.]*'''
TOKEN = re.compile(rf'{COMMENT}|{LITERAL}|^#include.*|\w+|->|\S', re.M)
DIRECTIVE = re.compile(r'^#(?:.*\\\n)*.*', re.M)

HEADER_PREAMBLE = '''\
// mote, a 2D particle system: its core, bundles and OpenGL renderer, in two files that need only libc.
//
//     cc -O2 game.c mote.c -lm
//
// `make amalgamation` wrote this file. Edit mote's sources, not this.
//
'''
SOURCE_PREAMBLE = '''// mote, a 2D particle system. See mote.h. `make amalgamation` wrote this file.

// The same seed gives the same particles only if every operation rounds as it is written.
#if defined(__FAST_MATH__) || defined(_M_FP_FAST)
#error "Compile mote.c without -ffast-math, -Ofast or /fp:fast. The rest of the game may keep them."
#endif
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#pragma clang diagnostic ignored "-Wunused-function"
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off", "no-math-errno")
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wshadow"
#endif
#if defined(_MSC_VER) && !defined(_CRT_SECURE_NO_WARNINGS)
#define _CRT_SECURE_NO_WARNINGS
#endif

#include "mote.h"
'''


def tokens_of(text: str) -> list[re.Match[str]]:
    return [token for token in TOKEN.finditer(text) if not token[0].startswith(('//', '/*'))]


def file_scope_names(text: str) -> Iterator[str]:
    """Of its functions, variables, types and enumerators."""
    words = [token[0] for token in tokens_of(DIRECTIVE.sub('', text))]
    depth = 0
    in_enum = in_initializer = False
    for n, word in enumerate(words[:-1]):
        if word in ('(', '[', '{'):
            in_enum |= word == '{' and depth == 0 and 'enum' in words[max(n - 2, 0):n]
            depth += 1
        elif word in (')', ']', '}'):
            depth -= 1
            in_enum &= depth > 0
        elif depth == 0 and word in ('=', ',', ';'):
            in_initializer = word == '='
        elif word.isidentifier() and word not in ('enum', 'struct', 'union') and not word.startswith('_'):
            if (depth == 0 and not in_initializer and words[n + 1] in ('(', '[', '{', '=', ',', ';')
                    or depth == 1 and in_enum and words[n - 1] in ('{', ',')):
                yield word


def rename(text: str, names: set[str], prefix: str) -> str:
    """Members are in another name space, and keep their names."""
    tokens = tokens_of(text)
    words = [token[0] for token in tokens]
    pieces: list[str] = []
    openers: list[str] = []
    copied = 0
    for n, word in enumerate(words):
        if word == '{':
            openers.append('members' if words[n - 1] in ('struct', 'union') or words[n - 2] == 'struct' else word)
        elif word in ('(', '['):
            openers.append('offsetof' if words[n - 1] in ('offsetof', 'FIELD_OF') else word)
        elif word in (')', ']', '}'):
            openers.pop()
        elif word in names:
            is_member = (words[n - 1] in ('.', '->')
                         or openers[-1:] == ['members'] and words[n + 1] in (';', ',', '[', ':')
                         or openers[-2:] == ['members', '('] and words[n - 2:n] == ['(', '*']
                         or openers[-1:] == ['offsetof'] and words[n - 1] == ',')
            if not is_member:
                pieces += [text[copied:tokens[n].start()], prefix.upper() if word.isupper() else prefix]
                copied = tokens[n].start()
    return ''.join(pieces) + text[copied:]


class Amalgamation:
    def __init__(self, folders: list[Path]) -> None:
        self.folders = folders
        self.included: set[Path] = set()
        self.macros: set[str] = set()
        self.parts: list[str] = []

    def add(self, path: Path, text: str) -> None:
        title = path.as_posix() if path.parts[0] in ('src', 'include') else path.name
        self.parts.append(f'\n// ---- {title}\n\n{text}')

    def expand(self, path: Path) -> str:
        """Its text, with repeated headers in place. The others are added first."""
        def include(found: re.Match[str]) -> str:
            header = next(folder / found[1] for folder in [path.parent, *self.folders] if (folder / found[1]).exists())
            if REPEATED.search(header.as_posix()):
                return self.expand(header)
            self.add_header(header)
            return ''
        return INCLUDE.sub(include, path.read_text(encoding='utf-8'))

    def add_header(self, path: Path) -> None:
        if path not in self.included:
            self.included.add(path)
            text = self.expand(path)
            self.macros |= macros_of(text)
            self.add(path, text)

    def add_source(self, path: Path) -> None:
        text = self.expand(path)
        macros = macros_of(text)
        names = {name for name in file_scope_names(text) if not name.startswith('mote_')} - macros - self.macros
        prefix = '_'.join([*path.with_suffix('').parts[-2:], ''])
        self.add(path, rename(text, names, prefix) + ''.join(f'#undef {name}\n' for name in sorted(macros)))

    def write(self, path: Path, preamble: str) -> None:
        path.write_bytes((preamble + ''.join(self.parts)).encode())
        self.parts.clear()


def macros_of(text: str) -> set[str]:
    return set(re.findall(r'^#define (\w+)', text, re.M))


def main(folder: str, generated: str, *sources: str) -> None:
    whole = Amalgamation([Path('src'), Path('include'), Path(generated)])
    for header in PUBLIC_HEADERS:
        whole.add_header(header)
    licence = ''.join(f'// {line}'.rstrip() + '\n' for line in Path('LICENSE').read_text().splitlines())
    whole.write(Path(folder, 'mote.h'), HEADER_PREAMBLE + licence)
    for source in sources:
        whole.add_source(Path(source))
    whole.write(Path(folder, 'mote.c'), SOURCE_PREAMBLE)


if __name__ == '__main__':
    main(*sys.argv[1:])
