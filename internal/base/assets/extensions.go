package assets

// An Extension is a script from an npm package that go-echarts charts may need.
// Set-up caches it at [ScriptPath], and only package widgets/chart reads it.
type Extension struct {
	Name             string // in the cache
	Package, Version string
	Folder           string   // within the package
	Files            []string // joined in this order, they are the script
	Integrity        string   // of the script, as a script element takes it
}

// Paths returns where the files are within the package.
func (e Extension) Paths() (paths []string) {
	for _, file := range e.Files {
		paths = append(paths, e.Folder+file)
	}
	return paths
}

// NPMURL returns the address on a CDN of a file in an npm package.
func NPMURL(name, version, file string) string {
	return "https://cdn.jsdelivr.net/npm/" + name + "@" + version + "/" + file
}

func kindOfChart(name, version, integrity string) Extension {
	return Extension{name, name, version, "dist/", []string{name + ".min.js"}, integrity}
}

// EChartsExtensions are go-echarts' 3D charts, word clouds and liquid charts, and
// what its server has in the folders "themes" and "maps", but for the regions of China.
var EChartsExtensions = []Extension{
	kindOfChart("echarts-gl", "2.0.9", "sha384-f4gAUkb5Y6LE9n50CbiH1hCBCw7021OeJu0ZrgRpgW6G1CZjPR8cu33e8rCFLqCl"),
	kindOfChart("echarts-wordcloud", "2.1.0", "sha384-U1KEY0DDCF4Dq6Yx1J+EZ5Hnj8X5bMn52OAcJB8C4OiAWeU4iJhJ/Tv5KhTqu8zZ"),
	kindOfChart("echarts-liquidfill", "3.1.0", "sha384-+LS91q88WjMob2zpAaAPTyASiqV4HPo9zJHsEwjcukMZevj//sFrxBXdAHe1t2CL"),
	{
		Name: "themes", Package: "echarts-themes-js", Version: "1.0.2", Folder: "echarts-themes-js/",
		Files: []string{
			"chalk.js", "essos.js", "infographic.js", "macarons.js", "purple-passion.js", "roma.js",
			"romantic.js", "shine.js", "vintage.js", "walden.js", "westeros.js", "wonderland.js",
		},
		Integrity: "sha384-i2qrbAp6jcBQk0ZbrJHqjK8aNGmh094J/e3xMKkjJFS6JDPMrz+HMUMNVvvyQgzv",
	},
	{
		// ECharts 5 ships no maps, but draws those of ECharts 4.
		Name: "maps", Package: "echarts", Version: "4.9.0", Folder: "map/js/", Files: []string{"world.js", "china.js"},
		Integrity: "sha384-DJ3h+i0glQNh6n2ER2i9L6X8pZBCi8mRb2p1L/V6jGZbIs7s2eoGYRjGGR+/K/Vf",
	},
}
