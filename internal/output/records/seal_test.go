package records

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"
)

func TestSealIsCanonical(t *testing.T) {
	list := []Record{{
		Fields: map[string]string{"\ufb33": "last", "😀": "<&>\u2028é", "a": "\"\\\n\x01\x7f"},
		Set:    map[string]string{"site": "1", "batch": "2"},
	}}
	canonical := `[{"batch":"2","fields":{"a":"\"\\\n\u0001` + "\x7f\",\"😀\":\"<&>\u2028é\",\"\ufb33\":\"last\"},\"site\":\"1\"}]"
	if got, want := Seal(list), fmt.Sprintf("%x", sha256.Sum256([]byte(canonical))); got != want {
		t.Errorf("the seal is %s, want %s", got, want)
	}
}

func TestVerify(t *testing.T) {
	seal := Seal([]Record{{Fields: map[string]string{"a": "é", "b": "2"}, Set: map[string]string{"site": "1"}}})
	file := `{"records": [{"site": "1", "fields": {"b": "2", "a": "\u00e9"}}], "seal": "` + seal + `"}`
	for name, test := range map[string]struct{ file, want string }{
		"other order and escapes": {file, "intact"},
		"saved on Windows":        {"\ufeff" + strings.ReplaceAll(file, ", ", ",\r\n") + "\r\n", "intact"},
		"two in a row":            {file + "\n" + file, "intact intact"},
		"a changed field":         {strings.Replace(file, `"2"`, `"3"`, 1), "broken"},
		"a dropped key":           {strings.Replace(file, `"site": "1", `, "", 1), "broken"},
		"a key twice":             {strings.Replace(file, `"b"`, `"b": "9", "b"`, 1), `"b" is there twice`},
		"a second list":           {strings.Replace(file, `"seal"`, `"Records": [], "seal"`, 1), "would pass for the records"},
		"a number":                {strings.Replace(file, `"2"`, `2`, 1), `"b" is not a string`},
		"cut short":               {file[:40], "cut short"},
		"empty":                   {"", "the file is empty"},
		"another result":          {`{"schema": 1, "tables": []}`, "not a records file"},
		"a later version":         {`{"schema": 2}`, "upgrade crossfoot"},
	} {
		verdicts, err := Verify(strings.NewReader(test.file))
		got := fmt.Sprint(err)
		for _, v := range verdicts {
			got += map[bool]string{true: " intact", false: " broken"}[v.Intact()]
		}
		if !strings.Contains(got, test.want) {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}
