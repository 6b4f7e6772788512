package s3

import (
	"io/fs"
	"maps"
	"slices"
	"strings"
	"syscall"

	"github.com/minio/minio-go/v7"

	"pigc/runtime/files"
)

// Remove leaves alone the keys in a directory of the same name.
func (b *bucket) Remove(url string) error { return b.remove(keyOf(url)) }

// RemoveAll leaves alone a file of the same name. It starts with the mark of success, so that a failure leaves nothing that looks complete.
func (b *bucket) RemoveAll(url string) error {
	directory := below(keyOf(url))
	keys, err := b.keysIn(directory)
	if err != nil {
		return err
	}
	markers, err := b.markersOf(keyOf(url))
	if err != nil {
		return err
	}
	if err := b.removeSuccess(directory, keys); err != nil {
		return err
	}
	return b.remove(append(keys, markers...)...)
}

func (b *bucket) removeSuccess(directory string, keys []string) error {
	if !slices.Contains(keys, directory+files.Success) {
		return nil
	}
	return b.remove(directory + files.Success)
}

// keysIn returns all those in a directory, which ends with a slash.
func (b *bucket) keysIn(directory string) (keys []string, err error) {
	objects, err := b.objects(directory, true, 0)
	for _, object := range objects {
		keys = append(keys, object.Key)
	}
	return keys, err
}

func (b *bucket) RemoveEmpty(url string) error {
	directory := below(keyOf(url))
	own := []string{directory, directory + markerSuffix} // the keys in a directory that stand for the directory itself
	objects, err := b.objects(directory, true, len(own)+1)
	if err != nil {
		return err
	}
	keys, err := b.markersOf(keyOf(url))
	if err != nil {
		return err
	}
	for _, object := range objects {
		if !slices.Contains(own, object.Key) {
			return &fs.PathError{Op: "remove", Path: url, Err: syscall.ENOTEMPTY}
		}
		keys = append(keys, object.Key)
	}
	if len(keys) == 0 {
		return &fs.PathError{Op: "remove", Path: url, Err: syscall.ENOTDIR}
	}
	return b.remove(keys...)
}

// remove goes from the deepest keys up, since a server with true directories keeps the mark of one that is not empty.
func (b *bucket) remove(keys ...string) error {
	byDepth := map[int][]string{}
	for _, key := range keys {
		depth := strings.Count(strings.TrimSuffix(key, "/"), "/")
		byDepth[depth] = append(byDepth[depth], key)
	}
	for _, depth := range slices.Backward(slices.Sorted(maps.Keys(byDepth))) {
		err := files.InParallel(byDepth[depth], func(key string) error {
			return b.ask("remove", key, func() error { return b.client.RemoveObject(b.ctx, b.name, key, minio.RemoveObjectOptions{}) })
		})
		if err != nil {
			return err
		}
	}
	return nil
}
