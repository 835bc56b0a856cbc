package output

import (
	"maps"
	"slices"
	"sync"
)

// Memory is a Sink that keeps its files in memory. The zero value is ready to use.
type Memory struct {
	ledger ledger
	mu     sync.Mutex
	files  map[string][]byte
}

// Write implements Sink.
func (m *Memory) Write(path string, data []byte) error {
	if isNew, err := m.ledger.add(path, data); !isNew {
		return err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.files == nil {
		m.files = map[string][]byte{}
	}
	m.files[path] = append([]byte{}, data...)
	return nil
}

// File returns the content written under path, or nil if there is none.
func (m *Memory) File(path string) []byte {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.files[path]
}

// Paths returns the paths written so far, sorted.
func (m *Memory) Paths() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Sorted(maps.Keys(m.files))
}
