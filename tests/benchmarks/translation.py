"""Items a second: python -m tests.benchmarks.translation LABELLED.jsonl.xz [COUNT]"""

import random
import sys
import time
from pathlib import Path

from whowrote.translation.judge import Judge
from whowrote.translation.result import Item
from whowrote_training.translation.examples import read_examples

if __name__ == "__main__":
    rows = read_examples([Path(sys.argv[1])], older=False)
    rows = random.Random(0).sample(rows, min(len(rows), int(sys.argv[2]) if sys.argv[2:] else 3000))
    full = [Item(candidate=r.candidate, reference=r.reference, source=r.source_text) for r in rows]
    alone = [Item(candidate=row.candidate) for row in rows]
    judge = Judge()
    for name, items in (("All inputs", full), ("Candidate alone", alone)):
        began = time.perf_counter()
        judge.judge(items)
        print(f"{name}: {len(items) / (time.perf_counter() - began):.0f} items a second")
