package main

import "runtime/debug"

// version also names the packages of `make dist`.
const version = "1.1.0"

// buildVersion adds the commit, where the build knows it.
func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, s := range info.Settings {
			if s.Key == "vcs.revision" {
				return version + " (" + s.Value[:min(len(s.Value), 10)] + ")"
			}
		}
	}
	return version
}
