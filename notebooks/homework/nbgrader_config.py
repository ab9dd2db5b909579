"""nbgrader's configuration for Novikoff's homework. Copy it to the course's root folder."""

import asyncio
import re
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbgrader.converters import Autograde, GenerateAssignment
from nbgrader.preprocessors import Execute, NbGraderPreprocessor
from traitlets.config import Config

c: Config = get_config()  # type: ignore[name-defined]  # noqa: F821


class RefuseOneCellForm(NbGraderPreprocessor):
    """Stops at an exercise that is written in one cell, whose solution nbgrader would release."""

    MARKER = re.compile(r"(?im)^\W*novikoff\s*:\s*(exercise|cases|wrong|judge|question|answer)\b")

    def preprocess_cell(
        self, cell: NotebookNode, resources: dict[str, object], index: int
    ) -> tuple[NotebookNode, dict[str, object]]:
        if self.MARKER.search(re.sub(r"(?s)```.*?```|`[^`\n]*`", "", cell.source)):
            raise RuntimeError(
                f"Cell {index + 1} is written in Novikoff's one-cell form, and nbgrader would release its solution. "
                "Convert the notebook first: novikoff assign NOTEBOOK.ipynb --nbgrader --out source/NAME"
            )
        return cell, resources


class ExecuteWithinLimits(Execute):
    """Runs a notebook, and interrupts a cell that prints without end.

    Left until its timeout, such a cell queues more output than the next cells
    have time to read.
    """

    MAX_CHARACTERS = 1_000_000
    MAX_PIECES = 20_000
    # Novikoff's kernel has limits of its own. At one, it says this and drops the rest.
    KERNEL_NOTE = "[The output stops here"

    characters = 0
    interrupt: "asyncio.Task[None] | None" = None

    def on_cell_start(self, **_: object) -> None:
        self.characters, self.interrupt = 0, None

    def output(self, outs: list[NotebookNode], msg: dict[str, Any], *where: object) -> NotebookNode | None:
        if self.interrupt:
            return None
        text = msg["content"].get("text", "")
        self.characters += len(text)
        if self.characters <= self.MAX_CHARACTERS and len(outs) < self.MAX_PIECES and self.KERNEL_NOTE not in text:
            return super().output(outs, msg, *where)
        self.interrupt = asyncio.create_task(self.km.interrupt_kernel())
        reason = "This cell printed too much, and was stopped."
        outs.append(nbformat.v4.new_output("error", ename="TooMuchOutput", evalue=reason, traceback=[reason]))
        return None

    def preprocess_cell(
        self, cell: NotebookNode, resources: dict[str, object], index: int
    ) -> tuple[NotebookNode, dict[str, object]]:
        cell, resources = super().preprocess_cell(cell, resources, index)
        if self.interrupt:
            # The cell may have ended by itself, and a late interrupt must not hit a test.
            self.run_aside("%%", index)
        return cell, resources

    def run_aside(self, source: str, index: int) -> list[NotebookNode]:
        """Run source in the kernel without leaving a trace in the notebook."""
        kept, aside = self.nb.cells[index], nbformat.v4.new_code_cell(source)
        self.execute_cell(aside, index, store_history=False)
        self.nb.cells[index] = kept
        return list(aside.outputs)


c.ClearSolutions.code_stub = {"go": '// YOUR CODE HERE\npanic("not implemented")'}
c.GenerateAssignment.preprocessors = [RefuseOneCellForm, *GenerateAssignment.preprocessors.default()]
c.Autograde.autograde_preprocessors = [
    ExecuteWithinLimits if step is Execute else step for step in Autograde.autograde_preprocessors.default()
]
# A cell that prints without end must cost its own points, not the whole grade.
c.Execute.raise_on_iopub_timeout = False
# A check stops itself after 60 s, and the first cell may have to fill Go's build cache.
c.Execute.timeout = 150
