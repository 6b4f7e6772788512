package random

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var (
	// Java gives a number with many digits an exponent, and SPRINTF's %f pads it with zeros.
	longNumber = regexp.MustCompile(`\d\.\d+E-?\d+|\d{17,}\.0+\b`)
	// Pig names some results after their class and a counter.
	countedName = regexp.MustCompile(`org\.apache\.pig\.[\w.:]+_[1-9]\d*`)
	unnamed     = strings.NewReplacer("from_?", "from_null", "?::", "null::", "?: ", "", "NULL", "bytearray")
)

// withoutCountedNames returns Pig's outputs with the schemas that pigc prints for them, as docs/compatibility.md says.
func (want outputs) withoutCountedNames() outputs {
	renamed := maps.Clone(want)
	delete(renamed, printed)
	for _, line := range want[printed] {
		renamed.add(printed, unnamed.Replace(countedName.ReplaceAllString(line, "?")))
	}
	return renamed.sorted()
}

// withShortestDigits returns Pig's outputs with pigc's row for each that differs from it only by needless digits.
func (want outputs) withShortestDigits(got outputs) outputs {
	shortened := outputs{}
	for name, rows := range want {
		alike := map[string][]string{} // pigc's rows, by what they are without such numbers
		for _, row := range got[name] {
			rest := longNumber.ReplaceAllString(row, "")
			alike[rest] = append(alike[rest], row)
		}
		for _, row := range rows {
			candidates := alike[longNumber.ReplaceAllString(row, "")]
			if i := slices.IndexFunc(candidates, func(other string) bool { return sameNumbers(row, other) }); i >= 0 && !slices.Contains(candidates, row) {
				row = candidates[i]
			}
			shortened.add(name, row)
		}
	}
	return shortened.sorted()
}

func sameNumbers(pig, pigc string) bool {
	return slices.EqualFunc(longNumber.FindAllString(pig, -1), longNumber.FindAllString(pigc, -1), func(long, short string) bool {
		return short == long || short == shortest(long, 64) || short == shortest(long, 32)
	})
}

// shortest drops the needless digit that Java 17 gives some floats and doubles.
func shortest(number string, bits int) string {
	parsed, _ := strconv.ParseFloat(number, bits)
	if _, zeros, _ := strings.Cut(number, "."); !strings.Contains(number, "E") { // SPRINTF takes a float as a double
		return strconv.FormatFloat(parsed, 'f', -1, 64) + "." + zeros
	}
	digits, exponent, _ := strings.Cut(strconv.FormatFloat(parsed, 'E', -1, bits), "E")
	if len(digits) == 1 {
		digits += ".0"
	}
	power, _ := strconv.Atoi(exponent)
	// The text of a float has at most nine digits, so more are a double's.
	if had := strings.Index(number, "E"); bits == 32 && (had > len("1.23456789") || had == len(digits)) {
		return number
	}
	return digits + "E" + strconv.Itoa(power)
}

func TestOnlyNeedlessDigitsAreAllowed(t *testing.T) {
	for _, c := range []struct {
		pig, pigc string
		same      bool
	}{
		{"2.14748365E9", "2.1474836E9", true},
		{"1.9999999999999998E23", "2.0E23", true},
		{"4611686018427387900.00", "4611686018427388000.00", true},
		{"4611686018427387900.00", "4611686018427389000.00", false},
		{"1.6777217E7", "1.6777216E7", false},
		{"2.147483647E9", "2.1474836E9", false},
	} {
		got := outputs{"r": {c.pigc}}
		if err := (outputs{"r": {c.pig}}).withShortestDigits(got).compare(got); (err == nil) != c.same {
			t.Errorf("%s against %s: %v", c.pig, c.pigc, err)
		}
	}
}
