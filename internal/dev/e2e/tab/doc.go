// Package tab helps to test "novikoff publish", and the sites that it writes, in real
// browsers. The tests are in several folders so that they can run side by side.
package tab
