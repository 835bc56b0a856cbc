package text

import (
	"bytes"

	"deltadoc/internal/model"
)

// maxSlide bounds how far an edit moves, so that a run of equal lines costs little.
const maxSlide = 100

// slide moves each pure insertion or deletion that could stand in several places to where it joins a
// neighbour or else reads best, as git's indent heuristic does. Line counts do not change.
func slide(old, new []byte, edits []model.Edit) []model.Edit {
	out := edits[:0]
	for i, edit := range edits {
		s := slider{old: old, new: new, edit: edit, ceiling: int32(len(old))}
		if len(out) > 0 {
			s.floor = out[len(out)-1].Old.End
		}
		if i+1 < len(edits) {
			s.ceiling = edits[i+1].Old.Start
		}
		if len(out) == 0 || edit.Old.Start > s.floor {
			edit = s.best(len(out) > 0, i+1 < len(edits))
		}
		if len(out) > 0 && edit.Old.Start == s.floor {
			last := &out[len(out)-1]
			last.Old, last.New = join(last.Old, edit.Old), join(last.New, edit.New)
		} else {
			out = append(out, edit)
		}
	}
	return out
}

func join(first, second model.Range) model.Range {
	first.End, first.Lines = second.End, second.Line+second.Lines-first.Line
	return first
}

// slider moves one edit between two offsets of the old text.
type slider struct {
	old, new       []byte
	edit           model.Edit
	floor, ceiling int32
}

func (s *slider) best(editAbove, editBelow bool) model.Edit {
	if s.edit.Old.Lines > 0 && s.edit.New.Lines > 0 {
		return s.edit
	}
	for n := 0; n < maxSlide && s.up(); n++ {
	}
	if editAbove && s.edit.Old.Start == s.floor {
		return s.edit
	}
	best, lowest := s.edit, s.cost()
	for n := 0; n < 2*maxSlide && s.down(); n++ {
		if cost := s.cost(); cost <= lowest || (editBelow && s.edit.Old.End == s.ceiling) {
			best, lowest = s.edit, cost
		}
	}
	return best
}

// side returns the text that holds the edit's lines, and their place in it.
func (s *slider) side() (data []byte, start, end int) {
	if s.edit.Old.Lines > 0 {
		return s.old, int(s.edit.Old.Start), int(s.edit.Old.End)
	}
	return s.new, int(s.edit.New.Start), int(s.edit.New.End)
}

func (s *slider) up() bool {
	if s.edit.Old.Start <= s.floor {
		return false
	}
	data, start, end := s.side()
	above := data[lineBefore(data, start):start]
	return s.move(bytes.Equal(above, data[lineBefore(data, end):end]), -int32(len(above)), -1)
}

func (s *slider) down() bool {
	if s.edit.Old.End >= s.ceiling {
		return false
	}
	data, start, end := s.side()
	below := data[end:lineEnd(data, end)]
	return s.move(bytes.Equal(below, data[start:lineEnd(data, start)]), int32(len(below)), 1)
}

func (s *slider) move(possible bool, size, lines int32) bool {
	if possible {
		for _, r := range []*model.Range{&s.edit.Old, &s.edit.New} {
			r.Start, r.End, r.Line = r.Start+size, r.End+size, r.Line+lines
		}
	}
	return possible
}

func (s *slider) cost() int {
	data, start, end := s.side()
	return cutCost(data, start) + cutCost(data, end)
}

// cutCost is low where a block starts: at a shallow line, after a blank one, and not at a closing bracket.
func cutCost(data []byte, pos int) int {
	if pos == 0 || pos == len(data) {
		return 0
	}
	const blankLine, closer, afterBlank = 200, 40, 20
	indent, text := dedent(data[pos:lineEnd(data, pos)])
	if len(text) == 0 {
		return blankLine
	}
	cost := afterBlank + indent
	if bytes.IndexByte([]byte("})]*"), text[0]) >= 0 {
		cost += closer
	}
	if _, above := dedent(data[lineBefore(data, pos):pos]); len(above) == 0 {
		cost -= afterBlank
	}
	return cost
}

// dedent returns a line's indentation, and its text without white space at either end.
func dedent(line []byte) (indent int, text []byte) {
	for indent < len(line) && (line[indent] == ' ' || line[indent] == '\t') {
		indent++
	}
	end := len(line)
	for end > indent && line[end-1] <= ' ' {
		end--
	}
	return indent, line[indent:end]
}
