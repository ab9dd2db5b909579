"""nbgrader's configuration for Novikoff's homework. Copy it to the course's root folder."""

import asyncio
import html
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


class ExecuteGo(ExecuteWithinLimits):
    """Runs a notebook, and forgets globals that would spoil every later cell.

    GoNB runs each global's initialiser again in every cell. One that panics or
    writes to stderr would so fail all later tests, and one that calls os.Exit(0)
    would pass them.
    """

    def preprocess_cell(
        self, cell: NotebookNode, resources: dict[str, object], index: int
    ) -> tuple[NotebookNode, dict[str, object]]:
        cell, resources = super().preprocess_cell(cell, resources, index)
        if cell.cell_type == "code" and not cell.metadata.get("nbgrader", {}).get("locked"):
            self.forget_harmful_globals(cell, index)
        return cell, resources

    def forget_harmful_globals(self, cell: NotebookNode, index: int) -> None:
        """Remove the cell's globals if they do harm, and its functions if those then fail."""
        known = self.declarations(index)
        functions = known.get("Functions", [])
        startup = known.get("Variables", []) + [f for f in functions if f == "init" or f.startswith("init_")]
        if not startup or self.empty_cell_works(index):
            return
        own = sorted({name for name in startup + functions if declares(cell.source, name)})
        removed: list[str] = []
        for suspects in ([name for name in own if name in startup], own, startup):
            names = [name for name in suspects if name not in removed]
            if names:
                removed += names
                self.run_aside("%rm " + " ".join(names), index)
                if self.empty_cell_works(index):
                    break
        note = f"A global's initialiser broke later cells, so these were removed: {', '.join(removed)}\n"
        cell.outputs.append(nbformat.v4.new_output("stream", name="stderr", text=note))

    def declarations(self, index: int) -> dict[str, list[str]]:
        """Return the names that the kernel remembers, by kind."""
        found = {}
        for output in self.run_aside("%ls", index):
            page = output.get("data", {}).get("text/html", "")
            if kind := re.match(r"<h4>(\w+)</h4>", page):
                found[kind[1]] = [html.unescape(name) for name in re.findall(r"<pre>(.*?)</pre>", page)]
        return found

    def empty_cell_works(self, index: int) -> bool:
        """Report whether a cell reaches its first statement with nothing on stderr."""
        outputs = self.run_aside('%%\nfmt.Println("main was reached")', index)
        if any(o.output_type == "error" or o.get("name") == "stderr" for o in outputs):
            return False
        return "main was reached" in "".join(o.get("text", "") for o in outputs)


def declares(source: str, name: str) -> bool:
    """Report whether a cell appears to declare name. GoNB lists `var _` as _~123."""
    word = re.escape(name.split("~")[0])
    variables = "".join(match[0] + "\n" for match in re.finditer(r"(?ms)^var\s*(\(.*?^\)|[^\n]*)", source))
    return bool(re.search(rf"(?m)^func\s+{word}\b", source) or re.search(rf"(?m)^[^=\n]*\b{word}\b", variables))


c.ClearSolutions.code_stub = {"go": '// YOUR CODE HERE\npanic("not implemented")'}
c.GenerateAssignment.preprocessors = [RefuseOneCellForm, *GenerateAssignment.preprocessors.default()]
c.Autograde.autograde_preprocessors = [
    ExecuteGo if step is Execute else step for step in Autograde.autograde_preprocessors.default()
]
# A cell that prints without end must cost its own points, not the whole grade.
c.Execute.raise_on_iopub_timeout = False
# A check stops itself after 60 s, and the first cell may have to fill Go's build cache.
c.Execute.timeout = 150
