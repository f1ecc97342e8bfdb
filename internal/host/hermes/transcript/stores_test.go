package transcript

import (
	"slices"
	"testing"

	"github.com/rtk/rtk/internal/system/systemtest"
)

func TestSchemasOfVersion1StayReadable(t *testing.T) {
	systemtest.SetHome(t, t.TempDir())
	t.Setenv("RTK_DATA_DIR", "../../../../cmd/rtk/testdata/stores/v1/data")
	offers, skipped := readOffers()
	got, want := offers["h1"], []schemaSize{{"terminal", "terminal", 4}}
	if skipped != 0 || len(got) != 1 || got[0].Time.Year() != 2026 || !slices.Equal(got[0].Tools, want) {
		t.Errorf("read %v and skipped %d", offers, skipped)
	}
}
