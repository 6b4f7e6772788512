package files

import (
	"reflect"
	"testing"
)

func TestAKeySurvivesTheNameOfItsDirectory(t *testing.T) {
	for text, spelt := range map[string]string{
		"a b+é": "a b+é", "a/b=%41\n": "a%2Fb%3D%2541%0A", "NULL": "%4EULL", NullPartition: "%5F" + NullPartition[1:],
	} {
		path := "/data/run=1/views/" + string(AppendEscaped(nil, "a::k")) + "=" + string(AppendEscaped(nil, text)) + "/none=" + NullPartition + "/part"
		want := []DirectoryKey{{"a::k", text, false}, {"none", NullPartition, true}}
		if got := DirectoryKeys(path); !reflect.DeepEqual(got, want) || string(AppendEscaped(nil, text)) != spelt {
			t.Errorf("%s has the keys %v", path, got)
		}
	}
}
