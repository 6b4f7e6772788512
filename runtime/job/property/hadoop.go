package property

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/charmap"
)

// An element is a configuration, a property, an XInclude or its fallback.
type element struct {
	XMLName xml.Name
	Href    string `xml:"href,attr"`

	NameAttribute  string  `xml:"name,attr"`
	ValueAttribute *string `xml:"value,attr"`
	FinalAttribute string  `xml:"final,attr"`
	Name           string  `xml:"name"`
	Value          string  `xml:"value"`
	Final          string  `xml:"final"`

	Children []element `xml:",any"`
}

// A hadoopReader reads Hadoop's XML files. A later file wins, unless an earlier one has marked the property as final.
type hadoopReader struct {
	values      Values
	final       map[string]bool
	directories []string // where an include is looked for first, as on a class path
	open        []string // the files that are being read
}

// ReadHadoop reads files in the XML format of Hadoop's configuration, each from the first directory that has it, and those that they include.
func ReadHadoop(directories []string, names ...string) (Values, error) {
	r := &hadoopReader{values: Values{}, final: map[string]bool{}, directories: directories}
	for _, name := range names {
		path := find(directories, name)
		if path == "" {
			continue
		}
		if err := r.readFile(path); err != nil {
			return nil, fmt.Errorf("cannot read Hadoop's configuration: %w", err)
		}
	}
	return r.values, nil
}

func (r *hadoopReader) readFile(path string) error {
	if slices.Contains(r.open, path) {
		return fmt.Errorf("%s includes itself", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // it was only read
	decoder := xml.NewDecoder(file)
	decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { // what is not UTF-8 is declared as Latin-1 or ASCII
		return charmap.ISO8859_1.NewDecoder().Reader(text), nil
	}
	var root element
	if err := decoder.Decode(&root); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	r.open = append(r.open, path)
	defer func() { r.open = r.open[:len(r.open)-1] }()
	return r.read(root)
}

func (r *hadoopReader) read(e element) error {
	switch e.XMLName.Local {
	case "property":
		r.setProperty(e)
		return nil
	case "include":
		return r.include(e)
	}
	for _, child := range e.Children {
		if err := r.read(child); err != nil {
			return err
		}
	}
	return nil
}

func (r *hadoopReader) setProperty(e element) {
	key := Name(strings.TrimSpace(cmp.Or(e.Name, e.NameAttribute)))
	if key == "" || r.final[key] {
		return
	}
	r.final[key] = cmp.Or(e.Final, e.FinalAttribute) == "true"
	if e.Value != "" { // an empty element leaves the earlier value
		r.values.Set(key, e.Value)
	} else if e.ValueAttribute != nil {
		r.values.Set(key, *e.ValueAttribute)
	}
}

func (r *hadoopReader) include(e element) error {
	from, path := r.open[len(r.open)-1], e.Href
	if address, err := url.Parse(path); err == nil && address.Scheme == "file" {
		path = cmp.Or(address.Path, address.Opaque)
	} else if !filepath.IsAbs(path) {
		path = cmp.Or(find(r.directories, path), filepath.Join(filepath.Dir(from), path))
	}
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return r.readFile(filepath.Clean(path))
	}
	for _, child := range e.Children {
		if child.XMLName.Local == "fallback" {
			return r.read(child)
		}
	}
	return fmt.Errorf("%s includes %s, which is missing", from, e.Href)
}
