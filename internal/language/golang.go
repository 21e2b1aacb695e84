package language

import (
	"context"
	"fmt"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// Go's compiler and linker are called directly, on a standard library that was
// compiled beforehand. That is quicker than "go build", and leaves no build
// cache that a submission could write to.
var goDriver = driver{
	program: "go", packages: "golang-go",
	locate: locateGo, versionArgs: []string{"-V"},
	// There is no sample: it would have to wait for the library.
	warmUp: warmUp{recipe: commonGoPackages, fill: func(ctx context.Context, b *build, dir string) error {
		return exportGoPackages(ctx, b.Toolchain, dir, commonGoPackages)
	}},
	compile: compileGo,
	crashes: goCrashes,
}

// commonGoPackages serve nearly every solution, and compile in a fraction of
// the time of the whole library. An older Go may lack some.
var commonGoPackages = strings.Fields(`bufio bytes cmp container/heap container/list container/ring
	errors fmt io io/ioutil log maps math math/big math/bits math/rand os reflect regexp runtime
	runtime/debug slices sort strconv strings sync syscall time unicode unicode/utf8`)

var goEnv = []string{"GOTOOLCHAIN=local", "GOFLAGS=", "GOENV=off", "GOWORK=off", "GOOS=", "GOARCH=", "GOEXPERIMENT=", "CGO_ENABLED=0"}

func locateGo(ctx context.Context, path string) (installation, error) {
	lines, err := ask(ctx, goEnv, path, "env", "GOTOOLDIR")
	if err != nil {
		return installation{}, err
	}
	tools, err := filepath.EvalSymlinks(lines[0])
	return installation{root: tools, executable: "compile", parts: []string{"link"}, relocatable: true}, err
}

func compileGo(ctx context.Context, b *build) (launcher, error) {
	sources, err := b.writeSources("Main.go")
	if err != nil {
		return nil, err
	}
	imports, err := goImportConfig(ctx, b, sources)
	if err != nil {
		return nil, err
	}
	if err := b.dir.WriteFile("importcfg", imports); err != nil {
		return nil, err
	}
	compile := []string{b.program(), "-p", "main", "-complete", "-dwarf=false", "-importcfg", "importcfg", "-pack", "-o", "Main.a"}
	if err := b.run(ctx, append(compile, sources...)...); err != nil {
		return nil, err
	}
	launcher := func(memoryMiB int64) launch {
		// The soft limit has garbage collected before it counts against the program.
		return launch{args: []string{b.path("Main")}, env: []string{"GOMAXPROCS=1", fmt.Sprintf("GOMEMLIMIT=%dMiB", memoryMiB*9/10)}}
	}
	return launcher, b.run(ctx, filepath.Join(b.root, "link"), "-s", "-w", "-importcfg", "importcfg", "-o", "Main", "Main.a")
}

// goImportConfig says where each compiled package lies, compiling them if need be.
func goImportConfig(ctx context.Context, b *build, sources []string) ([]byte, error) {
	if err := b.set.warmUp(ctx, b.Toolchain); err != nil {
		return nil, err
	}
	library := b.warm
	if slices.ContainsFunc(goImports(b, sources), func(pkg string) bool { return !exists(library.path(pkg + ".a")) }) {
		library = b.cache.entry("go-std", b.fingerprint)
		err := library.ensure(ctx, func(dir string) error { return exportGoPackages(ctx, b.Toolchain, dir, []string{"std"}) })
		if err != nil {
			return nil, err
		}
		b.readable = append(b.readable, library.path())
	}
	packages, err := os.ReadFile(library.path("packages"))
	var config []byte
	for pkg := range strings.FieldsSeq(string(packages)) {
		config = fmt.Appendf(config, "packagefile %s=%s\n", pkg, library.path(pkg+".a"))
	}
	return config, err
}

// goImports lists the standard packages that the sources import. It leaves
// every error for the compiler to report.
func goImports(b *build, sources []string) []string {
	var imports []string
	for _, name := range sources {
		file, err := parser.ParseFile(token.NewFileSet(), b.path(name), nil, parser.ImportsOnly)
		if err != nil {
			continue
		}
		for _, spec := range file.Imports {
			if pkg, err := strconv.Unquote(spec.Path.Value); err == nil && pkg != "unsafe" && !strings.Contains(pkg, ".") {
				imports = append(imports, pkg)
			}
		}
	}
	return imports
}

// exportGoPackages copies compiled standard packages, and all that they import,
// into dir. No submission takes part, so this runs outside the sandbox, where
// the build cache of the judge's user may have them already.
func exportGoPackages(ctx context.Context, toolchain Toolchain, dir string, packages []string) error {
	env := goEnv
	if home, err := os.UserCacheDir(); err != nil || unix.Access(home, unix.W_OK) != nil {
		scratch := filepath.Join(dir, ".scratch")
		defer os.RemoveAll(scratch)
		env = append(slices.Clone(env), "GOCACHE="+scratch)
	}
	list := []string{"list", "-e", "-export", "-deps", "-f", "{{if .Export}}{{.ImportPath}}={{.Export}}{{end}}"}
	lines, err := ask(ctx, env, toolchain.Path, append(list, packages...)...)
	if err != nil {
		return err
	}
	var exported []byte
	for _, line := range lines {
		pkg, archive, _ := strings.Cut(line, "=")
		if err := copyFile(archive, filepath.Join(dir, pkg+".a")); err != nil {
			return err
		}
		exported = fmt.Appendln(exported, pkg)
	}
	return writeFile(filepath.Join(dir, "packages"), exported)
}
