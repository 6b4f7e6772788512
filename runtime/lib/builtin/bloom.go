package builtin

import (
	"encoding/binary"
	"fmt"
	"math"
	"path/filepath"
	"strconv"
	"strings"

	"pigc/runtime/files"
	"pigc/runtime/value"
)

// A bloomShape is the header of a Bloom filter in Hadoop's layout, which Pig
// stores. The bits follow it, lowest first.
type bloomShape struct {
	Version int32
	Hashes  int32
	Hash    uint8 // an index of bloomHashes
	Bits    int32
}

const (
	bloomVersion    = -1
	bloomHeaderSize = 13
	maxBloomHashes  = 1000
)

var bloomHashes = [...]struct {
	name string
	of   func(key []byte, seed uint32) uint32
}{{"jenkins", jenkinsHash}, {"murmur", murmurHash}}

func (s bloomShape) valid() bool {
	return s.Version == bloomVersion && 0 < s.Hashes && s.Hashes <= maxBloomHashes && int(s.Hash) < len(bloomHashes) && s.Bits > 0
}

func (s bloomShape) size() int { return bloomHeaderSize + (int(s.Bits)+7)/8 }

// probe returns the place of a key's next bit, given its last hash or 0.
func (s bloomShape) probe(key []byte, last uint32) (at int, mask byte, hash uint32) {
	hash = bloomHashes[s.Hash].of(key, last)
	bit := int32(hash) % s.Bits
	bit = max(bit, -bit)
	return bloomHeaderSize + int(bit/8), 1 << (bit % 8), hash
}

// appendBloomKey appends what is hashed: the text of a field, or of a tuple of several.
func appendBloomKey(dst []byte, fields value.Tuple) []byte {
	if len(fields) == 1 {
		return fields[0].Append(dst)
	}
	return value.Box(value.Of(fields)).Append(dst)
}

// BuildBloom is BuildBloom.
type BuildBloom struct {
	shape bloomShape
	key   []byte
}

// NewBuildBloom takes the name of a hash, and then either the number of keys
// and a rate of false positives, or 'fixed' and the numbers of bits and hashes.
func NewBuildBloom(arguments ...string) *BuildBloom {
	number := func(i int) float64 {
		n, _ := strconv.ParseFloat(arguments[i], 64) // 0 is refused below
		return n
	}
	var bits, hashes float64
	switch len(arguments) {
	case 3:
		bits = math.Trunc(-number(1) * math.Log(float64(float32(number(2)))) / (math.Ln2 * math.Ln2))
		hashes = max(1, 0.7*bits/number(1))
	case 4:
		bits, hashes = number(2), number(3)
	}
	if 1 <= min(bits, hashes) && bits <= math.MaxInt32 && hashes <= maxBloomHashes {
		for i, hash := range bloomHashes {
			if strings.Contains(strings.ToLower(arguments[0]), hash.name) {
				return &BuildBloom{shape: bloomShape{bloomVersion, int32(hashes), uint8(i), int32(bits)}}
			}
		}
	}
	value.Fail("BuildBloom needs a DEFINE with arguments such as ('jenkins', '1000', '0.01') or ('murmur', 'fixed', '8192', '3'), and has %q", arguments)
	return nil
}

// Call returns a filter that holds the tuples of a bag.
func (b *BuildBloom) Call(keys anyBag) value.Bytearray {
	filter := make([]byte, b.shape.size())
	_, err := binary.Encode(filter, binary.BigEndian, b.shape)
	value.Check(err)
	for row := range value.Rows(keys).All() {
		b.key = appendBloomKey(b.key[:0], *row)
		for i, hash := int32(0), uint32(0); i < b.shape.Hashes; i++ {
			at, mask, next := b.shape.probe(b.key, hash)
			filter[at], hash = filter[at]|mask, next
		}
	}
	return value.Of(value.Bytes(value.View(filter)))
}

// Bloom is Bloom. Its filter is its first argument, unless its DEFINE names the
// directory in which one was stored.
type Bloom struct {
	files     *files.Resolver
	directory string
	stored    string
	fields    value.Tuple // a copy, so that the arguments need no allocation
	key       []byte
}

// NewBloom takes the optional directory, which is read at the first call.
func NewBloom(env *value.Env, arguments ...string) *Bloom {
	if len(arguments) == 0 {
		return new(Bloom)
	}
	return &Bloom{files: &env.Files, directory: arguments[0]}
}

// Call is false only for a key that the filter does not hold. A null filter,
// which a relation without rows gives, holds none.
func (b *Bloom) Call(first value.Any, rest ...value.Any) value.Boolean {
	if b.directory == "" {
		b.fields = append(b.fields[:0], rest...)
		return value.Of(!first.IsNull() && b.holdsKey(first))
	}
	if b.stored == "" {
		var err error
		b.stored, err = readFirstPart(b.files, b.directory)
		if err != nil {
			value.Fail("Bloom cannot read its filter: %w", err)
		}
	}
	b.fields = append(append(b.fields[:0], first), rest...)
	return value.Of(b.holdsKey(value.Box(value.Of(value.Bytes(b.stored)))))
}

func (b *Bloom) holdsKey(stored value.Any) bool {
	var shape bloomShape
	var filter string
	if stored.Kind() == value.KindBytearray && len(stored.Text()) > bloomHeaderSize {
		filter = stored.Text()
		at := func(i int) int32 { return int32(binary.BigEndian.Uint32([]byte(filter[i : i+4]))) }
		shape = bloomShape{at(0), at(4), filter[8], at(9)}
	}
	if !shape.valid() || len(filter) < shape.size() {
		value.Fail("Bloom needs a filter that BuildBloom made, as its first argument or in the directory that its DEFINE names")
	}
	b.key = appendBloomKey(b.key[:0], b.fields)
	for i, hash := int32(0), uint32(0); i < shape.Hashes; i++ {
		at, mask, next := shape.probe(b.key, hash)
		hash = next
		if filter[at]&mask == 0 {
			return false
		}
	}
	return true
}

func readFirstPart(in *files.Resolver, directory string) (string, error) {
	inputs, err := in.Inputs(directory)
	if err != nil {
		return "", err
	}
	for _, input := range inputs {
		if strings.HasPrefix(filepath.Base(input.Path), "part") {
			data, err := in.Systems.ReadFile(input.Path)
			return value.View(data), err
		}
	}
	return "", fmt.Errorf("%s has no part file", directory)
}
