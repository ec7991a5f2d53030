"""Timing, memory and reporting, shared by the benchmark suites."""

import json
import os
import shlex
import statistics
import subprocess
import tempfile
from pathlib import Path

BUILD = Path(__file__).resolve().parent.parent / "build"
PEAKS = shlex.quote(str(BUILD / "release" / "peaks"))

missed: list[str] = []


def program(name: str) -> str:
    """A program built from bench/, as a shell word."""
    return shlex.quote(str(BUILD / "release" / "bench" / name))


def peer(name: str) -> str:
    """A peer's program from the conda environment that PEAKS_PEERS names, as a shell word."""
    path = Path(os.environ.get("PEAKS_PEERS", BUILD / "peers")) / "bin" / name
    if not path.exists():
        raise SystemExit(f"bench: {path} is missing; docs/performance.md says how to get the peers")
    return shlex.quote(str(path))


def output(command: str) -> bytes:
    """The standard output of a shell command, which must succeed."""
    return subprocess.run(["bash", "-o", "pipefail", "-c", command], check=True,
                          stdout=subprocess.PIPE).stdout


def size(path: str) -> int:
    return int(output(f"wc -c < {path}"))


def workload(folder: Path, arguments: str) -> str:
    """Generates an input and returns its path as a shell word."""
    path = shlex.quote(str(folder / arguments.replace(" ", "-")))
    output(f"{program('workload')} {arguments} > {path} && sync {path}")
    return path


def seconds(commands: dict[str, str], rounds: int = 3, runs: int = 3) -> dict[str, float]:
    """Median wall times. The commands take turns, so that a noisy spell hits all of them."""
    times: dict[str, list[float]] = {name: [] for name in commands}
    with tempfile.NamedTemporaryFile() as report:
        for _ in range(rounds):
            subprocess.run(["hyperfine", "--shell=none", "--style=none", "--warmup=1",
                            f"--runs={runs}", "--export-json", report.name, *commands.values()],
                           check=True, stderr=subprocess.DEVNULL)
            for name, result in zip(commands, json.loads(Path(report.name).read_text())["results"]):
                times[name] += result["times"]
    return {name: statistics.median(values) for name, values in times.items()}


def mebibytes(command: str, fed_by: str = "true") -> float:
    """The peak resident memory of a command that reads the output of another."""
    with tempfile.NamedTemporaryFile() as report:
        output(f"{fed_by} | /usr/bin/time -f %M -o {report.name} {command} > /dev/null")
        return int(Path(report.name).read_text()) / 1024


def heading(text: str) -> None:
    print(f"\n{text}", flush=True)


def figure(label: str, text: str) -> None:
    print(f"  {label:<52}{text}", flush=True)


def show_times(times: dict[str, float]) -> None:
    for name, value in times.items():
        figure(name, f"{value * 1000:10.2f} ms")


def target(label: str, value: float, unit: str, least: float | None = None,
           most: float | None = None) -> None:
    """Prints a figure beside its target, and records a miss."""
    met = (least is None or value >= least) and (most is None or value <= most)
    wanted = f"at least {least}" if most is None else f"at most {most}"
    figure(label, f"{value:10.2f} {unit:<4} {'met' if met else 'MISSED'}: {wanted}")
    if not met:
        missed.append(label)


def require_equal(answers: dict[str, object]) -> None:
    """A time means nothing beside a different answer."""
    (first, expected), *others = answers.items()
    for name, answer in others:
        if answer != expected:
            raise SystemExit(f"bench: {name} and {first} give different answers")
