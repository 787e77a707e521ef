"""`papers fetch`: fill a folder with sources from arXiv. The files are the only state."""

import re
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import requests
from filelock import FileLock, Timeout
from tqdm import tqdm

from whowrote.errors import SetupError
from whowrote.files.replace import replacing
from whowrote.home import home
from whowrote_training.papers.arxiv import Arxiv, Denied, Failed, NoSource, Stop

_CATEGORY = re.compile(r"[a-z]+(-[a-z]+)?(\.[A-Za-z]+(-[a-z]+)?)?")
_FAILURES_IN_A_ROW = 3


def _fill(arxiv: Arxiv, folder: Path, count: int, tally: Counter[str]) -> None:
    have = len(list(folder.glob("*.gz")))
    if have >= count:
        return
    # A paper that is listed in two categories is fetched for the first.
    seen = {path.stem for end in ("gz", "skipped") for path in folder.parent.glob(f"*/*.{end}")}
    listed = failures = 0
    with tqdm(desc=folder.name, total=count, initial=have, unit="paper") as progress:
        for identifier in arxiv.newest(folder.name):
            listed += 1
            if (name := identifier.replace("/", "_")) in seen:
                continue
            seen.add(name)
            folder.mkdir(exist_ok=True)
            try:
                source = arxiv.source(identifier)
            except (NoSource, Denied) as reason:
                # A denial may be for this paper alone, so the next run must get past it.
                (folder / f"{name}.skipped").write_text(f"{reason}\n")
                tally["skipped"] += 1
                if isinstance(reason, Denied):
                    raise
            except Failed as failure:
                tally["failed"] += 1
                if (failures := failures + 1) == _FAILURES_IN_A_ROW:
                    raise
                progress.write(f"{identifier}: {failure}", file=sys.stderr)
            else:
                with replacing(folder / f"{name}.gz") as draft:
                    draft.write_bytes(source)
                tally["saved"] += 1
                progress.update()
                have, failures = have + 1, 0
                if have == count:
                    return
    if not listed:
        raise SetupError(
            f"arXiv lists no papers in {folder.name}. The categories, such as cs.CL, are at"
            " https://arxiv.org/category_taxonomy"
        )
    progress.write(f"{folder.name} has no more papers to fetch.", file=sys.stderr)


def fetch_sources(categories: Sequence[str], out: Path, count: int, url: str) -> str:
    for category in categories:
        if not _CATEGORY.fullmatch(category):
            raise SetupError(f"{category!r} is not an arXiv category, such as cs.CL or hep-th.")
    if not re.fullmatch(r"https?://[^\s/?#]+(/[^\s?#]*)?", url):
        raise SetupError(f"--url must be an http:// or https:// address, not {url!r}.")
    tally: Counter[str] = Counter()

    def summary() -> str:
        return (
            f"Sources saved in {out}: {tally['saved']:,}. Papers without one: {tally['skipped']:,}."
            f" Failed, and left for the next run: {tally['failed']:,}."
        )

    out.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(home() / "arxiv.lock", timeout=0), requests.Session() as session:
            arxiv = Arxiv(url, session)
            for category in categories:
                _fill(arxiv, out / category, count, tally)
    except Timeout:
        raise SetupError("Another fetch is running, and arXiv allows one at a time.") from None
    except (Stop, Failed) as error:
        raise SetupError(
            f"Stopped asking {url}: {error}. {summary()} Run the command again later to go on."
        ) from None
    return summary()
