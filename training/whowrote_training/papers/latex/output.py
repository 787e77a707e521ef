"""Join tokens into LaTeX again, without the environments that are dropped."""

from whowrote_training.papers.latex.vocabulary import DISPLAYED, verbatim_environment
from whowrote_training.papers.limits import MAX_DEPTH
from whowrote_training.papers.paper import BrokenPaper

_UNSEEN = frozenset([" ", "}", "&", "~", "\\\\", "\\,", "\\ ", "\\;", "\\quad", "\\qquad", "\\par"])


def _is_command_word(text: str) -> bool:
    return text.startswith("\\") and text[-1].isalpha()


class Output:
    def __init__(self) -> None:
        self._parts = [""]
        self._braces: list[int] = []  # Where the open ones are.
        self.dropping = ""  # The outermost such environment.
        self._depth = 0
        self._last = ""  # Of what was dropped.
        self._maths = ""  # The delimiter that is open.
        self._maths_at = 0

    @property
    def in_maths(self) -> bool:
        return bool(self._maths or self.dropping)

    def _delimit(self, text: str) -> None:
        if text != "$":
            self._maths = text if text in ("\\(", "\\[") else ""
        elif not self._maths:
            self._maths, self._maths_at = "$", len(self._parts)
        elif self._maths == "$" and self._maths_at == len(self._parts) - 1:
            self._maths = "$$"
        else:
            self._maths = self._maths[1:] if "$" in self._maths else self._maths

    def write(self, text: str) -> None:
        if self.dropping:
            if text not in _UNSEEN:
                self._last = "" if self._last == "\\right" else text
            return
        if text == "{":
            self._braces.append(len(self._parts))
            if len(self._braces) > MAX_DEPTH:
                raise BrokenPaper(f"its braces nest over {MAX_DEPTH} deep")
        elif text == "}":
            if not self._braces:
                return  # TeX complains of one too many, and goes on.
            self._braces.pop()
        elif text in ("$", "\\(", "\\)", "\\[", "\\]"):
            self._delimit(text)
        elif text[0].isalpha() and _is_command_word(self._parts[-1]):
            self._parts.append(" ")
        self._parts.append(text)

    def begin_dropping(self, environment: str) -> None:
        self.dropping = self.dropping or environment
        self._depth += environment == self.dropping

    def end_dropping(self, environment: str) -> None:
        if environment != self.dropping:
            return
        self._depth -= 1
        if self._depth:
            return
        if environment in DISPLAYED:  # It may hold the end of the sentence.
            self._parts.append(rf"\[x{self._last if self._last in ('.', ',') else ''}\]")
        elif environment == "math":
            self._parts.append(r"\(x\)")
        else:
            self._parts.append(f" {verbatim_environment(environment) or ''} ")
        self.dropping = self._last = ""

    def finish(self) -> str:
        if self.dropping:
            raise BrokenPaper(f"\\begin{{{self.dropping}}} is never closed")
        for at in self._braces:  # TeX lets a group stay open, but not an argument.
            before = self._parts[at - 1]
            if not (_is_command_word(before) or before in ("*", "]")):
                self._parts[at] = " "
        return "".join(self._parts)
