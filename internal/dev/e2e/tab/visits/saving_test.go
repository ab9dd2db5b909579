package visits

import (
	"fmt"

	"github.com/novikoff/novikoff/internal/dev/e2e/tab"
)

// editTwice edits a cell, and again while the save's answer is held back for so many milliseconds.
const editTwice = `(() => {
	const { contents } = jupyterapp.serviceManager;
	window.answered = false;
	contents.save = async (...file) => {
		delete contents.save;
		const saved = await contents.save(...file);
		lab.write(0, "the last edit");
		await new Promise((resolve) => setTimeout(resolve, %d));
		window.answered = true;
		return saved;
	};
	lab.write(0, "the first edit");
	return true;
})()`

func testSaving(l tab.Lab) {
	const stored = `jupyterapp.serviceManager.contents.get(jupyterapp.shell.currentWidget.context.path, {content: true})
		.then((file) => file.content.cells[0].source.toString())`
	l.AwaitSaved()
	for _, milliseconds := range []int{0, 5000} { // shorter and longer than the autosave interval
		l.Eval(fmt.Sprintf(editTwice, milliseconds), nil)
		l.Wait("answered")
		var dialog, source string
		if l.Eval("lab.dialog()", &dialog); dialog != "" {
			l.T.Fatalf("a save of %d ms asks: %s", milliseconds, dialog)
		}
		l.AwaitSaved()
		if l.Eval(stored, &source); source != "the last edit" {
			l.T.Errorf("after a save of %d ms the page counts as saved, and the file has %q", milliseconds, source)
		}
	}
}
