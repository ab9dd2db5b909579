//go:build !amd64 || purego

package sparse

// DotPair returns [Rows.Dot] for two rows.
func (r *Rows) DotPair(w []float64, a, b int) (float64, float64) { return r.Dot(w, a), r.Dot(w, b) }
