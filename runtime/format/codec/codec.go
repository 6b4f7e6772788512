// Package codec compresses and decompresses files, as their names say.
//
// A compressed file is a series of members that each stand alone, so all
// cores can compress for one file. It is read from its start by one task, for
// which ReadAhead decompresses on another core, or for bzip2 on all.
//
// Every job links every codec, since it learns the names of its files only when it runs.
package codec

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"strings"
	"sync"

	"pigc/runtime/job/property"

	"github.com/dsnet/compress/bzip2"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
)

// A Codec is one kind of compression.
type Codec struct {
	Extension string
	Class     string // Hadoop's, without its package

	reader func(*bufio.Reader) (io.Reader, error)
	writer func() resettable // nil if pigc only reads such files
	idle   sync.Pool         // of writers, whose tables are larger than a member
}

type resettable interface {
	io.WriteCloser
	Reset(io.Writer)
}

var codecs = [...]Codec{
	{Extension: ".gz", Class: "GzipCodec", reader: readGzip, writer: func() resettable { return gzip.NewWriter(nil) }},
	{Extension: ".bz2", Class: "BZip2Codec", reader: readBzip2, writer: newBzip2Writer},
	{Extension: ".zst", Class: "ZStandardCodec", reader: readZstd, writer: newZstdWriter},
	{Extension: ".deflate", Class: "DefaultCodec", reader: readZlib, writer: func() resettable { return zlib.NewWriter(nil) }},
	{Extension: ".snappy", Class: "SnappyCodec", reader: readSnappy, writer: newSnappyWriter},
	{Extension: ".lz4", Class: "Lz4Codec", reader: readLZ4, writer: newLZ4Writer},
	{Extension: ".xz", Class: "XZCodec", reader: readXZ},
	{Extension: ".lzo", Class: "LzopCodec", reader: readLzop},
}

// For returns the Codec that reads a file, or nil if its name asks for none.
func For(path string) *Codec {
	extension := filepath.Ext(path)
	if extension == ".bz" {
		extension = ".bz2"
	}
	for i := range codecs {
		if codecs[i].Extension == extension {
			return &codecs[i]
		}
	}
	return nil
}

// ForOutput returns the Codec that writes a directory's files, or nil if its name asks for none that pigc writes.
func ForOutput(path string) *Codec {
	if c := For(path); c != nil && c.writer != nil {
		return c
	}
	return nil
}

// OfClass returns the Codec for outputs that a property names by Hadoop's class, which is by default DefaultCodec.
func OfClass(class string) (*Codec, error) {
	name := class[strings.LastIndexByte(class, '.')+1:]
	if name == "" || name == "DeflateCodec" {
		name = "DefaultCodec"
	}
	var known []string
	for i := range codecs {
		if codecs[i].writer == nil {
			continue
		}
		if codecs[i].Class == name {
			return &codecs[i], nil
		}
		known = append(known, codecs[i].Class)
	}
	return nil, fmt.Errorf("pigc cannot write with the compression codec %s; it has %s", name, strings.Join(known, ", "))
}

// NewReader returns the content of all of a file's members. A file of no bytes has none.
func (c *Codec) NewReader(file io.Reader) (io.Reader, error) { return c.newReader(file, nil) }

// newReader may decompress on as many cores as a function gives, if there is one.
func (c *Codec) newReader(file io.Reader, cores func() int) (io.Reader, error) {
	packed := bufio.NewReaderSize(file, 64<<10)
	if _, err := packed.Peek(1); err == io.EOF {
		return packed, nil
	}
	content, err := c.reader(packed)
	if err != nil {
		return nil, c.explain(err)
	}
	if blocks, ok := content.(*bzip2Reader); ok {
		blocks.cores = cores
	}
	return &explained{content, c}, nil
}

type explained struct {
	content io.Reader
	codec   *Codec
}

func (e *explained) Read(data []byte) (int, error) {
	n, err := e.content.Read(data)
	if err != nil && err != io.EOF {
		err = e.codec.explain(err)
	}
	return n, err
}

// explain hides io.ErrUnexpectedEOF, which callers of io.ReadFull take for the end of the content.
// A fault of the disk or the network stays as it is.
func (c *Codec) explain(err error) error {
	if _, unread := errors.AsType[*fs.PathError](err); unread {
		return err
	}
	if errors.Is(err, io.ErrUnexpectedEOF) || err == io.EOF {
		return fmt.Errorf("%v: the %s file is cut short", io.ErrUnexpectedEOF, c.Extension)
	}
	return fmt.Errorf("it is corrupt, or is not a %s file: %w", c.Extension, err)
}

// Member returns some bytes as one member. Hadoop stops at an empty one, so that can only be a whole file.
func (c *Codec) Member(content []byte) ([]byte, error) {
	var packed bytes.Buffer
	err := c.WriteMember(&packed, content)
	return packed.Bytes(), err
}

// WriteMember is Member for a caller that has a buffer to use again.
func (c *Codec) WriteMember(packed io.Writer, content []byte) error {
	w, ok := c.idle.Get().(resettable)
	if !ok {
		w = c.writer()
	}
	defer c.idle.Put(w)
	w.Reset(packed)
	_, err := w.Write(content)
	return cmp.Or(err, w.Close())
}

// Asked returns the codec that the properties choose for outputs, or nil.
func Asked(properties property.Values) (*Codec, error) {
	switch {
	case properties.Bool(property.Compress):
		return OfClass(properties.Get(property.CompressCodec))
	case properties.Bool(property.PigCompress):
		return OfClass(properties.Get(property.PigCompressCodec))
	}
	return nil, nil
}

func readGzip(packed *bufio.Reader) (io.Reader, error) { return gzip.NewReader(packed) }

// Constant options cannot be refused, here and in newZstdWriter.
func newBzip2Writer() resettable {
	w, _ := bzip2.NewWriter(nil, nil)
	return bzip2Writer{w}
}

type bzip2Writer struct{ *bzip2.Writer }

func (w bzip2Writer) Reset(file io.Writer) { _ = w.Writer.Reset(file) } // it is always nil

// readZstd starts no goroutine, so that its reader needs no Close.
func readZstd(packed *bufio.Reader) (io.Reader, error) {
	return zstd.NewReader(packed, zstd.WithDecoderConcurrency(1))
}

func newZstdWriter() resettable {
	w, _ := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(1<<20), zstd.WithZeroFrames(true))
	return w
}

// zlibMembers goes on where package zlib stops, after the first member.
type zlibMembers struct {
	packed *bufio.Reader
	member io.Reader
}

func readZlib(packed *bufio.Reader) (io.Reader, error) {
	member, err := zlib.NewReader(packed)
	return &zlibMembers{packed, member}, err
}

func (z *zlibMembers) Read(data []byte) (n int, err error) {
	for n == 0 && err == nil && len(data) > 0 {
		n, err = z.member.Read(data)
		if err != io.EOF {
			break
		}
		if _, err = z.packed.Peek(1); err == nil {
			err = z.member.(zlib.Resetter).Reset(z.packed, nil)
		}
	}
	return n, err
}
