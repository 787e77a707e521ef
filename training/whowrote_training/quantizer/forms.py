"""The forms of sentence that a reader can tell apart. They teach the projection, and name codes."""

from collections.abc import Callable
from dataclasses import dataclass

from spacy.tokens import Doc, Token

from whowrote.paraphrase.grammar import has_inner_stop, main_verb, skeleton

_SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass", "expl")
_WH = ("WP", "WRB", "WDT")


class _Clause:
    def __init__(self, doc: Doc) -> None:
        main = skeleton(doc)
        self.doc, self.root = doc, main_verb(doc)
        self.before = {token.dep_: token for token in self.root.lefts}
        self.after = {token.dep_: token for token in self.root.rights}
        self.subject = next((token for token in main if token.dep_ in _SUBJECTS), None)
        self.asks = doc[-1].text == "?"
        self.opener = self.subject.left_edge if self.subject else self.root
        self.lead = {dep for dep, token in self.before.items() if token.i < self.opener.i}


def _has_subject(verb: Token | None) -> bool:
    return verb is not None and any(child.dep_ in _SUBJECTS for child in verb.children)


@dataclass(frozen=True)
class Form:
    name: str
    instruction: str | None
    example: str
    fits: Callable[[_Clause], object]


# A sentence has the first form that fits.
FORMS = [
    Form(
        "Two sentences", "as two short sentences", "The build failed. Nobody knows the reason.",
        lambda c: has_inner_stop(c.doc),
    ),
    Form(
        "Open question", "as a question that starts with what, why or how",
        "Why did the build fail?", lambda c: c.asks and c.doc[0].tag_ in _WH,
    ),
    Form(
        "Yes-or-no question", "as a yes-or-no question", "Did the build fail again?",
        lambda c: c.asks and c.doc[0].pos_ == "AUX",
    ),
    Form(
        "Lead-in question", "as a question that comes after a lead-in",
        "If the build fails, who will fix it?", lambda c: c.asks,
    ),
    Form("Fragment", None, "Another failed build.", lambda c: c.root.pos_ not in ("VERB", "AUX")),
    Form(
        "Clause first", "starting with an if, when, because or although clause",
        "If the build fails, we will fix it.", lambda c: "advcl" in c.lead,
    ),
    Form(
        "Command", "as a command", "Fix the build before lunch.",
        lambda c: not c.subject and c.root.tag_ == "VB",
    ),
    Form("There is", 'with "there is" or "there are"', "There is a bug in the build.",
         lambda c: "expl" in c.before),
    Form(
        "Main point last", 'in the form "What ... is ..."', "What we need is a working build.",
        lambda c: c.subject and c.root.pos_ == "AUX" and (
            c.opener.tag_ in _WH or (c.opener == c.subject and c.opener.lower_ == "all")
        ),
    ),
    Form(
        "Action as subject", "with an -ing phrase as the subject", "Fixing the build took an hour.",
        lambda c: c.subject and (c.subject.dep_.startswith("csubj") or c.subject.tag_ == "VBG"),
    ),
    Form(
        "It first", 'in the form "It is ... to ..." or "It is ... that ..."',
        "It is hard to fix the build.",
        lambda c: c.opener.lower_ == "it" and c.root.pos_ == "AUX"
        and c.after.keys() & {"ccomp", "xcomp"},
    ),
    Form(
        "Opening phrase", "starting with a phrase that gives the time, place or manner",
        "On most days, the build fails.",
        lambda c: c.lead & {"prep", "npadvmod"} or ("advmod" in c.lead and "punct" in c.lead),
    ),
    Form("Passive", "in the passive voice", "The build was broken by a typo.",
         lambda c: "auxpass" in c.before),
    Form(
        "Two clauses", "as two clauses joined by and, but or so",
        "The build failed, and nobody noticed.",
        lambda c: _has_subject(c.after.get("conj")) or "ccomp" in c.before,
    ),
    Form("Reported", 'as a report, such as "It seems that ..."', "I think that the build failed.",
         lambda c: "ccomp" in c.after),
    Form(
        "Clause last", "ending with an if, when, because or although clause",
        "We will fix the build if it fails.", lambda c: "advcl" in c.after,
    ),
    Form(
        "Relative clause", "with a who, which or that clause", "We fixed the test that failed.",
        lambda c: any(token.dep_ == "relcl" for token in c.doc),
    ),
    Form("Description", 'in the form "X is Y"', "The build is slow.",
         lambda c: c.root.pos_ == "AUX"),
    Form("Plain statement", "as a plain statement in the active voice", "A typo broke the build.",
         lambda c: True),
]  # fmt: skip


def form_of(doc: Doc) -> int:
    clause = _Clause(doc)
    return next(index for index, form in enumerate(FORMS) if form.fits(clause))
