"""A dictionary of literal translations, learnt by IBM Model 1 in both directions."""

from collections.abc import Sequence

import numpy as np

from whowrote.translation.grams import Floats, Table, links, unit_grams
from whowrote.translation.words import Source, Words, stem
from whowrote_training.translation.examples import Ints, Mask

ROUNDS = 4
WEAKEST = 0.02


class Alignments:
    """Every unit of each source beside every stem of its translation."""

    def __init__(self, pairs: Sequence[tuple[Source, Words]]) -> None:
        units, stems = [s.units for s, _ in pairs], [list(map(stem, w)) for _, w in pairs]
        grids = [links(*pair) for pair in zip(units, stems, strict=True)]
        self._pair = np.repeat(np.arange(len(pairs)), [grid.size for grid in grids])
        self._keys, self._link = np.unique(np.concatenate(grids, axis=None), return_inverse=True)
        # For each side: which of all its words a cell belongs to, and each link's entry there.
        self._sides: list[tuple[Ints, Ints]] = []
        for axis, texts in enumerate((units, stems)):
            starts = np.cumsum([0, *map(len, texts)])
            cells = [
                start + np.indices(g.shape)[axis] for start, g in zip(starts, grids, strict=False)
            ]
            word = np.concatenate(cells, axis=None)
            names = np.concatenate([unit_grams(text) for text in texts])
            entry = np.zeros(len(self._keys), np.intp)
            entry[self._link] = np.unique(names, return_inverse=True)[1][word]
            self._sides.append((word, entry))

    def dictionary(self, chosen: Mask, weights: Floats) -> Table:
        """A link's strength is the geometric mean of its probabilities in the two directions."""
        cells = chosen[self._pair]
        link, weight = self._link[cells], weights[self._pair[cells]]
        strength = np.ones(len(self._keys))
        (unit_word, unit_entry), (stem_word, stem_entry) = self._sides
        for word, given in ((unit_word[cells], stem_entry), (stem_word[cells], unit_entry)):
            chance = np.ones(len(self._keys))
            for _ in range(ROUNDS):
                share = chance[link]
                share *= weight / (np.bincount(word, share)[word] + 1e-9)
                counts = np.bincount(link, share, len(self._keys))
                # The added count keeps a word seen once from claiming its whole sentence.
                chance = counts / (np.bincount(given, counts)[given] + 1)
            strength *= np.sqrt(chance)
        kept = strength > WEAKEST
        return Table(self._keys[kept], strength[kept].astype(np.float32))
