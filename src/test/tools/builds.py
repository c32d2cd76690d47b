"""Builds another commit of corehours, for the tools that set ours beside it."""
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
WORK = ROOT / "target/compare"


def installed(commit: str) -> Path:
    """Return the commit's command, which is built the first time and then kept."""
    # By its hash, since a branch or HEAD may have moved since the last build.
    found = subprocess.run(["git", "-C", ROOT, "rev-parse", "--verify", "--quiet", "--short", f"{commit}^{{commit}}"],
                           stdout=subprocess.PIPE, text=True)
    if found.returncode != 0:
        sys.exit(f"{commit} is not a commit of this repository")
    folder = WORK / found.stdout.strip()
    done = folder / "installed"
    if not done.exists():
        print(f"building {folder}", file=sys.stderr)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        sources = subprocess.run(["git", "-C", ROOT, "archive", folder.name], stdout=subprocess.PIPE, check=True)
        subprocess.run(["tar", "-x", "-C", folder], input=sources.stdout, check=True)
        if subprocess.run(["make", "-s", "install", f"PREFIX={folder / 'app'}"], cwd=folder, stdout=sys.stderr).returncode:
            sys.exit(f"{commit} does not build")
        done.touch()
    return folder / "app/bin/corehours"


def bundled(commit: str) -> Path:
    """Return the commit's command with a Java runtime of its own. The runtime is chosen as for "make bundle"."""
    folder = installed(commit).parents[2]
    # The bundle is made anew each time, because this machine's newest Java may have changed.
    if subprocess.run([folder / "src/build/bundle", "app", folder / "bundle"], cwd=folder, stdout=sys.stderr).returncode:
        sys.exit(f"{commit} cannot be bundled")
    return folder / "bundle/bin/corehours"
