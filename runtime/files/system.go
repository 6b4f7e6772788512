package files

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"sync"
	"time"

	"pigc/runtime/job/property"
	"pigc/runtime/system/memory"
)

// A System is the local disk, one HDFS or one bucket. It takes paths as a [Resolver] returns them,
// and is safe for concurrent use. An error about a path that leads to nothing is an [fs.ErrNotExist].
type System interface {
	// Stat follows links, as does the Info of what List returns, which is in name order.
	Stat(path string) (fs.FileInfo, error)
	List(directory string) ([]fs.DirEntry, error)
	// Open returns a Reader that fails rather than give bytes of another Version of the file.
	Open(file File) (Reader, error)

	// Write creates or replaces a file, and the directories above it.
	Write(path string, fill func(io.Writer) error) error
	MkdirAll(directory string) error
	// Rename replaces a file that is in the way. Its error is [errors.ErrUnsupported] if only a copy would do.
	Rename(from, to string) error
	// Remove removes a file, and RemoveAll a directory with all that is in it. A bucket may have both under one name.
	// Of a link, either removes only the link.
	Remove(file string) error
	RemoveAll(directory string) error
	RemoveEmpty(directory string) error
	// Change sets the permissions of a file, and its time unless that is zero.
	Change(path string, mode fs.FileMode, modified time.Time) error

	Drafter
}

// A Trasher is a System that may keep what is removed for a while.
type Trasher interface {
	// Trash moves a file or directory to the trash, and returns its new path.
	// It does nothing, and returns "", if there is no trash or the path is in it.
	Trash(path string) (string, error)
}

// An Owned is a System whose files have a user and a group.
type Owned interface {
	// SetOwner leaves the user or the group as it is if its name is "".
	SetOwner(path, user, group string) error
}

// An Appender is a System whose files can grow.
type Appender interface {
	Append(file string, fill func(io.Writer) error) error
}

// A Replicated is a System that keeps some copies of each file.
type Replicated interface {
	SetReplicas(file string, replicas int) error
	// HasReplicas reports whether each block of a file has just so many by now.
	HasReplicas(file string, replicas int) (bool, error)
}

// A Buffered is a System that holds bytes on their way.
type Buffered interface {
	// SetRoom is called once, before the System is used.
	SetRoom(Room)
}

// Room is where a System may hold bytes.
type Room struct {
	Budget *memory.Budget
	Tmp    string // the directory for what the budget refuses
}

// A Reader is an open file. Only ReadAt is safe for concurrent use.
type Reader interface {
	io.ReadSeekCloser
	io.ReaderAt
}

// A Driver connects to the system at a root, such as hdfs://namenode:8020 or s3a://bucket.
// Its work ends when ctx does. If the System is an [io.Closer], it is closed after use.
type Driver func(ctx context.Context, root string, settings property.Values) (System, error)

var drivers = map[string]Driver{}

// Register is for the init function of a driver's package, so that a job links only those it imports.
func Register(name string, driver Driver) { drivers[name] = driver }

// Systems are those of one run or one compile, each connected when it is first used.
// They depend only on the properties and the environment, so another process can make the same.
// A nil *Systems has only the local disk.
type Systems struct {
	// Room may be changed before the first use.
	Room Room

	ctx        context.Context
	properties map[string]string

	lock      sync.Mutex
	connected map[string]connection
}

// A connection keeps its error too, so that a wrong address is waited for once.
type connection struct {
	system System
	err    error
}

// NewSystems keeps the map of properties. After a change to it, call Close.
func NewSystems(ctx context.Context, properties map[string]string) *Systems {
	const outsideAJob = 256 << 20
	return &Systems{Room: Room{Budget: memory.NewBudget(outsideAJob, 1)}, ctx: ctx, properties: properties, connected: map[string]connection{}}
}

// ErrOffline is the error of nil Systems for a remote path.
var ErrOffline = errors.New("this command does not connect to remote file systems")

// Of returns the system that holds a resolved path.
func (s *Systems) Of(path string) (System, error) {
	if IsLocal(path) {
		return Disk, nil
	}
	root, _ := SplitRoot(path)
	if s == nil {
		return nil, fmt.Errorf("%s: %w", path, ErrOffline)
	}
	if strings.HasSuffix(root, "://") {
		return nil, fmt.Errorf("%s names no host, and %s does not supply one; set that property, or HADOOP_CONF_DIR", path, property.DefaultFS)
	}
	driver, err := driverFor(schemeOf(root))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	s.lock.Lock()
	defer s.lock.Unlock()
	c, tried := s.connected[Canonical(root)]
	if !tried {
		c.system, c.err = driver(s.ctx, root, s.properties)
		if buffered, ok := c.system.(Buffered); ok && c.err == nil {
			buffered.SetRoom(s.Room)
		}
		s.connected[Canonical(root)] = c
	}
	if c.err != nil {
		return nil, fmt.Errorf("cannot use %s: %s", root, c.err.Error()) // which must not pass for a missing file
	}
	return c.system, nil
}

// Properties returns those of the run.
func (s *Systems) Properties() property.Values {
	if s == nil {
		return nil
	}
	return s.properties
}

// Close ends the connections. A later use makes new ones, from the properties as they are then.
func (s *Systems) Close() {
	if s == nil {
		return
	}
	s.lock.Lock()
	defer s.lock.Unlock()
	for _, c := range s.connected {
		if closer, ok := c.system.(io.Closer); ok {
			_ = closer.Close() // all that was written has been confirmed
		}
	}
	clear(s.connected)
}

// Open opens a file for reading.
func (s *Systems) Open(file File) (Reader, error) {
	system, err := s.Of(file.Path)
	if err != nil {
		return nil, err
	}
	return system.Open(file)
}

// Use opens a file for the length of one call.
func (s *Systems) Use(file File, use func(Reader) error) error {
	reader, err := s.Open(file)
	if err != nil {
		return err
	}
	defer func() { _ = reader.Close() }() // it was only read
	return use(reader)
}

// Exists reports whether something is known to be at a resolved path.
func (s *Systems) Exists(path string) bool {
	system, err := s.Of(path)
	if err == nil {
		_, err = system.Stat(path)
	}
	return err == nil
}

// ReadFile returns all of a file.
func (s *Systems) ReadFile(path string) (content []byte, err error) {
	system, err := s.Of(path)
	if err != nil {
		return nil, err
	}
	info, err := system.Stat(path)
	if err != nil {
		return nil, err
	}
	err = s.Use(Listed(path, info), func(r Reader) error {
		content, err = io.ReadAll(r)
		return err
	})
	return content, err
}

func driverFor(scheme string) (Driver, error) {
	name := DriverOf(scheme)
	if drivers[name] == nil {
		return nil, fmt.Errorf("this job was built without %s://; build it again with --with %s, or use --map-path", scheme, name)
	}
	return drivers[name], nil
}
