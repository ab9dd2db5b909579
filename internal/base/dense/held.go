package dense

import (
	"fmt"
	"runtime"
	"sync"

	"github.com/novikoff/novikoff/internal/base/sparse"
)

// Held is embedded in data.Set, where only the functions of this file can reach it.
type Held struct {
	points Points           // without X if the set is sparse
	rows   *sparse.Rows     // nil if it is dense
	spread func() []float64 // rows with their zeros, made when first needed
}

// Hold wraps the points of a new set. If it has sparse rows, the points have no X.
func Hold(points Points, rows *sparse.Rows) Held {
	if rows == nil {
		return Held{points: points}
	}
	return Held{points, rows, sync.OnceValue(func() []float64 { return Spread(rows) })}
}

func (h *Held) held() *Held { return h }

// A Set is a *data.Set, a type that cannot be imported from here.
type Set[S any] interface {
	*S
	held() *Held
}

func heldBy[S any, Pointer Set[S]](s Pointer) *Held {
	if s == nil || s.held().points.Len() == 0 {
		panic("data: the set is empty; make one with data.New, and check its error")
	}
	return s.held()
}

// Of returns the points of a set. It writes out the zeros of a sparse one, or panics if they would not fit.
func Of[S any, Pointer Set[S]](s Pointer) Points {
	h := heldBy(s)
	points := h.points
	if h.rows != nil {
		MustFit(points.Len(), points.Dim)
		points.X = h.spread()
	}
	return points
}

// Labels returns the labels of a set, which costs nothing however it is stored.
func Labels[S any, Pointer Set[S]](s Pointer) []float64 { return heldBy(s).points.Y }

// Sparse returns the rows of a set that is stored without its zeros, and otherwise nil.
func Sparse[S any, Pointer Set[S]](s Pointer) *sparse.Rows { return heldBy(s).rows }

// Spread returns the rows with their zeros, row-major. It is the one place where sparse rows become dense.
func Spread(rows *sparse.Rows) []float64 {
	MustFit(rows.Len(), rows.Dim)
	x := make([]float64, rows.Len()*rows.Dim)
	for i := range rows.Len() {
		rows.AddScaled(x[i*rows.Dim:(i+1)*rows.Dim], 1, i)
	}
	return x
}

// Fits returns an error if so many dense rows would take too much memory.
func Fits(rows, dim int) error {
	mostMB := 800.0
	if runtime.GOARCH == "wasm" {
		mostMB = 200 // a cell in a browser tab or in the grader may have only 512 MB
	}
	if megabytes := 8 * float64(rows) * float64(dim) / 1e6; megabytes > mostMB {
		return fmt.Errorf("this needs every zero written out, and %d rows of %d features would take %.0f MB, over the limit of %.0f MB; "+
			"keep fewer with Rows or Select. Train, Averaged, Errors, Trials and Novikoff take the set as it is", rows, dim, megabytes, mostMB)
	}
	return nil
}

// MustFit panics with the error of [Fits].
func MustFit(rows, dim int) {
	if err := Fits(rows, dim); err != nil {
		panic("data: " + err.Error())
	}
}
