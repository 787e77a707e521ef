"""Results as Parquet."""

from collections.abc import Iterator
from itertools import islice
from typing import BinaryIO

from whowrote_server.archives.rows import Result
from whowrote_server.problem import needs_extra

with needs_extra("parquet", "Parquet output"):
    import pyarrow as pa
    import pyarrow.parquet as pq

_GROUP_ROWS = 20_000
_QUOTE = {"start": pa.int32(), "end": pa.int32(), "score": pa.float64(), "text": pa.string()}
_SCHEMA = pa.schema(
    {
        "file": pa.string(),
        "line": pa.int64(),
        "id": pa.string(),
        "created": pa.date32(),
        "community": pa.string(),
        "verdict": pa.string(),
        "flagged": pa.bool_(),
        "score": pa.float64(),
        "human_rate": pa.float64(),
        "words": pa.int32(),
        "reason": pa.string(),
        "passages": pa.list_(pa.struct(_QUOTE)),
    }
)


def write_parquet(results: Iterator[Result], file: BinaryIO) -> None:
    with pq.ParquetWriter(file, _SCHEMA, compression="zstd") as writer:
        while group := [result.model_dump() for result in islice(results, _GROUP_ROWS)]:
            writer.write_table(pa.Table.from_pylist(group, _SCHEMA))
