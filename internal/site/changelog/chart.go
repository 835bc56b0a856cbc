package changelog

import (
	"fmt"
	"math"
	"slices"

	"deltadoc/internal/model"
	"deltadoc/internal/summary"
)

const (
	// The bars stand between these heights, in pixels from the top.
	chartTop, chartFloor = 12, 132
	// maxLabels releases are named under the chart, and narrowLabels in a narrow window.
	maxLabels, narrowLabels = 14, 4
	// maxBar keeps the bars of a short history slim, in percent.
	maxBar = 3
	// stub is the height of a bar that stands for none.
	stub = 1
)

// chart has three bars per release, on a logarithmic scale, since a major release dwarfs the rest. Its
// widths are percentages, so that it fills any window while its text keeps its size.
type chart struct {
	Lines   []gridLine
	Columns []column
}

type gridLine struct {
	Y     int
	Label string
}

type column struct {
	release
	X, Width, Middle string
	Bars             []bar
	// Labelled says that the version is written below, and Minor that a narrow window leaves it out.
	Labelled, Minor bool
}

type bar struct {
	Tone      model.Severity
	X, Width  string
	Y, Height int
}

// newChart draws the releases, which are newest first, from left to right in the order they came.
func newChart(releases []release) *chart {
	releases = slices.DeleteFunc(slices.Clone(releases), func(r release) bool { return r.Report == nil })
	slices.Reverse(releases)
	most := 0
	for _, r := range releases {
		most = max(most, r.Additions, r.Removals, r.Breaking)
	}
	if most == 0 {
		return nil
	}
	// Half a decade below 1 gives a single change a bar.
	level := func(n int) float64 { return math.Log10(float64(n)) + 0.5 }
	height := func(n int) int { return int(math.Round((chartFloor - chartTop) * level(n) / level(max(most, 10)))) }

	c := &chart{Lines: []gridLine{{Y: chartFloor}}}
	for n := 1; n <= max(most, 10); n *= 10 {
		c.Lines = append(c.Lines, gridLine{Y: chartFloor - height(n), Label: summary.Number(n)})
	}
	width := 100 / float64(len(releases))
	barWidth := min(width/4, maxBar)
	every := (len(releases) + maxLabels - 1) / maxLabels
	narrowEvery := every * ((len(releases) + every*narrowLabels - 1) / (every * narrowLabels))
	for i, r := range releases {
		x, fromEnd := float64(i)*width, len(releases)-1-i
		col := column{
			release: r, X: percent(x), Width: percent(width), Middle: percent(x + width/2),
			Labelled: fromEnd%every == 0, Minor: fromEnd%narrowEvery != 0,
		}
		tones := [...]model.Severity{model.Compatible, model.Caution, model.Breaking}
		for k, n := range [...]int{r.Additions, r.Removals, r.Breaking} {
			b := bar{Tone: tones[k], X: percent(x + width/2 + barWidth*(float64(k)-1.45)), Width: percent(barWidth * 0.9), Height: stub}
			if n > 0 {
				b.Height = height(n)
			}
			b.Y = chartFloor - b.Height
			col.Bars = append(col.Bars, b)
		}
		c.Columns = append(c.Columns, col)
	}
	return c
}

func percent(share float64) string { return fmt.Sprintf("%.3f%%", share) }
