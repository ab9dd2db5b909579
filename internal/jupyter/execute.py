"""Executes the notebook on stdin and writes it, with its outputs, to a file.

Usage: execute.py RESULT SECONDS_PER_CELL. A cell that fails ends the run, with
the failure as its last output; the exit status is only for our own faults.
"""

import re
import sys

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

OVERWRITTEN = re.compile(r"^.*\r(?=[^\n])", re.MULTILINE)  # as by a line that shows progress


class WholeNotebookClient(NotebookClient):
    """Sends the notebook with each cell, as the extension does in JupyterLab."""

    async def async_execute_cell(self, cell: NotebookNode, *args: object, **options: object) -> NotebookNode:
        cells = [{"id": c.id, "type": c.cell_type, "source": c.source, "metadata": c.metadata} for c in self.nb.cells]
        self.kc.session.metadata = {"cellId": cell.id, "cells": cells}  # goes into every message
        return await super().async_execute_cell(cell, *args, **options)


def joined(outputs: list[NotebookNode]) -> list[NotebookNode]:
    """Join neighbouring pieces of a stream. nbclient's own joining would move text above an earlier figure."""
    result: list[NotebookNode] = []
    for output in outputs:
        if result and output.output_type == result[-1].output_type == "stream" and output.name == result[-1].name:
            result[-1].text += output.text
        else:
            result.append(output)
    for output in result:
        if output.output_type == "stream":
            output.text = OVERWRITTEN.sub("", output.text)
    return result


def main(result: str, seconds: int) -> None:
    notebook = nbformat.read(sys.stdin, as_version=4)
    started: list[NotebookNode] = []

    def fail(name: str, reason: str) -> None:
        error = nbformat.v4.new_output("error", ename=name, evalue=reason, traceback=[reason])
        # Shutting down interrupts the cell, and the kernel's report of that must not pass for the cause.
        started[-1].outputs = [o for o in started[-1].outputs if o.output_type != "error"] + [error]

    client = WholeNotebookClient(
        notebook,
        timeout=seconds or None,
        startup_timeout=300,
        iopub_timeout=60,
        record_timing=False,
        on_cell_execute=lambda cell, cell_index: started.append(cell),
    )
    try:
        client.execute()
    except CellExecutionError:
        pass  # the kernel's own error is among the cell's outputs
    except CellTimeoutError:
        fail("Stopped", f"the cell was still running after {seconds} s; allow more with --timeout")
    except DeadKernelError:
        fail("Stopped", "the kernel died")
    for cell in started:
        cell.outputs = joined(cell.outputs)
    nbformat.write(notebook, result)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
