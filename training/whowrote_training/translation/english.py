"""How often people write each word, pair and triple."""

from collections.abc import Iterable

import numpy as np

from whowrote.translation.grams import Table, runs
from whowrote.translation.words import Words

FEWEST = 4


def count_english(texts: Iterable[Words]) -> Table:
    """The logarithms of the counts, as coarse as the model's file will hold them."""
    seen = np.concatenate([keys for words in texts for keys in runs(words, 3)])
    keys, counts = np.unique(seen, return_counts=True)
    kept = counts >= FEWEST
    return Table.unpacked(*Table(keys[kept], np.log(counts[kept]).astype(np.float32)).packed())
