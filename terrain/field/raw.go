package field

// Raw is the layout of a headerless image file, whose top row comes first.
type Raw struct {
	Width     int    `key:"width" unit:"px" range:"0..536870912" help:"Samples in a row; 0 works it out from the file's size."`
	Height    int    `key:"height" unit:"px" range:"0..536870912" help:"Rows; 0 works it out from the file's size."`
	Type      string `key:"type" default:"auto" choices:"auto|uint8|int8|uint16|int16|uint32|int32|float32|float64" help:"The type of a sample. Auto is float32 for .r32, otherwise uint16."`
	ByteOrder string `key:"byte_order" default:"little" choices:"little|big" help:"Which end of a sample comes first."`
}
