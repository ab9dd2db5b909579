//go:build !purego

package sparse

// DotPair returns [Rows.Dot] for two rows. Each sum keeps its order, but the processor adds to one while it waits for the other.
func (r *Rows) DotPair(w []float64, a, b int) (float64, float64) {
	if len(r.Value) == 0 {
		return 0, 0
	}
	return dots(&w[:r.Dim][0], &r.Column[0], &r.Value[0], r.Start[a], r.Start[a+1], r.Start[b], r.Start[b+1])
}

// dots checks no bounds.
//
//go:noescape
func dots(w *float64, columns *int32, values *float64, a, endA, b, endB int) (sumA, sumB float64)
