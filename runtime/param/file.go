package param

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"strings"
	"unicode/utf16"
)

// ReadFile reads a script or a parameter file, and returns its Clean text. It
// refuses one that is larger than MaxSize.
func ReadFile(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }() // nothing was written
	text, err := readLimited(file)
	if errors.Is(err, errTooLarge) {
		err = fmt.Errorf("%s is %w", path, err)
	}
	return Clean(text), err
}

// Clean returns the text of a file as UTF-8, with no byte order mark and no
// CRLF. UTF-16 is known by its mark.
func Clean(text string) string {
	switch {
	case strings.HasPrefix(text, "\xff\xfe"):
		text = decodeUTF16([]byte(text), binary.LittleEndian)
	case strings.HasPrefix(text, "\xfe\xff"):
		text = decodeUTF16([]byte(text), binary.BigEndian)
	}
	return strings.ReplaceAll(strings.TrimPrefix(text, "\uFEFF"), "\r\n", "\n")
}

func decodeUTF16(data []byte, order binary.ByteOrder) string {
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = order.Uint16(data[2*i:])
	}
	return string(utf16.Decode(units))
}
