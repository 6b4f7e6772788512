// Package codec compresses and decompresses files, as their names say.
//
// A compressed file is a series of members that each stand alone, so all
// cores can compress for one file. It is read by one task, from its start.
//
// This package is pigc's own, and may change in any release.
package codec

import (
	"compress/bzip2"
	"compress/gzip"
	"io"
	"path/filepath"
)

// A Codec is one kind of compression.
type Codec struct {
	Extension string
	NewReader func(io.Reader) (io.Reader, error)
	NewWriter func(io.Writer) io.WriteCloser // of one member; nil if pigc only reads the format
}

var codecs = []Codec{
	{".gz", func(r io.Reader) (io.Reader, error) { return gzip.NewReader(r) }, func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) }},
	{".bz2", readBzip2, nil},
	{".bz", readBzip2, nil},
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
