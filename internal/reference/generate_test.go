package reference_test

import (
	"testing"
)

func TestEveryFamilyIsValidAndSolvedAtEverySmallSize(t *testing.T) {
	for _, name := range names {
		problem := lookup(t, name)
		smallest, _ := problem.SizeRange()
		for _, family := range problem.Families() {
			for size := smallest; size <= 26; size++ {
				for seed := range uint64(3) {
					input := generate(t, name, family.Name, size, seed)
					mustBeValid(t, name, input)
					mustBeSolved(t, name, input)
					if got := input.Size(); max(got.Rows, got.Columns) != size {
						t.Fatalf("%s of size %d is %v", family.Name, size, got)
					}
				}
			}
		}
	}
}

var fullSizeAnswers = map[string]int{
	"empty": 1999, "sealed": -1, "snake": 83917, "comb": 479521,
	"waves": 1999, "random-10": 1999, "random-30": 1999, "random-42": -1,
}

func TestFullSizeFamiliesHaveTheirKnownAnswers(t *testing.T) {
	for family, want := range fullSizeAnswers {
		input := generate(t, "14442", family, 1000, 1)
		if got := input.Answer(); got != want || input.Size().String() != "1000×1000, K = 10" {
			t.Errorf("%s (%v) = %d, want %d", family, input.Size(), got, want)
		}
	}
}
