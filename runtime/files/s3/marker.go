package s3

import (
	"strings"

	"github.com/minio/minio-go/v7"
)

// markerSuffix ends the object by which EMRFS and s3n mark a directory: logs_$folder$ stands beside the keys of logs/.
const markerSuffix = "_$folder$"

func isMarker(key string) bool { return strings.HasSuffix(key, markerSuffix) }

// markersOf returns the key of a directory's marker if there is one.
// It lists, since asking for the object with an SSE-C key would fail if the marker was written without.
func (b *bucket) markersOf(key string) ([]string, error) {
	marker := key + markerSuffix
	first, err := b.objects(marker, true, 1)
	switch {
	case codeOf(err) == minio.AccessDenied: // a policy may allow only the keys inside the directory
		return nil, nil
	case err != nil || len(first) == 0 || first[0].Key != marker:
		return nil, err
	}
	return []string{marker}, nil
}

// isDirectory reports whether there is a key under a name, or a marker for it.
func (b *bucket) isDirectory(key string) (bool, error) {
	if found, err := b.hasAny(below(key)); found || err != nil {
		return found, err
	}
	markers, err := b.markersOf(key)
	return len(markers) > 0, err
}
