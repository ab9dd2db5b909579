package browsertest

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"
)

// A Frame is a document: the page's own, or that of an iframe, sandboxed or not.
type Frame struct {
	page   *Page
	parent *Frame
	id     cdp.FrameID
	owner  string // the expression, in parent, for the iframe element
}

// Child returns the document of the ith iframe that matches selector.
func (f *Frame) Child(selector string, i int) *Frame {
	f.page.t.Helper()
	owner := fmt.Sprintf("document.querySelectorAll(%s)[%d]", quote(selector), i)
	f.Wait(owner)
	element, err := f.evaluate(owner, false)
	f.page.check("finding "+owner, err)
	described, err := call(f.page, dom.DescribeNode, dom.DescribeNodeParams{ObjectID: element.ObjectID})
	f.page.check("describing "+owner, err)
	return &Frame{page: f.page, parent: f, id: described.Node.FrameID, owner: owner}
}

// Eval runs a JavaScript expression, awaits it, and decodes its value into
// result as JSON. A nil result discards the value.
func (f *Frame) Eval(expression string, result any) {
	f.page.t.Helper()
	value, err := f.evaluate(expression, result != nil)
	if err == nil && result != nil {
		err = json.Unmarshal(value.Value, result)
	}
	f.page.check("evaluating "+expression, err)
}

// Number returns the value of a numeric expression.
func (f *Frame) Number(expression string) (n float64) {
	f.page.t.Helper()
	f.Eval(expression, &n)
	return n
}

// Count returns how many elements match selector now.
func (f *Frame) Count(selector string) int {
	f.page.t.Helper()
	return int(f.Number("document.querySelectorAll(" + quote(selector) + ").length"))
}

// Text waits for an element and returns its text content.
func (f *Frame) Text(selector string) (text string) {
	f.page.t.Helper()
	f.Eval(f.await(selector)+".textContent", &text)
	return text
}

// Attribute waits for an element and returns one of its attributes.
func (f *Frame) Attribute(selector, name string) (value string) {
	f.page.t.Helper()
	f.Eval(f.await(selector)+".getAttribute("+quote(name)+") ?? ''", &value)
	return value
}

// Wait polls an expression until it is truthy. An exception counts as not yet.
func (f *Frame) Wait(expression string) {
	f.page.t.Helper()
	f.page.check("waiting for "+expression, poll(func() error {
		value, err := f.evaluate("(async () => Boolean(await ("+expression+")))()", true)
		if err == nil && string(value.Value) != "true" {
			return errNotYet
		}
		return err
	}))
}

// WaitFor waits until an element matches selector.
func (f *Frame) WaitFor(selector string) {
	f.page.t.Helper()
	f.await(selector)
}

// WaitText waits until the first element that matches selector contains text.
func (f *Frame) WaitText(selector, text string) {
	f.page.t.Helper()
	f.Wait(query(selector) + ".textContent.includes(" + quote(text) + ")")
}

// await waits for an element and returns the expression that finds it.
func (f *Frame) await(selector string) string {
	f.page.t.Helper()
	f.Wait(query(selector))
	return query(selector)
}

func (f *Frame) evaluate(expression string, byValue bool) (*runtime.RemoteObject, error) {
	params := runtime.EvaluateParams{Expression: expression, ReturnByValue: &byValue, AwaitPromise: new(true)}
	if f.parent != nil {
		if params.ContextID = f.page.events.context(f.id); params.ContextID == 0 {
			return nil, errors.New("the iframe has no document yet")
		}
	}
	reply, err := call(f.page, runtime.Evaluate, params)
	if err != nil {
		return nil, err
	}
	if reply.ExceptionDetails != nil {
		return nil, errors.New(describe(reply.ExceptionDetails))
	}
	return reply.Result, nil
}

func query(selector string) string { return "document.querySelector(" + quote(selector) + ")" }

// quote returns s as a JavaScript string literal.
func quote(s string) string {
	literal, _ := json.Marshal(s) // A string always encodes.
	return string(literal)
}
