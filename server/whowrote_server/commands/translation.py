from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from whowrote.translation.result import LABELS, REASONS, Judgement, Judgements
from whowrote_server.problem import Problem
from whowrote_server.terminal import err, printable
from whowrote_server.text_files import DEFAULT_ENCODING, EncodingOption
from whowrote_server.translations.columns import USUAL, ItemColumns
from whowrote_server.translations.needs import what_is_missing
from whowrote_server.translations.read import Format, Items, make_item, read_items

FILE = "CSV, TSV, JSON Lines, blocks, or a translation on each line; - for standard input."


def translation(
    file: Annotated[Path | None, typer.Argument(help=FILE)] = None,
    candidate: Annotated[str | None, Option(help="One translation, in place of FILE.")] = None,
    reference: Annotated[str | None, Option(help="A person's translation of its source.")] = None,
    source: Annotated[str | None, Option(help="The text that it translates.")] = None,
    reference_file: Annotated[Path | None, Option(help="References, line for line.")] = None,
    source_file: Annotated[Path | None, Option(help="Sources, line for line.")] = None,
    column: Annotated[
        list[str] | None,
        Option(metavar="ROLE=NAME", help=f"The column for a role: {', '.join(USUAL)}."),
    ] = None,
    format: Annotated[Format | None, Option(help="Default: by the name and first lines.")] = None,
    one_document: Annotated[
        bool, Option("--one-document", help="Also judge all the rows together.")
    ] = False,
    as_json: Annotated[bool, Option("--json", help="Print the reply of /v1/translation.")] = False,
    encoding: EncodingOption = DEFAULT_ENCODING,
) -> None:
    beside = {
        role: path
        for role, path in (("reference", reference_file), ("source", source_file))
        if path
    }
    if file and (candidate, reference, source) == (None, None, None):
        items = read_items(file, beside, format, _columns(column or []), encoding)
    elif candidate is not None and not file and not beside:
        fields = {"candidate": candidate, "reference": reference, "source": source}
        items = {1: make_item(fields, "The command line")}
    else:
        raise Problem(
            "Give FILE, perhaps with --reference-file and --source-file, or else --candidate TEXT,"
            " perhaps with --reference TEXT and --source TEXT."
        )
    if one_document:
        items = {at: item.model_copy(update={"document": "All"}) for at, item in items.items()}
    if missing := what_is_missing():
        raise Problem(missing)
    from whowrote.translation.judge import Judge

    with err.status("Judging."):
        judged = Judge().judge(list(items.values()))
    if as_json:
        print(judged.model_dump_json(ensure_ascii=True))
    elif file:
        _show_rows(items, judged)
    else:
        print(_in_words(judged.results[0]))


def _columns(options: list[str]) -> ItemColumns:
    named = {}
    for option in options:
        role, equals, name = option.partition("=")
        if role not in USUAL or not equals:
            raise Problem(f"--column takes ROLE=NAME, where ROLE is one of: {', '.join(USUAL)}.")
        named[role] = name
    return ItemColumns(named=named)


def _in_words(judged: Judgement) -> str:
    if judged.label is None or judged.score is None:
        return REASONS[judged.reason or "no_words"]
    score = min(max(judged.score, 0.01), 0.99)  # Rounding must not claim certainty.
    return (
        f"{LABELS[judged.label]} ({judged.label}): the probability of a machine is"
        f" {score:.0%}. Read from: {', '.join(judged.inputs)}. Such labels were right"
        f" {judged.accuracy:.0%} of the time in tests."
    )


def _show_rows(items: Items, judged: Judgements) -> None:
    print("line", "label", "score", "inputs", "accuracy", "reason", sep="\t")
    for line, each in zip(items, judged.results, strict=True):
        cells = line, each.label, each.score, "+".join(each.inputs), each.accuracy, each.reason
        print(*("" if cell is None else cell for cell in cells), sep="\t")
    for each in judged.documents:
        err.print(printable(f"{each.document}, {each.sentences:,} scored. {_in_words(each)}"))
