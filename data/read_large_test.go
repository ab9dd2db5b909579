package data_test

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime/debug"
	"runtime/metrics"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/novikoff/novikoff/data"
)

// endless repeats a text for ever.
type endless struct {
	text string
	at   int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.at:])
	e.at = (e.at + n) % len(e.text)
	return n, nil
}

func TestLimits(t *testing.T) {
	wide := strings.Repeat("1,", 100_000) + "a\n"
	classes := func(n int) string {
		return lines("a,label", 3*n, func(i int) string { return fmt.Sprint("0.5,c", i%n) })
	}
	runFileCases(t, []fileCase{
		{name: "columns", file: wide + wide, fails: "input:1:…limit of 100,000"},
		{name: "a huge index", file: "1 1:1\n0 999999999:1\n", fails: "input:2:…limit of 5,000,000"},
		{name: "classes", file: classes(1001), fails: "1001 distinct values, over the limit of 1000 classes"},
		{name: "far too many classes", file: classes(5000), fails: "over the limit of 1000 classes"},
	})
	if table, err := (data.Reader{}).Read(strings.NewReader(classes(1000))); err != nil || len(table.Classes()) != 1000 {
		t.Errorf("1000 classes: %v", err)
	}
	if table, err := (data.Reader{}).Read(strings.NewReader(wide[2:] + wide[2:])); err != nil || table.Dim() != 99_999 {
		t.Errorf("100,000 columns: %v", err)
	}
	for want, from := range map[string]io.Reader{
		"input:1: the line is over the limit of 16 MiB": &endless{text: strings.Repeat("1,", 4096)},
		"over the limit of 20,000,000 lines":            &endless{text: strings.Repeat("\n", 4096)},
	} {
		_, err := data.Reader{}.Read(from)
		wantParts(t, fmt.Sprint(err), want)
	}
}

func TestAHugeFileIsRefusedUnread(t *testing.T) {
	file := data.Must(os.Create(filepath.Join(t.TempDir(), "huge.csv")))
	defer func() { _ = file.Close() }()
	if err := file.Truncate(2<<30 + 1); err != nil { // a hole, which takes no room
		t.Skip(err)
	}
	_, err := data.ReadFile(file.Name())
	wantParts(t, fmt.Sprint(err), "huge.csv: the file is over the limit of 2 GiB")
}

func TestALongFileKeepsEveryValueInPlace(t *testing.T) {
	const n = 10_000
	file := lines("a,b,label", n, func(i int) string { return fmt.Sprintf("%d.5,%d.25,%d", i, -i, i%3) })
	table := data.Must(data.Reader{}.Read(strings.NewReader(file)))
	for i := 1; i < n; i++ {
		if x, class := table.At(i); x[0] != float64(i)+0.5 || x[1] != -float64(i)-0.25 || class != strconv.Itoa(i%3) {
			t.Fatalf("row %d is %v, %s", i, x, class)
		}
	}
}

// BenchmarkReadFile reads 1,000,000 × 20 numbers, written with six decimals and in full. Its peak is
// the most memory that the Go runtime held at once, also as a multiple of the numbers' 160 MB.
func BenchmarkReadFile(b *testing.B) {
	const rows, columns = 1_000_000, 20
	for _, form := range []struct {
		name     string
		decimals int
	}{{"6 decimals", 6}, {"17 digits", -1}} {
		b.Run(form.name, func(b *testing.B) {
			path := writeNormals(b, rows, columns, form.decimals)
			peak := 0.0
			for b.Loop() {
				b.StopTimer()
				debug.FreeOSMemory()
				b.StartTimer()
				peak = max(peak, peakMemory(func() {
					if table, err := data.ReadFile(path); err != nil || table.Len() != rows || table.Dim() != columns {
						b.Fatal(table, err)
					}
				}))
			}
			b.ReportMetric(b.Elapsed().Seconds()/float64(b.N), "s/file")
			b.ReportMetric(peak/1e6, "peak-MB")
			b.ReportMetric(peak/(8*rows*columns), "peak/numbers")
		})
	}
}

func writeNormals(b *testing.B, rows, columns, decimals int) string {
	file := data.Must(os.Create(filepath.Join(b.TempDir(), "large.csv")))
	w, random := bufio.NewWriter(file), rand.New(rand.NewPCG(1, 2))
	var line []byte
	for j := range columns {
		line = fmt.Appendf(line, "x%d,", j+1)
	}
	line = append(line, "label\n"...)
	for i := range rows {
		for range columns {
			line = append(strconv.AppendFloat(line, random.NormFloat64(), 'f', decimals, 64), ',')
		}
		_, _ = w.Write(append(line, []string{"yes\n", "no\n"}[i%2]...)) // Flush reports any fault
		line = line[:0]
	}
	if err := errors.Join(w.Flush(), file.Close()); err != nil {
		b.Fatal(err)
	}
	return file.Name()
}

func peakMemory(work func()) float64 {
	done, result := make(chan struct{}), make(chan uint64)
	go func() {
		samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
		for peak, finished := uint64(0), false; ; {
			metrics.Read(samples)
			if peak = max(peak, samples[0].Value.Uint64()-samples[1].Value.Uint64()); finished {
				result <- peak
				return
			}
			select {
			case <-done:
				finished = true
			case <-time.After(5 * time.Millisecond):
			}
		}
	}()
	work()
	close(done)
	return float64(<-result)
}
