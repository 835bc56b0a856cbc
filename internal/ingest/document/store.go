package document

import (
	"errors"
	"fmt"
	"net/url"
	"path"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"deltadoc/internal/model"
)

// At is a node together with the file that holds it, which is what a relative reference needs.
type At struct {
	File *File
	*Node
}

// With returns another node of the same file.
func (a At) With(node *Node) At { return At{a.File, node} }

// Child returns an object's member. Its Node is nil if there is none.
func (a At) Child(key string) At { return a.With(a.Get(key)) }

// Pos returns the node's place.
func (a At) Pos() model.Pos { return model.Pos{File: a.File.Path, Line: a.Line} }

// Gap returns a gap at the node's place.
func (a At) Gap(reason string) model.Gap {
	return model.Gap{Path: a.File.Path, Line: int(a.Line), Reason: reason}
}

// Store parses each of a release's files at most once, and resolves the references between them.
// Load is safe for concurrent use; the other methods are not.
type Store struct {
	Limits model.Limits
	open   func(path string) (*model.Blob, error)
	// loads maps a path to the function that loads it once.
	loads sync.Map
	// members indexes large objects, and anchors each file's $id and $anchor keywords.
	members map[*Node]map[string]*Node
	anchors map[*File]map[string]*Node
}

// NewStore returns a store of the files that open gives it. It reads nothing else.
func NewStore(limits model.Limits, open func(path string) (*model.Blob, error)) *Store {
	return &Store{Limits: limits, open: open, members: map[*Node]map[string]*Node{}, anchors: map[*File]map[string]*Node{}}
}

// Load returns the parsed file at path.
func (s *Store) Load(path string) (*File, error) {
	load, ok := s.loads.Load(path)
	if !ok {
		load, _ = s.loads.LoadOrStore(path, sync.OnceValues(func() (*File, error) { return s.parse(path) }))
	}
	return load.(func() (*File, error))()
}

func (s *Store) parse(path string) (file *File, err error) {
	blob, err := s.open(path)
	if err != nil {
		return nil, err
	}
	err = blob.View(func(data []byte) error {
		file, err = Parse(path, data, s.Limits)
		return err
	})
	return file, err
}

var absoluteAddress = regexp.MustCompile(`^(/|[A-Za-z][A-Za-z0-9+.-]*:)`)

// Resolve returns what a JSON reference in the given file points at. It never uses the network.
func (s *Store) Resolve(from *File, ref string) (At, error) {
	address, fragment, _ := strings.Cut(ref, "#")
	at, err := s.root(from, address)
	if err != nil {
		return At{}, err
	}
	if fragment != "" && fragment[0] != '/' {
		at.Node = s.anchor(at.File, "#"+fragment)
	}
	for _, token := range Pointer(fragment) {
		at.Node = s.Member(at.Node, token)
	}
	if at.Node == nil {
		return At{}, fmt.Errorf("nothing is at #%s", fragment)
	}
	return at, nil
}

func (s *Store) root(from *File, address string) (At, error) {
	if address == "" {
		return At{from, from.Root()}, nil
	}
	if absoluteAddress.MatchString(address) {
		if node := s.anchor(from, address); node != nil {
			return At{from, node}, nil
		}
		return At{}, errors.New("only relative paths are followed, and nothing is fetched")
	}
	file, err := s.Load(path.Join(path.Dir(from.Path), unescape(address)))
	if err != nil {
		return At{}, err
	}
	return At{file, file.Root()}, nil
}

// Pointer splits a JSON pointer, as a URL's fragment spells it, into the keys that it names.
func Pointer(fragment string) []string {
	rest, ok := strings.CutPrefix(unescape(fragment), "/")
	if !ok || rest == "" {
		return nil
	}
	tokens := strings.Split(rest, "/")
	for i, token := range tokens {
		tokens[i] = strings.ReplaceAll(strings.ReplaceAll(token, "~1", "/"), "~0", "~")
	}
	return tokens
}

var percentEscapes = regexp.MustCompile(`(%[0-9A-Fa-f]{2})+`)

// unescape decodes percent escapes, and keeps a percent sign that begins none.
func unescape(text string) string {
	if !strings.Contains(text, "%") {
		return text
	}
	return percentEscapes.ReplaceAllStringFunc(text, func(escapes string) string {
		// The pattern admits only valid escapes.
		decoded, _ := url.PathUnescape(escapes)
		return decoded
	})
}

// Member returns an object's member or an array's element, or nil. Unlike [Node.Get], it indexes a large object.
func (s *Store) Member(node *Node, token string) *Node {
	if node.Is(Array) {
		if i, err := strconv.Atoi(token); err == nil && i >= 0 && i < node.Len() {
			return &node.Items[i]
		}
		return nil
	}
	if node.Len() <= smallObject {
		return node.Get(token)
	}
	index := s.members[node]
	if index == nil {
		index = make(map[string]*Node, node.Len())
		for member := range node.Members() {
			index[member.Key] = member
		}
		s.members[node] = index
	}
	return index[token]
}

func (s *Store) anchor(file *File, name string) *Node {
	index := s.anchors[file]
	if index == nil {
		index = map[string]*Node{}
		indexAnchors(file.Root(), index)
		s.anchors[file] = index
	}
	return index[name]
}

func indexAnchors(node *Node, index map[string]*Node) {
	for i := range node.Len() {
		switch item := &node.Items[i]; {
		case item.Kind != String:
			indexAnchors(item, index)
		case item.Key == "$id":
			index[item.Text] = node
		case item.Key == "$anchor" || item.Key == "$dynamicAnchor":
			index["#"+item.Text] = node
		}
	}
}
