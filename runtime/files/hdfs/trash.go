package hdfs

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"
	"time"

	"github.com/colinmarc/hdfs/v2"

	"pigc/runtime/files"
)

const trashInterval = "fs.trash.interval"

// trashSettings say whether there is a trash, and where.
type trashSettings struct {
	serverMinutes int64
	clientMinutes string
	home          string // the user's
}

// enabled asks the client's setting only if the name node has none.
func (t trashSettings) enabled() (bool, error) {
	if t.serverMinutes != 0 {
		return t.serverMinutes > 0, nil
	}
	minutes, err := strconv.ParseFloat(cmp.Or(t.clientMinutes, "0"), 64)
	if err != nil {
		return false, fmt.Errorf("the property %s must be a number of minutes, not %q", trashInterval, t.clientMinutes)
	}
	return minutes > 0, nil
}

// Trash puts a path where Hadoop's shell does, so that the name node expires it as usual.
func (s *system) Trash(url string) (string, error) {
	if enabled, err := s.trash.enabled(); !enabled {
		return "", err
	}
	trash, err := s.trashFor(url)
	if err != nil || files.Within(url, trash) {
		return "", err
	}
	if files.Within(trash, url) {
		return "", errors.New("it holds the trash")
	}
	_, path := files.SplitRoot(url)
	place, err := s.freePlace(files.Join(trash, "Current"), strings.Split(path[1:], "/"))
	if err != nil {
		return "", err
	}
	err = s.ask("mkdir", files.Dir(place), func(path string) error { return s.client.MkdirAll(path, 0o700) })
	if err != nil {
		return "", err
	}
	return place, s.Rename(url, place)
}

// trashFor returns the user's trash. Nothing can be renamed out of an encryption zone, so each zone has its own.
func (s *system) trashFor(url string) (string, error) {
	const encrypted = 2 // the flag HAS_CRYPT
	trash := files.Join(s.trash.home, ".Trash")
	for ; url != files.Dir(url); url = files.Dir(url) {
		info, err := s.Stat(files.Dir(url))
		if err != nil {
			return "", err
		}
		if info.Sys().(*hdfs.FileStatus).GetFlags()&encrypted == 0 {
			break
		}
		trash = files.Join(files.Dir(url), ".Trash", s.client.User())
	}
	return trash, nil
}

// freePlace joins names to a directory. It adds the time in milliseconds to a name that is in the way:
// to the last if it is taken, and to any other if it is a file's.
func (s *system) freePlace(directory string, names []string) (string, error) {
	for i, name := range names {
		place := files.Join(directory, name)
		for {
			info, err := s.Stat(place)
			if errors.Is(err, fs.ErrNotExist) {
				return files.Join(place, names[i+1:]...), nil
			}
			if err != nil {
				return "", err
			}
			if info.IsDir() && i < len(names)-1 {
				break
			}
			place = files.Join(directory, name+strconv.FormatInt(time.Now().UnixMilli(), 10))
		}
		directory = place
	}
	return directory, nil
}
