from typing import Annotated

import typer
from rich.text import Text

import whowrote
from whowrote.detect.result import DEFAULT_SENSITIVITY, MAX_CHARACTERS, Detection
from whowrote_server import wording
from whowrote_server.api.schema import DetectReply
from whowrote_server.settings import DeviceOption, ModelOption, SensitivityOption
from whowrote_server.terminal import out, printable
from whowrote_server.text_files import DEFAULT_ENCODING, EncodingOption, FileArgument, read_text


def check(
    file: FileArgument,
    as_json: Annotated[bool, typer.Option("--json", help="Print the reply of /v1/detect.")] = False,
    sensitivity: SensitivityOption = DEFAULT_SENSITIVITY,
    explain: Annotated[bool, typer.Option("--explain", help="Say what raised the score.")] = False,
    encoding: EncodingOption = DEFAULT_ENCODING,
    model: ModelOption = None,
    device: DeviceOption = "auto",
) -> None:
    text = read_text(file, encoding, MAX_CHARACTERS + 1)  # One more is enough to be too long.
    detector = whowrote.Detector(model, device)
    result = detector.detect(text, sensitivity=sensitivity, explain=explain)
    if as_json:
        print(DetectReply(model=detector.name, results=[result]).model_dump_json())
    else:
        _show(text, result)


def _show(text: str, result: Detection) -> None:
    if result.flagged:
        out.print(_highlighted(text, result), end="\n\n")
    out.print(wording.VERDICTS[result.verdict], style="bold yellow" if result.flagged else "bold")
    if result.reason:
        out.print(wording.REASONS[result.reason])
    if result.human_rate is not None:
        out.print(f"Score {result.score:.2f}, from {result.words:,} words of prose.", end=" ")
        if result.human_rate < wording.LOWEST_RATE:
            out.print(wording.BELOW_LOWEST_RATE)
        else:
            out.print(wording.HUMAN_RATE.format(rate=wording.percent(result.human_rate)))
    if result.phrases:
        out.print("Phrases that raised the score most:")
        for phrase in result.phrases:
            out.print("  " + printable(" ".join(text[phrase.start : phrase.end].split())))
    if result.flagged:
        out.print(f"Flagged passages are in ⟦brackets⟧. {wording.CAUTION}", style="dim")


def _highlighted(text: str, result: Detection) -> Text:
    shown, position = Text(), 0
    for passage in result.passages:
        shown.append(printable(text[position : passage.start]))
        shown.append(f"⟦{printable(text[passage.start : passage.end])}⟧", style="black on yellow")
        position = passage.end
    return shown.append(printable(text[position:].rstrip()))
