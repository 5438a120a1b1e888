"""Run the named notebooks, or all of them, each in a fresh process, and count the results.

`nbdev-test` alone prints no counts, hides what a notebook skipped, and passes on a path that matches nothing.
With `--save`, the notebooks keep their new outputs; run `nbdev-clean` afterwards.
"""

import multiprocessing
import os
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Most notebooks take less time than these take to import, so where processes can fork, they are imported once.
LIBRARIES = ["nbdev.test", "pandas", "matplotlib.pyplot", "xgboost", "numba"]


def run_notebook(notebook: Path, save: bool) -> tuple[bool, int]:
    """Whether the notebook passed, and how many of its checks it skipped."""
    from nbdev.test import test_nb

    start, console = time.perf_counter(), os.dup(1)
    with tempfile.TemporaryFile() as log:
        for stream in 1, 2:
            os.dup2(log.fileno(), stream)
        passed, _ = test_nb(notebook, skip_flags=["benchmark"], basepath=ROOT, verbose=not save, save=save)
        sys.__stdout__.flush()
        sys.__stderr__.flush()
        log.seek(0)
        lines = log.read().decode(errors="replace").splitlines()
    skips = [f"    {line}" for line in lines if line.startswith("Skipped:")]
    heading = f"{'ok' if passed else 'FAILED'} {os.path.relpath(notebook, ROOT)} ({time.perf_counter() - start:.0f} s)"
    os.write(console, "\n".join([heading, *skips, *([] if passed else lines[-60:]), ""]).encode())
    return passed, len(skips)


if __name__ == "__main__":
    all_paths = sorted(path for path in ROOT.glob("nbs/**/*.ipynb") if path.parent.name != ".ipynb_checkpoints")
    notebooks = [Path(name).resolve(strict=True) for name in sys.argv[1:] if name != "--save"] or all_paths
    # Notebooks run side by side, so each gets one core.
    os.environ.update(OMP_NUM_THREADS="1", PATH=f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    context = multiprocessing.get_context("forkserver" if sys.platform == "linux" else "spawn")
    context.set_forkserver_preload(LIBRARIES)
    with ProcessPoolExecutor(min(os.cpu_count() or 1, 4), context, max_tasks_per_child=1) as pool:
        results = list(pool.map(partial(run_notebook, save="--save" in sys.argv), notebooks))
    passed, skipped = map(sum, zip(*results, strict=True))
    print(f"{passed} passed, {len(notebooks) - passed} failed, {skipped} skipped")
    sys.exit(passed < len(notebooks))
