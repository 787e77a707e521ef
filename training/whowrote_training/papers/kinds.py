"""Which of the six kinds a section is, going by its heading."""

import re
from collections.abc import Sequence

from whowrote.paper.result import Kind

# The first match wins, so "Background and Related Work" is related work, and "Experimental
# Methods" is a method. Words after `^` or before `$` mean something else in other places.
_HEADINGS: list[tuple[Kind | None, str]] = [
    (None, r"acknowledge?ments?|availability|^appendi\w+|^supplement\w*|^proofs?|^author"),
    ("introduction", r"introduction(?! (to|of)\b)|^intro$|^motivation$"),
    (
        "related_work",
        r"(related|previous|prior|existing|earlier|relevant) (\w+ ){0,2}"
        r"(works?|research|studies|art|approaches|methods)|literature|^state of the art$",
    ),
    ("conclusion", r"conclusions?|concluding|^summary(?! (of|statistics))|summary$|final remarks"),
    ("preliminaries", r"preliminar(y$|ies)|background$|^background (and|on)|notations?"),
    ("results", r"results?|findings"),
    (
        "preliminaries",
        r"^(the )?problem (statement|formulation|definition|setting|set ?up|description)"
        r"|^(basic )?definitions|^conventions|^terminology|prerequisites",
    ),
    ("method", r"^experimental (methods?|procedures?|section)"),
    (
        "results",
        r"experiments?|experimental|evaluations?|empirical|ablations?|benchmarks?$|simulations?$"
        r"|case stud(y|ies)|user study|numerical (examples|tests|study)|^tests|^performance",
    ),
    (
        "method",
        r"methods?|methodolog(y|ies)|approach|proposed|^our|algorithms?|framework|architectures?"
        r"|implementation|^(the )?models?$|^model (description|design)|model$|design$",
    ),
]
_PATTERNS = [(kind, re.compile(rf"\b(?:{words})\b")) for kind, words in _HEADINGS]
_NUMBERING = re.compile(r"^(?:(?:\d+|[ivx]+) )+")


def plain_heading(heading: str) -> str:
    """Lower-case words, without a typed number: "II. Related-Work" is "related work"."""
    return _NUMBERING.sub("", " ".join(re.findall(r"\w+", heading.lower().replace("&", " and "))))


def kinds_of(headings: Sequence[str]) -> list[Kind | None]:
    """For one paper's headings. Where none says "conclusion", a last "Discussion" is one."""
    plain = [plain_heading(heading) for heading in headings]
    kinds = [next((kind for kind, words in _PATTERNS if words.search(h)), None) for h in plain]
    closing = [at for at, h in enumerate(plain) if "discussion" in h and not kinds[at]]
    if closing and "conclusion" not in kinds:
        kinds[closing[-1]] = "conclusion"
    return kinds
