package language

import (
	"context"
	"path/filepath"
	"slices"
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
	warmUp:  warmUp{recipe: cppFlags, fill: precompileHeader},
	crashes: cCrashes,
	compile: func(ctx context.Context, b *build) (launcher, error) {
		flags := cppFlags
		if b.warm.exists() {
			flags = append(slices.Clone(flags), "-isystem", b.warm.path())
		}
		return compileWithGCC(ctx, b, "Main.cc", flags)
	},
}

func compileWithGCC(ctx context.Context, b *build, name string, flags []string) (launcher, error) {
	sources, err := b.writeSources(name)
	if err != nil {
		return nil, err
	}
	args := slices.Concat([]string{b.program()}, sources, flags, []string{"-I.", "-o", "Main", "-lm", "-static", "-s"})
	if exists("/usr/bin/ld.gold") { // in half the time of the default linker
		args = append(args, "-fuse-ld=gold")
	}
	return native(b.path("Main")), b.run(ctx, args...)
}

// precompileHeader compiles bits/stdc++.h. GCC uses the result only where it
// changes nothing; elsewhere, as after "#define int long long", it reads the
// header beside it, which leads on to the real one.
func precompileHeader(ctx context.Context, b *build, dir string) error {
	const header = "bits/stdc++.h"
	if err := b.dir.WriteFile("all.h", []byte("#include <"+header+">\n")); err != nil {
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
