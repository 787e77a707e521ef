import subprocess
import sys

from rich.text import Text

from whowrote_server.problem import Problem
from whowrote_server.settings import WriterModelOption, WriterUrlOption
from whowrote_server.terminal import err, printable


def download(writer_model: WriterModelOption = None, writer_url: WriterUrlOption = None) -> None:
    from whowrote.writer import DEFAULT
    from whowrote.writer.store import folder_of
    from whowrote_server.writing.models import NO_EXTRA, PARSER, has_extra, has_parser

    if not has_extra():
        raise Problem(NO_EXTRA)
    if not writer_url:
        model = writer_model or DEFAULT
        prepare_writer(model)
        err.print(printable(f"{model} is ready in {folder_of(model)}."))
    if not has_parser():
        command = [sys.executable, "-m", "spacy", "download", PARSER]
        if (done := subprocess.run(command, capture_output=True, text=True)).returncode:
            cause = (done.stderr.strip() or done.stdout.strip()).rpartition("\n")[2]
            raise Problem(f"`python -m spacy download {PARSER}` failed: {cause}")
    err.print(f"spaCy's {PARSER} is installed.")


def prepare_writer(model: str) -> None:
    from whowrote.writer.store import folder_of, prepare

    if not folder_of(model).is_dir():
        err.print(printable(f"Preparing {model}. This happens once."))
        with err.status("Starting.") as status:
            prepare(model, lambda progress: status.update(Text(printable(progress))))
