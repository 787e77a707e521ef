"""One self-contained page: the flagged share by month and community, beside the false flags."""

from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from whowrote.detect.result import FALSE_FLAG_RATES, Sensitivity
from whowrote_server import wording
from whowrote_server.archives.rows import storable
from whowrote_server.archives.tally import Count, Tally

COMMUNITIES_SHOWN = 50


def render_report(tally: Tally, scanned: list[Path], model: str, sensitivity: Sensitivity) -> str:
    environment = Environment(
        loader=PackageLoader("whowrote_server.archives"), autoescape=True, undefined=StrictUndefined
    )
    environment.filters |= {"percent": wording.percent, "number": "{:,}".format}
    return environment.get_template("report.html").render(
        look=(files("whowrote_server.page") / "static" / "look.css").read_text("utf-8"),
        wording=wording,
        tally=tally,
        files=[storable(file.name) for file in scanned],
        model=model,
        sensitivity=sensitivity,
        rate=FALSE_FLAG_RATES[sensitivity],
        months=sorted(tally.months.items(), key=lambda month: month[0] or "last"),
        communities=_largest(tally.communities),
    )


def _largest(communities: dict[str, Count]) -> list[tuple[str, Count]]:
    ranked = sorted(communities.items(), key=lambda item: (-item[1].scored, item[0]))
    if len(ranked) <= COMMUNITIES_SHOWN + 1:
        return ranked
    rest = [count for _, count in ranked[COMMUNITIES_SHOWN:]]
    others = Count(sum(count.scored for count in rest), sum(count.flagged for count in rest))
    return [*ranked[:COMMUNITIES_SHOWN], (f"{len(rest):,} smaller ones", others)]
