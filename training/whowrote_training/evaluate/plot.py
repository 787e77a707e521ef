"""The plot of AI text caught against people flagged."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from whowrote.detect.result import DEFAULT_SENSITIVITY, FALSE_FLAG_RATES

Curves = tuple[Sequence[float], Mapping[str, Sequence[float]]]
"""People's scores, and each AI slice's. Higher is more like AI."""

_DASHES = ("-", "--", "-.", ":", (0, (5, 1, 1, 1, 1, 1)), (0, (8, 2)))


def plot_curves(detectors: Mapping[str, Curves], path: Path) -> None:
    figure = Figure(figsize=(10, 4.4), layout="constrained")
    rates = np.geomspace(0.0005, 0.1, 80)
    panels = figure.subplots(1, len(detectors), sharey=True, squeeze=False)[0]
    for axes, (title, (people, slices)) in zip(panels, detectors.items(), strict=True):
        thresholds = np.quantile(people, 1 - rates, method="higher")
        for (name, scores), dashes in zip(slices.items(), _DASHES, strict=False):
            caught = (np.array(scores)[:, None] > thresholds).mean(axis=0)
            axes.plot(100 * rates, 100 * caught, label=name, linestyle=dashes)
        axes.axvline(100 * FALSE_FLAG_RATES[DEFAULT_SENSITIVITY], color="grey", linewidth=0.8)
        axes.set(title=title, xscale="log", xlabel="People's forum posts flagged", ylim=(0, 101))
        ticks = (0.05, 0.2, 1, 5)
        axes.set_xticks(ticks, [f"{tick}%" for tick in ticks])
        axes.grid(alpha=0.25)
    panels[0].set_ylabel("AI text caught, %")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=100)
