"""Parse flattened LaTeX, and turn it into plain text with marks for the paper's parts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

from pylatexenc import latex2text, latexwalker, macrospec

from whowrote.paper.placeholders import CITE, EQ, INLINE_EQ, REF, URL
from whowrote_training.papers.latex.vocabulary import ACKNOWLEDGMENTS, CITATION, HEADINGS, REFERENCE
from whowrote_training.papers.paper import BrokenPaper

BREAK = "\n"  # Between paragraphs.
Node = Any  # pylatexenc has no types.


@dataclass(frozen=True)
class Mark:
    what: Literal["title", "heading", "startabstract", "stopabstract", "appendix"]
    text: str = ""
    level: int = 0


Piece = str | Mark

_MARKS = {
    "startabstract": Mark("startabstract"),
    "stopabstract": Mark("stopabstract"),
    "appendix": Mark("appendix"),
    "appendices": Mark("appendix"),
    **dict.fromkeys(
        ("acknowledgments", "acknowledgements", "acks"), Mark("heading", "Acknowledgments", 1)
    ),
}
_ACCENTS = frozenset("'`\"^~=.cHkbdruv")
_RUN_IN = ("paragraph", "subparagraph")
# Command: its arguments, and its text with each argument by number.
_TEMPLATES = {
    **dict.fromkeys(("par", "maketitle", "medskip", "bigskip", "smallskip"), ("", BREAK)),
    **dict.fromkeys(
        (*",;: ", "quad", "qquad", "space", "enspace", "thinspace", "nobreakspace", "newline"),
        ("", " "),
    ),
    **dict.fromkeys(("and", "hfill", "break", "newpage", "clearpage", "hskip", "vskip"), ("", " ")),
    **dict.fromkeys(("-", "/", "!"), ("", "")),
    **dict.fromkeys(("\\", "linebreak"), ("*[", " ")),
    **dict.fromkeys(("url", "nolinkurl"), ("{", URL)),
    **dict.fromkeys(("enquote", "say", "textquote"), ("*{", '"{1}"')),
    **dict.fromkeys(("frac", "nicefrac", "sfrac"), ("{{", "{0}/{1}")),
    **dict.fromkeys(("IEEEPARstart", "PARstart", "lettrine"), ("[{{", "{1}{2}")),
    **dict.fromkeys(("num", "numprint", "ang", "hyperref", "lstinline"), ("[{", "{1}")),
    **dict.fromkeys(("SI", "qty"), ("[{{", "{1} {2}")),
    **dict.fromkeys(("SIrange", "qtyrange"), ("[{{{", "{1} to {2} {3}")),
    **dict.fromkeys(("si", "unit"), ("[{", "{1}")),
    **dict.fromkeys(("crefrange", "Crefrange"), ("*{{", REF)),
    "hspace": ("*{", " "),
    "numrange": ("[{{", "{1} to {2}"),
    "mintinline": ("[{{", "{2}"),
    "texorpdfstring": ("{{", "{0}"),
    "replaced": ("[{{", "{1}"),
    "nth": ("{", "{0}th"),
    "ensuremath": ("{", INLINE_EQ),
    "textsuperscript": ("{", "{0}"),
    "textunderscore": ("", "_"),
    "textquotesingle": ("", "'"),
    "texttildelow": ("", "~"),
    "textasciitilde": ("", "~"),
    "slash": ("", "/"),
    "S": ("", "§"),
    "P": ("", "¶"),
    "pounds": ("", "£"),
    "copyright": ("", "©"),
    "%": ("", "%"),
}
# These keep the space after them, which TeX would swallow.
_WORDS = {
    **{logo: logo for logo in ("LaTeX", "TeX", "BibTeX", "XeTeX")},
    **dict.fromkeys(("dots", "ldots", "textellipsis"), "..."),
    **{"eg": "e.g.", "Eg": "E.g.", "ie": "i.e.", "etal": "et al.", "etc": "etc.", "wrt": "w.r.t."},
    **{"LaTeXe": "LaTeX", "xspace": "", "onedot": ".", "vs": "vs.", "cf": "cf."},
}
_UNITS = frozenset(("SI", "qty", "SIrange", "qtyrange", "si", "unit"))
_UNIT_WORDS = {"percent": "%", "per": " per ", "squared": " squared", "square": "square "}
_ARGUMENTS = {
    **{name: arguments for name, (arguments, _) in _TEMPLATES.items()},
    **dict.fromkeys(_ACCENTS | {"papertitletext"}, "{"),
    **dict.fromkeys((*HEADINGS, *_RUN_IN), "*[{"),
    **dict.fromkeys(("item", "twocolumn"), "["),
}
_TAKES_LENGTH = re.compile(
    r"(?!small|med|big)\w*(skip|sep|penalty|width)|(par|hang)indent|([hv]|epsf[xy])size"
    r"|kern|looseness|[hv]box|raise|lower|[hv]rule"
)
_AMOUNT = r"[-+]?[\d.]+ ?(?:true)?(?:pt|pc|in|cm|mm|em|ex|bp|sp|mu|fill?l?)\b"
_LENGTH = re.compile(rf"(?: ?(?:=|to|plus|minus|width|height|depth)? ?{_AMOUNT})+|=? ?-?[\d.]*")
_ASSIGNMENT = re.compile(rf"= ?(?:{_AMOUNT}|-?\d+)")
_OPTIONS = re.compile(r"\*?(\[[^\]]*\])?")
_SPACING = re.compile(r"(?:\\[,;:! ]|\\q?quad|[\s~{}])*")
_ENDING = re.compile(r"(?<!\\right)([.,])(?:\\[,;: ]|[\s}])*$")
_LIGATURES = {"---": "—", "--": "–", "``": '"', "''": '"', "`": "'", "~": " ", "&": " "}
_LIGATURE = re.compile("|".join(_LIGATURES))
_PROSE = re.compile(r"[^\\{}$%]*")
_PROSE_IN_BRACKETS = re.compile(r"[^\\{}$%\[\]]*")
_TO_TEXT = latex2text.LatexNodes2Text()


class _Arguments(macrospec.MacroStandardArgsParser):  # type: ignore[misc]
    def parse_args(self, w: Any, pos: int, parsing_state: Any) -> Any:
        """In maths, names such as \\v and \\qty mean other things, and only the end matters."""
        if parsing_state.in_math_mode:
            return None, pos, 0
        return super().parse_args(w, pos, parsing_state)


@lru_cache(4096)
def _spec(name: str) -> Any:
    arguments = _ARGUMENTS.get(name, "")
    if CITATION.fullmatch(name) or REFERENCE.fullmatch(name):
        arguments = "*[[{"
    parser = _Arguments(arguments, optional_arg_no_space=name == "\\")
    return macrospec.MacroSpec(name, parser)


class _Context(macrospec.LatexContextDb):  # type: ignore[misc]
    def get_macro_spec(self, macroname: str) -> Any:
        return _spec(macroname)


class _Walker(latexwalker.LatexWalker):  # type: ignore[misc]
    def get_token(self, pos: int, *args: Any, **options: Any) -> Any:
        """Takes prose a run at a time. A character at a time, the cost is quadratic."""
        token = super().get_token(pos, *args, **options)
        if token.tok == "char" and options.get("environments", True):  # Off for an argument.
            prose = _PROSE_IN_BRACKETS if options.get("include_brace_chars") else _PROSE
            run = prose.match(self.s, token.pos + token.len)
            token.arg += run[0] if run else ""
            token.len = len(token.arg)
        return token


def render(flat: str) -> list[Piece]:
    try:
        walker = _Walker(flat + " {}", _Context(), tolerant_parsing=False)
        return list(_pieces(walker.get_latex_nodes()[0]))
    except latexwalker.LatexWalkerParseError as error:
        at = error.open_contexts[0][1] if error.open_contexts else error.pos or 0
        raise BrokenPaper(f'a brace or $ is unmatched near "{flat[at : at + 60]}"') from None
    except RecursionError:
        raise BrokenPaper("its commands nest too deeply") from None


def _pieces(nodes: Sequence[Node]) -> Iterator[Piece]:
    command = ""  # An unknown one, just before.
    for at, node in enumerate(nodes):
        if isinstance(node, latexwalker.LatexCharsNode):
            grouped = any(isinstance(n, latexwalker.LatexGroupNode) for n in nodes[at + 1 : at + 2])
            text = _without_settings(node.chars, command, grouped) if command else node.chars
            yield _LIGATURE.sub(lambda match: _LIGATURES[match[0]], text)
        elif isinstance(node, latexwalker.LatexGroupNode):
            yield from _pieces(node.nodelist)
        elif isinstance(node, latexwalker.LatexMathNode):
            yield _maths(node)
        elif isinstance(node, latexwalker.LatexMacroNode):
            yield from _command(node)
        bare = isinstance(node, latexwalker.LatexMacroNode) and not _arguments(node)
        command = node.macroname if bare and node.macroname.isalpha() else ""


def _without_settings(text: str, command: str, before_group: bool) -> str:
    """What follows a command, less a length as in `\\vskip 2mm` or options as in `\\x[a]{b}`."""
    if before_group and command != "par" and _OPTIONS.fullmatch(text):
        return ""
    match = (_TAKES_LENGTH.fullmatch(command) and _LENGTH.match(text)) or _ASSIGNMENT.match(text)
    return text[match.end() :] if match else text


def _maths(node: Node) -> str:
    opening, closing = node.delimiters
    content = node.latex_verbatim()[len(opening) : -len(closing)]
    if _SPACING.fullmatch(content):
        return " "
    if node.displaytype == "inline":
        return INLINE_EQ
    ending = _ENDING.search(content[-40:])
    return f" {EQ}{ending[1] if ending else ''} "


def _arguments(node: Node) -> list[Node]:
    return list(node.nodeargd.argnlist) if node.nodeargd else []


def _text(node: Node) -> str:
    return "".join(piece for piece in _pieces([node]) if isinstance(piece, str))


def _unit(node: Node) -> str:
    """`\\kilo\\meter\\per\\hour` is "kilometer per hour"."""
    return "".join(
        _UNIT_WORDS.get(part.macroname, part.macroname)
        if isinstance(part, latexwalker.LatexMacroNode) and part.macroname.isalpha()
        else _text(part)
        for part in getattr(node, "nodelist", [node])
    )


def _command(node: Node) -> Iterator[Piece]:
    name, arguments = node.macroname, _arguments(node)
    if _spec(name).args_parser.argspec and not arguments:
        return  # It is itself the unbraced argument of another.
    if name in _MARKS:
        yield _MARKS[name]
    elif name in HEADINGS:
        yield Mark("heading", _text(arguments[-1]), HEADINGS[name])
    elif name == "papertitletext":
        yield Mark("title", _text(arguments[0]))
    elif name == "twocolumn":
        yield from _pieces(arguments)
    elif name in _RUN_IN:
        label = _label(arguments[-1], ".")
        thanks = ACKNOWLEDGMENTS.fullmatch(label.rstrip(".:"))
        yield _MARKS["acknowledgments"] if thanks else f"{BREAK}{label} "
    elif name == "item":
        yield f"{BREAK}- {_label(arguments[0], ':')} "
    elif name in _TEMPLATES:
        texts = [_text(argument) for argument in arguments]
        if name in _UNITS:
            texts[-1] = _unit(arguments[-1])
        yield _TEMPLATES[name][1].format(*texts)
    elif name in _WORDS:
        yield _WORDS[name] + node.macro_post_space
    elif CITATION.fullmatch(name):
        yield CITE
    elif REFERENCE.fullmatch(name):
        yield REF
    elif name in _ACCENTS:
        accented = _TO_TEXT.node_to_text(node)
        yield accented or name * (name in "~^")
    else:
        yield _symbol(name)


def _label(node: Node, stop: str) -> str:
    """A heading that starts its paragraph, with a stop to set it off."""
    text = _text(node).strip()
    return text + stop if text[-1:].isalnum() or (stop == "." and text.endswith(")")) else text


@lru_cache(4096)
def _symbol(name: str) -> str:
    """Such as \\ss or \\&. Any other command is nothing, and its arguments are read as text."""
    text = getattr(_TO_TEXT.latex_context.get_macro_spec(name), "simplify_repl", "")
    return text if isinstance(text, str) and "%" not in text and name != "today" else ""
