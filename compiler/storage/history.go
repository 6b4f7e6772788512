package storage

import (
	"errors"

	"pigc/runtime/format/history"
)

func init() {
	add(Format{Names: []string{"JobHistoryLoader", piggybankStorage + "HadoopJobHistoryLoader"}, Load: loadHistory})
}

func loadHistory(use Use) (Spec, error) {
	if len(use.Args) > 0 {
		return Spec{}, errors.New("it takes no arguments")
	}
	return Spec{Go: history.Loader{}, Schema: use.ParseSchema("j:map[], m:map[], r:map[]")}, nil
}
