// Package winetest lets tests that are built for Windows run under Wine. A test file imports it for its side effect,
// which it has with -tags wine -ldflags -checklinkname=0.
package winetest
