package record

import (
	"crypto/sha256"
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestHowABuildIsDescribed(t *testing.T) {
	type settings = map[string]string
	for _, c := range []struct {
		settings settings
		want     string
		slow     bool
	}{
		{nil, "a plain build", false},
		{settings{"GOAMD64": "v1", "-trimpath": "true", "-ldflags": "-s"}, "a plain build", false},
		{settings{"GOARM64": "v8.0"}, "a plain build", false},
		{settings{"GOAMD64": "v3"}, "a build with GOAMD64=v3", false},
		{settings{"GOARM64": "v8.0,lse"}, "a build with GOARM64=v8.0,lse", false},
		{settings{"-race": "true", "GOAMD64": "v2"}, "a build with -race GOAMD64=v2", true},
		{settings{"-cover": "true"}, "a build with -cover", true},
		{settings{"-asan": "true"}, "a build with -asan", true},
		{settings{"-msan": "true"}, "a build with -msan", true},
		{settings{"-gcflags": "-N -l"}, `a build with -gcflags="-N -l"`, true},
		{settings{"-gcflags": "all=-N"}, `a build with -gcflags="all=-N"`, true},
		{settings{"-gcflags": "-m -l"}, `a build with -gcflags="-m -l"`, true},
		{settings{"-gcflags": "-B -l=4 -lang=go1.26"}, `a build with -gcflags="-B -l=4 -lang=go1.26"`, false},
	} {
		b := buildOf(c.settings)
		b.Digest = "0123"
		if b.String() != c.want || strings.Contains(b.Warning(), c.want) != c.slow {
			t.Errorf("%v: got %q and the warning %q", c.settings, b, b.Warning())
		}
		want := c.want + ", and a plain build"
		if c.want == "a plain build" {
			want = ""
		}
		if got := b.Difference(Build{}); got != want {
			t.Errorf("%v: got the difference %q, want %q", c.settings, got, want)
		}
	}
}

func TestAHeaderHasTheDigestOfTheExecutable(t *testing.T) {
	path, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	executable, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	want := fmt.Sprintf("%x", sha256.Sum256(executable))[:16]
	if lines := NewHeader(Settings{}).Lines(); !strings.Contains(lines, `"build":{"digest":"`+want+`"`) {
		t.Errorf("want the digest %s in %s", want, lines)
	}
}
