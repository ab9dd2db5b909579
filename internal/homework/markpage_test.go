package homework

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/internal/homework/assign"
	"github.com/novikoff/novikoff/internal/homework/gradebook"
	"github.com/novikoff/novikoff/internal/homework/markpage"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

func (c *course) serve(marker string) (*markpage.Server, *httptest.Server) {
	page := markpage.New(c.sit(marker), finisher(c.Out))
	server := httptest.NewServer(page)
	c.Cleanup(server.Close)
	return page, server
}

func TestOnlyThePageItselfIsAnswered(t *testing.T) {
	page, server := twoStudents(t).serve("Ann")
	token, once := strings.TrimPrefix(page.Path(), "/?token="), page.PathForOneUse()
	for _, c := range []struct {
		method, path, token, origin, host string
		want                              int
	}{
		{"GET", page.Path(), "", "", "", 200},
		{"POST", "/show", token, server.URL, "", 200},
		{"GET", once, "", "", "", 200},
		{"GET", once, "", "", "", 403},
		{"GET", "/", "", "", "", 403},
		{"GET", "/?ticket=", "", "", "", 403},
		{"GET", "/show?token=" + token, "", "", "", 403},
		{"POST", "/show", "", "", "", 403},
		{"POST", "/finish", token + "x", "", "", 403},
		{"POST", "/show", token, "http://other.example", "", 403},
		{"POST", "/show", token, "null", "", 403},
		{"GET", page.Path(), "", "", "other.example:80", 403},
	} {
		request := must(http.NewRequestWithContext(t.Context(), c.method, server.URL+c.path, nil))
		request.Header.Set("X-Token", c.token)
		request.Header.Set("Origin", c.origin)
		request.Host = c.host
		response := must(server.Client().Do(request))
		body, err := io.ReadAll(response.Body)
		if err := errors.Join(err, response.Body.Close()); err != nil || response.StatusCode != c.want || strings.Contains(string(body), "s1.ipynb") {
			t.Errorf("%+v: status %d, error %v: %.300s", c, response.StatusCode, err, body)
		}
	}
}

// post sends the page's action to its server, and returns the view.
func (c *course) post(page *markpage.Server, action string, form url.Values) string {
	request, response := httptest.NewRequestWithContext(c.Context(), "POST", "http://127.0.0.1:1"+action, strings.NewReader(form.Encode())), httptest.NewRecorder()
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	request.Header.Set("X-Token", strings.TrimPrefix(page.Path(), "/?token="))
	if page.ServeHTTP(response, request); response.Code != http.StatusOK {
		c.Fatal(response.Body)
	}
	return response.Body.String()
}

func TestNoReviewNamesAStudentUnlessAsked(t *testing.T) {
	c := newCourse(t)
	c.Roster = c.write("roster.csv", "pupil1\npupil2\npupil3\npupil4\npupil5\n")
	c.write("first/pupil1.ipynb", "{")
	c.handIn("first/pupil2/hw1.ipynb", "wrong", "Both answered")
	c.handIn("first/pupil2/hw1 (1).ipynb", "right", "")
	c.handIn("first/pupil3.ipynb", "broken", "Signed")
	signed := must(nb.ReadFile(c.in("first/pupil3.ipynb")))
	signed.Cells[0].Source += "\n\nBy pupil3"
	c.must(signed.WriteFile(c.in("first/pupil3.ipynb")))
	c.handIn("first/pupil4.ipynb", "right", "On time")
	c.handIn("first/pupil9.ipynb", "right", "On time")
	c.grade("first", "")
	c.write("from-pupil4/pupil4.ipynb", "{")
	c.grade("from-pupil4", "")
	s := c.sit("Ann")
	page, at := markpage.New(s, nil), gradebook.Place{Tab: gradebook.ReviewTab}
	var hidden, shown string
	for range s.Show(at, gradebook.Stay).Tabs[1].Total {
		at = s.Show(at, gradebook.Next).Place
		hidden += c.post(page, "/show", url.Values{"tab": {at.Tab}, "task": {at.Task}})
		shown += c.post(page, "/show", url.Values{"tab": {at.Tab}, "task": {at.Task}, "names": {"true"}})
	}
	if named := regexp.MustCompile(`.*pupil.*`).FindAllString(hidden, -1); named != nil {
		t.Errorf("names are hidden, but the page has\n%s", strings.Join(named, "\n"))
	}
	c.has(hidden, "no test was run (corrupt)", "Notebook 2 counts")
	c.has(shown, "no test was run on pupil1.ipynb", "the other notebook, pupil2/", "By pupil3", "same in every cell as pupil4", "from from-pupil4", "may be in pupil9.ipynb")
}

func TestThirtyAnswersByKeyboard(t *testing.T) {
	browser, c := browsertest.New(t), newCourse(t)
	for i := range 31 {
		c.handIn(fmt.Sprintf("first/pupil%02d.ipynb", i), "right", fmt.Sprint("<img src=x onerror=alert(1)> <b>Answer</b> ", i%30))
	}
	c.handIn("first/torn.ipynb", "broken", "")
	c.grade("first", "")
	page, server := c.serve("Ann")
	browser.Open(server.URL + page.Path())
	browser.WaitText("nav", "30 left")
	if text := browser.Text("body > div"); strings.Contains(text, "pupil") || !strings.Contains(text, "<b>Answer</b>") || browser.Count("article b, article img") > 0 {
		t.Errorf("names should be hidden, and HTML be text:\n%s", text)
	}
	browser.Keys("n")
	browser.WaitText("#who", "pupil")

	browser.Keys("a")
	browser.WaitFor("dialog[open]")
	browser.Keys("-0,5\tNo <i>proof</i>" + kb.Enter)
	browser.WaitFor(`[data-key="4"]:checked`)
	browser.Keys("1nncSee 1 and a" + kb.Enter) // the comment is typed while the names are still being fetched
	browser.WaitText("nav", "29 left")

	browser.Keys("p7" + kb.Enter)
	browser.WaitText("#fault", "Not saved: the points must be from 0 to 3")
	browser.Keys(kb.Escape + "f" + kb.Enter)
	browser.WaitText("nav", "28 left")
	browser.Keys("u")
	browser.WaitText("nav", "29 left")

	// While the marks cannot be written, the page stays where it is, and drops the keys that were typed ahead.
	c.must(os.Rename(c.in("graded/marks"), c.in("graded/away")))
	c.write("graded/marks", "a file in the folder's place")
	browser.Keys("12" + kb.Enter)
	browser.WaitText("#fault", "Not saved")
	c.must(errors.Join(os.Remove(c.in("graded/marks")), os.Rename(c.in("graded/away"), c.in("graded/marks"))))
	browser.WaitText("#score", "3 / 3")

	browser.Keys(kb.Enter + strings.Repeat("12"+kb.Enter, 28)) // faster than the server answers
	browser.WaitText("#done", "Go on to Reviews")
	browser.Keys(kb.Enter)
	browser.WaitText("article", "undefined: x")
	browser.Keys("2" + kb.Enter + kb.Enter)
	browser.WaitText("#finished", "Nothing to review")

	grades := c.read("graded/grades.csv")
	if partly := strings.Count(grades, ",3.5,5,2,1.5,"); partly == 0 || partly+strings.Count(grades, ",5,5,2,3,") != 31 || partly > 2 {
		t.Errorf("one answer should have 1.5 points, and the rest 3:\n%s", grades)
	}
	c.has(grades, "torn,2,5,2,0,")
	c.has(c.read("graded/history.csv"), "ticked: Names both inequalities; ticked: No <i>proof</i>; wrote: See 1 and a", "gave 3; later undone")

	browser.Click(`nav [data-tab="(students)"]`)
	browser.WaitFor("#search")
	browser.Keys("torn" + kb.Enter)
	browser.WaitText("#history", "gave 2")
	for _, fault := range browser.Errors() {
		if !strings.Contains(fault, "400") {
			t.Error(fault)
		}
	}
}

// The class has answered four questions. One iteration saves a mark, and renders the next answer. With others, a second marker has just saved one too.
func BenchmarkNextAnswerOf2000(b *testing.B) {
	c := newCourse(b)
	homework := must(nb.ReadFile(c.in("hw1.ipynb")))
	for i := range 3 {
		answer := nb.NewCell(nb.Markdown, whyModel)
		answer.Metadata["nbgrader"] = map[string]any{"grade_id": fmt.Sprint("more", i), "solution": true, "grade": true, "points": 3}
		homework.Cells = append(homework.Cells, nb.NewCell(nb.Markdown, fmt.Sprint("## Question ", i+3)), answer)
	}
	c.must(homework.WriteFile(c.in("hw1.ipynb")))
	for i := range 2000 {
		path, answer := fmt.Sprintf("first/s%d.ipynb", i), strings.Repeat(fmt.Sprint("Answer ", i, ". "), 50)
		c.handIn(path, "right", answer)
		c.write(path, strings.ReplaceAll(c.read(path), assign.TextStub, answer))
	}
	c.grade("first", "")
	page, _ := c.serve("Ann")
	other, next := c.sit("Bob"), 0
	for _, name := range []string{"alone", "others"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				next++
				form := url.Values{"tab": {"why"}, "move": {"open"}, "points": {"1"}, "keys": taskOf(other, fmt.Sprint("s", next%2000), "why").Keys}
				if name == "others" {
					c.must(other.Mark(gradebook.Place{}, taskOf(other, "s0", "why").Keys, points(2)))
				}
				b.StartTimer()
				c.post(page, "/mark", form)
			}
		})
	}
}
