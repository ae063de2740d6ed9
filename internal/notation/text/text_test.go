package text

import "testing"

func TestPlainFindsEachOddByteInEachPlace(t *testing.T) {
	for _, filler := range []byte{'\n', ' ', 0x7F} {
		for b := range 256 {
			for at := range 19 {
				text := make([]byte, 19)
				for i := range text {
					text[i] = filler
				}
				text[at] = byte(b)
				if want := b == '\n' || b >= ' ' && b < 0x80; plain(text) != want {
					t.Fatalf("%q: want %v", text, want)
				}
			}
		}
	}
}
