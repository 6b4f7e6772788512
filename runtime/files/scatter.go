package files

import (
	"errors"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
)

// A Scatter writes any number of files of a draft, a piece at a time, with one open at once.
// Only the disk can add to a file cheaply, so the files of a remote draft grow there until Finish.
type Scatter struct {
	systems      *Systems
	draft, local Draft
	receipts     map[string]Receipt // of the local files
	folded       map[string]string  // their names, by their small letters
}

// Scatter starts one attempt at some files of a draft. Those of a remote one wait in the directory tmp.
func (s *Systems) Scatter(draft Draft, tmp string) (_ *Scatter, err error) {
	local := draft
	if !IsLocal(draft.Target) {
		local, err = Scratch(tmp)
		if err != nil {
			return nil, err
		}
	}
	return &Scatter{s, draft, local, map[string]Receipt{}, map[string]string{}}, nil
}

// Append adds bytes to a file, which it creates if they are the first.
func (s *Scatter) Append(name string, data []byte) error {
	name = s.spelling(name)
	receipt, started := s.receipts[name]
	if !started {
		unsynced := s.local
		unsynced.Durable = false // Finish syncs each file once, when it is whole
		attempt, err := s.systems.Create(unsynced, name)
		if err != nil {
			return err
		}
		_, failure := attempt.Write(data)
		s.receipts[name], err = attempt.Finish()
		return errors.Join(failure, err)
	}
	file, err := os.OpenFile(s.local.Staged(receipt).Path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if s.local.Durable {
		writeBack(file, receipt.Size, receipt.Size+int64(len(data)))
	}
	receipt.Size += int64(len(data))
	s.receipts[name] = receipt
	return errors.Join(err, file.Close())
}

// spelling returns the name that a file was created with. On a disk that ignores case, two names may be one file.
func (s *Scatter) spelling(name string) string {
	first, known := s.folded[strings.ToLower(name)]
	if !known {
		s.folded[strings.ToLower(name)] = name
	} else if first != name {
		a, _ := os.Stat(Join(s.local.Staging, first))
		if b, err := os.Stat(Join(s.local.Staging, name)); err == nil && os.SameFile(a, b) {
			return first
		}
	}
	return name
}

// Finish returns a receipt for each file.
func (s *Scatter) Finish() (receipts []Receipt, err error) {
	grown := slices.Collect(maps.Values(s.receipts))
	if s.local == s.draft {
		return grown, s.sync(grown)
	}
	var lock sync.Mutex
	err = InParallel(grown, func(local Receipt) error {
		receipt, err := s.send(local)
		lock.Lock()
		defer lock.Unlock()
		receipts = append(receipts, receipt)
		return err
	})
	return receipts, err
}

func (s *Scatter) sync(grown []Receipt) error {
	if !s.local.Durable {
		return nil
	}
	return InParallel(grown, func(r Receipt) error { return SyncLocal(s.local.Staged(r).Path) })
}

func (s *Scatter) send(local Receipt) (Receipt, error) {
	attempt, err := s.systems.Create(s.draft, local.Name)
	if err != nil {
		return Receipt{}, err
	}
	err = s.systems.Use(s.local.Staged(local), func(file Reader) error {
		_, err := io.Copy(attempt, file)
		return err
	})
	if err != nil {
		attempt.Abandon()
		return Receipt{}, err
	}
	return attempt.Finish()
}

// Close removes what waited on the disk, whether or not it was finished.
func (s *Scatter) Close() {
	if s.local != s.draft {
		_ = Disk.Discard(s.local) // a leftover is hidden, and harms no later run
	}
}
