package testworld

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"testing"
)

// Corpus describes real images and the values that other programs read in them: for each, a map from the headings of
// expected.tsv to its cells, with "path" made absolute. The corpus is ../shared/corpus from the module's root; the test
// is skipped if it is not there.
func Corpus(t *testing.T) (rows []map[string]string) {
	t.Helper()
	folder := filepath.Join(ModuleRoot(t), "..", "shared", "corpus")
	file, err := os.Open(filepath.Join(folder, "expected.tsv"))
	if err != nil {
		t.Skip("the corpus of real images is not beside this checkout")
	}
	defer file.Close()
	table := csv.NewReader(file)
	table.Comma = '\t'
	records, err := table.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, cell := range record {
			row[records[0][i]] = cell
		}
		row["path"] = filepath.Join(folder, row["path"])
		rows = append(rows, row)
	}
	return rows
}

// ModuleRoot returns the nearest folder at or above the working directory that holds a go.mod.
func ModuleRoot(t testing.TB) string {
	t.Helper()
	folder, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	for {
		if _, err := os.Stat(filepath.Join(folder, "go.mod")); err == nil {
			return folder
		}
		if folder == filepath.Dir(folder) {
			t.Fatal("the working directory is not in a Go module")
		}
		folder = filepath.Dir(folder)
	}
}
