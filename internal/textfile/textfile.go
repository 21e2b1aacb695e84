// Package textfile reads text the way people really save it.
package textfile

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"
)

var utf8BOM = []byte("\xEF\xBB\xBF")

// Decode turns UTF-8, UTF-16 or CP949 into UTF-8 with LF line ends and no byte
// order mark. Bytes that fit none of these become U+FFFD. Text that is already
// clean is returned without a copy.
func Decode(file []byte) []byte {
	if from := encodingOf(file); from != nil {
		// These decoders replace what they cannot read, and so never fail.
		file, _ = from.NewDecoder().Bytes(file)
	}
	file = bytes.TrimPrefix(file, utf8BOM)
	if bytes.IndexByte(file, '\r') >= 0 {
		file = bytes.ReplaceAll(file, []byte("\r\n"), []byte("\n"))
		file = bytes.ReplaceAll(file, []byte("\r"), []byte("\n"))
	}
	return file
}

// IsBlank reports whether a file holds nothing but white space, in whichever encoding.
func IsBlank(file []byte) bool { return len(bytes.TrimSpace(Decode(file))) == 0 }

// encodingOf returns nil for valid UTF-8.
func encodingOf(file []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(file, []byte("\xFF\xFE")) || zeroesAt(file, 1):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(file, []byte("\xFE\xFF")) || zeroesAt(file, 0):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case utf8.Valid(file):
		return nil
	case bytes.HasPrefix(file, utf8BOM):
		return unicode.UTF8
	default:
		return korean.EUCKR // CP949, its superset, in this library
	}
}

// zeroesAt spots UTF-16 without a byte order mark: in mostly ASCII text, the
// byte at the given offset of most pairs is zero while the other is not.
func zeroesAt(file []byte, offset int) bool {
	if len(file)%2 != 0 {
		return false
	}
	sample := file[:min(len(file), 512)]
	zeroes := 0
	for i := 0; i < len(sample); i += 2 {
		if sample[i+offset] == 0 && sample[i+1-offset] != 0 {
			zeroes++
		}
	}
	return zeroes > len(sample)/4
}
