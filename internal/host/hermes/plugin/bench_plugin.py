"""Prints the median time that the plugin adds to a tool call. `make bench` runs it."""

import os
import statistics
import tempfile
import timeit

from test_plugin import LISTING, RECORDED, Hermes

with tempfile.TemporaryDirectory() as home:
    binary = os.environ["RTK"]
    os.environ.clear()
    os.environ.update(HOME=home, TMPDIR=home, RTK=binary)
    hermes = Hermes(home)
    times = timeit.repeat(lambda: hermes.transform(**RECORDED["v0.19.0"][LISTING]), number=1, repeat=300)
    print(f"Hermes plugin, ls -la: {statistics.median(times) * 1000:.1f} ms a call")
