package files

import "testing"

func TestLsShortSize(t *testing.T) {
	for size, want := range map[string]string{
		"0": "0", "1023": "1023", "1024": "1.0K", "9276": "9.1K", "10239": "10K",
		"1048575": "1.0M", "18446744073709551615": "16E", "2,7K": "2,7K",
	} {
		if got := lsShortSize(size); got != want {
			t.Errorf("lsShortSize(%s) = %s, want %s", size, got, want)
		}
	}
}
