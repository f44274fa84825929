// Package assets holds the presets, stamps and materials that are built into the program.
//
// A preset is the TOML text of a project to start from: see [PresetNames] and [Preset]. It is copied into the user's
// file, so a later release may change it.
//
// A stamp is a 512 × 512 height mask that a brush names as "builtin:NAME": see [StampNames] and [Stamp]. Projects refer
// to stamps by name, so their pixels never change.
//
// A material is five tiling maps that a surface or a brush names as "builtin:NAME": see [MaterialNames] and [Material].
package assets
