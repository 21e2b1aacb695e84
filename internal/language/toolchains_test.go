package language_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/gridjudge/gridjudge/internal/language"
	"github.com/gridjudge/gridjudge/internal/language/languagetest"
)

func TestEveryToolchainIsFound(t *testing.T) {
	t.Parallel()
	for _, l := range language.All {
		t.Run(l.ID, func(t *testing.T) {
			t.Parallel()
			toolchain, err := languagetest.Toolchains(t, l.ID).Find(t.Context(), l.ID)
			if err != nil || !strings.ContainsAny(toolchain.Version, "123456789") || !filepath.IsAbs(toolchain.Path) {
				t.Errorf("version %q at %q: %v", toolchain.Version, toolchain.Path, err)
			}
			t.Log(toolchain.Version, toolchain.Path)
		})
	}
}
