package language_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gridjudge/gridjudge/internal/language"
	"github.com/gridjudge/gridjudge/internal/language/languagetest"
)

// BenchmarkCompile reports the time to compile in the sandbox, with a warm
// cache, as a ratio to that of Baekjoon's command with no sandbox.
func BenchmarkCompile(b *testing.B) {
	for _, test := range []struct{ id, file, command string }{
		{"cpp", "Main.cc", "g++ Main.cc -o Main -O2 -Wall -lm -static -std=gnu++17 -DONLINE_JUDGE -DBOJ"},
		{"java", "벽부수기.java", "javac --release 11 -J-Xms1024m -J-Xmx1920m -J-Xss512m -encoding UTF-8 벽부수기.java"},
	} {
		b.Run(test.id, func(b *testing.B) {
			toolchains := languagetest.Toolchains(b, test.id)
			code, err := os.ReadFile(filepath.Join("testdata", "modes."+test.id))
			if err != nil {
				b.Fatal(err)
			}
			var ours, baseline time.Duration
			for b.Loop() {
				start := time.Now()
				program, err := toolchains.Compile(b.Context(), language.Source{Language: test.id, Code: code})
				if err != nil {
					b.Fatal(err)
				}
				ours += time.Since(start)
				if err := program.Close(); err != nil {
					b.Fatal(err)
				}
				baseline += compileByHand(b, test.file, code, strings.Fields(test.command))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(ours.Seconds()/baseline.Seconds(), "x-baseline")
		})
	}
}

func compileByHand(b *testing.B, file string, code []byte, argv []string) time.Duration {
	command := exec.CommandContext(b.Context(), argv[0], argv[1:]...)
	command.Dir, command.Env = b.TempDir(), append(os.Environ(), "LC_ALL=C.UTF-8")
	if err := os.WriteFile(filepath.Join(command.Dir, file), code, 0o600); err != nil {
		b.Fatal(err)
	}
	start := time.Now()
	if output, err := command.CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, output)
	}
	return time.Since(start)
}
