//go:build ignore

// Mistake: only a route with exactly K breaks counts, where fewer are allowed
// too. Written for gridjudge.
package main

import (
	"bufio"
	"fmt"
	"os"
)

type state struct{ y, x, left int16 }

func search(maze []string, breaks int16) int {
	height, width := int16(len(maze)), int16(len(maze[0]))
	var done [1000][1000]uint16 // a bit for each number of breaks left
	level := []state{{0, 0, breaks}}
	var next []state
	for cells := 1; len(level) > 0; cells++ {
		for _, s := range level {
			if done[s.y][s.x]>>s.left&1 == 1 {
				continue
			}
			done[s.y][s.x] |= 1 << s.left
			if s.y == height-1 && s.x == width-1 && s.left == 0 {
				return cells
			}
			for _, d := range [4][2]int16{{0, -1}, {-1, 0}, {0, 1}, {1, 0}} {
				y, x := s.y+d[0], s.x+d[1]
				if y < 0 || y >= height || x < 0 || x >= width {
					continue
				}
				if left := s.left - int16(maze[y][x]-'0'); left >= 0 {
					next = append(next, state{y, x, left})
				}
			}
		}
		level, next = next, level[:0]
	}
	return -1
}

func main() {
	in := bufio.NewReader(os.Stdin)
	var height, width, breaks int16
	fmt.Fscan(in, &height, &width, &breaks)
	maze := make([]string, height)
	for y := range maze {
		fmt.Fscan(in, &maze[y])
	}
	fmt.Println(search(maze, breaks))
}
