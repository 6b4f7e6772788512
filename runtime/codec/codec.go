// Package codec compresses and decompresses files, as their names say.
//
// A compressed file is a series of members that each stand alone, so all
// cores can compress for one file. It is read by one task, from its start.
//
// This package is pigc's own, and may change in any release.
package codec

import (
	"cmp"
	"compress/bzip2"
	"compress/gzip"
	"fmt"
	"io"
	"path/filepath"
	"strings"
)

// A Codec is one kind of compression.
type Codec struct {
	Extension string
	Class     string // Hadoop's, without its package
	NewReader func(io.Reader) (io.Reader, error)
	NewWriter func(io.Writer) io.WriteCloser // of one member; nil if pigc only reads the format
}

var codecs = []Codec{
	{".gz", "GzipCodec", func(r io.Reader) (io.Reader, error) { return gzip.NewReader(r) }, func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) }},
	{".bz2", "BZip2Codec", readBzip2, nil},
	{".bz", "", readBzip2, nil},
}

func readBzip2(r io.Reader) (io.Reader, error) { return bzip2.NewReader(r), nil }

// For returns the Codec of a file or folder, or nil if its name asks for none.
func For(path string) *Codec {
	for i := range codecs {
		if codecs[i].Extension == filepath.Ext(path) {
			return &codecs[i]
		}
	}
	return nil
}

// OfClass returns the Codec that a property names by Hadoop's class, which is by default DefaultCodec.
func OfClass(class string) (*Codec, error) {
	name := cmp.Or(class[strings.LastIndexByte(class, '.')+1:], "DefaultCodec")
	for i := range codecs {
		if codecs[i].Class == name {
			return &codecs[i], nil
		}
	}
	return nil, fmt.Errorf("pigc does not have the compression codec %s", name)
}
