package fold

import (
	"bytes"

	"deltadoc/internal/model"
	"deltadoc/internal/syntax"
)

// walk compares the items of two files in step. An item that both files have at the same place in
// unchanged text is an anchor. The edits between two anchors form a region, and share one verdict: an
// edit that opens a comment is no more mechanical than the one that closes it.
type walk struct {
	*comparison
	lang     syntax.Language
	old, new cursor
	// keepComments is set for a file whose comments declare its dependencies (PEP 723).
	keepComments bool
	// judged counts the edits that have their verdict.
	judged int
	// oldPassed and newPassed count the edits that end before each side's item.
	oldPassed, newPassed int
	// oldModelled and newModelled are the modelled spans that each side has not yet passed.
	oldModelled, newModelled []model.Span
	region                   verdict
	total                    verdict
	signer                   signature
	oldEdges, newEdges       edges
}

// judgeTokens takes time linear in the files up to their last edit, and reads their common start once.
func (c *comparison) judgeTokens(lang syntax.Language) verdict {
	w := walk{comparison: c, lang: lang, signer: c.newSigner()}
	if c.declarations {
		w.oldModelled, w.newModelled = c.old.info.Modelled, c.new.info.Modelled
	}
	w.new = cursor{scanner: *syntax.NewScanner(lang, c.new.src), src: c.new.src, aliasLists: c.new.info.AliasLists, lang: lang}
	w.new.python.block = topLevel
	if lang == syntax.Python {
		w.new.python.keepDocstrings, w.keepComments = c.mentions("__doc__"), c.mentions("# /// ")
	}
	w.new.skipTo(c.edits[0].New.Start)
	w.old = w.new.over(c.old)
	w.old.advance()
	w.new.advance()
	for w.judged < len(c.edits) {
		if w.old.doubtful() || w.new.doubtful() {
			return unproved
		}
		w.step()
	}
	if w.total.open {
		w.total.signature = w.signer
	}
	return w.total
}

func (c *comparison) mentions(text string) bool {
	return bytes.Contains(c.new.src, []byte(text))
}

// step passes at least one item.
func (w *walk) step() {
	order, anchor := w.align()
	if !anchor && w.passDeclaration(order) {
		return
	}
	folds, ok := w.compareItems()
	if ok {
		var more foldSet
		more, ok = w.compareLeads()
		folds |= more
	}
	switch {
	case ok:
		w.region.folds |= folds
	case !anchor && (w.passModelled(&w.old, &w.oldModelled) || w.passModelled(&w.new, &w.newModelled)):
		return
	default:
		w.region.open = true
		w.seekAnchor()
		anchor = true
	}
	if anchor && w.newPassed > w.judged && (w.region.open || w.new.item.Kind == syntax.EOF || sameColumns(w.old.python.block, w.new.python.block)) {
		w.closeRegion()
	}
	w.old.advance()
	w.new.advance()
}

// align compares the places of the two items: negative if the old one comes first, 0 if both are in the
// same edit or at the same place.
func (w *walk) align() (order int, anchor bool) {
	edits, old, new := w.edits, w.old.item, w.new.item
	if w.oldPassed < len(edits) && edits[w.oldPassed].Old.Start < old.End {
		w.oldEdges.note(&w.old, edits[w.oldPassed].Old)
	}
	if w.newPassed < len(edits) && edits[w.newPassed].New.Start < new.End {
		w.newEdges.note(&w.new, edits[w.newPassed].New)
	}
	for w.oldPassed < len(edits) && edits[w.oldPassed].Old.End <= old.Start {
		w.oldPassed++
	}
	for w.newPassed < len(edits) && edits[w.newPassed].New.End <= new.Start {
		w.newPassed++
	}
	if w.oldPassed != w.newPassed {
		return w.oldPassed - w.newPassed, false
	}
	oldLimit, newLimit := int32(len(w.old.src)), int32(len(w.new.src))
	if w.newPassed < len(edits) {
		oldLimit, newLimit = edits[w.oldPassed].Old.Start, edits[w.newPassed].New.Start
	}
	order = int(max(newLimit-new.Start, 0) - max(oldLimit-old.Start, 0))
	return order, order == 0 && old.Kind == new.Kind && new.End <= newLimit && old.End-old.Start == new.End-new.Start
}

// compareItems returns the folds under which the two items are equal.
func (w *walk) compareItems() (foldSet, bool) {
	kind, old, new := w.new.item.Kind, w.old.text(), w.new.text()
	switch {
	case kind != w.old.item.Kind || kind != syntax.EOF && w.old.python.block.depth != w.new.python.block.depth:
		return 0, false
	case bytes.Equal(old, new):
		return 0, true
	case w.old.isAliases && w.new.isAliases:
		return aliases, true
	case kind == syntax.Newline && (len(old) == 0 || len(new) == 0):
		return comments, true
	case kind == syntax.Newline || equalButLineEndings(old, new):
		return lineEndings, true
	case kind == syntax.String || kind == syntax.Template && !w.respell.Numeric() || kind == syntax.Name && w.respelled == copied:
		return w.respelled, w.respell.Turns(old, new)
	}
	return 0, false
}

// passDeclaration passes the item that comes first if it is modelled, before it can pair with its like
// in the next declaration.
func (w *walk) passDeclaration(order int) bool {
	return order < 0 && w.passModelled(&w.old, &w.oldModelled) || order > 0 && w.passModelled(&w.new, &w.newModelled)
}

// passModelled passes the item of one side if its whole meaning is in the API.
func (w *walk) passModelled(c *cursor, spans *[]model.Span) bool {
	for len(*spans) > 0 && (*spans)[0].End <= c.item.Start {
		*spans = (*spans)[1:]
	}
	if len(*spans) == 0 || c.item.Start < (*spans)[0].Start || c.item.End > (*spans)[0].End || len(w.readLead(c.lead()).directives) > 0 {
		return false
	}
	w.region.folds |= declarations
	c.advance()
	return true
}

// seekAnchor moves both sides to the next anchor, which the ends of the files always are.
func (w *walk) seekAnchor() {
	for order, anchor := w.align(); !anchor; order, anchor = w.align() {
		if w.new.item.Kind == syntax.EOF || order <= 0 && w.old.item.Kind != syntax.EOF {
			w.old.advance()
		} else {
			w.new.advance()
		}
	}
}

// closeRegion gives the region's verdict to the edits before the anchor.
func (w *walk) closeRegion() {
	folds := w.region.folds
	if folds&declarations != 0 {
		// Descriptions come and go with their declarations.
		folds &^= comments
	} else if folds == 0 {
		folds = comments
	}
	if w.old.doubtful() || w.new.doubtful() {
		return
	}
	edits := w.edits[w.judged:w.newPassed]
	if w.region.open {
		w.total.open = true
		w.sign(edits)
	} else {
		w.total.folds |= folds
		for i := range edits {
			edits[i].Fold = folds.label()
		}
	}
	w.judged, w.region, w.oldEdges, w.newEdges = w.newPassed, verdict{}, w.oldEdges[:0], w.newEdges[:0]
}
