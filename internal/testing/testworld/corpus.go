package testworld

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"testing"
)

// Corpus describes real images and the values that other programs read in them: for each, a map from the headings of
// expected.tsv to its cells, with "path" made absolute. It is for packages three folders deep, and skips the test if
// the images are not beside the checkout.
func Corpus(t *testing.T) (rows []map[string]string) {
	t.Helper()
	folder, _ := filepath.Abs("../../../../shared/corpus")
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
