"""Makes the benchmark's inputs from make-site --billing. Each input is made once, and is then kept."""
import csv
import itertools
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

TOOLS = Path(__file__).resolve().parent
ZONE = ZoneInfo("America/New_York")
STEPS_HEADER = ("JobID|JobIDRaw|User|Cluster|Account|Partition|State|ElapsedRaw|TimelimitRaw|NNodes|NCPUS|AllocTRES|"
                "Submit|Eligible|Start|End|Suspended|NTasks|TotalCPU|MaxRSS|TRESUsageInTot|AdminComment")
# The positions of some columns in make-site's export.
USER, ACCOUNT, SUBMIT, START, END, NODE_LIST = 1, 3, 11, 13, 14, 17


class Inputs:
    def __init__(self, work: Path) -> None:
        self.work = work

    def made(self, name: str, make: Callable[[Path], object]) -> Path:
        folder = self.work / name
        if not (folder / "site.yml").exists():  # Each maker writes this file last.
            print(f"making {folder}", file=sys.stderr)
            folder.mkdir(parents=True, exist_ok=True)
            make(folder)
        return folder

    def site(self, jobs: int, users: int) -> Path:
        return self.made(f"{jobs}-jobs-{users}-users", lambda folder: subprocess.run(
            [TOOLS / "make-site", folder, "--jobs", str(jobs), "--users", str(users), "--billing"], check=True))

    def million(self) -> Path:
        return self.site(1_000_000, 2000)

    def from_million(self, name: str, write: Callable[[Path, Path], None]) -> Path:
        """A site with the people and settings of the million jobs, whose export is written from theirs."""
        def make(folder: Path) -> None:
            site = self.million()
            write(site / "jobs.psv", folder)
            for file in ("people.csv", "allocations.csv", "funds.csv", "site.yml"):
                shutil.copy(site / file, folder)
        return self.made(name, make)

    def steps(self) -> Path:
        return self.from_million("steps", write_steps)

    def year(self) -> Path:
        return self.from_million("year", write_year)

    def ten_million(self) -> Path:
        return self.from_million("ten-million", lambda jobs, folder: write_rows(folder, copies(jobs, [0] * 10)))

    def accounts(self) -> Path:
        """A year of 200,000 jobs in 4,000 accounts. Each account has one user, and an allocation for the year."""
        def make(folder: Path) -> None:
            site = self.site(50_000, 4000)
            with (site / "people.csv").open(encoding="utf-8") as file:
                sponsors = {row["netid"]: row["sponsor"] for row in csv.DictReader(file) if not row["cluster"]}
            users = list(sponsors)[-4000:]
            rows = list(copies(site / "jobs.psv", [0, 91, 182, 274]))
            for row, user in zip(rows[1:], users):  # Some users would otherwise have no job.
                row[USER] = user
            for row in rows[1:]:
                row[ACCOUNT] = f"p-{row[USER]}"
            write_rows(folder, iter(rows))
            (folder / "allocations.csv").write_text("account,resource,amount,start,end,sponsor\n" + "".join(
                f"p-{user},cpu-hours,5000,2025-12-01,2027-06-30,{sponsors[user] or user}\n" for user in users))
            shutil.copy(site / "people.csv", folder)
            # Without charges, the allocations are a larger share of the work.
            settings = (site / "site.yml").read_text()
            (folder / "without.yml").write_text(settings.partition("allocations:")[0])
            (folder / "site.yml").write_text(settings.partition("charges:")[0])
        return self.made("accounts", make)


def write_rows(folder: Path, rows: Iterator[list[str]]) -> None:
    with (folder / "jobs.psv").open("w") as out:
        out.writelines("|".join(row) for row in rows)


def copies(source: Path, shifts: Sequence[int]) -> Iterator[list[str]]:
    """The header, and the jobs under new ids and on new nodes, once for each number of days by which they move back."""
    for copy, days in enumerate(shifts, 1):
        with source.open() as lines:
            header = next(lines)
            if copy == 1:
                yield header.split("|")
            for line in lines:
                row = f"{copy}{line}".split("|")
                if days:
                    row[SUBMIT:END + 1] = [str(int(at) - days * 86400) if at.isdigit() else at for at in row[SUBMIT:END + 1]]
                row[NODE_LIST] = row[NODE_LIST].replace("-n", f"-{copy}n")
                yield row


def write_year(source: Path, folder: Path) -> None:
    """A year of four million jobs, and the exports of its last month and of its last eight days."""
    write_rows(folder, (row for number, row in enumerate(copies(source, [0, 91, 182, 273])) if number == 0 or row[END] != "Unknown"))
    for name, day in (("month", 1), ("week", 23)):
        begin = datetime(2026, 11, day, tzinfo=ZONE).timestamp()
        with (folder / "jobs.psv").open() as lines, (folder / f"{name}.psv").open("w") as out:
            out.write(next(lines))
            out.writelines(line for line in lines if (end := line.split("|")[END]).isdigit() and int(end) >= begin)


def write_steps(source: Path, folder: Path) -> None:
    """The same jobs as a site without Jobstats exports them: in the live layout, with three steps each."""
    def clock(seconds: int) -> str:
        return f"{seconds // 86400}-{seconds // 3600 % 24:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"

    with source.open() as jobs, (folder / "jobs.psv").open("w") as out:
        print(STEPS_HEADER, file=out)
        for line in itertools.islice(jobs, 1, None):
            job, user, cluster, account, queue, cpu_time, elapsed, limit, nodes, cpus, tres, submit, _, start = line.split("|")[:14]
            end = int(start) + int(elapsed) if start.isdigit() else submit
            used = int(cpu_time) * 3 // 4
            print(job, job, user, cluster, account, queue, "COMPLETED", elapsed, limit, nodes, cpus, tres, submit, submit,
                  start, end, "00:00:00", "", clock(used), "", "", "", sep="|", file=out)
            for step, cpu, memory in (("batch", 0, 11_264_000), ("extern", 0, 7284), ("0", used, int(cpus) << 30)):
                if start.isdigit():
                    usage = f"cpu={clock(cpu)},energy=0,fs/disk=62705,mem={memory},pages=0,vmem={2 * memory}"
                    print(f"{job}.{step}", f"{job}.{step}", "", cluster, account, "", "COMPLETED", elapsed, "", nodes, cpus, tres,
                          start, start, start, end, "00:00:00", 1, clock(cpu), memory, usage, "", sep="|", file=out)
