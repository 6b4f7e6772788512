// Package s3 is the driver for s3://, s3a:// and s3n:// paths, which mean the same. A job links it by importing it.
//
// A bucket has keys and no directories. As for Hadoop, a directory is there if a key starts with its name and a slash,
// and an empty one is an empty object of that name, or the marker that EMRFS writes. A file may have the name of a directory, and then a path means the file.
// Nothing can be renamed, so a draft has no hidden directory:
// each of its files is a multipart upload to its true key, which nobody sees until the commit completes it.
//
// The AWS SDK reads the AWS configuration, and gets and renews credentials. The requests to S3 are minio-go's,
// since the SDK's own client for S3 is far more code for a job to compile.
package s3

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/minio/minio-go/v7"

	"pigc/runtime/files"
	"pigc/runtime/files/remote"
)

type bucket struct {
	ctx       context.Context
	retries   context.Context // ends the repeating of requests
	name      string
	location  location
	login     login
	session   session
	link      *remote.Link
	client    *minio.Core
	transport *http.Transport
	room      files.Room

	partSize  int64
	uploading chan struct{}          // holds one for each part that is on its way
	newObject minio.PutObjectOptions // its encryption, ACL and storage class
}

func (b *bucket) SetRoom(room files.Room) { b.room = room }

func (b *bucket) Close() error {
	b.transport.CloseIdleConnections()
	return nil
}

func keyOf(url string) string {
	_, path := files.SplitRoot(url)
	return path[1:]
}

// below returns the start of the keys in a directory.
func below(key string) string { return strings.TrimPrefix(key+"/", "/") }

// ask repeats a request, and names its key in an error.
func (b *bucket) ask(op, key string, request func() error) error {
	if err := b.link.Retry(b.retries, request); err != nil {
		return &fs.PathError{Op: op, Path: "s3://" + b.name + "/" + key, Err: refusalOf(err)}
	}
	return nil
}

// objects lists up to limit keys, or all if that is 0, a page at a time. A directory's ends with a slash.
func (b *bucket) objects(prefix string, deep bool, limit int) (found []minio.ObjectInfo, err error) {
	err = b.ask("list", prefix, func() error {
		found = found[:0]
		options := minio.ListObjectsOptions{Prefix: prefix, Recursive: deep, MaxKeys: limit, FetchOwner: new(false)}
		for object := range b.client.ListObjectsIter(b.ctx, b.name, options) {
			if object.Err != nil {
				return object.Err
			}
			found = append(found, object)
			if len(found) == limit {
				break
			}
		}
		return context.Cause(b.ctx) // which cuts a listing short in silence
	})
	return found, err
}

func (b *bucket) hasAny(prefix string) (bool, error) {
	found, err := b.objects(prefix, true, 1)
	return len(found) > 0, err
}

func (b *bucket) head(key string) (object minio.ObjectInfo, err error) {
	err = b.ask("stat", key, func() error {
		object, err = b.client.StatObject(b.ctx, b.name, key, minio.StatObjectOptions{ServerSideEncryption: b.customerKey()})
		return err
	})
	return object, err
}

func (b *bucket) Stat(url string) (fs.FileInfo, error) {
	key := keyOf(url)
	if key == "" {
		return info{name: "/", directory: true}, nil
	}
	object, err := b.head(key)
	if err == nil && isMarker(key) {
		err = &fs.PathError{Op: "stat", Path: url, Err: fs.ErrNotExist}
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) && codeOf(err) != minio.AccessDenied {
		return nil, err
	}
	if err == nil {
		isFile, err := b.isFile(key, object)
		if err != nil {
			return nil, err
		}
		if isFile {
			return infoOf(path.Base(key), object), nil
		}
	}
	switch isDirectory, listErr := b.isDirectory(key); {
	case listErr != nil:
		return nil, listErr
	case isDirectory:
		return info{name: path.Base(key), directory: true}, nil
	case err != nil:
		return nil, err
	}
	return infoOf(path.Base(key), object), nil
}

// isFile tells a file from the empty object that stands for a directory: some tools store one, with a type that says so,
// and some servers answer as if there were one, but do not list it.
func (b *bucket) isFile(key string, object minio.ObjectInfo) (bool, error) {
	if object.Size > 0 {
		return true, nil
	}
	if strings.Contains(object.ContentType, "directory") {
		return false, nil
	}
	first, err := b.objects(key, true, 1)
	return len(first) > 0 && first[0].Key == key, err
}

func (b *bucket) List(url string) (entries []fs.DirEntry, err error) {
	prefix := below(keyOf(url))
	objects, err := b.objects(prefix, false, 0)
	directories := map[string]bool{} // one may have both keys and a marker
	for _, object := range objects {
		name, directory := strings.CutSuffix(object.Key[len(prefix):], "/")
		if !directory {
			name, directory = strings.CutSuffix(name, markerSuffix)
		}
		switch {
		case object.Key == prefix || object.Key == prefix+markerSuffix: // these stand for the listed directory itself
		case name == "" || name == "." || name == "..":
			return nil, fmt.Errorf("%s holds the key %q, which no path can name", url, object.Key)
		case !directory:
			entries = append(entries, fs.FileInfoToDirEntry(infoOf(name, object)))
		case !directories[name]:
			directories[name] = true
			entries = append(entries, fs.FileInfoToDirEntry(info{name: name, directory: true, modified: object.LastModified}))
		}
	}
	slices.SortStableFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return entries, err
}

// Open reads by ranges, which must all be of the version that was listed, or else of the first that it meets.
// A fetch goes on from where a cut connection left off.
func (b *bucket) Open(file files.File) (files.Reader, error) {
	var version atomic.Pointer[string]
	if file.Version.ETag != "" {
		version.Store(&file.Version.ETag)
	}
	fetch := func(ctx context.Context, data []byte, offset int64) error {
		return refusalOf(b.link.Retry(ctx, func() error {
			options := minio.GetObjectOptions{ServerSideEncryption: b.customerKey()}
			last := offset + int64(len(data)) - 1
			options.Set("Range", fmt.Sprintf("bytes=%d-%d", offset, last))
			body, object, header, err := b.client.GetObject(ctx, b.name, keyOf(file.Path), options)
			if codeOf(refusalOf(err)) == minio.InvalidRange { // it has become shorter
				return files.ErrChanged
			}
			if err != nil {
				return err
			}
			defer func() { _ = body.Close() }() // it was only read
			if isClientEncrypted(header) {
				return errClientEncrypted
			}
			version.CompareAndSwap(nil, &object.ETag)
			whole := offset == 0 && object.Size == file.Size && header.Get("Content-Range") == ""
			if *version.Load() != object.ETag || !whole && header.Get("Content-Range") != fmt.Sprintf("bytes %d-%d/%d", offset, last, file.Size) {
				return files.ErrChanged
			}
			n, err := io.ReadFull(body, data)
			data, offset = data[n:], offset+int64(n)
			return err
		}))
	}
	return remote.NewReader(b.ctx, b.room.Budget, file, fetch, func() {}), nil
}

func (b *bucket) MkdirAll(url string) error {
	if _, err := b.Stat(url); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return b.put(below(keyOf(url)), nil)
}

func (b *bucket) Rename(_, _ string) error { return errors.ErrUnsupported }

// Change does nothing, as in Hadoop: an object has no permissions, and its time is that of its upload.
func (b *bucket) Change(string, fs.FileMode, time.Time) error { return nil }

type info struct {
	name      string
	directory bool
	size      int64
	modified  time.Time
	etag      string
}

func infoOf(name string, object minio.ObjectInfo) info {
	return info{name: name, size: object.Size, modified: object.LastModified, etag: strings.Trim(object.ETag, `"`)}
}

// Version has no time, which a listing and a question about one object round differently.
func (i info) Version() files.Version { return files.Version{ETag: i.etag} }

func (i info) Name() string { return i.name }
func (i info) Size() int64  { return i.size }
func (i info) IsDir() bool  { return i.directory }
func (i info) Sys() any     { return nil }

func (i info) ModTime() time.Time {
	if i.modified.IsZero() {
		return time.Unix(0, 0)
	}
	return i.modified.Local()
}

func (i info) Mode() fs.FileMode {
	if i.directory {
		return fs.ModeDir | 0o777
	}
	return 0o666
}
