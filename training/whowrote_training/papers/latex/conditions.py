"""Which branch of an \\if is read. Where we cannot tell, it is the first."""

import operator
import re
from collections.abc import Mapping
from functools import partial

from whowrote_training.papers.latex.macros import Commands, Macro
from whowrote_training.papers.latex.output import Output
from whowrote_training.papers.latex.stream import Stream, text_of
from whowrote_training.papers.paper import BrokenPaper

_COMPARE = {"<": operator.lt, "=": operator.eq, ">": operator.gt}
_BOOLEAN = re.compile(r"\\boolean\{(\w+)\}")
_EQUAL = re.compile(r"\\equal\{([^{}]*)\}\{([^{}]*)\}")


class Conditions:
    def __init__(self, stream: Stream, macros: Mapping[str, Macro], out: Output) -> None:
        self._stream, self._macros, self._out = stream, macros, out
        self._flags = {"true": True, "false": False}
        self._open = 0
        self.commands: Commands = {
            "newif": self._newif,
            "else": self._else,
            "or": self._else,
            "fi": self._fi,
            "ifthenelse": self._ifthenelse,
            **dict.fromkeys(("iftoggle", "ifbool"), self._iftoggle),
            **dict.fromkeys(("setboolean", "settoggle", "setbool"), self._set),
            **dict.fromkeys(("toggletrue", "booltrue"), partial(self._set, True)),
            **dict.fromkeys(
                ("togglefalse", "boolfalse", "newtoggle", "newbool", "newboolean"),
                partial(self._set, False),
            ),
        }

    def run(self, name: str) -> bool:
        """Act on the command, and say so, if it opens a condition or sets a flag."""
        if self._opens(name):
            taken = self._test(name[2:])
            self._open += taken or self._skip(name, "else") == "else"
            return True
        for ending, value in ("true", True), ("false", False):
            if (flag := name.removesuffix(ending)) not in (name, "", "true", "false"):
                self._flags[flag] = value
                return True
        return False

    def _opens(self, name: str) -> bool:
        if not name.startswith("if") or name == "iff" or name in self.commands:
            return False
        if macro := self._macros.get(name):  # As after \let\ifdraft\iffalse
            return macro.text in ("\\iftrue", "\\iffalse")
        # Packages' tests, such as \ifdefempty, take arguments and have no \fi.
        return name[2:] in self._flags or self._stream.peek() != "{"

    def _value(self, text: str) -> str:
        macro = self._macros.get(text[1:]) if text.startswith("\\") else None
        return macro.text if macro else text

    def _test(self, test: str) -> bool:
        stream = self._stream
        if test == "mmode":
            return self._out.in_maths
        if test == "defined":
            return stream.single().text[1:] in self._macros
        if test == "":  # \if0 is a common way to hide text.
            return self._value(stream.single().text) == self._value(stream.single().text)
        if test == "x":
            left, right = (self._value(stream.single().text) for _ in range(2))
            if "\\csname" in (left, right):
                stream.until("\\endcsname")
                return True
            unknown = [side.startswith("\\") for side in (left, right)]
            return left == right or (all(unknown) and "undefined" in left + right)
        if test in ("num", "dim"):
            left = ""
            for _ in range(16):
                if (sign := stream.single().text) in _COMPARE:
                    stream.skip_spaces()
                    right = self._value(text_of(filter(None, [stream.next()])))
                    known = all(re.fullmatch(r"\d{1,10}", side) for side in (left, right))
                    return not known or bool(_COMPARE[sign](int(left), int(right)))
                left += self._value(sign)
        return self._flags.get(test, True)

    def _skip(self, name: str, *ends: str) -> str:
        depth, previous = 0, ""
        while token := self._stream.next():
            if token.text.startswith("\\"):
                command = token.text[1:]
                if not depth and (command == "fi" or command in ends):
                    return command
                depth += (previous != "newif" and self._opens(command)) - (command == "fi")
                previous = command
        raise BrokenPaper(f"\\{name} has no \\fi")

    def _else(self) -> None:
        if self._open:
            self._skip("else")
            self._fi()

    def _fi(self) -> None:
        self._open = max(self._open - 1, 0)

    def _newif(self) -> None:
        self._flags[self._stream.name()[3:]] = False

    def _set(self, value: bool | None = None) -> None:
        flag = self._stream.name()
        self._flags[flag] = self._stream.name() == "true" if value is None else value

    def choose(self, first: bool) -> None:
        """Keep one of the next two arguments."""
        branches = self._stream.argument(), self._stream.argument()
        self._stream.insert(branches[not first])

    def _iftoggle(self) -> None:
        self.choose(self._flags.get(self._stream.name(), True))

    def _ifthenelse(self) -> None:
        test = self._stream.name()
        if match := _EQUAL.fullmatch(test):
            self.choose(self._value(match[1]) == self._value(match[2]))
        else:
            match = _BOOLEAN.fullmatch(test)
            self.choose(not match or self._flags.get(match[1], True))
