"""Cut a file into tokens. Comments go, and verbatim text is settled before anything can read it."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from whowrote.paper.placeholders import CODE, URL
from whowrote_training.papers.latex.vocabulary import verbatim_environment
from whowrote_training.papers.paper import BrokenPaper

PAR = "\\par"

_TOKEN = re.compile(
    r"""
    (?P<plain> [^\W_]+ | [^\\%\s\#\x00-\x1f] | \#[\#1-9]? )
    | (?P<par> [ \t]*+\n[ \t]*+\n\s*+ )
    | (?P<space> \s+ )
    | %[^\n]*+ (?:\n[ \t]*+(?!\n))? | [\x00-\x1f]
    | \\(?P<link>url|href|nolinkurl|doi) [ ]?\{ [^{}\n]{0,2000}+ \}
    # Not where a definition only opens the environment.
    | (?P<begin>\\begin) (?= [ ]?\{ (?P<environment>[\w*]{1,50}) \}
        (?! (?:\[[^\]\n]{0,200}\])? (?:%\n)? \s{0,50} \} ) )
    | \\(?: verb\*? | (?:Verb|lstinline) (?:\[[^\]\n]{0,500}\])?
          | mintinline (?:\[[^\]\n]{0,500}\])? \{[\w+-]{1,30}\} )
      (?: \{ (?P<braced> (?:[^{}\n\#] | \#(?!\d) | \{[^{}\n]{0,200}\}){0,500}+ ) \}
        | (?P<mark>[^\sa-zA-Z{}\[\\]) (?P<marked>[^\n]{0,500}?) (?P=mark) )
    | (?P<command> \\(?:[a-zA-Z@]+ | \S) )
    | (?P<tie> \\ (?:[ \t] | \n(?![ \t]*+\n)) ) | \\
    """,
    re.VERBOSE,
)
_LITERAL = str.maketrans(
    {char: f"\\{char}" for char in "{}$%&#"} | {"~": "\\textasciitilde{}", "-": "-{}", "'": "'{}"}
)


class Token(NamedTuple):
    """A command, a word, a space, another character, or a whole `{group}` of finished text."""

    text: str
    within: tuple[str, ...] = ()  # The files and macros that it came through.


def literal(text: str) -> Token:
    return Token("{" + (CODE if "\\" in text else text.translate(_LITERAL)) + "}")


def tokenize(
    text: str, within: tuple[str, ...] = (), verbatim: Mapping[str, str] | None = None
) -> Iterator[Token]:
    """`verbatim` has the paper's own such environments, and may grow while the file is read."""
    at = 0
    while match := _TOKEN.match(text, at):
        at, kind = match.end(), match.lastgroup
        if kind in ("plain", "command"):
            yield Token(match[0], within)
        elif kind == "space":
            yield Token(" ")
        elif kind == "tie":
            yield Token("\\ ")
        elif kind == "par":
            yield Token(PAR)
        elif kind in ("braced", "marked"):
            yield literal(match[kind])
        elif kind == "link" and match[kind] != "href":
            yield literal(URL)
        elif kind == "environment":
            name = match[kind]
            stand_in = (verbatim or {}).get(name, verbatim_environment(name.rstrip("*")))
            if stand_in is None:
                yield Token(match[0], within)
            elif end := re.compile(rf"\\end ?\{{{re.escape(name)}\}}").search(text, at):
                at = end.end()
                yield literal(f" {stand_in} ")
            else:
                raise BrokenPaper(f"\\begin{{{name}}} is never closed")
