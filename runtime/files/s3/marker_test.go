package s3

import (
	"errors"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"pigc/runtime/files"
)

// withMarkers has a tree as EMRFS leaves it. In this file's texts, # stands for the suffix of a marker.
func withMarkers(t *testing.T) (*standIn, *files.Systems) {
	s := newStandIn(t)
	for key := range strings.FieldsSeq("logs# logs/empty# logs/full# logs/full/part logs/inner/# logs2#") {
		s.objects[strings.ReplaceAll(key, "#", markerSuffix)] = "text\n"
	}
	return s, s.connect(s.pairs(propertyKeys))
}

func TestMarkersAreDirectoriesInCommands(t *testing.T) {
	const all = "logs# logs/empty# logs/full/part logs/full# logs/inner/# logs2#"
	for _, c := range []struct{ command, output, fault, left string }{
		{"fs -ls -C -R logs", "logs/empty logs/full logs/full/part logs/inner", "", all},
		{"fs -ls -C -d logs*", "logs logs2", "", all},
		{"fs -test -d logs/empty", "", "", all},
		{"fs -mkdir -p logs/empty", "", "", all},
		{"cat logs/empty" + markerSuffix, "", "does not exist", all},
		{"fs -rm logs/empty", "", "is a directory", all},
		{"fs -rmdir logs/full", "", "not empty", all},
		{"fs -rmdir logs/empty logs/inner", "", "", "logs# logs/full/part logs/full# logs2#"},
		{"rm logs/full", "", "", "logs# logs/empty# logs/inner/# logs2#"},
		{"rmf logs", "", "", "logs2#"},
		{"mv logs old", "", "", "logs2# old/ old/empty/ old/full/ old/full/part old/inner/"},
		{"mv logs/full/part logs2", "", "", "logs# logs/empty# logs/full# logs/inner/# logs2/part logs2#"},
	} {
		t.Run(c.command, func(t *testing.T) {
			s, systems := withMarkers(t)
			output, err := s.run(systems, c.command)
			if c.fault == "" {
				s.must(err)
			} else {
				s.fails(err, c.fault)
			}
			s.equal(strings.Join(strings.Fields(output), " "), c.output)
			left := strings.Fields(strings.ReplaceAll(c.left, "#", markerSuffix))
			slices.Sort(left)
			s.equal(strings.Join(s.keys(), " "), strings.Join(left, " "))
		})
	}
}

func TestMarkersAreNeverLoaded(t *testing.T) {
	s, systems := withMarkers(t)
	resolver := &files.Resolver{Dir: "s3://shop/", Systems: systems}
	for location, want := range map[string]string{"logs": "s3://shop/logs/full/part", "logs/*": "s3://shop/logs/full/part", "logs/empty": "", "logs/e*": "", "logs2": ""} {
		inputs, err := resolver.Inputs(location)
		s.must(err)
		var paths []string
		for _, input := range inputs {
			paths = append(paths, input.Path)
		}
		s.equal(strings.Join(paths, " "), want)
	}
	_, err := resolver.Inputs("logs2" + markerSuffix)
	s.equal(errors.Is(err, fs.ErrNotExist), "true")
}

func TestMarkedDirectoryIsAnExistingOutput(t *testing.T) {
	s, systems := withMarkers(t)
	_, err := systems.Begin("s3://shop/logs/empty", false)
	s.fails(err, "exists")
}
