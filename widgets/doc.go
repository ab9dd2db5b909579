// Package widgets draws sets, runs and the convergence theorem.
//
// Every constructor returns a [Figure], and takes any number of options:
//
//	widgets.Player(run).Show()
//	widgets.Boundary(set, run.Pocket(), widgets.Title("The pocket")).Show()
//
// [Lines], [Bars], [HistogramOf], [Image] and [Table] do the same for your own numbers,
// and [Slider] puts a slider on any of your figures.
//
// In a notebook a figure is a still picture that turns live where scripts may
// run. It needs no kernel after that, so it survives a reload and an export.
//
// Nothing is left out in silence. Where a figure thins its points or updates, or
// shows two directions of many, its caption says so.
//
// A slip in an argument, such as a misspelt feature, panics with a message that
// says how to fix it.
package widgets
