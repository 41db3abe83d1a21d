"""The released path of `tenohira_tools.bench_positions`."""

from tenohira_tools.bench_positions import (
    POSITIONS_FILE,
    SIGNATURE_FILE,
    begin,
    bench_positions,
    sample_evenly,
    signature,
)

__all__ = [
    "POSITIONS_FILE",
    "SIGNATURE_FILE",
    "begin",
    "bench_positions",
    "sample_evenly",
    "signature",
]
