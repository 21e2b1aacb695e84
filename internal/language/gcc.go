package language

import (
	"context"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/gridjudge/gridjudge/internal/lazy"
)

var (
	cFlags   = []string{"-O2", "-Wall", "-std=gnu11", "-DONLINE_JUDGE", "-DBOJ", "-pipe"}
	cppFlags = []string{"-O2", "-Wall", "-std=gnu++17", "-DONLINE_JUDGE", "-DBOJ", "-pipe"}
)

var cDriver = driver{
	program: "gcc", packages: "gcc libc6-dev",
	locate: locateUnderPrefix, versionArgs: []string{"--version"},
	sample:  "#include <stdio.h>\nint main(void) { puts(\"42\"); }\n",
	crashes: cCrashes,
	compile: func(ctx context.Context, b *build) (launcher, error) {
		return compileWithGCC(ctx, b, "Main.c", cFlags)
	},
}

var cppDriver = driver{
	program: "g++", packages: "g++",
	locate: locateUnderPrefix, versionArgs: []string{"--version"},
	sample:  "#include <cstdio>\nint main() { std::puts(\"42\"); delete new int; }\n",
	warmUp:  warmUp{recipe: append([]string{precompiledSource}, cppFlags...), fill: precompileHeader},
	crashes: cCrashes,
	compile: func(ctx context.Context, b *build) (launcher, error) {
		flags := cppFlags
		if b.warm.exists() {
			flags = append(slices.Clone(flags), "-isystem", b.warm.path())
		}
		return compileWithGCC(ctx, b, "Main.cc", flags)
	},
}

// addressOverflow is how the linkers report global arrays of more than 2 GB.
var addressOverflow = lazy.Regexp(`relocation (?:overflow|truncated to fit)`)

func compileWithGCC(ctx context.Context, b *build, name string, flags []string) (launcher, error) {
	sources, err := b.writeSources(name)
	if err != nil {
		return nil, err
	}
	wrappers, err := reportRefusals(b)
	if err != nil {
		return nil, err
	}
	args := slices.Concat([]string{b.program()}, sources, wrappers, flags, []string{"-I.", "-o", "Main", "-lm", "-s"})
	linking := []string{"-static"}
	if exists("/usr/bin/ld.gold") { // it takes half the time of the default
		linking = append(linking, "-fuse-ld=gold")
	}
	err = b.run(ctx, slices.Concat(args, linking)...)
	if err != nil && runtime.GOARCH == "amd64" && addressOverflow().Match(b.output) {
		// Link it all the same, which cannot be done statically, so
		// that the memory limit gives the verdict.
		b.output = nil
		err = b.run(ctx, append(args, "-mcmodel=medium")...)
	}
	return native(b.path("Main")), err
}

// precompiledSource leaves a mark by which one can tell that it was used.
const precompiledSource = "#include <bits/stdc++.h>\n#define __PRECOMPILED_STDCXX 1\n"

// precompileHeader compiles bits/stdc++.h. GCC uses the result only where it
// changes nothing; elsewhere, as after "#define int long long", it reads the
// header beside it, which leads on to the real one.
func precompileHeader(ctx context.Context, b *build, dir string) error {
	const header = "bits/stdc++.h"
	if err := b.dir.WriteFile("all.h", []byte(precompiledSource)); err != nil {
		return err
	}
	if err := b.run(ctx, slices.Concat([]string{b.program(), "-x", "c++-header", "all.h", "-o", "all.gch"}, cppFlags)...); err != nil {
		return err
	}
	if err := writeFile(filepath.Join(dir, header), []byte("#include_next <"+header+">\n")); err != nil {
		return err
	}
	return copyFile(b.path("all.gch"), filepath.Join(dir, header+".gch"))
}
