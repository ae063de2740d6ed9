package host

import (
	"runtime"
	"strings"

	"golang.org/x/sys/windows/registry"
)

// CPU returns the name of the processor, or "". Like go test, it knows only the
// brand string of an x86, which Windows copies to the registry.
func CPU() string {
	if runtime.GOARCH != "amd64" && runtime.GOARCH != "386" {
		return ""
	}
	key, err := registry.OpenKey(registry.LOCAL_MACHINE, `HARDWARE\DESCRIPTION\System\CentralProcessor\0`, registry.QUERY_VALUE)
	if err != nil {
		return ""
	}
	defer func() { _ = key.Close() }()                      // It was only read.
	name, _, _ := key.GetStringValue("ProcessorNameString") // empty if it fails
	return strings.TrimSpace(name)
}
