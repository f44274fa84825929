.PHONY: keys

# Writes the tables of keys in docs/project-file.md from the settings' descriptions.
keys:
	go test ./internal/project -run TestKeyReference -update
