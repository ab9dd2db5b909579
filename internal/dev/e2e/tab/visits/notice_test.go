package visits

import (
	"fmt"

	"github.com/novikoff/novikoff/internal/dev/e2e/tab"
)

// speakForTheWorker defines report, by which the page hears of a download as from the compiler's worker.
const speakForTheWorker = `(() => {
	const { postMessage } = Worker.prototype;
	Worker.prototype.postMessage = function (message, ...rest) {
		if (message.job) window.report = (fetched) => (this.onmessage({ data: { progress: { fetched, total: 3e6 } } }), true);
		postMessage.call(this, message, ...rest);
	};
	return true;
})()`

func testNotice(l tab.Lab) {
	const note = `document.querySelector(".jp-Notification-Toast-in-progress")`
	l.Eval(speakForTheWorker, nil)
	l.Want("6 * 7", "42")
	l.Wait("!" + note)
	for _, busyMilliseconds := range []int{0, 1000} {
		l.Eval("report(1e6)", nil)
		l.Wait(note + `?.textContent.includes("1.0 of 3.0 MB")`)
		l.Eval(fmt.Sprintf("report(2e6); report(3e6); for (const end = Date.now() + %d; Date.now() < end; ); true", busyMilliseconds), nil)
		l.Wait("!" + note)
	}
}
