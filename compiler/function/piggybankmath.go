package function

import (
	"slices"

	"pigc/runtime/builtin"
	"pigc/runtime/piggybank"
)

func piggybankMaths() []Function {
	return slices.Concat([]Function{
		overloaded("math.EXPM1", piggybank.Expm1),
		overloaded("math.LOG1P", piggybank.Log1p),
		overloaded("math.RINT", piggybank.Rint),
		overloaded("math.toDegrees", piggybank.ToDegrees),
		overloaded("math.toRadians", piggybank.ToRadians),
		overloaded("math.POW", builtin.Pow),
		overloaded("math.ATAN2", piggybank.Atan2),
		overloaded("math.HYPOT", piggybank.Hypot),
		overloaded("math.IEEEremainder", piggybank.Remainder),
		overloaded("math.nextAfter", piggybank.NextAfterUntyped, piggybank.NextAfterFloat, piggybank.NextAfterDouble),
		overloaded("math.FloatNextAfter", piggybank.NextAfterFloat),
		overloaded("math.DoubleNextAfter", piggybank.NextAfterDouble),
		// As in Pig, only untyped values are scaled, and typed ones go to MAX.
		overloaded("math.SCALB", piggybank.Scalb, piggybank.MaxFloat, piggybank.MaxDouble),
	},
		mathClasses("MAX", "Max", piggybank.MaxInt, piggybank.MaxLong, piggybank.MaxFloat, piggybank.MaxDouble),
		mathClasses("MIN", "Min", piggybank.MinInt, piggybank.MinLong, piggybank.MinFloat, piggybank.MinDouble),
		mathClasses("SIGNUM", "Signum", piggybank.SignumFloat, piggybank.SignumDouble),
		mathClasses("ULP", "Ulp", piggybank.UlpFloat, piggybank.UlpDouble),
		mathClasses("NEXTUP", "Nextup", piggybank.NextUpFloat, piggybank.NextUpDouble),
		mathClasses("copySign", "CopySign", piggybank.CopySignFloat, piggybank.CopySignDouble),
		mathClasses("getExponent", "GetExponent", piggybank.ExponentFloat, piggybank.ExponentDouble),
	)
}

// mathClasses returns a function and the class behind each of its forms, such
// as FloatMax. The forms are for ever wider numbers, up to doubles.
func mathClasses(name, suffix string, forms ...any) []Function {
	classes := []Function{overloaded("math."+name, forms...)}
	prefixes := []string{"Int", "Long", "Float", "Double"}
	for i, prefix := range prefixes[len(prefixes)-len(forms):] {
		classes = append(classes, overloaded("math."+prefix+suffix, forms[i]))
	}
	return classes
}
