package value

import "sync"

// A Store holds what several tasks use, for as long as that stays true. The zero Store is empty.
type Store struct{ made sync.Map }

// Shared returns the one value of a key, which create makes when it is first asked for.
func Shared[T any](s *Store, key any, create func() (T, error)) (T, error) {
	once, _ := s.made.LoadOrStore(key, sync.OnceValues(create))
	return once.(func() (T, error))()
}
