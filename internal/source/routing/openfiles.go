package routing

import (
	"os"
	"slices"
	"sync"

	"github.com/crossfoot/crossfoot/internal/pipeline"
)

// idleFiles is how many files stay open that no call uses and none has released.
const idleFiles = 4

// openFiles keeps files open between the calls for their pages.
type openFiles struct {
	pure bool

	mu sync.Mutex
	// files has the most recently used last.
	files []*openFile
}

type openFile struct {
	file  pipeline.File
	info  os.FileInfo
	users int

	opening sync.Once
	content *content
	doc     document
	err     error
}

func (f *openFile) is(file pipeline.File, info os.FileInfo) bool {
	return f.file.Path == file.Path && f.file.Limits == file.Limits && slices.Equal(f.file.Passwords, file.Passwords) &&
		os.SameFile(f.info, info) && f.info.Size() == info.Size() && f.info.ModTime().Equal(info.ModTime())
}

func (f *openFile) close() {
	if f.content != nil {
		f.content.close()
	}
}

// take opens the file if need be. Give it back unless there is an error.
func (s *openFiles) take(file pipeline.File) (*openFile, error) {
	info, err := os.Stat(file.Path)
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	f := &openFile{file: file, info: info}
	if i := slices.IndexFunc(s.files, func(f *openFile) bool { return f.is(file, info) }); i >= 0 {
		f = s.files[i]
		s.files = slices.Delete(s.files, i, i+1)
	}
	s.files = append(s.files, f)
	f.users++
	s.mu.Unlock()

	f.opening.Do(func() {
		defer catch(&f.err)
		f.doc, f.err = f.open(s.pure)
	})
	if f.err != nil {
		if !lasting(f.err) {
			s.release(file.Path)
		}
		s.give(f)
		return nil, f.err
	}
	return f, nil
}

func (s *openFiles) give(f *openFile) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if f.content != nil {
		f.content.shed()
	}
	if f.users--; f.users == 0 && !slices.Contains(s.files, f) {
		f.close()
	}
	spare := -idleFiles
	for _, f := range s.files {
		if f.users == 0 {
			spare++
		}
	}
	s.drop(func(f *openFile) bool {
		if f.users > 0 {
			return false
		}
		spare--
		return spare >= 0
	})
}

func (s *openFiles) release(path string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.drop(func(f *openFile) bool { return f.file.Path == path })
}

// drop forgets files. One in use is closed when it is given back.
func (s *openFiles) drop(unwanted func(*openFile) bool) {
	kept := s.files[:0]
	for _, f := range s.files {
		if !unwanted(f) {
			kept = append(kept, f)
		} else if f.users == 0 {
			f.close()
		}
	}
	clear(s.files[len(kept):])
	s.files = kept
}
