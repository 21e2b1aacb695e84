package textfile

import "testing"

func TestDecode(t *testing.T) {
	for name, file := range map[string]string{
		"clean":             "1 2\n한\n",
		"BOM":               "\xEF\xBB\xBF1 2\n한\n",
		"CRLF":              "1 2\r\n한\r\n",
		"CR":                "1 2\r한\r",
		"CP949":             "1 2\r\n\xC7\xD1\r\n",
		"UTF-16LE":          "\xFF\xFE1\x00 \x002\x00\n\x00\x5C\xD5\n\x00",
		"UTF-16BE":          "\xFE\xFF\x001\x00 \x002\x00\n\xD5\x5C\x00\n",
		"UTF-16LE, no mark": "1\x00 \x002\x00\n\x00\x5C\xD5\n\x00",
		"UTF-16BE, no mark": "\x001\x00 \x002\x00\n\xD5\x5C\x00\n",
	} {
		if got, want := string(Decode([]byte(file))), "1 2\n한\n"; got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestDecodeKeepsAStrayNUL(t *testing.T) {
	if got := string(Decode([]byte("abc\x00de"))); got != "abc\x00de" {
		t.Errorf("got %q", got)
	}
}
