// Package remote has what the drivers of all remote file systems need.
//
// A [Link] is the way to one server. It is impatient until the server has first answered, since a fault is
// then most likely a wrong address. From then on it takes a fault for a passing one, and tries again for a minute.
// A [Reader] makes a file of a function that fetches a range of bytes, and a [Buffer] holds a part of an upload.
// Both keep within the memory budget.
package remote

import (
	"context"
	"net"
	"sync/atomic"
	"time"

	"github.com/cenkalti/backoff/v5"

	"pigc/runtime/job/property"
)

const (
	briefPatience = 2 * time.Second
	briefSilence  = 5 * time.Second
	longSilence   = time.Minute
	longestPause  = 3 * time.Second
)

// A Link dials a server, and repeats what fails on the way to it.
type Link struct {
	passing  func(error) bool
	patience time.Duration
	answered atomic.Bool
}

// NewLink takes the test of whether an error may pass.
func NewLink(settings property.Values, passing func(error) bool) (*Link, error) {
	seconds, err := settings.Number("pigc.fs.retry.seconds", 60)
	return &Link{passing: passing, patience: time.Duration(min(seconds, 1<<30)) * time.Second}, err
}

// Answered notes that the address is that of a server.
func (l *Link) Answered() { l.answered.Store(true) }

// Patience returns how long a fault may last, once the server has answered.
func (l *Link) Patience() time.Duration { return l.patience }

// Retry calls try, with growing pauses, until it succeeds, fails for good or has failed for too long.
// It makes the first call even if ctx is done.
func (l *Link) Retry(ctx context.Context, try func() error) error {
	var firstFault time.Time
	var last error
	// The library caps a pause before it adds up to a third at random.
	pauses := &backoff.ExponentialBackOff{InitialInterval: 75 * time.Millisecond, RandomizationFactor: 0.33, Multiplier: 2, MaxInterval: longestPause * 3 / 4}
	_, _ = backoff.Retry(ctx, func() (struct{}, error) {
		last = try()
		if firstFault.IsZero() {
			firstFault = time.Now()
		}
		if last != nil && (!l.passing(last) || time.Since(firstFault) >= l.currentPatience()) {
			return struct{}{}, backoff.Permanent(last)
		}
		return struct{}{}, last
	}, backoff.WithBackOff(pauses), backoff.WithMaxElapsedTime(0))
	return last // which says more than that ctx is done
}

func (l *Link) currentPatience() time.Duration {
	if l.answered.Load() {
		return l.patience
	}
	return briefPatience
}

// Dial returns a connection that fails when nothing has passed over it for too long.
func (l *Link) Dial(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := (&net.Dialer{Timeout: briefSilence}).DialContext(ctx, network, address)
	if err != nil {
		return nil, err
	}
	return watched{conn, l}, nil
}

type watched struct {
	net.Conn
	link *Link
}

func (w watched) Read(data []byte) (int, error) {
	w.extend()
	return w.Conn.Read(data)
}

func (w watched) Write(data []byte) (int, error) {
	w.extend()
	return w.Conn.Write(data)
}

func (w watched) extend() {
	silence := briefSilence
	if w.link.answered.Load() {
		silence = longSilence
	}
	_ = w.SetDeadline(time.Now().Add(silence)) // it fails if the connection is closed, and so will its use
}

// ForCleanUp returns a context for Retry that outlasts a cancelled run, but waits little for a server that is lost.
func ForCleanUp(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), 8*time.Second)
}
