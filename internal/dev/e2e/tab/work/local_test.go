package work

import (
	"testing"

	"github.com/novikoff/novikoff/internal/course"
	"github.com/novikoff/novikoff/internal/dev/e2e/tab"
)

func TestJupyterLabCountsAnEditDuringASaveAsUnsaved(t *testing.T) {
	l, _ := tab.Local(t, t.TempDir(), course.StartPage)
	var unsaved bool
	l.Eval(`(async () => {
		const { contents } = jupyterapp.serviceManager, { context } = jupyterapp.shell.currentWidget;
		contents.save = async (...file) => {
			delete contents.save;
			const saved = await contents.save(...file);
			lab.write(0, "the last edit");
			return saved;
		};
		lab.write(0, "the first edit");
		await context.save();
		return context.model.dirty;
	})()`, &unsaved)
	if !unsaved {
		t.Error("the edit is not in the file, and JupyterLab counts it as saved")
	}
}
