package storage

import (
	"pigc/runtime/job"
	"pigc/runtime/udf/jvm"
)

// JavaLoader returns the Spec of a user's LoadFunc. stored is the text of the schema that the loader finds, or "".
func JavaLoader(class jvm.Class, stored string) Spec {
	source := func(a Access) job.Source {
		return jvm.Source{Class: class, Path: a.Path, Directory: a.Directory, Schema: stored, Prunes: a.Prunes, Used: a.Used, Filter: a.Filter}
	}
	return Spec{Go: jvm.Loader{Class: class}, Splits: true, Source: source}
}

// JavaStorer returns the Spec of a user's StoreFunc. Each task writes a partition of its own, as under Hadoop.
func JavaStorer(class jvm.Class) Spec {
	sink := func(a Access) job.Sink { return jvm.Sink{Class: class, Path: a.Path, Directory: a.Directory} }
	return Spec{Go: jvm.Storer{Class: class}, Sink: sink, Family: class.Name}
}

// JavaSerializer returns the Spec of the class in a STREAM's INPUT.
func JavaSerializer(class jvm.Class, statement string) Spec {
	return Spec{Go: jvm.Serializer{Class: class, Statement: statement}, Splits: true}
}

// JavaDeserializer returns the Spec of the class in a STREAM's OUTPUT.
func JavaDeserializer(class jvm.Class) Spec { return Spec{Go: jvm.Deserializer{Class: class}} }
