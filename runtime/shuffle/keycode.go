package shuffle

// A KeyCode stands for a key whose loader has it in a dictionary. Rows with equal codes have equal keys, but not always the
// other way round. Codes are positive.
type KeyCode int64

// NoKeyCode is for a row whose key is in no dictionary.
const NoKeyCode KeyCode = -1

// knownCodes is a direct-mapped cache of the partials of a Combiner that adds in place.
type knownCodes[P any] [mostMisses]struct {
	code    KeyCode
	partial *P
}

// PartialOfCode returns the partial to add a row to, in place of Key and PartialInPlace. It returns nil if it does not know the code.
//
//pigc:inline
func (c *Combiner[P]) PartialOfCode(code KeyCode) *P {
	if c.known == nil {
		return nil
	}
	known := &c.known[uint64(code)%mostMisses]
	if known.code != code || c.count > 0 || c.hits == hitsPerWeighing { // only Key ends the open batch
		return nil
	}
	c.hits++
	return known.partial
}

// PartialWithCode is PartialInPlace, and remembers the code of the key.
//
//pigc:inline
func (c *Combiner[P]) PartialWithCode(code KeyCode) *P {
	if c.inPlace {
		if partial := c.ownPartial(); partial != nil {
			c.remember(code, partial)
			return partial
		}
	}
	return c.Partial()
}

func (c *Combiner[P]) remember(code KeyCode, partial *P) {
	if code == NoKeyCode || c.table.isTight {
		return
	}
	if c.known == nil {
		c.known = new(knownCodes[P])
	}
	known := &c.known[uint64(code)%mostMisses]
	known.code, known.partial = code, partial
}
