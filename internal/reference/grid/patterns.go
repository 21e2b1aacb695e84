package grid

// Scattered returns a grid in which each cell is blocked with the given chance.
func Scattered(rows, columns, percent int, random *Random) Grid {
	g := New(rows, columns, Open)
	for i := range g.Cells {
		if random.Chance(percent) {
			g.Cells[i] = Blocked
		}
	}
	return g
}

// Zigzag returns lanes that run across the grid between barriers of the given
// thickness. The barriers have a gap one lane wide, first on the right and then
// at alternate ends. The last lane takes whatever rows are left over.
func Zigzag(rows, columns, lane, thickness int) Grid {
	g := New(rows, columns, Open)
	for i, top := 0, lane; top+thickness+lane <= rows; i, top = i+1, top+thickness+lane {
		g.Fill(top, i%2*lane, thickness, columns-lane, Blocked)
	}
	return g
}

// Maze returns square rooms, one cell apart, with doors of the given width that
// leave exactly one way between any two rooms. The first room is at top left.
func Maze(rows, columns, room, door int, random *Random) Grid {
	g := New(rows, columns, Blocked)
	pitch, jamb := room+1, (room-door)/2
	// A position in rooms has one cell here, which is opened when it is reached.
	rooms := New((rows+1)/pitch, (columns+1)/pitch, Blocked)
	rooms.Set(0, 0, Open)
	g.Fill(0, 0, room, room, Open)
	for path := []Pose{{}}; len(path) > 0; {
		from := path[len(path)-1]
		ways := make([]Pose, 0, 4)
		for _, move := range []byte("UDLR") {
			if to := from.After(move); rooms.Contains(to.Row, to.Column) && rooms.At(to.Row, to.Column) == Blocked {
				ways = append(ways, to)
			}
		}
		if len(ways) == 0 {
			path = path[:len(path)-1]
			continue
		}
		to := Pick(random, ways...)
		path = append(path, to)
		rooms.Set(to.Row, to.Column, Open)
		g.Fill(to.Row*pitch, to.Column*pitch, room, room, Open)
		top, left := min(from.Row, to.Row)*pitch, min(from.Column, to.Column)*pitch
		if from.Row == to.Row {
			g.Fill(top+jamb, left+room, door, 1, Open)
		} else {
			g.Fill(top+room, left+jamb, 1, door, Open)
		}
	}
	return g
}

// Flipped returns a copy in which count cells, picked at random, have changed kind.
func (g Grid) Flipped(count int, random *Random) Grid {
	g = g.Clone()
	for range count {
		g.Cells[random.Below(len(g.Cells))] ^= Open ^ Blocked
	}
	return g
}
