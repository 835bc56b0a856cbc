package pulumi

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"deltadoc/internal/ingest/document"
	"deltadoc/internal/model"
	"deltadoc/internal/syntax"
)

func FuzzPythonSDK(f *testing.F) { fuzzSDK(f, "python", "python-untyped", "python-keywords") }

func FuzzNodeSDK(f *testing.F) { fuzzSDK(f, "nodejs", "typescript") }

// fuzzSDK replaces one file of an SDK.
func fuzzSDK(f *testing.F, fixtures ...string) {
	type place struct {
		files tree
		path  string
	}
	var places []place
	for _, name := range fixtures {
		files := fixture(f, name)
		for _, path := range slices.Sorted(maps.Keys(files)) {
			f.Add(uint8(len(places)), files[path])
			places = append(places, place{files, path})
		}
	}
	r := NewSDKReader(model.DefaultLimits())
	f.Fuzz(func(t *testing.T, index uint8, text string) {
		place := places[int(index)%len(places)]
		checkAnyText(t, r, place.files, place.path, text)
	})
}

// Random bytes rarely get past the tokenizer, so this moves, drops and repeats whole tokens.
func TestShuffledTokensBreakNothing(t *testing.T) {
	random, r := rand.New(rand.NewPCG(1, 2)), NewSDKReader(model.DefaultLimits())
	for _, name := range []string{"python", "python-untyped", "python-keywords", "nodejs", "typescript"} {
		files := fixture(t, name)
		for _, path := range slices.Sorted(maps.Keys(files)) {
			tokens := syntax.Tokenize(nil, syntax.LanguageOf(path), []byte(files[path]))
			pick := func() (start, end int32) {
				i := random.IntN(len(tokens))
				return tokens[i].Start, tokens[min(i+random.IntN(4), len(tokens)-1)].End
			}
			for range 2 * len(tokens) {
				text := files[path]
				start, end := pick()
				from, to := pick()
				insert, rest := text[from:to], text[end:]
				if random.IntN(2) == 0 {
					insert = ""
				}
				if random.IntN(8) == 0 {
					rest = ""
				}
				checkAnyText(t, r, files, path, text[:start]+insert+rest)
			}
		}
	}
}

// checkAnyText reads an SDK with any text in one file.
func checkAnyText(t *testing.T, r *SDKReader, files tree, path, text string) {
	t.Helper()
	files = files.with(path, text)
	api, err := r.Read(files.files())
	if err != nil && !strings.Contains(err.Error(), "limits.nesting") {
		t.Fatal(err)
	}
	if api == nil {
		return
	}
	checkInvariants(t, api)
	for path, info := range api.Files {
		checkSpans(t, info.AliasLists, len(files[path]))
		checkSpans(t, info.Modelled, len(files[path]))
	}
}

func FuzzSchema(f *testing.F) {
	f.Add(fixture(f, "schema")["schema.yaml"])
	f.Fuzz(func(t *testing.T, text string) {
		file, err := document.Parse("schema.yaml", []byte(text), model.DefaultLimits())
		if err != nil || !IsSchema(file.Root()) {
			return
		}
		if api, err := ReadSchema(file.Path, file.Root()); err == nil {
			checkInvariants(t, api)
		}
	})
}

// checkInvariants checks what the model promises to the other stages.
func checkInvariants(t *testing.T, api *model.API) {
	t.Helper()
	for i, s := range api.Symbols {
		if s.Shape == nil || i > 0 && api.Symbols[i-1].Key.Compare(s.Key) >= 0 {
			t.Fatalf("%v has no shape or is out of order", s.Key)
		}
		s.Shape.Walk(model.Both, func(part *model.Type, _ model.Direction) {
			for j, f := range part.Fields {
				if f.Type == nil || f.Direction == 0 || j > 0 && part.Fields[j-1].Compare(&f) > 0 {
					t.Fatalf("field %q of %v has no type or direction, or is out of order", f.Name, s.Key)
				}
			}
			if part.Kind == model.Ref && len(api.Gaps) == 0 && api.Symbol(model.Key{Kind: model.KindType, ID: part.Name}) == nil {
				t.Fatalf("%v refers to %s, which is neither there nor a gap", s.Key, part.Name)
			}
		})
	}
}

func checkSpans(t *testing.T, spans []model.Span, size int) {
	t.Helper()
	at := int32(0)
	for _, span := range spans {
		if span.Start < at || span.End < span.Start || int(span.End) > size {
			t.Fatalf("spans %v are out of order or outside %d bytes", spans, size)
		}
		at = span.End
	}
}
