package worker

import (
	"bufio"
	"encoding/gob"
	"io"
	"sync"
)

// A sender writes each message at once. By itself gob writes each type apart, which wakes the other
// process dozens of times. It is safe for concurrent use.
type sender struct {
	mu      sync.Mutex
	buffer  *bufio.Writer
	encoder *gob.Encoder
}

func newSender(pipe io.Writer) *sender {
	buffer := bufio.NewWriter(pipe)
	return &sender{buffer: buffer, encoder: gob.NewEncoder(buffer)}
}

func (s *sender) send(message any) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.encoder.Encode(message); err != nil {
		return err
	}
	return s.buffer.Flush()
}
