package hdfs

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"slices"
	"sync"

	"github.com/colinmarc/hdfs/v2"

	"pigc/runtime/files"
	"pigc/runtime/files/remote"
)

// The client would take the stripes of such a file for its bytes.
var errErasureCoded = errors.New("pigc cannot use erasure coding; choose a directory with replication")

func checkLayout(info fs.FileInfo) error {
	if info.Sys().(*hdfs.FileStatus).GetEcPolicy() != nil {
		return errErasureCoded
	}
	return nil
}

// checkDirectory refuses one whose new files would be erasure coded.
func (s *system) checkDirectory(url string) error {
	info, err := s.Stat(url)
	if err != nil {
		return err
	}
	return checkLayout(info)
}

// A source keeps the readers that are between two fetches, since each knows where the file's blocks are.
type source struct {
	*system
	file files.File

	lock sync.Mutex
	idle []cursor
}

type cursor struct {
	*hdfs.FileReader
	at int64
}

func (s *system) Open(file files.File) (files.Reader, error) {
	from := &source{system: s, file: file}
	return remote.NewReader(s.ctx, s.room.Budget, file, from.fetch, from.close), nil
}

// fetch goes on from where a cut connection left off.
func (s *source) fetch(ctx context.Context, data []byte, offset int64) error {
	return s.fault("read", s.file.Path, s.link.Retry(ctx, func() error {
		reader, err := s.readerAt(offset)
		if err != nil {
			return err
		}
		n, err := io.ReadFull(reader, data)
		data, offset = data[n:], offset+int64(n)
		if err != nil {
			_ = reader.Close()
			return err
		}
		s.lock.Lock()
		defer s.lock.Unlock()
		s.idle = append(s.idle, cursor{reader, offset})
		return nil
	}))
}

// readerAt prefers a reader that stands at the offset, and so keeps its connection.
func (s *source) readerAt(offset int64) (reader *hdfs.FileReader, err error) {
	s.lock.Lock()
	if len(s.idle) > 0 {
		i := max(0, slices.IndexFunc(s.idle, func(c cursor) bool { return c.at == offset }))
		reader = s.idle[i].FileReader
		if s.idle[i].at != offset {
			// The client's short way forward miscounts after a file's first block, so go back, which drops the connection.
			_, err = reader.Seek(0, io.SeekStart)
		}
		s.idle = slices.Delete(s.idle, i, i+1)
	}
	s.lock.Unlock()
	if reader == nil {
		reader, err = s.open()
	}
	if err == nil {
		_, err = reader.Seek(offset, io.SeekStart)
	}
	return reader, err
}

func (s *source) open() (*hdfs.FileReader, error) {
	_, path := files.SplitRoot(s.file.Path)
	reader, err := s.client.Open(path)
	if err != nil {
		return nil, err
	}
	if err := checkLayout(reader.Stat()); err != nil {
		return nil, err
	}
	// The first read asks for the file's blocks by its path, so the file is checked after that.
	if _, err := reader.Read(nil); err != nil && err != io.EOF {
		return nil, err
	}
	info, err := s.client.Stat(path)
	if err != nil {
		return nil, err
	}
	if !s.isListed(reader.Stat()) || !s.isListed(info) {
		return nil, files.ErrChanged
	}
	return reader, nil
}

func (s *source) isListed(info fs.FileInfo) bool {
	listed := s.file.Version
	return info.Size() >= s.file.Size && (listed == files.Version{} || listed == status{info.(*hdfs.FileInfo)}.Version())
}

func (s *source) close() {
	for _, reader := range s.idle {
		_ = reader.Close() // it was only read
	}
	s.idle = nil
}

// recoveryInProgress is the answer for a file whose writer died over a minute ago, such as an earlier attempt at a task.
const recoveryInProgress = "org.apache.hadoop.hdfs.protocol.RecoveryInProgressException"

type hdfsError interface {
	error
	hdfs.Error
}

func (s *system) CreateNew(url string, durable bool) (files.NewFile, error) {
	var file *hdfs.FileWriter
	err := s.ask("create", url, func(path string) (err error) {
		file, err = s.client.CreateFile(path, int(s.replicas), s.blockSize, 0o666&^s.umask)
		if refusal, ok := errors.AsType[hdfsError](err); ok && refusal.Exception() == recoveryInProgress {
			return fs.ErrExist
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	s.room.Budget.Charge(writerBytes)
	return &writer{system: s, url: url, file: file, durable: durable, blockSize: s.blockSize, charged: writerBytes}, nil
}

// Append asks only once for the file, since a lost answer leaves this client with its lease.
func (s *system) Append(url string, fill func(io.Writer) error) error {
	info, err := s.Stat(url)
	if err == nil {
		err = checkLayout(info)
	}
	if err != nil {
		return s.fault("append", url, err)
	}
	_, path := files.SplitRoot(url)
	file, err := s.client.Append(path)
	if err != nil {
		return s.fault("append", url, err)
	}
	end := &writer{system: s, url: url, file: file, durable: s.durable, blockSize: info.(status).BlockSize(), size: info.Size()}
	err = fill(end)
	if err == nil && s.durable {
		err = end.Sync()
	}
	return errors.Join(err, end.Close())
}

type writer struct {
	system  *system
	url     string
	file    *hdfs.FileWriter
	durable bool

	blockSize, size int64
	charged         int64 // to the budget
}

// The client copies each write whole, so it is given a packet at a time. It keeps a few until they are confirmed.
const (
	packetSize  = 64 << 10
	writerBytes = 8 * packetSize
)

// Write syncs each block of a durable file before it starts the next, since a sync reaches only the open block.
// It never passes on an empty write, for which the client would start a block that can never be complete.
func (w *writer) Write(data []byte) (written int, err error) {
	for written < len(data) {
		used := w.size % w.blockSize
		if used == 0 && w.durable {
			if err := w.Sync(); err != nil {
				return written, err
			}
		}
		rest := data[written:]
		n, err := w.file.Write(rest[:min(int64(len(rest)), w.blockSize-used, packetSize)])
		written, w.size = written+n, w.size+int64(n)
		if err != nil {
			return written, w.system.fault("write", w.url, err)
		}
	}
	return written, nil
}

func (w *writer) Sync() error { return w.system.fault("write", w.url, w.file.Sync()) }

// Close waits until the name node has heard of the last block. No other fault is safe to repeat.
func (w *writer) Close() error {
	w.system.room.Budget.Charge(-w.charged)
	w.charged = 0
	var err error
	_ = w.system.link.Retry(w.system.ctx, func() error {
		if err = w.file.Close(); hdfs.IsErrReplicating(err) {
			return err
		}
		return nil
	})
	return w.system.fault("write", w.url, err)
}
