package textureset

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A kind is what the word at the end of a file's name says that it holds.
type kind struct {
	roles []Role // none for a map that ground has no use for
	rank  int    // of two files for one role, the lower wins
}

// kinds is keyed by lower-case words without separators. Packed maps have occlusion in red and roughness in green.
var kinds = func() map[string]kind {
	byWord := map[string]kind{}
	for words, k := range map[string]kind{
		"albedo basecolor basecolour basemap color colour col diffuse diff albedotransparency": {[]Role{Albedo}, 0},
		"normal normals nor nrm norm":            {[]Role{Normal}, 0},
		"roughness rough":                        {[]Role{Roughness}, 0},
		"ambientocclusion occlusion ao mixedao":  {[]Role{Occlusion}, 0},
		"height heightmap displacement disp":     {[]Role{Height}, 0},
		"bump":                                   {[]Role{Height}, 1},
		"arm orm occlusionroughnessmetallic":     {[]Role{Occlusion, Roughness}, 1},
		"metallicroughness roughnessmetallic":    {[]Role{Roughness}, 2},
		"metal metallic metalness spec specular": {},
		"gloss glossiness smoothness":            {},
		"metallicsmoothness specularlevel":       {},
		"opacity alpha mask emission emissive":   {},
		"cavity curvature translucency":          {},
	} {
		for _, word := range strings.Fields(words) {
			byWord[word] = k
		}
	}
	return byWord
}()

var (
	convention = regexp.MustCompile(`(?i)(open[ _-]?gl|direct[ _-]?x)|(normal|nor)(gl|dx)`)
	camelCase  = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	separators = regexp.MustCompile(`[\s_.,()-]+`)
	resolution = regexp.MustCompile(`^(\d{1,2})k$`)
	// packaging matches the words of a name that tell one download of a material from another.
	packaging = regexp.MustCompile(`^(\d{1,2}k|jpe?g|png|exr|tiff?|tga|blend|gltf|zip|textures?|maps?|\d+bit)$`)
	// qualifier matches the other words that may follow a map's kind: variants, UDIM tiles and colour spaces.
	qualifier = regexp.MustCompile(`^(\d+|var\d|s|s?rgb|raw|linear)$`)
)

// split returns the words of a name, with "gl" and "dx" for the conventions of normal maps.
func split(name string) []string {
	name = convention.ReplaceAllStringFunc(name, func(found string) string {
		switch lower := strings.ToLower(found); lower[0] {
		case 'o':
			return " gl "
		case 'd':
			return " dx "
		default:
			return found[:len(found)-2] + " " + lower[len(lower)-2:]
		}
	})
	return strings.Fields(separators.ReplaceAllString(camelCase.ReplaceAllString(name, "$1 $2"), " "))
}

// title joins the words that are not packaging.
func title(words []string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(words), func(word string) bool { return packaging.MatchString(strings.ToLower(word)) }), " ")
}

// A name is what a file's path says of it.
type name struct {
	path          string
	folder, stem  string // the titles of the nearest folder that has one, and of the words before the kind
	kind          kind
	known         bool // it has a kind
	convention    Convention
	thousandsWide int // 0 if it does not say
}

func parse(file string) name {
	n := name{path: file}
	for folder := path.Dir(file); n.folder == "" && folder != path.Dir(folder); folder = path.Dir(folder) {
		n.folder = title(split(path.Base(folder)))
	}
	words := split(strings.TrimSuffix(path.Base(file), path.Ext(file)))
	for _, word := range words {
		if match := resolution.FindStringSubmatch(strings.ToLower(word)); match != nil {
			n.thousandsWide, _ = strconv.Atoi(match[1])
		}
	}
	n.stem = title(words)
	for end := len(words); end > 0; end-- {
		for start := max(end-3, 0); start < end; start++ {
			if n.kind, n.known = kinds[strings.ToLower(strings.Join(words[start:end], ""))]; n.known {
				n.stem = title(words[:start])
				return n
			}
		}
		switch last := strings.ToLower(words[end-1]); {
		case last == "gl" || last == "ogl":
			n.convention = OpenGL
		case last == "dx":
			n.convention = DirectX
		case !packaging.MatchString(last) && !qualifier.MatchString(last):
			return n
		}
	}
	return n
}
