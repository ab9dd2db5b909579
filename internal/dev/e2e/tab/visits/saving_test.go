package visits

import (
	"testing"

	"github.com/novikoff/novikoff/internal/dev/e2e/tab"
)

// editTwice edits a cell, and again while the save's answer is held back for longer than the autosave interval.
const editTwice = `(() => {
	const { contents } = jupyterapp.serviceManager;
	window.answered = false;
	contents.save = async (...file) => {
		delete contents.save;
		const saved = await contents.save(...file);
		lab.write(0, "the last edit");
		await new Promise((resolve) => setTimeout(resolve, 5000));
		window.answered = true;
		return saved;
	};
	lab.write(0, "the first edit");
	return true;
})()`

func TestASlowSaveDoesNotConflictWithTheNext(t *testing.T) {
	l, _, _ := tab.NewNotebook(t)
	l.AwaitSaved()
	l.Eval(editTwice, nil)
	l.Wait("answered")
	var dialog string
	if l.Eval("lab.dialog()", &dialog); dialog != "" {
		t.Fatalf("a slow save asks: %s", dialog)
	}
	l.Wait(`jupyterapp.serviceManager.contents.get(jupyterapp.shell.currentWidget.context.path, {content: true})
		.then((file) => JSON.stringify(file.content).includes("the last edit"))`)
}
