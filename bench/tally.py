"""The benchmark of peaks tally, beside DuckDB and polars."""

import csv
import shlex
from pathlib import Path

from measure import (PEAKS, figure, heading, mebibytes, output, peer, require_equal, seconds,
                     show_times, size, target, workload)

# Each prints every name with its number of distinct dates, as CSV.
DUCKDB = ("SELECT name, count(DISTINCT date) AS count FROM read_csv('{path}') "
          "GROUP BY name ORDER BY count DESC, name")
POLARS = ("import polars as pl, sys; pl.scan_csv('{path}', try_parse_dates=False).group_by('name')"
          ".agg(pl.col('date').n_unique().alias('count'))"
          ".sort(['count', 'name'], descending=[True, False])"
          ".collect().write_csv(sys.stdout.buffer)")


def counts(command: str) -> dict[str, str]:
    return {row["name"]: row["count"]
            for row in csv.DictReader(output(command).decode().splitlines())}


def ours(path: str) -> str:
    return f"{PEAKS} tally --quiet --format csv {path}"


def race(path: str, least: float) -> None:
    plain = shlex.split(path)[0]
    peers = {"DuckDB": f"{peer('duckdb')} -csv -c " + shlex.quote(DUCKDB.format(path=plain)),
             "polars": f"{peer('python')} -c " + shlex.quote(POLARS.format(path=plain))}
    solvers = peers | {"peaks": ours(path)}
    require_equal({name: counts(command) for name, command in solvers.items()})
    times = seconds(solvers | {"peaks, 1 thread": ours(path) + " --threads 1",
                               "wc -l": f"wc -l {path}"}, runs=2)
    show_times(times)
    target("against the faster peer", min(times[name] for name in peers) / times["peaks"], "x",
           least=least)
    for name, command in peers.items():
        figure(f"memory of {name}", f"{mebibytes(command):10.2f} MiB")
    target("memory", mebibytes(ours(path)), "MiB", most=100)


def tally(folder: Path) -> None:
    duckdb = output(f"{peer('duckdb')} --version").decode().split()[0]
    polars = output(f"{peer('python')} -c 'import polars; print(polars.__version__)'").decode()
    history = workload(folder, "history 1500 5000 50000")
    heading(f"tally: 1,500 weeks of 5,000 rows, 50,000 names, {size(history) / 1e6:.0f} MB "
            f"(DuckDB {duckdb}, polars {polars.strip()})")
    race(history, least=10)
    heading("tally: the same rows, shuffled")
    race(workload(folder, "shuffled 1500 5000 50000"), least=5)

    heading("tally: ten times the weeks")
    longer = workload(folder, "history 15000 5000 50000")
    times = seconds({"1,500 weeks": ours(history), "15,000 weeks": ours(longer)}, runs=1)
    show_times(times)
    target("ten times the rows", times["15,000 weeks"] / times["1,500 weeks"], "x", most=11)
    figure("memory", f"{mebibytes(ours(longer)):10.2f} MiB")
