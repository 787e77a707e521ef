import random
import re
import time
import timeit

import pytest

from tests.training.papers.sources import document
from whowrote.paper.placeholders import mask
from whowrote_training.papers.kinds import kinds_of
from whowrote_training.papers.latex.flatten import flatten
from whowrote_training.papers.latex.outline import outline
from whowrote_training.papers.latex.render import render
from whowrote_training.papers.paper import BrokenPaper


class Texts(dict):
    read = dict.get


def read(text, **others):
    files = Texts({"main.tex": text} | {name.replace("_", "."): t for name, t in others.items()})
    return outline(render(flatten(files, "main.tex", lambda _: None)), "main.tex")


PROSE = [
    (r"An \emph{old {\bf idea}} in \textcolor{red}{red}.", "An old idea in red."),
    (r"See~\cite{a,b}, \citep[e.g.][p.~3]{c} and \Citet*{d}.", "See _cite_, _cite_ and _cite_."),
    (r"Known\cite{a} (Fig.~\ref{f}b, \cref{s}).", "Known _cite_ (Fig. _ref_b, _ref_)."),
    (r"$a$$b$, \(c\), \ensuremath{d}", "_inline_eq_ _inline_eq_, _inline_eq_, _inline_eq_"),
    (r"If $x\in[0,1) \text{ or $y$}\v$ holds", "If _inline_eq_ holds"),
    (
        r"So \[ a, \] and $$b$$ and \begin{align*}c.\label{e}\end{align*}",
        "So _eq_, and _eq_ and _eq_.",
    ),
    (r"It costs \$5 or 12.5\% of 1{,}000.", "It costs $N or N% of N."),
    (r"\SI{3}{\kilo\meter} by the \nth{2} day, \num{1e6}", "N kilometer by the Nth day, N"),
    (
        r"G\"odel, \'etude, na\"{\i}ve, \c{c}a, Stra\ss e, \AA\ too",
        "Gödel, étude, naïve, ça, Straße, Å too",
    ),
    (r"``Yes''---pages 1--2 \& \LaTeX\ \ldots{} \S 2", '"Yes"—pages N–N & LaTeX ... §N'),
    ("One % hidden }\ntwo%\n  s\\\\% hidden\nthree\n% hidden\n\nFour", "One twos three\n\nFour"),
    (r"Fact\footnote{Aside \cite{a}.}\todo[inline]{Fix}. Next", "Fact. Next"),
    (r"At \url{http://a.b/c%20d#e} or \href{http://a.b/%7E}{our page}.", "At _url_ or our page."),
    (
        r"Use \verb|a_b%$| or \lstinline{f({x})} or \verb+\input{x}+.",
        "Use a_b%$ or f({x}) or _code_.",
    ),
    (r"Type \texttt{\textbackslash section}.", "Type _code_."),
    ("Run:\n\\begin{verbatim}\n\\section{No} } $ %\\end{verbatim}\nDone.", "Run: _code_ Done."),
    ("A\n\\begin{lstlisting}[language=C]\n\\iffalse {\n\\end{lstlisting}\nB", "A _code_ B"),
    ("A\n\\begin{comment}\n\\section{No} {\n\\end{comment}\nB", "A B"),
    (r"A \iffalse no \ifx\a\b x\else y\fi $\iff$ { \else yes \fi B", "A yes B"),
    (r"A \if0 no \fi B", "A B"),
    ("It goes\n\n\\begin{figure*}[t]\\caption{No}\\end{figure*}\n\non.", "It goes on."),
    (r"A \begin{tabular}{>{$}c<{$}}\begin{tabular}{c}x\end{tabular}y\end{tabular} B", "A B"),
    (
        r"We: \begin{itemize}[nosep]\item one \item[Two] more\end{itemize} End",
        "We:\n\n- one\n\n- Two: more\n\nEnd",
    ),
    (r"A \subsection{Part} b \paragraph{Data} C", "A\n\nPart\n\nb\n\nData. C"),
    (r"\looseness=-1 A\vskip 0.3in plus 1pt\vspace*{-2mm} b\hspace{1em}c", "A b c"),
    (r"\begin{minipage}[t]{0.5\textwidth}A \unknown[x=1]{b}\end{minipage}", "A b"),
    (r"A } b {\small c", "A b c"),
    ("A\n\\begin{thebibliography}{9}\\bibitem{a} No.\\end{thebibliography}", "A"),
]
MACROS = [
    (
        r"\newcommand{\sys}{Foo\xspace}\def\n{Bar}",
        r"\sys is \n{}'s, \n is \sys.",
        "Foo is Bar's, Bar is Foo.",
    ),
    (r"\newcommand*\p[2][a]{#1-#2}", r"\p{b} \p[c]{\p{d}} \p ef", "a-b c-a-d a-ef"),
    (r"\def\etal/{et al.}\def\r(#1,#2){#1 to #2}", r"Li \etal/ \r(a,b)", "Li et al. a to b"),
    (r"\def\be{\begin{equation}}\def\ee{\end{equation}}", r"So \be x \ee and", "So _eq_ and"),
    (r"\newcommand{\mk}[1]{\def\z##1{#1 ##1}}", r"\mk{a}\z{b}", "a b"),
    (r"\NewDocumentCommand\q{O{a} m}{#1 #2}", r"\q{b}", "a b"),
    (r"\newcommand{\a}{x\b}\newcommand{\b}{y\a}", r"\a", "xy"),
    (r"\def\a{x}\let\old\a\renewcommand{\a}{\old y}\providecommand{\a}{z}", r"\a", "x y"),
    (r"\newcommand{\note}[1]{}\renewcommand{\cite}[1]{[#1]}", r"A\note{no} \cite{k}", "A _cite_"),
    (r"\newcommand{\code}[1]{\lstinline[a=b]{#1}}", r"\code{go}", "go"),
    (
        r"\def\R{\ifmmode R\else$R$\fi}",
        r"$x\in\R$ in \R{} $$\R$$",
        "_inline_eq_ in _inline_eq_ _eq_",
    ),
    (r"\newif\ifdraft\newif\iflong\longtrue", r"\ifdraft a\else b\fi\iflong c\else d\fi", "b c"),
    (r"\def\v{1}\let\ifx@\iffalse", r"\ifnum\v=0 a\else b\fi, \ifdefined\w c\fi d", "b, d"),
    (
        r"\newboolean{x}\newtoggle{y}\toggletrue{y}",
        r"\ifthenelse{\boolean{x}}{a}{b} \iftoggle{y}{c}{d}",
        "b c",
    ),
    (
        r"\newenvironment{pic}[1]{\begin{figure}}{\end{figure}}",
        r"A \begin{pic}{x}no\end{pic} B",
        "A B",
    ),
    (r"\newenvironment{m}{\equation}{\endequation}", r"A \begin{m}x\end{m}", "A _eq_"),
    (
        r"\excludecomment{draft}\lstnewenvironment{sh}{}{}",
        r"A \begin{draft}{\end{draft}\begin{sh}$\end{sh}",
        "A _code_",
    ),
    (
        r"\newtheorem{thm}{Theorem}[section]",
        r"\begin{thm}[Li]It holds.\end{thm}",
        "Theorem (Li). It holds.",
    ),
    (
        r"\def\dot{\futurelet\@t\@dot}\def\@dot{\ifx\@t.\else.\fi\xspace}\def\eg{e.g\dot}",
        r"\eg so",
        "e.g. so",
    ),
    (
        r"\newacronym{nn}{NN}{neural net}",
        r"\Glspl{nn} and a \gls{nn}",
        "Neural nets (NNs) and a NN",
    ),
    (
        r"\newglossaryentry{i}{name={index},plural={indices}}",
        r"\Gls{i}, \glspl{i}",
        "Index, indices",
    ),
]


@pytest.mark.parametrize(("preamble", "body", "text"), [("", *case) for case in PROSE] + MACROS)
def test_latex_becomes_prose(preamble, body, text):
    assert [section.text for section in read(document(body, preamble)).sections] == [text]


def test_a_local_package_gives_words_but_not_layout():
    package = r"\newcommand{\sys}{Foo}\def\section{\@startsection}\def\And{\@x y}\def\broken{"
    paper = read(document(r"\sys\And", r"\usepackage{amsmath,ours}"), ours_sty=package)
    assert (paper.sections[0].heading, paper.sections[0].text) == ("Introduction", "Foo")


@pytest.mark.parametrize(
    ("preamble", "front"),
    [
        ("", r"\begin{abstract}We \w. \keywords{no}\end{abstract}"),
        ("", r"\abstract{We \w.}"),
        ("", r"\abstract{}{We}{\w.}{}{}"),
        ("", r"\abstract We \w. \endabstract"),
        ("", r"\section*{Abstract} We \w."),
        ("", r"\subsection*{ABSTRACT} We \w."),
        ("", "\\begin{center}\\bf Abstract\\end{center} We \\w.\n\nKeywords: no"),
        ("", r"\twocolumn[\author[a]{No}\begin{abstract}Abstract: We \w.\end{abstract}]"),
        (r"\abstract{We \w.}", ""),
        (r"\begin{abstract}We \begin{em}\w\end{em}.\end{abstract}", ""),
    ],
)
def test_the_abstract_in_each_form(preamble, front):
    paper = read(
        rf"\documentclass{{x}}\title[Short]{{GPT-2\\ \w\thanks{{No}}}}{preamble}\def\w{{win}}"
        rf"\begin{{document}}\author{{No \end{{tabular}}\begin{{tabular}}{{c}}}}{front}"
        r"\section{Introduction}Text.\end{document} \section{No} }"
    )
    assert (paper.title, paper.abstract) == ("GPT-2 win", "We win.")
    assert [(section.heading, section.text) for section in paper.sections] == [
        ("Introduction", "Text.")
    ]


def test_an_abstract_may_start_with_that_word():
    text = document(preamble=r"\apptocmd{\abstract}{\small}").replace("We study", "Abstract Data")
    assert read(text.replace(r"\maketitle", "A. Name")).abstract == "Abstract Data things."


def test_every_section_is_kept():
    body = r"""A \section*{Widgets}\section[Short]{Results on $x$} B \section{Discussion} C
        \subsubsection*{Acknowledgements} D \section*{References}\bibliography{x}
        \appendix\section{More experiments} E"""
    assert [(s.heading, s.kind, s.text) for s in read(document(body)).sections] == [
        ("Introduction", "introduction", "A"),
        ("Widgets", None, ""),
        ("Results on _inline_eq_", "results", "B"),
        ("Discussion", "conclusion", "C"),
        ("Acknowledgements", None, "D"),
        ("More experiments", None, "E"),
    ]


def test_a_letter_without_headings_keeps_its_text():
    letter = document("Word " * 50).replace(r"\section{Introduction}", "A. Name\n\n")
    assert [(s.heading, s.text) for s in read(letter).sections] == [("", " ".join(["Word"] * 50))]


@pytest.mark.parametrize(
    ("kind", "headings"),
    {
        "introduction": "1. Introduction|INTRODUCTION AND RELATED WORK|Motivation",
        "related_work": "Related Works|Background & Related Work|II. Prior Art|Literature Review",
        "preliminaries": "Preliminaries|Background|Notation|Problem Formulation",
        "method": "Materials and Methods|Our Approach|The Model|Experimental Methods",
        "results": "Experiments|Preliminary Results|Results and Discussion|Model Evaluation",
        "conclusion": "Conclusions|Discussion and Conclusion|Summary and Outlook",
        None: "Limitations|Future Work|Introduction to Widgets|Proofs of Results|Remodelling",
    }.items(),
)
def test_kinds(kind, headings):
    assert set(kinds_of(headings.split("|"))) == {kind}


def test_numbers_in_plain_text():
    text = "In 1990s, 1,000.5 of 3,4 (.05, -2e-3) 21st 5x 10ms 3x3 top-5 0xFF at www.a.b/1. End 7."
    masked = "In Ns, N of N,N (N, -N) Nth Nx N ms N x N top-N N at _url_. End N."
    assert mask(text) == mask(masked) == masked
    assert mask("word2vec, S2ORC v1.2 in 3D") == "word2vec, S2ORC v1.2 in 3D"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (document(r"An \textbf{open brace"), 'unmatched near "{open brace'),
        (document(r"\section*{Open"), r'unmatched near "\section*{Open'),
        (document("It costs $5."), 'unmatched near "$5.'),
        (document(r"\footnote{Open"), 'a closing } is missing after "Open'),
        (document(r"\begin{table}"), r"\begin{table} is never closed"),
        (document(r"\begin{verbatim} x"), r"\begin{verbatim} is never closed"),
        (document(r"\iffalse"), r"\iffalse has no \fi"),
        (document()[:-15], r"ends before \end{document}"),
        (r"\documentclass{x}", r"no \begin{document}"),
        ("Just notes.", "neither an abstract nor a section"),
        (document("{" * 65 + "}" * 65), "nest over 64 deep"),
        (document(r"\item[" * 2000), "nest too deeply"),
        (document(r"\a\a", r"\def\a#1{" + "x" * 50 + "#1#1}"), "expand to over 1,000,000"),
        (document(r"\d{" * 30 + "x" * 99 + "}" * 30, r"\def\d#1{#1#1}"), "expand to over"),
        (document(r"\input{part}" * 2001), "includes files over 2,000 times"),
        (document(r"\input{big}" * 6), "over 5 MB"),
    ],
    ids=lambda value: value[-25:],
)
def test_a_broken_paper_names_the_cause(text, reason):
    with pytest.raises(BrokenPaper, match=re.escape(reason)):
        read(text, part_tex="", big_tex="%" * 1_000_000)


def test_any_input_gives_clean_text_or_a_reason():
    pieces = [
        *(piece for case in PROSE + MACROS for piece in re.split(r"(?=[\\{}])", "".join(case))),
        *(r"\input", r"\csname", r"\endcsname", r"\abstract", r"\title", r"\section", "\\", "\0"),
    ]
    rng, clean = random.Random(0), 0
    for _ in range(1500):
        try:
            paper = read(document("".join(rng.choices(pieces, k=rng.randint(1, 8)))))
        except BrokenPaper:
            continue
        texts = [paper.title, paper.abstract, *(s.heading + s.text for s in paper.sections)]
        assert not re.search(r"[\\\0\x01]", "".join(texts))
        clean += 1
    assert clean > 300


@pytest.mark.parametrize("unit", ["word [", r"$x$ \emph{a} ", "1,", r"\verb"])
def test_time_grows_linearly(unit):
    def seconds(count):
        # timeit turns off garbage collection, whose pauses grow with all that other tests loaded.
        source = document(unit * count)
        return timeit.timeit(lambda: read(source), timer=time.process_time, number=1)

    assert seconds(8000) < 32 * max(seconds(1000), 0.02)  # Linear is 8, and quadratic 64.
