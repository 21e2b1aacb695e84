package store

import (
	"strings"
	"testing"
)

func TestOldServerIsRefusedByItsVersion(t *testing.T) {
	for version, refused := range map[string]bool{"9.6.24": true, "13.16 (Debian 13.16-0+deb11u1)": true, "14.0": false, "18beta1": false} {
		if err := checkServer(version, "UTF8"); (err != nil) != refused || refused && !strings.Contains(err.Error(), version) {
			t.Errorf("PostgreSQL %s gives %v", version, err)
		}
	}
}
