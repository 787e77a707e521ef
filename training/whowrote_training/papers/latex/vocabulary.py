"""What we know of LaTeX's commands and environments.

In a list of arguments, `*` is an optional star, `[` an optional argument, `{` a braced one, and
`c` one that may be a bare command.
"""

import re

from whowrote.paper.placeholders import CODE


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


def _table(names_by_value: dict[str, str]) -> dict[str, str]:
    return {name: value for value, names in names_by_value.items() for name in names.split()}


# Commands that vanish with these arguments. A further argument stays, as in \textcolor{red}{this}.
SILENT = _table(
    {
        "": "protect relax expandafter noexpand global long nonumber notag leavevmode ignorespaces"
        " unskip nobreakdash allowbreak makeatletter makeatother",
        "[": "footnotemark printbibliography pagebreak nopagebreak nolinebreak toprule midrule"
        " bottomrule",
        "*[{": "label index footnote footnotetext endnote thanks Thanks thanksref tnotetext"
        " tnoteref tnotemark fntext fnref cortext corref titlenote authornote marginpar marginnote"
        " todo TODO sout st deleted author authors Author date address affil affiliation"
        " altaffiliation altaffilmark institute institution email emailAdd ead orcid orcidlink"
        " homepage keywords keyword Keywords pacs subjclass ccsdesc subtitle shorttitle"
        " shortauthors titlerunning authorrunning runningtitle editor received accepted revised"
        " published preprint dedicatory conference copyrightclause copyrightyear icmladdress"
        " icmlkeywords icmltitlerunning icmlcorrespondingauthor printAffiliationsAndNotice"
        " IEEEauthorblockN IEEEauthorblockA IEEEpubid caption subcaption captionsetup Description"
        " includegraphics includestandalone includepdf includesvg epsfig psfig epsfbox epsffile"
        " plotone tikz tikzset pgfplotsset graphicspath vspace addvspace enlargethispage"
        " phantom hphantom vphantom color pagecolor rowcolor cellcolor textcolor colorbox"
        " hyperlink hypertarget href foreignlanguage selectlanguage rotatebox adjustbox"
        " pagestyle thispagestyle pagenumbering bibliography bibliographystyle addbibresource"
        " nocite citestyle setcitestyle hypersetup lstset setminted sisetup"
        " setlist setstretch linespread fontfamily fontseries fontshape hyphenation urlstyle"
        " stepcounter refstepcounter newcounter arabic roman Roman alph Alph ding markright"
        " typeout message special includeonly glsadd linenumbers bibitem lhead chead rhead lfoot"
        " cfoot rfoot fancyhead fancyfoot fancyhf theoremstyle newgeometry",
        "*[{[": "raisebox scalebox",
        "[[": "makebox framebox",
        "[[[{": "parbox",
        "*[{{": "rule resizebox fcolorbox setcounter addtocounter addtocontents numberwithin"
        " counterwithin markboth fontsize colorlet captionof plottwo altaffiltext icmlauthor"
        " icmlaffiliation icmlsetsymbol titleformat crefname Crefname defcitealias",
        "[{{{": "definecolor addcontentsline",
        "c": "newlength newsavebox",
        "*cc": "setlength addtolength settowidth algrenewcommand DeclareMathOperator",
    }
)
LISTINGS = _table({"*[{": "lstinputlisting verbatiminput VerbatimInput", "[{{": "inputminted"})

HEADINGS = {"chapter": 0, "section": 1, "subsection": 2, "subsubsection": 3}
TITLES = _names("title Title TITLE icmltitle mlsystitle aistatstitle papertitle")
ABSTRACTS = _names("abstract Abstract ABSTRACT abstracts abstracttext abst")
INCLUDES = _names("input include subfile subfileinclude InputIfFileExists")
IMPORTS = _names("import subimport inputfrom subinputfrom includefrom subincludefrom")
CITATION = re.compile(r"(?i)\w*cite(?!style|color|form|punct|mid|dash|left|right)\w*")
REFERENCE = re.compile(r"(?i)(auto|c|v|eq|page|name|sub|cpage|labelc|f|pretty|z|th|full)?ref")

# A paper's own definition of these changes their look alone, and would hide what they mean.
PROTECTED = (
    _names(
        "begin end par item paragraph subparagraph appendix maketitle endabstract title abstract"
        " icmltitle cite citep citet ref url href label footnote thanks author keywords caption"
        " bibliography todo emph textbf textit xspace input include"
        " else fi iftrue iffalse def let csname newcommand renewcommand usepackage"
    )
    | HEADINGS.keys()
)

# Environments, named without their star.
_CODE = re.compile(r"(?i).*(verbatim|lstlisting|minted|code)|alltt|python|tcblisting")
_UNREAD = _names("comment thebibliography filecontents CCSXML")
DISPLAYED = _names(
    "equation align alignat flalign xalignat gather multline eqnarray subeqnarray displaymath"
    " IEEEeqnarray dmath dgroup empheq mathpar numcases prooftree tikzcd"
)
_DROPPED = re.compile(
    r"(?i).*(figure|table|tabular[xy]?|tabu|picture|keywords?|biography(nophoto)?|matrix|float)"
    r"|algorithm(ic|2e)?|procedure|listing|tabbing|tblr|longtblr|array|cases|aligned|split|forest"
    r"|circuitikz|overpic|references|icmlauthorlist|highlights|graphicalabstract|AMS|MSC|math"
)
ABSTRACT_ENVIRONMENT = re.compile(r"(?i)(sci|onecol)?abstract|summary")
ACKNOWLEDGMENTS = re.compile(r"(?i)acks?|acknowledge?ments?")
BLOCKS = _names("itemize enumerate description compactitem compactenum list quote quotation center")
STATEMENTS = _names(
    "theorem lemma proposition corollary definition remark example assumption conjecture proof"
)
ENVIRONMENT_ARGUMENTS = _table(
    {
        "[[[{": "minipage",
        "[{": "multicols spacing otherlanguage addmargin",
        "{{": "list adjustwidth CJK",
    }
)


def is_known(command: str) -> bool:
    return (
        command in SILENT
        or command in TITLES | ABSTRACTS
        or bool(CITATION.fullmatch(command) or REFERENCE.fullmatch(command))
    )


def verbatim_environment(name: str) -> str | None:
    """What stands in for it, if its content is not to be read as LaTeX."""
    return "" if name in _UNREAD else CODE if _CODE.fullmatch(name) else None


def is_dropped(environment: str) -> bool:
    return (
        environment in DISPLAYED
        or bool(_DROPPED.fullmatch(environment))
        or verbatim_environment(environment) is not None
    )
