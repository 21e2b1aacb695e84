package grid

import "math/rand/v2"

// Random gives the same numbers for a seed under every version of Go: it rests
// on the PCG algorithm alone, and not on how the library narrows its output.
type Random struct{ source *rand.PCG }

// NewRandom starts the sequence that belongs to a seed.
func NewRandom(seed uint64) *Random { return &Random{source: rand.NewPCG(seed, 0)} }

// Below returns a number from 0 to n-1.
func (r *Random) Below(n int) int { return int(r.source.Uint64() % uint64(n)) }

// Between returns a number from low to high, both included.
func (r *Random) Between(low, high int) int { return low + r.Below(high-low+1) }

// Chance is true in percent cases out of a hundred.
func (r *Random) Chance(percent int) bool { return r.Below(100) < percent }

// Pick returns one of the choices.
func Pick[T any](r *Random, choices ...T) T { return choices[r.Below(len(choices))] }
