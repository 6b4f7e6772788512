package function

import (
	"strings"
	"testing"

	"pigc/compiler/types"
)

func TestJDKFindsOverloads(t *testing.T) {
	for signature, want := range map[string]*types.Type{
		"java.lang.Math.pow(double, double)":         types.Double,
		"java.lang.Math.round(double)":               types.Long,
		"java.lang.StrictMath.round(float)":          types.Int,
		"java.lang.String.length(String)":            types.Int,
		"java.util.Arrays.toString(int[])":           types.Chararray,
		"java.net.URLDecoder.decode(String, String)": types.Chararray,
	} {
		if form := JDK(signature); form == nil || form.Result != want {
			t.Errorf("%s: got %+v, want a result of type %v", signature, form, want)
		}
	}
	if form := JDK("java.lang.Math.pow(int, int)"); form != nil {
		t.Errorf("got %+v for a method that Java lacks", form)
	}
}

func TestJDKSignaturesNameEveryParameter(t *testing.T) {
	for _, signature := range JDKSignatures() {
		_, params, _ := strings.Cut(signature, "(")
		names := strings.FieldsFunc(params, func(r rune) bool { return strings.ContainsRune(", )", r) })
		if form := JDK(signature); len(names) != len(form.Params) || form.Result == nil {
			t.Errorf("%s does not describe %+v", signature, form)
		}
	}
}
