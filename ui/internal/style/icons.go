package style

// Icon is a line drawing on a 24 × 24 grid: strokes separated by ";", each a letter and numbers.
//
//	L x y x y …      a line through the points
//	S x y x y …      a smooth curve through them
//	C x y r          a circle
//	A x y r from to  an arc, in degrees clockwise from the right
//	D x y r          a dot
type Icon string

// Icons of controls.
const (
	IconCheck    Icon = "L 5 12.5 10 17.5 19 7; L 5 13.2 10 18.2 19 7.7"
	IconClose    Icon = "L 6 6 18 18; L 18 6 6 18"
	IconFolded   Icon = "L 9 5 16 12 9 19"
	IconUnfolded Icon = "L 5 9 12 16 19 9"
	IconUp       Icon = "L 12 19 12 5; L 6 11 12 5 18 11"
	IconDown     Icon = "L 12 5 12 19; L 6 13 12 19 18 13"
	IconWarning  Icon = "L 12 3.5 21.5 20 2.5 20 12 3.5; L 12 10 12 13.5; D 12 16.8 1.1"
	IconReset    Icon = "A 12.5 12.5 7 -150 150; L 5.5 4.5 5.5 9.5 10.5 9.5"
	IconUndo     Icon = "L 9 4 4 9 9 14; L 4 9 14 9; A 14 14.5 5.5 -90 90; L 14 20 9 20"
	IconRedo     Icon = "L 15 4 20 9 15 14; L 20 9 10 9; A 10 14.5 5.5 90 270; L 10 20 15 20"
	IconSave     Icon = "L 4 4 16.5 4 20 7.5 20 20 4 20 4 4; L 8 4 8 9 15 9; L 8 20 8 14 16 14 16 20"
	IconFolder   Icon = "L 3 5.5 9.5 5.5 11.5 8.5 21 8.5 21 19 3 19 3 5.5"
	IconFile     Icon = "L 6 3 14 3 19 8 19 21 6 21 6 3; L 14 3 14 8 19 8"
	IconCopy     Icon = "L 9 9 20 9 20 20 9 20 9 9; L 15 5.5 15 4 4 4 4 15 5.5 15"
	IconTrash    Icon = "L 4 7 20 7; L 9 7 9 4 15 4 15 7; L 6 7 7 20 17 20 18 7"
	IconShown    Icon = "S 2.5 12 7 7.2 12 5.8 17 7.2 21.5 12; S 2.5 12 7 16.8 12 18.2 17 16.8 21.5 12; D 12 12 3"
	IconHidden   Icon = "S 3 9 7 13 12 14.3 17 13 21 9; L 6.5 13 4.5 16.5; L 12 14.5 12 18.5; L 17.5 13 19.5 16.5"
	IconLocked   Icon = "L 5.5 11 18.5 11 18.5 20 5.5 20 5.5 11; A 12 8 4 180 360; L 8 8 8 11; L 16 8 16 11; D 12 15.5 1.6"
	IconUnlocked Icon = "L 5.5 11 18.5 11 18.5 20 5.5 20 5.5 11; A 12 7 4 180 330; L 8 7 8 11"
	IconPick     Icon = "C 12 12 6; L 12 2.5 12 8.5; L 12 15.5 12 21.5; L 2.5 12 8.5 12; L 15.5 12 21.5 12"
	IconSolo     Icon = "C 12 12 8; D 12 12 3.5"
	IconDice     Icon = "L 4 4 20 4 20 20 4 20 4 4; D 8.5 8.5 1.5; D 12 12 1.5; D 15.5 15.5 1.5"
	IconFrame    Icon = "L 4 9 4 4 9 4; L 15 4 20 4 20 9; L 20 15 20 20 15 20; L 9 20 4 20 4 15; D 12 12 2.5"
	IconPlay     Icon = "L 7 4 20 12 7 20 7 4"
	IconPlanet   Icon = "C 12 12 9; L 3 12 21 12; S 12 3 8.8 7 8 12 8.8 17 12 21; S 12 3 15.2 7 16 12 15.2 17 12 21"
)

// Icons of tools and kinds of brush.
const (
	IconSelect   Icon = "L 6 3 6 18.5 10.2 14.8 13 21 15.6 19.8 12.9 13.8 18.5 13.5 6 3"
	IconStamp    Icon = "L 2 20 9.5 5 13.5 13 16 9.5 22 20 2 20; L 7 10.5 9.3 12.3 11.6 9.8"
	IconSpline   Icon = "S 4 19 6.5 13.5 12 12 17.5 10.5 20 5; D 4 19 2.3; D 12 12 2.3; D 20 5 2.3"
	IconRoad     Icon = "L 8.5 3.5 3.5 20.5; L 15.5 3.5 20.5 20.5; L 12 4 12 6; L 12 10 12 13; L 12 17 12 20.5"
	IconRiver    Icon = "S 3 7 7 5 12 7 17 9 21 7; S 3 12 7 10 12 12 17 14 21 12; S 3 17 7 15 12 17 17 19 21 17"
	IconLake     Icon = "S 3 9 6 16.5 12 19.5 18 16.5 21 9; S 5 11.5 8.5 10.3 12 11.5 15.5 12.7 19 11.5; L 1.5 9 3 9; L 21 9 22.5 9"
	IconLand     Icon = "S 4 12 4.5 6.5 10 4 13.5 7 19 5.5 20.5 11 17.5 14.5 16.5 19.5 11 20 8.5 16 5 15 4 12"
	IconRange    Icon = "L 1.5 19 6 10.5 8.5 14 12.5 5 16 13 18.5 9.5 22.5 19; L 12.5 5 11.5 11.5 13.5 15 12.5 19"
	IconClimate  Icon = "A 7 17 3.8 -58 238; L 5 13.8 5 5.5; A 7 5.5 2 180 360; L 9 5.5 9 13.8; D 7 17 1.6; A 17.5 13.5 4 -35 215; L 14.2 11.2 17.5 6 20.8 11.2"
	IconRaise    Icon = "S 2 20.5 6 19.5 12 14.5 18 19.5 22 20.5; L 12 10.5 12 3; L 8.5 6.5 12 3 15.5 6.5"
	IconLower    Icon = "S 2 14.5 6 15.5 12 20.5 18 15.5 22 14.5; L 12 3.5 12 13; L 8.5 9.5 12 13 15.5 9.5"
	IconFlatten  Icon = "L 2 20.5 6.5 14 17.5 14 22 20.5; L 12 3 12 10; L 8.5 6.5 12 10 15.5 6.5"
	IconSmooth   Icon = "L 3 9 6.5 4 10 10 14 4 17.5 10 21 5.5; S 3 19 7.5 16 12 17.5 16.5 19 21 16"
	IconErode    Icon = "A 12 14.5 6.5 -35 215; L 6.7 10.8 12 3 17.3 10.8; A 12 14.5 3.2 20 90"
	IconBiome    Icon = "L 12 2.5 17 9.5 14.5 9.5 19.5 17 4.5 17 9.5 9.5 7 9.5 12 2.5; L 12 17 12 21.5"
	IconMaterial Icon = "L 3 13 5.5 6.5 11 5 13 10.5 8.5 14.5 3 13; L 16 4.5 20.5 6 21 11 16.5 10 16 4.5; L 11 18 14.5 13.5 20.5 15 19 20.5 13 21 11 18; D 5.5 19 1.8"
	IconColor    Icon = "C 12 8 5; C 7.8 15.5 5; C 16.2 15.5 5"
	IconCut      Icon = "S 2 20 5 10 12 4.5 19 10 22 20; L 2 20 8 20 8 16; A 12 16 4 180 360; L 16 16 16 20 22 20"
	IconFill     Icon = "S 2 20 5 10 12 4.5 19 10 22 20; L 2 20 22 20; L 12 10.5 12 16.5; L 9 13.5 15 13.5"
	IconProp     Icon = "L 12 3 20 7.5 20 16.5 12 21 4 16.5 4 7.5 12 3; L 4 7.5 12 12 20 7.5; L 12 12 12 21"
	IconWalk     Icon = "D 13.2 4.2 2.2; L 12.3 8.5 11 14 14.5 17 15 21.5; L 11 14 9.5 18 7 21.5; L 7.5 13 8.5 9.8 12.3 8.5 14.5 11.8 17.5 12.8"
)
