package files

// First returns the first file that a LOAD of location would read, if there is one.
func (r *Resolver) First(location string) (path string, found bool) {
	inputs, err := r.Inputs(location)
	if err != nil || len(inputs) == 0 {
		return "", false
	}
	return inputs[0].Path, true
}
