"""Starts the Slurm lab, and fills its database with a quarter of jobs. One job really runs, and its rows are copied."""
import contextlib
import os
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from datetime import datetime, timezone
from pathlib import Path

LAB = Path(__file__).resolve().parent / "slurm-lab"
JOBS = 200_000
FIRST_ID = 1000
SECONDS_OF_JOB = 3600
FIRST, LAST = (int(datetime(2026, month, 1, tzinfo=timezone.utc).timestamp()) for month in (9, 12))


@contextlib.contextmanager
def filled_lab() -> Iterator[Path]:
    """Yields a folder whose site.yml leads to the lab. The lab is removed afterwards."""
    folder = Path(tempfile.mkdtemp(prefix="lab", dir="/tmp"))
    folder.chmod(0o755)
    try:
        subprocess.run([LAB, "up", folder], env=os.environ | {"TZ": "UTC"}, check=True, stderr=subprocess.DEVNULL)
        fill(folder)
        clients = ", ".join(f"{name}: [env, SLURM_CONF={configuration(folder)}, {name}]"
                            for name in ("sacct", "sacctmgr", "scontrol", "sshare", "sreport"))
        with socket.socket() as held:  # bound but not listening: it refuses mail
            held.bind(("127.0.0.1", 0))
            (folder / "site.yml").write_text(
                f"site: {{timezone: UTC}}\naccounting: {{{clients}}}\nmail: {{host: 127.0.0.1, port: {held.getsockname()[1]}}}\n")
            yield folder
    finally:
        subprocess.run([LAB, "down", folder], stderr=subprocess.DEVNULL)
        shutil.rmtree(folder, ignore_errors=True)


def configuration(lab: Path) -> Path:
    return lab / "etc/alpha/slurm.conf"


def sql(lab: Path, statements: str) -> str:
    return subprocess.run(["mariadb", "--no-defaults", "-S", lab / "mysql/socket", "-NB", "-e", statements, "slurm_acct_db"],
                          check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def fill(lab: Path) -> None:
    subprocess.run(["setpriv", "--reuid", "labann", "--regid", "labann", "--init-groups", "env", "-C", lab / "home/labann",
                    f"SLURM_CONF={configuration(lab)}", "sbatch", "--wait", "--quiet", "--partition=cpu", "--time=120",
                    "--wrap=srun sleep 2; srun sleep 2"], check=True)
    while sql(lab, "SELECT COUNT(*) FROM alpha_job_table WHERE time_end > 0") == "0":
        time.sleep(1)

    start = f"{FIRST} + seq * {(LAST - FIRST - 2 * SECONDS_OF_JOB) // JOBS}"
    times = {"job_db_inx": f"{FIRST_ID} + seq", "time_start": start, "time_end": f"{start} + {SECONDS_OF_JOB}"}
    # The job keeps its batch step and the two of srun.
    copy_rows(lab, "alpha_step_table", times | {"user_sec": f"seq % {SECONDS_OF_JOB}"}, "step_name <> 'extern'")
    copy_rows(lab, "alpha_job_table", times | {"id_job": f"{FIRST_ID} + seq", "time_submit": start, "time_eligible": start}, "TRUE")
    sql(lab, "ANALYZE TABLE alpha_job_table, alpha_step_table")


def copy_rows(lab: Path, table: str, changed: dict[str, str], condition: str) -> None:
    columns = [line.split("\t")[0] for line in sql(lab, f"SHOW COLUMNS FROM {table}").splitlines()]
    values = ", ".join(changed.get(column, f"`{column}`") for column in columns)
    sql(lab, f"CREATE TEMPORARY TABLE model SELECT * FROM {table} WHERE {condition};"
             f"INSERT INTO {table} SELECT {values} FROM seq_1_to_{JOBS}, model ORDER BY seq")
