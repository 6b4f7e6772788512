package s3

import (
	"bytes"
	"cmp"
	"context"
	"crypto/md5"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/minio/minio-go/v7"

	"pigc/runtime/files"
	"pigc/runtime/files/remote"
)

// S3 takes 10,000 parts of up to 5 GB, so their size doubles after each thousand.
const (
	partsOfOneSize = 1000
	largestPart    = 1 << 30
)

// An upload sends parts in the background while the next is written. It starts with the first, so an empty file has none.
type upload struct {
	*bucket
	key     string
	receipt files.Receipt
	part    *remote.Buffer
	sending sync.WaitGroup

	lock sync.Mutex // of the receipt's Parts, and of err
	err  error
}

func (b *bucket) newUpload(key, name string) *upload {
	return &upload{bucket: b, key: key, receipt: files.Receipt{Name: name}, part: remote.NewBuffer(b.room)}
}

func (u *upload) Write(data []byte) (n int, err error) {
	for n < len(data) && err == nil {
		size := min(min(u.partSize, largestPart)<<(len(u.receipt.Parts)/partsOfOneSize), largestPart)
		if u.part.Size() >= size {
			err = u.send()
			continue
		}
		more := int(min(size-u.part.Size(), int64(len(data)-n)))
		err = u.part.Append(data[n : n+more])
		n += more
	}
	return n, err
}

// send starts a part on its way. Its error may be that of an earlier one.
func (u *upload) send() error {
	if u.receipt.Temp == "" {
		err := u.ask("upload", u.key, func() (err error) {
			u.receipt.Temp, err = u.client.NewMultipartUpload(u.ctx, u.name, u.key, u.newObject)
			return err
		})
		if err != nil {
			return err
		}
	}
	u.uploading <- struct{}{}
	u.lock.Lock()
	defer u.lock.Unlock()
	part, index := u.part, len(u.receipt.Parts)
	u.part = remote.NewBuffer(u.room)
	u.receipt.Parts, u.receipt.Size = append(u.receipt.Parts, ""), u.receipt.Size+part.Size()
	u.sending.Go(func() {
		sent, err := u.putPart(index+1, part)
		part.Close()
		<-u.uploading
		u.lock.Lock()
		defer u.lock.Unlock()
		u.receipt.Parts[index], u.err = sent.ETag, cmp.Or(u.err, err)
	})
	return u.err
}

func (u *upload) putPart(number int, part *remote.Buffer) (sent minio.ObjectPart, err error) {
	options := minio.PutObjectPartOptions{DisableContentSha256: true, SSE: u.customerKey()}
	options.Md5Base64, err = checksum(part.Reader())
	if err != nil {
		return sent, err
	}
	err = u.ask("upload", u.key, func() (err error) {
		sent, err = u.client.PutObjectPart(u.ctx, u.name, u.key, u.receipt.Temp, number, part.Reader(), part.Size(), options)
		return err
	})
	return sent, err
}

func checksum(content io.Reader) (string, error) {
	hash := md5.New()
	_, err := io.Copy(hash, content)
	return base64.StdEncoding.EncodeToString(hash.Sum(nil)), err
}

func (u *upload) Finish() (_ files.Receipt, err error) {
	if u.part.Size() > 0 {
		err = u.send()
	}
	u.sending.Wait()
	if err = cmp.Or(err, u.err); err != nil {
		u.Abandon()
	}
	return u.receipt, err
}

func (u *upload) Abandon() {
	u.part.Close()
	u.sending.Wait()
	if u.receipt.Temp != "" {
		hasty, cancel := u.forCleanUp()
		defer cancel()
		_ = hasty.abort(u.key, u.receipt.Temp) // the end of its draft tries again
	}
}

func (b *bucket) forCleanUp() (*bucket, context.CancelFunc) {
	hasty := *b
	ctx, cancel := remote.ForCleanUp(b.ctx)
	hasty.ctx, hasty.retries = context.WithoutCancel(ctx), ctx
	return &hasty, cancel
}

func (b *bucket) abort(key, id string) error {
	err := b.ask("abort the upload of", key, func() error { return b.client.AbortMultipartUpload(b.ctx, b.name, key, id) })
	if codeOf(err) == minio.NoSuchUpload {
		return nil
	}
	return err
}

// complete makes the file of a receipt appear.
func (b *bucket) complete(key string, receipt files.Receipt) error {
	if receipt.Temp == "" {
		return b.put(key, nil)
	}
	var parts []minio.CompletePart
	for i, tag := range receipt.Parts {
		parts = append(parts, minio.CompletePart{PartNumber: i + 1, ETag: tag})
	}
	err := b.ask("complete", key, func() error {
		_, err := b.client.CompleteMultipartUpload(b.ctx, b.name, key, receipt.Temp, parts, minio.PutObjectOptions{ServerSideEncryption: b.customerKey()})
		return err
	})
	if codeOf(err) == minio.NoSuchUpload { // either it was aborted, or it was completed and the answer was lost
		if object, _ := b.head(key); object.ETag == tagOf(receipt.Parts) {
			return nil
		}
	}
	return err
}

// tagOf returns the ETag that S3 gives an object of such parts.
func tagOf(parts []string) string {
	sums, _ := hex.DecodeString(strings.Join(parts, "")) // other tags match nothing
	return fmt.Sprintf("%x-%d", md5.Sum(sums), len(parts))
}

func (b *bucket) put(key string, data []byte) error {
	return b.putFrom(key, func() io.Reader { return bytes.NewReader(data) }, int64(len(data)))
}

// putFrom calls content for each pass over the bytes.
func (b *bucket) putFrom(key string, content func() io.Reader, size int64) error {
	sum, err := checksum(content())
	if err != nil {
		return err
	}
	options := b.newObject
	options.DisableContentSha256 = true
	if strings.HasSuffix(key, "/") { // as in Hadoop, the mark of a directory is never archived
		options.StorageClass, options.ContentEncoding = "", ""
	}
	return b.ask("write", key, func() error {
		_, err := b.client.PutObject(b.ctx, b.name, key, content(), size, sum, "", options)
		return err
	})
}

func (b *bucket) Write(url string, fill func(io.Writer) error) error {
	u := b.newUpload(keyOf(url), "")
	err := fill(u)
	if err == nil && u.receipt.Temp == "" {
		defer u.part.Close()
		return b.putFrom(u.key, u.part.Reader, u.part.Size())
	}
	if err == nil {
		_, err = u.Finish()
	}
	if err == nil {
		err = b.complete(u.key, u.receipt)
	}
	if err != nil {
		u.Abandon()
	}
	return err
}
