package s3

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/minio/minio-go/v7"

	"pigc/runtime/files"
)

func (b *bucket) Begin(draft *files.Draft) error {
	switch _, err := b.Stat(draft.Target); {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case !draft.Overwrite && draft.Keys == "":
		return fs.ErrExist
	}
	_, err := b.oldKeys(draft.Target)
	return err
}

// oldKeys returns the keys that an output replaces: that of a file, or those in a directory.
func (b *bucket) oldKeys(target string) ([]string, error) {
	found, err := b.Stat(target)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	keys, err := b.keysIn(below(keyOf(target)))
	switch {
	case err != nil || found.IsDir():
		return keys, err
	case len(keys) > 0: // the path means the file, but the new files would land among the directory's
		return nil, fmt.Errorf("will not overwrite %s, since it is both a file and a directory; remove one of them", target)
	}
	return []string{keyOf(target)}, nil
}

func (b *bucket) Create(draft files.Draft, name string) (files.Attempt, error) {
	return b.newUpload(keyOf(files.Join(draft.Target, name)), name), nil
}

// Commit takes the old mark of success away first and puts the new one last, so that it never stands by a mixture.
func (b *bucket) Commit(draft files.Draft, receipts []files.Receipt, side []files.SideFile) error {
	directory := below(keyOf(draft.Target))
	old, err := b.oldKeys(draft.Target)
	if err != nil {
		return err
	}
	isNew, replaces := len(old) == 0, draft.Replaces(receipts)
	if !isNew && !draft.Overwrite && draft.Keys == "" {
		return errors.New("something else has made it meanwhile")
	}
	old = slices.DeleteFunc(old, func(key string) bool { return !replaces(strings.TrimPrefix(key, directory)) })
	if err := b.removeSuccess(directory, old); err != nil {
		return err
	}
	if len(receipts) == 0 && len(side) == 0 { // the directory must exist all the same
		side = []files.SideFile{{Name: ""}}
	}
	err = b.publish(draft, receipts, side, old)
	if err != nil && (isNew || !draft.Overwrite) {
		b.withdraw(directory, receipts, side)
	}
	return err
}

// withdraw removes what a failed commit may have published, and no key that something else has put in the directory.
func (b *bucket) withdraw(directory string, receipts []files.Receipt, side []files.SideFile) {
	var keys []string
	for _, file := range side {
		keys = append(keys, directory+file.Name)
	}
	for _, receipt := range receipts {
		keys = append(keys, directory+receipt.Name)
	}
	hasty, cancel := b.forCleanUp()
	defer cancel()
	if hasty.removeSuccess(directory, keys) == nil {
		_ = hasty.remove(keys...) // what is left has no mark of success
	}
}

func (b *bucket) publish(draft files.Draft, receipts []files.Receipt, side []files.SideFile, old []string) error {
	directory := below(keyOf(draft.Target))
	if err := files.InParallel(receipts, func(r files.Receipt) error { return b.complete(directory+r.Name, r) }); err != nil {
		return err
	}
	replaced := map[string]bool{}
	for _, receipt := range receipts {
		replaced[directory+receipt.Name] = true
	}
	if err := b.remove(slices.DeleteFunc(slices.Clone(old), func(key string) bool { return replaced[key] })...); err != nil {
		return err
	}
	if err := b.abortAll(draft); err != nil && codeOf(err) != minio.AccessDenied { // no reader sees them
		return err
	}
	for _, file := range side {
		if err := b.put(directory+file.Name, []byte(file.Content)); err != nil {
			return err
		}
	}
	return nil
}

func (b *bucket) Discard(draft files.Draft) error {
	hasty, cancel := b.forCleanUp()
	defer cancel()
	return hasty.abortAll(draft)
}

// abortAll finds the uploads of lost attempts by their directory, for nothing else knows of them.
func (b *bucket) abortAll(draft files.Draft) error {
	directory := below(keyOf(draft.Target))
	var uploads []minio.ObjectMultipartInfo
	for page := (minio.ListMultipartUploadsResult{IsTruncated: true}); page.IsTruncated; {
		key, id := page.NextKeyMarker, page.NextUploadIDMarker
		err := b.ask("list the uploads of", directory, func() (err error) {
			page, err = b.client.ListMultipartUploads(b.ctx, b.name, directory, key, id, "", 1000)
			return err
		})
		if err != nil {
			return err
		}
		uploads = append(uploads, page.Uploads...)
		page.IsTruncated = page.IsTruncated && (page.NextKeyMarker != key || page.NextUploadIDMarker != id)
	}
	if draft.Keys != "" { // other runs may be adding other partitions
		uploads = slices.DeleteFunc(uploads, func(u minio.ObjectMultipartInfo) bool { return !strings.Contains(u.Key, draft.Tag()) })
	}
	return files.InParallel(uploads, func(u minio.ObjectMultipartInfo) error { return b.abort(u.Key, u.UploadID) })
}
