// Package screen tests, in JupyterLab and in the tab, that what is on the screen is true.
package screen
