package host

import (
	"strings"

	"golang.org/x/sys/windows/registry"
)

// CPU returns the name of the processor, or "".
func CPU() string {
	key, err := registry.OpenKey(registry.LOCAL_MACHINE, `HARDWARE\DESCRIPTION\System\CentralProcessor\0`, registry.QUERY_VALUE)
	if err != nil {
		return ""
	}
	defer func() { _ = key.Close() }()                      // It was only read.
	name, _, _ := key.GetStringValue("ProcessorNameString") // empty if it fails
	return strings.TrimSpace(name)
}
