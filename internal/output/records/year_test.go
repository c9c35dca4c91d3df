package records

import (
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/internal/testkit/sample"
)

func TestDatesWithoutAYear(t *testing.T) {
	for _, test := range []struct{ title, dates, want string }{
		{"Statement of 5 January 2025", "28 Dec\n3 Jan", "2024-12-28 2025-01-03"},
		{"From 01/01/2024 to 31/12/2024", "02/01\n30/12", "2024-01-02 2024-12-30"},
		{"Opens March 1, 2024", "03/04\n03/25", "2024-03-04 2024-03-25"},
		{"Auszug Februar 2024", "01.02.\n29.02.", "2024-02-01 2024-02-29"},
		{"Statement", "2023-12-30\nJan 2", "2023-12-30 2024-01-02"},
		{"Statement", "3 Jan", "not a full date"},
		{"Statement of 5 July 2025", "3 Jan", "not a full date"},
		{"From 1 May 2022 to 1 May 2024", "3 Jan", "not a full date"},
		{"Statement of 20 April 2024", "03/04", "not a full date"},
	} {
		printed := sample.Table("Date\n=\n" + test.dates)
		printed.Title = test.title
		got := strings.Join(apply(t, &Schema{Fields: []Field{{Name: "date", Type: Date}}}, printed), " ")
		if !strings.Contains(got, test.want) {
			t.Errorf("%s, %q: got %s, want %s", test.title, test.dates, got, test.want)
		}
	}
}
