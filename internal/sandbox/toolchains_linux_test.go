package sandbox

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Each program reads a depth, recurses that deep, uses a thread and prints the depth.
var toolchains = []struct{ file, compile, run, source string }{
	{"a.cpp", "/usr/bin/g++ a.cpp -pthread", "a.out", `
		#include <cstdio>
		#include <thread>
		int down(int n) { volatile char frame[400] = {1}; return n ? down(n - 1) + frame[0] : 0; }
		int main() {
			int n;
			fscanf(fopen("/dev/stdin", "r"), "%d", &n);
			n = down(n);
			std::thread([n] { fprintf(fopen("/dev/stdout", "w"), "%d", down(n)); }).join();
		}`},
	{"Main.java", "/usr/bin/javac -J-XX:TieredStopAtLevel=1 -J-Xmx256m Main.java", "/usr/bin/java -Xmx128m -XX:-UsePerfData Main", `
		public class Main {
			static int down(int n) { return n == 0 ? 0 : down(n - 1) + 1; }
			public static void main(String[] args) throws Exception {
				int n = Integer.parseInt(new String(System.in.readAllBytes()));
				System.in.close();
				new Thread(null, () -> { System.out.print(down(n)); System.out.close(); }, "", 64 << 20).start();
			}
		}`},
	{"cpython.py", "", "/usr/bin/python3 cpython.py", pythonSource},
	{"pypy.py", "", "/usr/bin/pypy3 pypy.py", pythonSource},
	{"a.js", "", "/usr/bin/node --stack-size=200000 a.js", `
		const down = n => n && down(n - 1) + 1;
		require("fs").readFile("/dev/stdin", (_, text) => console.log(down(+text)));`},
}

const pythonSource = `
import resource, sys, threading
resource.setrlimit(resource.RLIMIT_STACK, (resource.getrlimit(resource.RLIMIT_STACK)[1],) * 2)
sys.setrecursionlimit(10**6)
def down(n): return n and down(n - 1) + 1
threading.Thread(target=print, args=[down(int(open(0).read()))]).start()
`

func systemSpec(t *testing.T, dir *Dir, command string) Spec {
	argv := strings.Fields(command)
	if filepath.IsAbs(argv[0]) {
		need(t, argv[0])
	} else {
		argv[0] = filepath.Join(dir.Path, argv[0])
	}
	return Spec{
		Argv: argv, Env: []string{"PATH=/usr/bin", "TMPDIR=" + dir.Path}, Dir: dir.Path,
		Readable: slices.Concat([]string{"/usr", "/lib", "/lib64", "/etc/ssl/openssl.cnf"}, must(filepath.Glob("/etc/java*"))),
		CPUTime:  patience, MemoryKB: 512 << 10, StackKB: 512 << 10,
	}
}

func TestToolchains(t *testing.T) {
	inEachMode(t, func(t *testing.T, f fixture) {
		for _, toolchain := range toolchains {
			t.Run(toolchain.file, func(t *testing.T) {
				dir := must(f.NewDir())
				check(dir.WriteFile(toolchain.file, []byte(toolchain.source)))
				if toolchain.compile != "" {
					spec := systemSpec(t, dir, toolchain.compile)
					spec.Children, spec.Writable = true, []string{dir.Path}
					f.expect(t, spec, OK)
				}
				spec := systemSpec(t, dir, toolchain.run)
				spec.Stdin = []byte("100000")
				f.expectOutput(t, spec, "100000")
			})
		}
	})
}

func TestCheckerWritesFeedback(t *testing.T) {
	inEachMode(t, func(t *testing.T, f fixture) {
		checker, feedback := must(f.NewDir()), must(f.NewDir())
		check(checker.WriteFile("check.py", []byte(`
import sys
with open(sys.argv[1] + "judgemessage.txt", "w") as message: message.write("too short")
sys.exit(43)`)))
		spec := systemSpec(t, checker, "/usr/bin/python3 check.py "+feedback.Path+"/")
		spec.Writable = []string{feedback.Path}
		got := f.expect(t, spec, Exited)
		if message, err := os.ReadFile(feedback.Path + "/judgemessage.txt"); got.ExitCode != 43 || string(message) != "too short" {
			t.Errorf("exit code %d, message %q (%v): %s", got.ExitCode, message, err, got.Stderr)
		}
	})
}
