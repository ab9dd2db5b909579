package browser

import (
	"slices"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/base/assets"
	"github.com/novikoff/novikoff/internal/jupyter"
)

func TestEachPinnedScriptHasItsLicencePinned(t *testing.T) {
	addresses := []string{assets.EChartsURL, jupyter.MathJax.URLs[0]}
	for _, e := range assets.EChartsExtensions {
		addresses = append(addresses, assets.NPMURL(e.Package, e.Version, ""))
	}
	for _, address := range addresses {
		if !slices.ContainsFunc(npmLicenses, func(l npmLicense) bool { return strings.HasPrefix(address, assets.NPMURL(l.name, l.version, "")) }) {
			t.Errorf("npmLicenses lacks the package and version of %s", address)
		}
	}
}
