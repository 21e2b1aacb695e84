//go:build ignore

// Mistake: the log counts as arrived once its middle is on the middle of the
// target, even if it lies across it. Written for gridjudge.
package main

import (
	"fmt"
	"strings"
)

// A pose is the middle cell, and the step from there to one end.
type pose struct{ y, x, dy, dx int }

var field []string

func find(letter string) pose {
	text := strings.Join(field, "")
	first, last := strings.Index(text, letter), strings.LastIndex(text, letter)
	y, x := (first+last)/2/len(field), (first+last)/2%len(field)
	if last-first == 2 {
		return pose{y, x, 0, 1}
	}
	return pose{y, x, 1, 0}
}

func open(y, x int) bool {
	return y >= 0 && x >= 0 && y < len(field) && x < len(field) && field[y][x] != '1'
}

func (p pose) fits() bool {
	return open(p.y, p.x) && open(p.y-p.dy, p.x-p.dx) && open(p.y+p.dy, p.x+p.dx)
}

func (p pose) slid(dy, dx int) pose { return pose{p.y + dy, p.x + dx, p.dy, p.dx} }

func search(start, target pose) int {
	done := map[pose]bool{}
	level := []pose{start}
	for count := 0; len(level) > 0; count++ {
		var next []pose
		for _, p := range level {
			if done[p] {
				continue
			}
			done[p] = true
			if p.y == target.y && p.x == target.x {
				return count
			}
			for _, q := range []pose{p.slid(0, -1), p.slid(-1, 0), p.slid(0, 1), p.slid(1, 0)} {
				if q.fits() {
					next = append(next, q)
				}
			}
			// There is room to turn if the log could slide sideways both ways.
			if p.slid(p.dx, p.dy).fits() && p.slid(-p.dx, -p.dy).fits() {
				next = append(next, pose{p.y, p.x, p.dx, p.dy})
			}
		}
		level = next
	}
	return 0
}

func main() {
	var size int
	fmt.Scan(&size)
	field = make([]string, size)
	for y := range field {
		fmt.Scan(&field[y])
	}
	fmt.Println(search(find("B"), find("E")))
}
