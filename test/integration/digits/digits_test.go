//go:build integration

package digits

import (
	"bufio"
	"encoding/binary"
	"flag"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"pigc/runtime/lib/builtin"
	"pigc/runtime/value"
)

var (
	count      = flag.Int("count", 200_000, "how many random numbers of each type to compare")
	everyFloat = flag.Bool("every-float", false, "compare every positive float, in place of random ones")
)

// A precision is float or double.
type precision struct {
	size, mantissaBits int
	least, greatest    int // powers of two
}

var (
	float  = precision{32, 24, -149, 127}
	double = precision{64, 53, -1074, 1023}
)

func TestFloatsPrintAsOnTheJVM(t *testing.T) {
	numbers := float.samples(*count)
	if *everyFloat {
		numbers = positiveFloats
	}
	compare(t, "float", numbers, func(dst []byte, v float64) []byte { return value.AppendFloat(dst, v, 32) })
}

func TestDoublesPrintAsOnTheJVM(t *testing.T) {
	compare(t, "double", double.samples(*count), func(dst []byte, v float64) []byte { return value.AppendFloat(dst, v, 64) })
}

func TestSprintfHasTheDigitsOfTheJVM(t *testing.T) {
	const format = "%.19e %<.2f"
	sprintf := builtin.NewSprintf()
	compare(t, format, double.samples(*count/10), func(dst []byte, v float64) []byte {
		return append(dst, sprintf.Call(new(value.Env), value.Of(format), value.Box(value.Of(v))).V...)
	})
}

func positiveFloats(yield func(float64) bool) {
	for raw := range math.Float32bits(float32(math.Inf(1))) {
		if !yield(float64(math.Float32frombits(raw))) {
			return
		}
	}
}

// samples yields the edges, and then n random numbers.
func (p precision) samples(n int) iter.Seq[float64] {
	return func(yield func(float64) bool) {
		for _, v := range p.edges() {
			if !yield(v) {
				return
			}
		}
		random := rand.New(rand.NewPCG(1, uint64(p.size)))
		for range n {
			if !yield(p.round(p.sample(random))) {
				return
			}
		}
	}
}

// edges returns the powers of two and ten with their neighbours, and the least subnormal numbers.
func (p precision) edges() []float64 {
	edges := []float64{0, math.Copysign(0, -1), math.NaN(), math.Inf(-1)}
	add := func(v float64) {
		for steps := -2; steps <= 2; steps++ {
			edges = append(edges, p.step(v, steps))
		}
	}
	for power := p.least; power <= p.greatest+1; power++ {
		add(math.Ldexp(1, power))
	}
	for power := p.least * 3 / 10; power <= p.greatest*3/10+2; power++ {
		add(p.decimal(1, power))
	}
	for mantissa := range 3000 {
		edges = append(edges, math.Ldexp(float64(mantissa), p.least))
	}
	return edges
}

func (p precision) sample(r *rand.Rand) float64 {
	short := func(power int) float64 { return p.decimal(r.Int64N(int64(math.Pow10(1+r.IntN(7)))), power) }
	mantissa := r.Uint64() >> (64 - p.mantissaBits)
	switch r.IntN(9) {
	case 0: // any bits
		if p == float {
			return float64(math.Float32frombits(r.Uint32()))
		}
		return math.Float64frombits(r.Uint64())
	case 1: // a whole number
		return float64(int64(r.Uint64()) >> r.IntN(64))
	case 2: // a subnormal number
		return math.Ldexp(float64(mantissa>>r.IntN(p.mantissaBits)), p.least)
	case 3: // a short decimal of any size, or its neighbour
		return p.step(short(p.least*3/10+r.IntN((p.greatest-p.least)*3/10)), r.IntN(3)-1)
	case 4: // a product of short decimals
		return short(r.IntN(20)-10) * short(r.IntN(20)-10)
	case 5: // a quotient
		return short(0) / short(-2)
	case 6: // a number of middling size, with few or many bits
		return math.Ldexp(float64(mantissa>>r.IntN(p.mantissaBits)), r.IntN(160)-100)
	case 7: // the same with all its bits
		return math.Ldexp(float64(mantissa), r.IntN(180)-80-p.mantissaBits)
	default: // a neighbour of a round number that lies half way between two floats
		fives := uint64(math.Pow(5, float64(r.IntN(p.mantissaBits*3/7))))
		odd := ((mantissa|1<<(p.mantissaBits-1))*2/fives | 1) * fives
		return math.Ldexp(float64(odd/2+r.Uint64N(2)), r.IntN(90))
	}
}

func (p precision) round(v float64) float64 {
	if p == float {
		return float64(float32(v))
	}
	return v
}

func (p precision) decimal(digits int64, power int) float64 {
	v, _ := strconv.ParseFloat(fmt.Sprint(digits, "e", power), p.size) // out of range is infinity
	return v
}

// step returns the number that is some floats away from v.
func (p precision) step(v float64, steps int) float64 {
	if p == float {
		return float64(math.Float32frombits(math.Float32bits(float32(v)) + uint32(steps)))
	}
	return math.Float64frombits(math.Float64bits(v) + uint64(steps))
}

// compare has testdata/Print.java print the numbers, some millions at a time.
func compare(t *testing.T, how string, numbers iter.Seq[float64], text func([]byte, float64) []byte) {
	const perRun = 1 << 24
	var batch []float64
	total := 0
	for v := range numbers {
		batch = append(batch, v)
		total++
		if len(batch) == perRun {
			compareBatch(t, how, batch, text)
			batch = batch[:0]
		}
	}
	compareBatch(t, how, batch, text)
	t.Logf("compared %d numbers", total)
}

func compareBatch(t *testing.T, how string, numbers []float64, text func([]byte, float64) []byte) {
	data, err := binary.Append(nil, binary.BigEndian, numbers)
	must(t, err)
	directory := t.TempDir()
	defer func() { must(t, os.RemoveAll(directory)) }() // all the batches together would fill a disk
	file := filepath.Join(directory, "numbers")
	must(t, os.WriteFile(file, data, 0o666))

	java := exec.CommandContext(t.Context(), "java", "-XX:+UseSerialGC", "testdata/Print.java", file, how)
	java.Stderr = os.Stderr
	stdout, err := java.StdoutPipe()
	must(t, err)
	must(t, java.Start())
	lines, faults := bufio.NewScanner(bufio.NewReaderSize(stdout, 1<<16)), 0
	var got []byte
	for _, v := range numbers {
		if !lines.Scan() {
			t.Fatalf("the JVM stopped before %x: %v", v, java.Wait())
		}
		got = text(got[:0], v)
		if string(got) == string(lines.Bytes()) {
			continue
		}
		faults++
		if faults <= 20 {
			t.Errorf("%x prints as %s, and on the JVM as %s", v, got, lines.Bytes())
		}
	}
	must(t, java.Wait())
	if faults > 0 {
		t.Errorf("%d of %d numbers differ", faults, len(numbers))
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
