//go:build !amd64

package bitmap

func vectorListers() []lister { return nil }
