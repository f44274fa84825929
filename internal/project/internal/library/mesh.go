package library

import "slices"

var meshNames = []string{"conifer", "broadleaf", "palm", "cactus", "bush", "rock", "grass"}

func checkBuiltinMesh(name string) error {
	if slices.Contains(meshNames, name) {
		return nil
	}
	return noSuchBuiltin("mesh", name, meshNames)
}
