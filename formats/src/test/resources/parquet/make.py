"""Makes the files beside it from invented data. Needs pandas, pyarrow, polars, duckdb, fastparquet and pyspark."""

import datetime as dt
import pathlib
import tempfile
import uuid
from decimal import Decimal

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
from pyspark.sql import SparkSession

CELLS = [("ann", 1, 4.5), ("ann", 2, 3.0), ("bo b/é", 1, None), ("bo b/é", 2, -0.25), ("cy", 1, 2.0)]
ratings = pd.DataFrame(CELLS, columns=["user", "item", "rating"])
plain = pa.Table.from_pandas(ratings).replace_schema_metadata()
small = dict(store_schema=False, write_statistics=False)

ratings.astype({"user": "category"}).set_axis([9, 3, 7, 1, 5]).to_parquet("pandas-snappy.parquet")
ratings.set_index(["user", "item"]).to_parquet("pandas-multiindex.parquet", compression="gzip")
ratings.astype({"user": object}).to_parquet("fastparquet-lz4.parquet", engine="fastparquet", compression="LZ4")
pq.write_table(
    plain, "arrow-v2.parquet", compression="lz4", data_page_version="2.0", row_group_size=3, use_dictionary=False,
    column_encoding={"user": "DELTA_BYTE_ARRAY", "item": "DELTA_BINARY_PACKED", "rating": "BYTE_STREAM_SPLIT"},
    write_batch_size=1, data_page_size=1, write_page_checksum=True, **small)
pl.from_arrow(plain).write_parquet("polars-zstd.parquet")
duckdb.sql("copy (select user, item, rating::decimal(4, 2) as rating from plain) to 'duckdb-plain.parquet' (compression uncompressed)")
duckdb.sql("copy plain to 'duckdb-parts' (format parquet, partition_by user, overwrite)")

table = pd.DataFrame({"a": [1.5, None, 3.0], "b": [4.0, 5.0, None]})
table.to_parquet("index-default.parquet")
table.set_axis(pd.Index([205, 101, 150], name="store")).to_parquet("index-named.parquet")
table.set_axis(pd.RangeIndex(10, 40, 10, name="depth")).to_parquet("index-range.parquet")

moment = dt.datetime(2024, 1, 31, 10, 30, 0, 250000)
pq.write_table(pa.table({
    "date": [moment.date()],
    "local": pa.array([moment], pa.timestamp("ns")),
    "zoned": pa.array([moment], pa.timestamp("ms", "UTC")),
    "clock": [moment.time()],
    "uuid": pa.array([uuid.UUID(int=255).bytes], pa.uuid()),
    "text": ["'=1"],
    "u64": pa.array([2**64 - 1], pa.uint64()),
    "u32": pa.array([2**32 - 1], pa.uint32()),
    "i64": [-(2**53) - 1],
    "decimal": pa.array([Decimal("-12345678901234567890.125")], pa.decimal128(30, 5)),
    "f32": pa.array([0.1], pa.float32()),
    "f16": pa.array([1.5], pa.float16()),
    "nan": [float("nan")],
    "null": [None],
    "bool": [True],
}), "types.parquet", use_dictionary=False, **small)

pq.write_table(plain.append_column("tags", pa.array([["x"]] * 5)), "nested.parquet", **small)
pq.write_table(plain.append_column("photo", pa.array([b"\xff\xd8"] * 5)), "binary.parquet", **small)
pq.write_table(plain, "brotli.parquet", compression="brotli", **small)

spark = SparkSession.builder.master("local[1]").config("spark.ui.enabled", "false").config("spark.sql.session.timeZone", "UTC").getOrCreate()
for name, frame in {
    "spark-lz4": spark.createDataFrame(CELLS, "user string, item int, rating float"),
    "spark-int96": spark.sql("select timestamp'1969-12-31 10:30:00.25' as row, date'2024-01-31' as col, 1.50 as value"),
}.items():
    with tempfile.TemporaryDirectory() as folder:
        frame.coalesce(1).write.mode("overwrite").parquet(folder, compression="lz4")
        pathlib.Path(name + ".parquet").write_bytes(next(pathlib.Path(folder).glob("part-*")).read_bytes())
