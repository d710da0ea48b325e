package main

import (
	"fmt"
	"strings"
)

// tileset returns the Tiled file for the picture that tiles makes: what is solid, and one corner set of four terrains.
func tileset() string {
	var tiles, terrains strings.Builder
	wang := func(id, terrain, corners int) {
		at := func(bit int) int { return 1 + (terrain-1)*(corners>>bit&1) }
		fmt.Fprintf(&terrains, "   <wangtile tileid=\"%d\" wangid=\"0,%d,0,%d,0,%d,0,%d\"/>\n", id, at(1), at(3), at(2), at(0))
	}
	wang(0, 1, 0)
	for row := range variantRow {
		for corners := 1; corners < columns; corners++ {
			wang(row*columns+corners, row+2, corners)
			if row != dirtRow {
				tiles.WriteString(solidTile(row*columns+corners, row != waterRow, cornerBoxes(corners)...))
			}
		}
	}
	for i := range columns {
		id, probability := variantRow*columns+i, 1.0
		if i%grassVariants >= 4 || i >= grassVariants+2 {
			probability = 0.06
		}
		fmt.Fprintf(&tiles, " <tile id=\"%d\" probability=\"%v\"/>\n", id, probability)
		wang(id, 1+i/grassVariants, 15)
	}
	for i := range props {
		tiles.WriteString(solidTile(propRow*columns+i, true, [4]int{3, 5, 10, 9}))
	}
	return fmt.Sprintf(`<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="ground" tilewidth="16" tileheight="16" tilecount="80" columns="16">
 <image source="ground.png" width="256" height="80"/>
%s <wangsets>
  <wangset name="Ground" type="corner" tile="-1">
   <wangcolor name="grass" color="#467858" tile="0" probability="1"/>
   <wangcolor name="dirt" color="#7c7078" tile="15" probability="1"/>
   <wangcolor name="water" color="#5080b8" tile="31" probability="1"/>
   <wangcolor name="hedge" color="#16383c" tile="47" probability="1"/>
%s  </wangset>
 </wangsets>
</tileset>
`, &tiles, &terrains)
}

// cornerBoxes returns the fewest boxes that cover a tile's corners, each as x, y, width and height.
func cornerBoxes(corners int) (boxes [][4]int) {
	for _, part := range []struct {
		corners int
		box     [4]int
	}{
		{15, [4]int{0, 0, 16, 16}},
		{3, [4]int{0, 0, 16, 8}}, {12, [4]int{0, 8, 16, 8}}, {5, [4]int{0, 0, 8, 16}}, {10, [4]int{8, 0, 8, 16}},
		{1, [4]int{0, 0, 8, 8}}, {2, [4]int{8, 0, 8, 8}}, {4, [4]int{0, 8, 8, 8}}, {8, [4]int{8, 8, 8, 8}},
	} {
		if corners&part.corners == part.corners {
			boxes, corners = append(boxes, part.box), corners&^part.corners
		}
	}
	return boxes
}

func solidTile(id int, shadow bool, boxes ...[4]int) string {
	var objects strings.Builder
	for i, b := range boxes {
		fmt.Fprintf(&objects, "   <object id=\"%d\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"/>\n", i+1, b[0], b[1], b[2], b[3])
	}
	return fmt.Sprintf(` <tile id="%d">
  <properties>
   <property name="shadow" type="bool" value="%t"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
%s  </objectgroup>
 </tile>
`, id, shadow, &objects)
}
