package files

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"
)

// A partitioned output has its files in directories such as day=3/country=NO, as Hive, Spark and DuckDB lay them out.
// Its commit adds the partitions that it has written, and leaves the others.

// NullPartition is the value in a directory's name that stands for null.
const NullPartition = "__HIVE_DEFAULT_PARTITION__"

// A DirectoryKey is what the name of one directory says, without its escapes.
type DirectoryKey struct {
	Name, Value string
	Null        bool
}

// DirectoryKeys returns the keys of the directories directly above a file, the outermost first.
func DirectoryKeys(file string) (keys []DirectoryKey) {
	for _, directory := range slices.Backward(strings.Split(path.Dir(file), "/")) {
		name, text, isKey := strings.Cut(directory, "=")
		if !isKey || name == "" {
			break
		}
		keys = append(keys, DirectoryKey{unescape(name), unescape(text), text == NullPartition})
	}
	slices.Reverse(keys)
	return keys
}

func unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

// AppendEscaped adds a key's name or value to a path, with Hive's escapes.
// It also escapes the first letter of a text that some tool would take for null.
func AppendEscaped(path []byte, text string) []byte {
	const hex = "0123456789ABCDEF"
	for i := range len(text) {
		c := text[i]
		if c < ' ' || strings.IndexByte("\"#%'*/:=?\\\x7f{[]^", c) >= 0 || i == 0 && (text == NullPartition || strings.EqualFold(text, "null")) {
			path = append(path, '%', hex[c>>4], hex[c&15])
		} else {
			path = append(path, c)
		}
	}
	return path
}

// BeginPartitions starts a draft of a partitioned output, which may exist if it has the same keys.
func (s *Systems) BeginPartitions(path string, keys []string, overwrite bool) (Draft, error) {
	draft := Draft{Target: Canonical(path), Overwrite: overwrite, Keys: strings.Join(keys, ",")}
	if _, err := s.KeptPartitions(draft, nil); err != nil {
		return Draft{}, fmt.Errorf("cannot add partitions to %s: %w", path, err)
	}
	return s.begin(draft)
}

// KeptPartitions returns the files of a partitioned output that a commit of some receipts would leave.
// Its error is an [ErrPartitioned] if the output has other keys, or has a partition that the commit must not replace.
func (s *Systems) KeptPartitions(draft Draft, receipts []Receipt) (kept []Receipt, err error) {
	system, err := s.Of(draft.Target)
	if err != nil {
		return nil, err
	}
	present, err := contentsOf(system, draft.Target)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	written := map[string]string{} // the directories, by their keys
	for _, receipt := range receipts {
		written[fmt.Sprintf("%#v", DirectoryKeys(receipt.Name))] = path.Dir(receipt.Name)
	}
	for _, file := range present {
		if slices.ContainsFunc(strings.Split(file.Name, "/"), isHidden) {
			continue
		}
		keys, directory := DirectoryKeys(file.Name), path.Dir(file.Name)
		sameName := func(key DirectoryKey, name string) bool { return key.Name == name }
		switch successor := written[fmt.Sprintf("%#v", keys)]; {
		case len(keys) != strings.Count(file.Name, "/") || !slices.EqualFunc(keys, strings.Split(draft.Keys, ","), sameName):
			return nil, partitionError(fmt.Sprintf("it has %s, which is not in a partition by %s; put rmf above the STORE to replace it all", path.Join(path.Base(draft.Target), file.Name), draft.Keys))
		case successor == "":
			kept = append(kept, file)
		case !draft.Overwrite:
			return nil, partitionError(fmt.Sprintf("its partition %s already exists; --overwrite replaces the partitions that the job writes", directory))
		case successor != directory:
			return nil, partitionError(fmt.Sprintf("its partition %s has the same key as %s, the name that pigc writes; rename or remove that directory", directory, successor))
		}
	}
	return kept, nil
}

// ErrPartitioned is the cause of an error about what a partitioned output holds already.
var ErrPartitioned = errors.New("the partitions do not fit the output")

type partitionError string

func (e partitionError) Error() string { return string(e) }
func (partitionError) Unwrap() error   { return ErrPartitioned }

// Replaces returns a test of whether a commit of some receipts removes a name that is below the draft's Target.
func (d Draft) Replaces(receipts []Receipt) func(name string) bool {
	written := partitionsOf(receipts)
	return func(name string) bool {
		_, isWritten := slices.BinarySearch(written, path.Dir(name))
		return d.Keys == "" || isWritten || name == Success || isMark(name)
	}
}

// Tag is in the name of each file of a partitioned draft, since other runs may write beside it.
func (d Draft) Tag() string { return strings.ToLower(d.ID[:8]) }

func partitionsOf(receipts []Receipt) (directories []string) {
	for _, receipt := range receipts {
		directories = append(directories, path.Dir(receipt.Name))
	}
	slices.Sort(directories)
	return slices.Compact(directories)
}

// publishPartitions moves each partition of the sealed directory into the output, by a rename of its own.
// The mark of success goes first and comes last, so that it never stands by some of them.
func (s Staging) publishPartitions(draft Draft, sealed string, receipts []Receipt, side []SideFile) error {
	if _, err := s.Tree.Lstat(draft.Target); errors.Is(err, fs.ErrNotExist) {
		first := draft
		first.Overwrite = false
		if err := s.publish(first, sealed); !errors.Is(err, errTaken) {
			return err
		}
	}
	if err := s.removeMarks(draft); err != nil {
		return err
	}
	var partitions []Draft
	names := partitionsOf(receipts)
	for i, name := range names {
		partition := draft
		partition.Target = Join(draft.Target, name)
		if err := s.movePartition(partition, Join(sealed, name)); err != nil {
			return fmt.Errorf("its partition %s: %s; %d of its %d partitions are in place", name, Cause(err).Error(), i, len(names))
		}
		partitions = append(partitions, partition)
	}
	if err := s.syncDirectories(draft, directoriesOf(Draft{Staging: draft.Target}, receipts)); err != nil {
		return err
	}
	for _, file := range side {
		if err := s.Tree.Rename(Join(sealed, file.Name), Join(draft.Target, file.Name)); err != nil {
			return err
		}
	}
	if err := s.syncDirectories(draft, []string{draft.Target}); err != nil {
		return err
	}
	for _, partition := range partitions {
		s.dropAside(partition)
	}
	_ = s.Tree.RemoveAll(sealed) // a leftover is hidden
	return nil
}

func (s Staging) movePartition(partition Draft, from string) error {
	if err := s.Tree.MkdirAll(Dir(partition.Target)); err != nil {
		return err
	}
	if entries, err := s.Tree.List(partition.Target); err == nil && !slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return !isHidden(entry.Name()) }) {
		partition.Overwrite = true // it has no rows
	}
	return s.takeName(partition, from)
}

func (s Staging) removeMarks(draft Draft) error {
	entries, err := s.Tree.List(draft.Target)
	if err != nil {
		return err
	}
	for _, name := range append([]string{Success}, marksAmong(entries)...) {
		if err := s.Tree.RemoveAll(Join(draft.Target, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return s.syncDirectories(draft, []string{draft.Target})
}
