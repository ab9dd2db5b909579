package setup

import (
	"context"
	"time"
)

var temml = NPMScript("temml", "0.14.0",
	"sha384-qJQ7P+DRhXNyeli+ZThz25Ds5LRfplio0XuymYx3/9Nbv/tDev8QyVPrCYQONe+r", "dist/temml.min.js").titled("Temml")

// Temml returns the script that turns TeX into MathML for the gradebook's pages.
// It fetches the script if need be, since an instructor who only grades runs no set-up.
func (in *Install) Temml(ctx context.Context) ([]byte, error) {
	if script, err := in.Script(temml); err == nil {
		return script, nil
	}
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	if err := in.cacheScript(ctx, temml); err != nil {
		return nil, err
	}
	return in.Script(temml)
}
