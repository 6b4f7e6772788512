package format

import (
	"math/big"

	"pigc/runtime/value"
)

// Bytes returns a piece of a file as a bytearray, which is not null even if it is empty.
func Bytes(piece string) value.Any { return value.BoxBytes(value.Of(value.Bytes(piece))) }

// Text returns a piece of a file as UTF-8. Bytes that are not become U+FFFD, with a warning.
func Text(env *value.Env, piece string) string {
	return value.ParseChararray(env, value.Of(value.Bytes(piece))).V
}

// FromTwosComplement reads a number of any length, whose high byte is first.
func FromTwosComplement(content []byte) *big.Int {
	n := new(big.Int).SetBytes(content)
	if len(content) > 0 && content[0] >= 0x80 {
		n.Sub(n, modulus(len(content)))
	}
	return n
}

// TwosComplement is the reverse, for a number that fits a size.
func TwosComplement(n *big.Int, size int) []byte {
	if n.Sign() < 0 {
		n = new(big.Int).Add(n, modulus(size))
	}
	return n.FillBytes(make([]byte, size))
}

func modulus(size int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(8*size)) }
