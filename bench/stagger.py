"""The benchmarks of peaks stagger, beside HiGHS, and of peaks cron."""

import csv
import json
import math
import re
import shlex
import statistics
import time
from pathlib import Path
from typing import Any

from measure import (PEAKS, figure, heading, mebibytes, output, peer, seconds, show_times, target,
                     workload)

PEER_SECONDS = 10


def solved(arguments: str) -> Any:
    return json.loads(output(f"{PEAKS} {arguments} --quiet --format json"))


def gap(plan: Any) -> float:
    return float(100 * (plan["peak"] / plan["lower_bound"] - 1))


def integer_program(items: list[tuple[int, int]]) -> str:
    """The time-indexed model in LP format: x_i_o is 1 if item i, a period and a rate, has offset o.

    The peak is an integer, and the symmetry of the clock is broken as peaks breaks it.
    """
    cycle = 1
    offsets = {}
    for item in sorted(range(len(items)), key=lambda i: -items[i][0] ** 2 * items[i][1]):
        offsets[item] = range(math.gcd(cycle, items[item][0]))
        cycle = math.lcm(cycle, items[item][0])
    lines = ["Minimize", "peak", "Subject To"]
    lines += [" + ".join(f"x_{i}_{o}" for o in offsets[i]) + " = 1" for i in range(len(items))]
    for step in range(cycle):
        lines += [f"+ {rate * (period - (step - o) % period)} x_{i}_{o}"
                  for i, (period, rate) in enumerate(items) for o in offsets[i]]
        lines.append("- peak <= 0")
    lines += ["General", "peak", "Binary", *(f"x_{i}_{o}" for i in offsets for o in offsets[i])]
    return "\n".join([*lines, "End\n"])


def highs(path: str) -> tuple[float, float, float]:
    """The peak that HiGHS finds, its bound, and the seconds that it takes."""
    table = Path(shlex.split(path)[0])
    items = [(int(row["period"]), int(row["quantity"]) // int(row["period"]))
             for row in csv.DictReader(table.read_text().splitlines())]
    table.with_suffix(".lp").write_text(integer_program(items))
    start = time.monotonic()
    # It exits with 1 at its time limit.
    log = output(f"cd {shlex.quote(str(table.parent))} && {peer('highs')} --parallel on "
                 f"--time_limit {PEER_SECONDS} {path}.lp || true").decode()
    peak, bound = re.findall(r"^ *(?:Primal|Dual) bound +(\S+)$", log, re.MULTILINE)
    return float(peak), float(bound), time.monotonic() - start


def race(folder: Path, count: int) -> None:
    path = workload(folder, f"items {count} 1")
    plans = [solved(f"stagger {path} --time-limit 1 --seed {seed}") for seed in range(1, 11)]
    peak, bound = (statistics.median(plan[field] for plan in plans)
                   for field in ("peak", "lower_bound"))
    their_peak, their_bound, taken = highs(path)
    heading(f"stagger: {count} items, unstaggered peak {plans[0]['baseline_peak']}")
    figure("peaks: 1 s, median of ten seeds", f"peak {peak:.1f}, bound {bound:.1f}, "
           f"gap {gap({'peak': peak, 'lower_bound': bound}):.2f}%")
    figure(f"HiGHS: {PEER_SECONDS} s allowed, {taken:.1f} s taken",
           f"peak {their_peak:.0f}, bound {their_bound:.0f}")
    if max(bound, their_bound) > min(peak, their_peak) + 0.5:
        raise SystemExit("bench: a lower bound is above a peak")
    if math.isfinite(their_peak):
        target("peak against that of HiGHS", peak / round(their_peak), "x", most=1)
    if plans[0]["optimal"]:
        show_times(seconds({"peaks, to the proof": f"{PEAKS} stagger {path}"}))


def stagger(folder: Path) -> None:
    heading(output(f"{peer('highs')} --version").decode().split(" Githash")[0])
    for count in (9, 20, 50, 200, 1000):
        race(folder, count)

    heading("stagger: 10,000 items, default work")
    arguments = "stagger " + workload(folder, "items 10000 1")
    target("gap", gap(solved(arguments)), "%", most=0.1)
    target("time", seconds({"": f"{PEAKS} {arguments}"}, runs=1)[""], "s", most=10)
    target("memory", mebibytes(f"{PEAKS} {arguments}"), "MiB", most=200)


def cron(folder: Path) -> None:
    path = workload(folder, "crontab 300 1")
    for flags in ("", " --move-hours --utc"):
        heading(f"cron{flags}: 300 jobs")
        arguments = f"cron {path}{flags}"
        plan = solved(arguments)
        moved = sum(job["shift"] != 0 for job in plan["jobs"])
        figure("peak", f"{plan['baseline_peak']} -> {plan['peak']}, bound {plan['lower_bound']}, "
               f"{moved} jobs moved")
        target("time", seconds({"": f"{PEAKS} {arguments} --quiet"}, runs=1)[""], "s", most=5)
