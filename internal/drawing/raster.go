package drawing

import (
	"bytes"
	"encoding/base64"
	"html/template"
	"image"
	"image/color"
	"image/png"

	"github.com/gridjudge/gridjudge/internal/reference"
	"github.com/gridjudge/gridjudge/internal/reference/grid"
)

// The inks, as indexes into palette.
const (
	groundInk = iota
	wallInk
	routeInk
	brokenInk
	markInk
	obstacleInk
)

// palette is repeated in drawing.css, for the legend under a raster.
var palette = color.Palette{
	groundInk:   color.RGBA{0xff, 0xff, 0xff, 0xff},
	wallInk:     color.RGBA{0x94, 0x9c, 0xa9, 0xff},
	routeInk:    color.RGBA{0x1d, 0x4e, 0xd8, 0xff},
	brokenInk:   color.RGBA{0xc2, 0x57, 0x0c, 0xff},
	markInk:     color.RGBA{0x1c, 0x21, 0x2b, 0xff},
	obstacleInk: color.RGBA{0xc6, 0x28, 0x28, 0xff},
}

// All in pixels.
const (
	rasterSide = 1000
	// thinnestRaster keeps a single row or column visible: its cells are stretched.
	thinnestRaster = 48
	markRadius     = 13
	rasterMargin   = markRadius + 3
)

type raster struct {
	URL           template.URL
	Width, Height int
}

// canvas paints cells. Only the walker's grids are large enough to need one.
type canvas struct {
	*image.Paletted
	cell image.Point
	// ground is the part that the grid covers.
	ground image.Rectangle
}

func newRaster(scene reference.Scene) (*raster, error) {
	scale := max(1, rasterSide/longerSide(scene))
	c := canvas{cell: image.Pt(max(scale, thinnestRaster/scene.Columns), max(scale, thinnestRaster/scene.Rows))}
	c.ground = image.Rect(0, 0, scene.Columns*c.cell.X, scene.Rows*c.cell.Y)
	c.Paletted = image.NewPaletted(c.ground.Inset(-rasterMargin), palette)
	c.fill(c.ground.Inset(-1), wallInk)
	c.fill(c.ground, groundInk)
	for i, cell := range scene.Cells {
		if cell == grid.Blocked {
			corner := image.Pt(i%scene.Columns*c.cell.X, i/scene.Columns*c.cell.Y)
			c.fill(image.Rectangle{Min: corner, Max: corner.Add(c.cell)}, wallInk)
		}
	}
	if scene.Replay != nil {
		c.paintRoute(scene.Replay)
	}
	c.mark(scene.Start, markInk, ring)
	c.mark(scene.Goal, markInk, box)
	if scene.Replay != nil && scene.Replay.Obstacle != nil {
		c.mark(*scene.Replay.Obstacle, obstacleInk, noEntry)
	}

	var file bytes.Buffer
	if err := png.Encode(&file, c.Paletted); err != nil {
		return nil, err
	}
	url := template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(file.Bytes()))
	return &raster{URL: url, Width: c.Rect.Dx(), Height: c.Rect.Dy()}, nil
}

// paintRoute makes the line as bold as it can be without covering the grid.
func (c canvas) paintRoute(replay *reference.Replay) {
	const boldest, shareOfGround = 2, 8
	length := len(replay.Steps) * min(c.cell.X, c.cell.Y)
	reach := min(boldest, c.ground.Dx()*c.ground.Dy()/(shareOfGround*length))
	for i, step := range replay.Steps[1:] {
		line := image.Rectangle{Min: c.middle(replay.Steps[i].Pose), Max: c.middle(step.Pose)}.Canon()
		line.Max = line.Max.Add(image.Pt(1, 1))
		c.fill(line.Inset(-reach), routeInk)
	}
	for _, step := range replay.Steps {
		if step.Breaks {
			c.mark(step.Pose, brokenInk, cross)
		}
	}
}

// middle is the middle of a cell, or the nearest point of the grid's edge.
func (c canvas) middle(at grid.Pose) image.Point {
	x, y := at.Column*c.cell.X+c.cell.X/2, at.Row*c.cell.Y+c.cell.Y/2
	return image.Pt(min(max(x, 0), c.ground.Max.X), min(max(y, 0), c.ground.Max.Y))
}

func (c canvas) fill(area image.Rectangle, ink uint8) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			c.SetColorIndex(x, y, ink)
		}
	}
}

// mark stamps a shape, which is given the distances from its middle.
func (c canvas) mark(at grid.Pose, ink uint8, shape func(x, y int) bool) {
	middle := c.middle(at)
	for y := -markRadius; y <= markRadius; y++ {
		for x := -markRadius; x <= markRadius; x++ {
			if shape(max(x, -x), max(y, -y)) {
				c.SetColorIndex(middle.X+x, middle.Y+y, ink)
			}
		}
	}
}

func within(x, y, radius int) bool { return x*x+y*y <= radius*(radius+1) }

func ring(x, y int) bool    { return within(x, y, markRadius) && !within(x, y, markRadius-4) }
func box(x, y int) bool     { return max(x, y) > markRadius-4 }
func cross(x, y int) bool   { return within(x, y, markRadius) && max(x-y, y-x) <= 2 }
func noEntry(x, y int) bool { return within(x, y, markRadius) && (y > 2 || x > markRadius-5) }
