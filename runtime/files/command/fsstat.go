package command

import (
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"strconv"
	"strings"
	"time"

	"pigc/runtime/files"
)

// usualBlockSize is what Hadoop gives for a file system that has no blocks.
const usualBlockSize = 32 << 20

// fsStat takes its first word as the format if that has a %.
func (c *call) fsStat(words []string) error {
	format := "%y"
	if strings.Contains(words[0], "%") {
		format, words = words[0], words[1:]
	}
	if len(words) == 0 {
		return fmt.Errorf("expected a path after the format %s", format)
	}
	field, owners := regexp.MustCompile(`%.?`), ownerNames{}
	return eachMatch(func(c *call, it item) error {
		c.printf("%s\n", field.ReplaceAllStringFunc(format, func(written string) string { return it.statField(written[1:], owners) }))
		return nil
	})(c, words)
}

// statField returns what a letter of -stat's format stands for. Any other letter stands for itself.
func (it item) statField(letter string, owners ownerNames) string {
	user, group := owners.of(it.info)
	accessed, blockSize := it.info.ModTime(), int64(usualBlockSize)
	if info, ok := it.info.(clusterInfo); ok {
		accessed, blockSize = info.AccessTime(), info.BlockSize()
	}
	switch letter {
	case "a":
		bits := it.info.Mode().Perm()
		if it.info.Mode()&fs.ModeSticky != 0 {
			bits |= sticky
		}
		return fmt.Sprintf("%o", uint32(bits))
	case "A":
		return modeText(it.info.Mode())[1:]
	case "b":
		return strconv.FormatInt(it.info.Size(), 10)
	case "F":
		if it.isDirectory() {
			return "directory"
		}
		return "regular file"
	case "g":
		return group
	case "n":
		return path.Base(files.URL(it.path))
	case "o":
		return strconv.FormatInt(blockSize, 10)
	case "r":
		return strconv.Itoa(it.replicas())
	case "u":
		return user
	case "x":
		return accessed.UTC().Format(time.DateTime)
	case "X":
		return strconv.FormatInt(accessed.UnixMilli(), 10)
	case "y":
		return it.info.ModTime().UTC().Format(time.DateTime)
	case "Y":
		return strconv.FormatInt(it.info.ModTime().UnixMilli(), 10)
	}
	return letter
}
