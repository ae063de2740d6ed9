package cli

import (
	"errors"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// surroundings declares the names that a snippet may use without declaring
// them, since the text around it says what they are.
const surroundings = `
var (
	ctx   context.Context
	b     *testing.B
	level jug.Puzzle
	state jug.State
)

type (
	Solver    = mysolver.Solver
	Guarantee = algorithms.Guarantee
	Limits    = algorithms.Limits
	Result    = algorithms.Result
)
`

// A compiler checks Go source against the packages that a user can import.
type compiler struct {
	files    *token.FileSet
	importer types.Importer
	paths    map[string]string // of each package, by its name
}

func newCompiler() *compiler {
	c := &compiler{files: token.NewFileSet(), paths: map[string]string{}}
	compiled := map[string]string{}
	list := exec.Command("go", "list", "-deps", "-export", "-f", "{{.Name}} {{.ImportPath}} {{.Export}}", "../...")
	for line := range strings.Lines(string(must(list.Output()))) {
		name, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		path, file, _ := strings.Cut(rest, " ")
		if strings.Contains(path, "internal") {
			continue
		}
		compiled[path] = file
		if c.paths[name] == "" || strings.Contains(path, "/jugbench/") {
			c.paths[name] = path
		}
	}
	c.importer = importer.ForCompiler(c.files, "gc", func(path string) (io.ReadCloser, error) { return os.Open(compiled[path]) })
	return c
}

// imports returns an import for each package whose name the source seems to use.
func (c *compiler) imports(source string) (lines string) {
	for name, path := range c.paths {
		if regexp.MustCompile(`\b` + name + `\.[A-Z]`).MatchString(source) {
			lines += fmt.Sprintf("import %q\n", path)
		}
	}
	return lines
}

// sources returns the files of the package that a block of the docs stands for.
// The block is a whole file, or statements, or declarations.
func (c *compiler) sources(block string) (files []string, whole bool) {
	block = strings.ReplaceAll(block, `"example.com/jugs/mine"`, fmt.Sprintf("mine %q", c.paths["mysolver"]))
	if file, err := parser.ParseFile(c.files, "", block, parser.PackageClauseOnly); err == nil {
		if file.Name.Name != "mine" {
			return []string{block}, true
		}
		return []string{block, fmt.Sprintf("package mine; import %q; type Solver = mysolver.Solver", c.paths["mysolver"])}, true
	}
	if !regexp.MustCompile(`(?m)^func `).MatchString(block) {
		block = "func _() error {\n" + block + "return nil\n}\n"
	}
	if regexp.MustCompile(`(?m)^func \((\w+ )?Solver\)`).MatchString(block) {
		block += strings.Replace(surroundings, "= mysolver.Solver", "mysolver.Solver", 1)
	} else {
		block += surroundings
	}
	return []string{"package snippet\n" + c.imports(block) + block}, false
}

func (c *compiler) check(block string) error {
	sources, whole := c.sources(block)
	var files []*ast.File
	for _, source := range sources {
		file, err := parser.ParseFile(c.files, "", source, 0)
		if err != nil {
			return err
		}
		files = append(files, file)
	}
	var faults []error
	config := types.Config{Importer: c.importer, Error: func(err error) {
		if whole || !strings.Contains(err.Error(), "and not used") { // A snippet leaves its results to the reader.
			faults = append(faults, err)
		}
	}}
	_, _ = config.Check("", c.files, files, nil) // Its error is among the faults.
	return errors.Join(faults...)
}

// What the docs show is promised to keep working in later releases.
func TestTheGoCodeInTheDocsCompiles(t *testing.T) {
	c, blocks := newCompiler(), 0
	for _, path := range append(must(filepath.Glob("../docs/*.md")), "../README.md") {
		page := strings.ReplaceAll(string(must(os.ReadFile(path))), "\r", "")
		for _, block := range regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(page, -1) {
			blocks++
			if err := c.check(block[1]); err != nil {
				t.Errorf("%s:\n%s\n%v", path, block[1], err)
			}
		}
	}
	if blocks == 0 {
		t.Error("the docs have no Go code")
	}
	for _, wrong := range []string{"p := jug.Absent()\n", "level.Absent()\n", "package main\nfunc main() { cli.Main() }\n"} {
		if c.check(wrong) == nil {
			t.Errorf("%q compiles", wrong)
		}
	}
}
