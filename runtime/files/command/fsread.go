package command

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"pigc/runtime/files"
	"pigc/runtime/format/codec"
)

// excerptSize is how many bytes -head and -tail show.
const excerptSize = 1024

func (c *call) fsCat(file item) error {
	return c.send(c.stdout, file)
}

func (c *call) fsHead(file item) error {
	return c.excerpt(file, 0)
}

func (c *call) fsTail(file item) error {
	return c.excerpt(file, max(0, file.info.Size()-excerptSize))
}

func (c *call) excerpt(file item, offset int64) error {
	return read(file, func(f files.Reader) error { return c.pour(c.stdout, io.NewSectionReader(f, offset, excerptSize)) })
}

func (c *call) fsText(file item) error {
	return read(file, func(f files.Reader) error {
		text, err := decoded(bufio.NewReader(f), file.path)
		if err == nil {
			err = c.pour(c.stdout, text)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", file.name, err)
		}
		return nil
	})
}

// decoded knows gzip by its first bytes and other codecs by the file's name, as Hadoop does.
func decoded(r *bufio.Reader, path string) (io.Reader, error) {
	start, _ := r.Peek(4) // a shorter file is text, and a fault comes back at the next read
	switch magic := string(start); {
	case strings.HasPrefix(magic, "\x1f\x8b"):
		return codec.For(".gz").NewReader(r)
	case magic == "SEQ\x06", magic == "Obj\x01":
		return nil, errors.New("-text does not decode sequence files or Avro")
	case codec.For(path) != nil:
		return codec.For(path).NewReader(r)
	}
	return r, nil
}

// fsTest fails the script when its test is false: Pig has no other use for the answer.
func (c *call) fsTest(it item) error {
	switch {
	case len(c.flags) != 1:
		return errors.New("-test takes one of -d, -e, -f, -s and -z")
	case c.has("d") && !it.isDirectory():
		return it.fault("is not a directory")
	case c.has("f") && it.isDirectory():
		return it.fault("is a directory")
	case c.has("s") && it.info.Size() == 0:
		return it.fault("is empty")
	case c.has("z") && it.info.Size() > 0:
		return it.fault("is not empty")
	}
	return nil
}
