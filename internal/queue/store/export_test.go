package store

// SetPartSize lets a test send in parts what is not gigabytes long.
func (s *Store) SetPartSize(size int64) { s.backend.(*bucket).partSize = size }
