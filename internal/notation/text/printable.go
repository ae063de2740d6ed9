package text

import "unicode"

// Printable reports whether a character may be part of a name. Spaces of any width
// may. Controls may not, and of the invisible characters only those may that
// words and emoji are spelt with.
func Printable(r rune) bool { return unicode.IsGraphic(r) || Joins(r) || unicode.Is(emoji, r) }

// Joins reports whether a character is invisible, and only changes how its neighbours are drawn.
func Joins(r rune) bool { return unicode.Is(joiners, r) }

var joiners = &unicode.RangeTable{
	R16: []unicode.Range16{{Lo: 0x200C, Hi: 0x200D, Stride: 1}},   // as in Persian words, and the emoji of families
	R32: []unicode.Range32{{Lo: 0xE0020, Hi: 0xE007F, Stride: 1}}, // as in the flag of Scotland
}

// emoji has the blocks that are set aside for pictures. New ones are added
// there sooner than Go's tables learn of them.
var emoji = &unicode.RangeTable{R32: []unicode.Range32{{Lo: 0x1F300, Hi: 0x1FAFF, Stride: 1}}}
