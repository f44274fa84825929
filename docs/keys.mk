.PHONY: keys

# Writes the tables of keys in docs/project-file.md from the settings' descriptions.
keys:
	go test ./internal/app/project -run TestKeyReference -update
