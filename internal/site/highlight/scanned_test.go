package highlight

import (
	"strings"
	"testing"

	"deltadoc/internal/model"
)

func TestAHugeFileIsPaintedOnlyInItsSpans(t *testing.T) {
	before := strings.Repeat("export {};\n", 400_000) + "/**\n * Wide.\n"
	span := " * It's long.\n */\nexport {};\n/**\n * It's cut.\n"
	src := before + span + " */\nexport {};\n"
	painter := File("types.d.ts", []byte(src), []model.Span{{Start: int32(len(before)), End: int32(len(before + span))}})
	for _, c := range []struct {
		offset int
		want   Class
	}{
		{0, Plain},
		{strings.Index(src, "long"), Comment},
		{len(before) + strings.Index(span, "export"), Keyword},
		{strings.Index(src, "cut"), Comment},
		{strings.LastIndex(src, "export"), Plain},
	} {
		if got, _ := painter.At(c.offset); got != c.want {
			t.Errorf("%.8q has class %d, want %d", src[c.offset:], got, c.want)
		}
	}
}
