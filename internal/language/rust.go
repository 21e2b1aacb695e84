package language

import (
	"context"
)

var rustDriver = driver{
	program: "rustc", packages: "rustc",
	locate: locateRust, versionArgs: []string{"--version"},
	sample:  `fn main() { println!("42"); }`,
	compile: compileRust,
	crashes: rustCrashes,
}

func locateRust(ctx context.Context, path string) (installation, error) {
	lines, err := ask(ctx, []string{"RUSTUP_AUTO_INSTALL=0"}, path, "--print", "sysroot")
	if err != nil {
		return installation{}, err
	}
	return installation{root: lines[0], executable: "bin/rustc", parts: []string{"lib"}, relocatable: true}, nil
}

func compileRust(ctx context.Context, b *build) (launcher, error) {
	sources, err := b.writeSources("Main.rs")
	if err != nil {
		return nil, err
	}
	return native(b.path("Main")), b.run(ctx, b.program(), sources[0], "--sysroot", b.root,
		"--edition", "2021", "-O", "--crate-name", "main", "--crate-type", "bin", "-C", "strip=symbols", "-o", "Main")
}
