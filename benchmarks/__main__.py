"""Run the benchmarks, and print their figures as Markdown tables or as JSON."""

import importlib
import inspect
import json
import os
import platform
import sys
import tempfile
import traceback
from contextlib import ExitStack
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.bench import SIZES, Bench
from benchmarks.tables import markdown

# In the order they run: those that are timed come first.
Part = StrEnum(
    "Part",
    "speed features hosted bot dashboard speech knowledge dreams"
    " recall recall_at_scale nothing_found understanding privacy month faults",
)


def main(
    data: Annotated[Path, typer.Option(exists=True, file_okay=False, help="The folder of public data sets.")],
    parts: Annotated[list[Part] | None, typer.Argument(help="Default: all of them.")] = None,
    work: Annotated[Path | None, typer.Option(help="Keep the large brains here, to use them again.")] = None,
    size: Annotated[list[int] | None, typer.Option(min=100, help="Thoughts in a timed brain; repeatable.")] = None,
    mem0_python: Annotated[Path | None, typer.Option(help="A Python that has mem0. Default: one is set up.")] = None,
    baselines: Annotated[bool, typer.Option(help="Also measure the plain design and mem0.")] = True,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for each part.")] = False,
):
    def show(name, method, figures):
        as_line = json.dumps({"part": name, "method": method, "figures": figures}, default=str)
        print(as_line if as_json else markdown(name, method, figures), flush=True)

    show("machine", "", {"system": platform.platform(), "cores": os.cpu_count(), "python": platform.python_version()})
    failed = []
    with ExitStack() as stack:
        folder = work or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        bench = stack.enter_context(Bench(data, folder.resolve(), sorted(size or SIZES), baselines, mem0_python))
        for part in parts or Part:
            print(f"Measuring {part}…", file=sys.stderr)
            try:
                run = importlib.import_module(f"benchmarks.{part}").run
                show(part, inspect.getdoc(run) or "", _call(run, bench))
            except Exception:  # the other parts are still worth their wait
                traceback.print_exc()
                failed.append(part)
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}.")


def _call(run, bench):
    """A part names what it needs: the `bench`, the `data` folder, or the `home` of a copy of the largest brain."""
    wanted = inspect.signature(run).parameters
    arguments = {name: value for name, value in {"bench": bench, "data": bench.data}.items() if name in wanted}
    if "home" not in wanted:
        return run(**arguments)
    with bench.scratch_home(bench.sizes[-1]) as home:
        return run(home=home, **arguments)


if __name__ == "__main__":
    typer.run(main)
