package margin

// A tile is the dot products of four vectors with three, which fills the registers of a processor.
type tile [4][3]float64

// Padded returns the length, with zeros at the end, that Products takes.
func Padded(dim int) int { return (dim + 3) &^ 3 }

// Products returns the dot product of each a with each b, one row for each a.
func Products(a, b [][]float64) []float64 {
	const stretch = 512 // so much of each vector stays in the cache
	dots := make([]float64, len(a)*len(b))
	if len(dots) == 0 {
		return dots
	}
	for from := 0; from < len(a[0]); from += stretch {
		to := min(from+stretch, len(a[0]))
		for j := 0; j < len(b); j += 4 {
			var four [4][]float64
			for k := range four {
				four[k] = b[min(j+k, len(b)-1)][from:to]
			}
			for i := 0; i < len(a); i += 3 {
				var three [3][]float64
				for k := range three {
					three[k] = a[min(i+k, len(a)-1)][from:to]
				}
				var t tile
				t.fill(&four, &three)
				for k := range min(3, len(a)-i) {
					for l := range min(4, len(b)-j) {
						dots[(i+k)*len(b)+j+l] += t[l][k]
					}
				}
			}
		}
	}
	return dots
}

func (t *tile) fillPlainly(four *[4][]float64, three *[3][]float64) {
	u := three[0]
	v, w := three[1][:len(u)], three[2][:len(u)]
	for k := 0; k < 4; k += 2 {
		a, b := four[k][:len(u)], four[k+1][:len(u)]
		var au, av, aw, bu, bv, bw float64
		for i, x := range u {
			au, av, aw = au+a[i]*x, av+a[i]*v[i], aw+a[i]*w[i]
			bu, bv, bw = bu+b[i]*x, bv+b[i]*v[i], bw+b[i]*w[i]
		}
		t[k], t[k+1] = [3]float64{au, av, aw}, [3]float64{bu, bv, bw}
	}
}

// productsAnOperation is about how many terms of a tile take the time of one elsewhere.
const productsAnOperation = 16
