package storage

import (
	"errors"
	"regexp"

	"pigc/runtime/format/xml"
)

func init() { add(Format{Names: []string{piggybankStorage + "XMLLoader"}, Load: loadXML}) }

func loadXML(use Use) (Spec, error) {
	if len(use.Args) != 1 || !regexp.MustCompile(`^[\pL_][\pL\d_:.-]*$`).MatchString(use.Args[0]) {
		return Spec{}, errors.New("it takes one argument, the name of an element without its brackets")
	}
	return Spec{Go: xml.Loader{Name: use.Args[0]}}, nil
}
