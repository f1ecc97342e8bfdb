package generic

import (
	"fmt"
	"testing"

	"github.com/rtk/rtk/compress/internal/engine"
)

func BenchmarkScreen(b *testing.B) {
	for name, format := range map[string]string{
		"log":   "2026-03-04 10:15:%02d,100 INFO shop.http: GET /orders/%d 200",
		"table": "web-%02d    Running    %d",
		"prose": "line %d of some text: nothing to fold in %d",
	} {
		lines, size := []string{"NAME      STATUS     AGE"}, 0
		for i := range 5000 {
			lines = append(lines, fmt.Sprintf(format, i%60, i))
			size += len(lines[i+1]) + 1
		}
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(size))
			for b.Loop() {
				new(screen).Fold(lines, &engine.Sink{Lines: make([]engine.Line, 0, len(lines))})
			}
		})
	}
}
