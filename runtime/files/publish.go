package files

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
)

// A Keeper is a Tree that can do better against a kill. The disk is one.
type Keeper interface {
	Tree
	// Hold makes a hidden directory in parent, which a later run removes if this process dies before Release.
	Hold(parent string) (directory string, err error)
	Release(directory string) error
	// Exchange swaps two paths in one step, on the disks that can.
	Exchange(a, b string) error
}

var errTaken = errors.New("another process, such as another run, created it after the job started")

// publish gives the sealed directory the name of the output. What it overwrites ends up where Discard finds it,
// but only once a power cut can no longer take the new name away.
func (s Staging) publish(draft Draft, sealed string) error {
	if err := s.takeName(draft, sealed); err != nil {
		return err
	}
	if err := s.syncDirectories(draft, draft.directoriesAbove()); err != nil {
		_ = s.Tree.Rename(sealed, draft.aside()) // after an exchange, that is the old data
		err = fmt.Errorf("it is in place, but may not survive a power cut: %s", Cause(err).Error())
		if _, absent := s.Tree.Lstat(draft.aside()); absent == nil {
			err = fmt.Errorf("%w; the old data is now in %s", err, draft.aside())
		}
		return err
	}
	if draft.Overwrite {
		s.dropAside(draft)
	}
	return nil
}

func (s Staging) takeName(draft Draft, sealed string) (err error) {
	if !draft.Overwrite {
		err = s.Tree.Rename(sealed, draft.Target)
		if errors.Is(err, fs.ErrExist) {
			return errTaken
		}
		return err
	}
	for range 3 { // another run may take the name while it is free
		err = s.replace(draft, sealed)
		if !errors.Is(err, fs.ErrExist) {
			break
		}
	}
	return err
}

// directoriesAbove returns those that gain a name by the commit: from the output's parent up to the one that was there at the start.
func (d Draft) directoriesAbove() []string {
	existing := Dir(cmp.Or(d.Held, d.Staging))
	directories := []string{Dir(d.Target)}
	for directory := Dir(d.Target); directory != existing && directory != Dir(directory); directory = Dir(directory) {
		directories = append(directories, Dir(directory))
	}
	return directories
}

// replace takes one step if it can. Otherwise the old data steps aside, and comes back if the new cannot take its place.
func (s Staging) replace(draft Draft, sealed string) error {
	if keeper, ok := s.Tree.(Keeper); ok && keeper.Exchange(sealed, draft.Target) == nil {
		return nil
	}
	_, err := s.Tree.Lstat(draft.Target)
	if err == nil {
		s.dropAside(draft)
		err = s.Tree.Rename(draft.Target, draft.aside())
	}
	if errors.Is(err, fs.ErrNotExist) {
		return s.Tree.Rename(sealed, draft.Target)
	} else if err != nil {
		return err
	}
	err = s.Tree.Rename(sealed, draft.Target)
	if err != nil && !errors.Is(err, fs.ErrExist) && s.Tree.Rename(draft.aside(), draft.Target) != nil {
		return fmt.Errorf("%w; the old data is now in %s", Cause(err), draft.aside())
	}
	return err
}

// aside is outside the draft, since after a kill it may be the only copy. It is the same for every run, so that the next finds it.
func (d Draft) aside() string {
	return Join(Dir(d.Target), stagingPrefix+"old-"+filepath.Base(d.Target))
}

// dropAside is only for when the output is there. It renames first, so that what is aside is always whole.
func (s Staging) dropAside(draft Draft) {
	if s.Tree.Rename(draft.aside(), draft.Staging) == nil {
		_ = s.Tree.RemoveAll(draft.Staging) // Discard tries again
	}
}

// An Adopter is a System on which a draft can publish a directory that another program has written.
type Adopter interface {
	// Adopt commits the directory with a name in the draft's Staging directory.
	Adopt(draft Draft, name string) error
}

// Adopt makes Staging an [Adopter].
func (s Staging) Adopt(draft Draft, name string) error {
	sealed := draft.Staging + sealedSuffix
	if err := s.Tree.Rename(Join(draft.Staging, name), sealed); err != nil {
		return err
	}
	if err := s.Tree.RemoveAll(draft.Staging); err != nil {
		return err
	}
	return s.publish(draft, sealed)
}
