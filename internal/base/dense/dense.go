// Package dense lets the library read a data.Set's numbers in place, while users only ever get copies.
package dense

// Points is a read-only view of labelled points.
type Points struct {
	X   []float64 // row-major, Dim numbers a point
	Y   []float64 // +1 or −1
	Dim int
}

// Len returns the number of points.
func (p Points) Len() int { return len(p.Y) }

// Row returns point i without copying it.
func (p Points) Row(i int) []float64 { return p.X[i*p.Dim : (i+1)*p.Dim : (i+1)*p.Dim] }

// Dot sums the rounded products from left to right. The conversion forbids a fused
// multiply-add, so every platform gets the same bits.
func Dot(a, b []float64) float64 {
	b = b[:len(a)]
	sum := 0.0
	for i, v := range a {
		sum += float64(v * b[i])
	}
	return sum
}

// Divide divides each number of v, in place, and returns v.
func Divide(v []float64, by float64) []float64 {
	for j := range v {
		v[j] /= by
	}
	return v
}

// AddScaled adds scale·x to sum, with the same bits on every platform.
func AddScaled(sum []float64, scale float64, x []float64) {
	x = x[:len(sum)]
	for i, v := range x {
		sum[i] += float64(scale * v)
	}
}
