package host

import "testing"

func TestProcessorsAreToldApart(t *testing.T) {
	arm := func(part ProcFile) ProcFile {
		return "processor\t: 0\nBogoMIPS\t: 50.00\nCPU implementer\t: 0x41\nCPU part\t: " + part + "\nCPU revision\t: 1\n\n"
	}
	for cpuinfo, want := range map[ProcFile]string{
		"processor\t: 0\nmodel name\t: Some x86\n\n":                 "Some x86",
		arm("0xd0c") + arm("0xd0c"):                                  "ARM implementer 0x41 part 0xd0c",
		"model name\t: ARMv8 Processor rev 1 (v8l)\n" + arm("0xd40"): "ARM implementer 0x41 part 0xd40",
		arm("0xd0b") + arm("0xd05") + arm("0xd0b"):                   "ARM implementer 0x41 part 0xd05 and implementer 0x41 part 0xd0b",
		"": "",
	} {
		if got := processorName(cpuinfo); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
