package grid

import "strings"

// EscapeMarkdown keeps text from being read as Markdown or HTML. What matters
// only at the start of a line is left, so a line must start with words of ours.
var EscapeMarkdown = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "|", `\|`, "~", `\~`, "$", `\$`, "#", `\#`,
	"<", "&lt;", ">", "&gt;", "&", "&amp;", "\n", " ", "\r", " ",
).Replace
