package builtin

import (
	"encoding/hex"
	"os"
	"path/filepath"
	"testing"

	"pigc/runtime/value"
	"pigc/runtime/value/valuetest"
)

func TestBuildBloomGivesPigsBytes(t *testing.T) {
	jenkins, murmur := NewBuildBloom("jenkins", "10", "0.1"), NewBuildBloom("murmur", "fixed", "61", "2")
	for _, c := range []struct {
		build      *BuildBloom
		keys, want string
	}{
		{jenkins, "{(c1),(c4),(ç9 and a longer key than twelve),(exactly12byt)}", "ffffffff00000003000000002fc01105000430"},
		{jenkins, "{(5),(1.5),(2.5),(true)}", "ffffffff00000003000000002f02308c001420"},
		{murmur, "{(1),(300),(-5)}", "ffffffff00000002010000003d4000000100820300"},
		{murmur, "{(é),(abç),(abcdeç),(ab€)}", "ffffffff00000002010000003d800d000001280010"},
	} {
		if got := hex.EncodeToString([]byte(c.build.Call(bagFrom(c.keys)).V)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.keys, got, c.want)
		}
	}
	for _, arguments := range [][]string{nil, {"md5", "10", "0.1"}, {"jenkins", "x", "0.1"}, {"jenkins", "10", "1"}, {"murmur", "fixed", "0", "2"}} {
		valuetest.WantFailure(t, "BuildBloom needs", func() { NewBuildBloom(arguments...) })
	}
}

func TestBloom(t *testing.T) {
	filter := NewBuildBloom("jenkins", "100", "0.001").Call(bagFrom("{(a),(b,7)}"))
	a, b, seven := value.Box(value.Of("a")), untypedOf("b"), value.Box(value.Of[int32](7))
	given := NewBloom(new(value.Env))
	valuetest.Want(t, given.Call(value.Box(filter), a), "true")
	valuetest.Want(t, given.Call(value.Box(filter), b, seven), "true")
	valuetest.Want(t, given.Call(value.Box(filter), b), "false")
	valuetest.Want(t, given.Call(value.Any{}, a), "false")
	for _, broken := range []value.Any{a, seven, untypedOf(string(filter.V[:20]))} {
		valuetest.WantFailure(t, "a filter that BuildBloom made", func() { given.Call(broken, a) })
	}

	directory := t.TempDir()
	stored := NewBloom(new(value.Env), directory)
	valuetest.WantFailure(t, "has no part file", func() { stored.Call(a) })
	if err := os.WriteFile(filepath.Join(directory, "part-r-00000"), []byte(filter.V+"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	valuetest.Want(t, stored.Call(b, seven), "true")
	valuetest.Want(t, stored.Call(b), "false")
}
