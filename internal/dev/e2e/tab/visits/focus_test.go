package visits

import (
	"fmt"

	"github.com/novikoff/novikoff/internal/dev/e2e/tab"
)

// openWhileHidden opens a notebook as a link may: while the page is hidden for a theme to load.
const openWhileHidden = `(async () => {
	jupyterapp.shell.hide();
	const panel = await jupyterapp.commands.execute("docmanager:open", { path: %q });
	await panel.revealed;
	jupyterapp.shell.show();
	return true;
})()`

func testFocus(l tab.Lab) {
	l.Eval(fmt.Sprintf(openWhileHidden, tab.FirstLesson), nil)
	l.Await(tab.FirstLesson)
	l.Wait("jupyterapp.shell.currentWidget.node.contains(document.activeElement)")
}
