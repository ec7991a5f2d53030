"""Checks peaks cron against schedules that croniter expands and a calendar that is walked.

Usage: crontab_check.py CRONTAB...     checks these files
       crontab_check.py SEED COUNT     checks so many random crontabs
"""

import bisect
import collections
import datetime
import functools
import itertools
import json
import math
import random
import re
import subprocess
import sys
from fractions import Fraction

from croniter import croniter

NICKNAMES = {"@hourly": "0 * * * *", "@daily": "0 0 * * *", "@midnight": "0 0 * * *",
             "@weekly": "0 0 * * 0", "@monthly": "0 0 1 * *", "@yearly": "0 0 1 1 *"}
RANGES = [range(60), range(24), range(1, 32), range(1, 13), range(7)]
DATES = [datetime.date(2027, 1, 1) + datetime.timedelta(day) for day in range(28 * 365 + 7)]
JOB = re.compile(r"([ \t]*)(@(?!reboot)\w+|[\d*]\S*(?:[ \t]+\S+){4})([ \t].*)")


@functools.cache
def values(index, field):
    """One field at a time, since croniter joins the two day fields unlike cron."""
    if any(int(a) > int(b) for a, b in re.findall(r"(\d+)-(\d+)", field)):
        return []  # croniter turns a reversed range round; cron finds nothing in it
    expanded = croniter.expand(" ".join(field if i == index else "*" for i in range(5)))[0][index]
    return list(RANGES[index]) if expanded == ["*"] else sorted(expanded)


@functools.cache
def days(dom, month, dow):
    join = all if dom[0] == "*" or dow[0] == "*" else any
    doms, months, dows = set(values(2, dom)), set(values(3, month)), set(values(4, dow))
    return frozenset(i for i, date in enumerate(DATES) if date.month in months
                     and join([date.day in doms, date.isoweekday() % 7 in dows]))


def seconds(text):
    return sum(int(n) * {"h": 3600, "m": 60, "s": 1}[unit]
               for n, unit in re.findall(r"(\d+)([hms])", text))


class Job:
    def __init__(self, above, match):
        words = above.split()[2:] if above.startswith("# peaks:") else []
        self.traits = dict((word.split("=") + [""])[:2] for word in words)
        self.duration = math.ceil(seconds(self.traits.get("duration", "1m")) / 60)
        self.weight = int(1000 * Fraction(self.traits.get("weight", 1)))
        self.text = match[2]
        self.fields = NICKNAMES.get(self.text, self.text).split()
        self.starts = [60 * hour + minute for hour in values(1, self.fields[1])
                       for minute in values(0, self.fields[0])]
        self.days = days(*self.fields[2:])
        self.wild = "*" in (self.fields[0][0], self.fields[1][0])

    def runs(self):
        return [1440 * day + start for day in sorted(self.days) if day < 800
                for start in self.starts]


def jobs_of(text):
    lines = text.split("\n")
    return [Job(above, match) for above, line in zip([""] + lines, lines)
            if (match := JOB.fullmatch(line))]


def true_peak(jobs):
    groups = collections.defaultdict(list)
    for job in jobs:
        groups[job.days].append(job)
    lags = range(2 + max((job.duration for job in jobs), default=0) // 1440)
    changes = {}
    for (index, members), ago in itertools.product(enumerate(groups.values()), lags):
        change = changes[index, ago] = collections.Counter()
        for job in members:
            for start in (start - 1440 * ago for start in job.starts):
                if start + job.duration > 0:
                    change[max(start, 0)] += job.weight
                    change[min(start + job.duration, 1440)] -= job.weight
    felt = [(key, list(groups)[key[0]]) for key, change in changes.items() if change]
    peak = 0
    for kind in {tuple(key for key, on in felt if (day - key[1]) % len(DATES) in on)
                 for day in range(len(DATES))}:
        day = [0] * 1441
        for key in kind:
            for minute, change in changes[key].items():
                day[minute] += change
        peak = max(peak, *itertools.accumulate(day))
    return peak / 1000


def check_move(old, new, flags):
    assert new.days == old.days and new.fields[2:] == old.fields[2:]
    shift = new.starts[0] - old.starts[0] if old.starts else 0
    assert new.starts == [start + shift for start in old.starts]
    assert shift != 0 or new.text == old.text
    assert not re.search(r"(^|,)\d+/", new.fields[0] + "," + new.fields[1])
    window = old.traits.get("window", flags[-1] if "--window" in flags else "24h")
    assert 60 * abs(shift) <= (0 if "pin" in old.traits else seconds(window))
    for before, after in zip(old.starts, new.starts):
        if before // 60 != after // 60:
            assert "--move-hours" in flags and ("--utc" in flags or not 60 <= after < 240)
    assert "--utc" in flags or new.wild == old.wild
    return shift


def check_order(jobs):
    for job in (job for job in jobs if "after" in job.traits):
        first = next(each for each in jobs if each.traits.get("name") == job.traits["after"])
        starts = first.runs()
        for run in job.runs():
            index = bisect.bisect_right(starts, run)
            assert index == 0 or starts[index - 1] + first.duration <= run


def check(text, flags):
    """Returns whether any job moved; None if the order that is asked for is refused."""
    ran = subprocess.run(["peaks", "cron", "--format", "json", *flags], input=text, text=True,
                         capture_output=True)
    if ran.returncode == 2 and "no allowed move" in ran.stderr:
        try:
            check_order(jobs_of(text))
        except AssertionError:
            return None
    try:
        result = json.loads(ran.stdout)
        written = result["crontab"]
        assert JOB.sub(r"\1\3", written) == JOB.sub(r"\1\3", text)
        old, new = jobs_of(text), jobs_of(written)
        shifts = [check_move(a, b, flags) for a, b in zip(old, new, strict=True)]
        assert shifts == [job["shift"] for job in result["jobs"]]
        check_order(new)
        assert result["baseline_peak"] == true_peak(old)
        assert result["lower_bound"] <= result["peak"] == true_peak(new)
        assert result["optimal"] == (result["lower_bound"] == result["peak"])
        assert result["peak"] < result["baseline_peak"] or written == text or "today" in ran.stderr
        subprocess.run(["crontab", "-n", "-"], input=written, text=True, check=True,
                       capture_output=True)
    except Exception:
        print(flags, text, ran.stdout, ran.stderr, sep="\n", file=sys.stderr)
        raise
    return written != text


def random_field(dice, index):
    least, most = RANGES[index][0], RANGES[index][-1]
    a, b = sorted(dice.sample(RANGES[index], 2))
    step = dice.randint(2, most // 2 + 2)
    return dice.choice([f"{least}", f"{most}", f"{a}", f"{b:02}", f"{b},{a}", f"{a}-{b}", "*",
                        f"*/{step}", f"{a}-{b}/{step}", f"{a}-{most}/{step},{least}"])


def random_crontab(dice):
    lines = ["MAILTO = ''", "@reboot  start"]
    restricted = dice.choice([[], [2], [4], [2, 4], [3, 4]])
    for number in range(dice.randint(2, 7)):
        index = dice.choice(restricted) if restricted and dice.random() < 0.7 else None
        fields = [random_field(dice, i) if i < 2 or i == index or dice.random() < 0.03 else "*"
                  for i in range(5)]
        fields[1] = dice.choice([fields[1], fields[1], "23", "0"])
        choices = [(f"duration={dice.choice(['45s', '7m', '20m', '1h30m', '25h'])}", 0.7),
                   (f"weight={dice.choice([0, 2, 3, 0.5])}", 0.4), ("window=4m", 0.15),
                   ("pin", 0.1), (f"after=j{number - 1}", 0.1 if number else 0)]
        words = [word for word, chance in choices if dice.random() < chance]
        schedule = dice.choice([" ", "\t", "  "]).join(fields)
        lines += [" ".join([f"# peaks: name=j{number}"] + words),
                  dice.choice([schedule] * 30 + list(NICKNAMES)) + f"  job {number} +\\%F%é"]
    return "\n".join(lines) + "\n"


def main(arguments):
    if arguments[0].isdigit():
        dice = random.Random(int(arguments[0]))
        outcomes = [check(random_crontab(dice),
                          [flag for flag in ("--move-hours", "--utc") if dice.random() < 0.4]
                          + dice.choice([[], [], ["--window", "90m"]]))
                    for _ in range(int(arguments[1]))]
    else:
        outcomes = [check(open(path).read(), flags) for path in arguments
                    for flags in ([], ["--move-hours", "--utc"])]
    assert any(outcomes)


if __name__ == "__main__":
    main(sys.argv[1:])
