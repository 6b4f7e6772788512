package value

import (
	"errors"
	"fmt"
	"strings"
)

// ShowCall shows a call of a user's function with its arguments, for a message.
func ShowCall(function string, args ...Any) string {
	shown := make([]string, len(args))
	for i, arg := range args {
		switch {
		case arg.IsNull():
			shown[i] = "null"
		case arg.isText():
			shown[i] = fmt.Sprintf("'%.200s'", arg.Text())
		case arg.kind == KindBag && arg.Bag().Len() > 20:
			shown[i] = fmt.Sprintf("a bag of %d rows", arg.Bag().Len())
		default:
			shown[i] = fmt.Sprintf("%.200s", arg)
		}
	}
	return function + "(" + strings.Join(shown, ", ") + ")"
}

type callError struct {
	call  string
	cause error
}

func (e *callError) Error() string { return e.call + " failed: " + e.cause.Error() }

// FailCall ends the job because of a call of a user's function.
func FailCall(cause error, function string, args ...Any) {
	Check(&callError{ShowCall(function, args...), cause})
}

// Cause returns what was given to FailCall, or else err itself.
func Cause(err error) error {
	if call, ok := errors.AsType[*callError](err); ok {
		return call.cause
	}
	return err
}
