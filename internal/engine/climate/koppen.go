package climate

import "slices"

// months is how many parts the year has. The first begins 10 days after the north's winter solstice, as January does.
const months = 12

// KoppenClasses lists every class that Normals.At gives. A dry season in the tropics is Aw in either half of the year.
func KoppenClasses() []string {
	return []string{
		"Af", "Am", "Aw", "BWh", "BWk", "BSh", "BSk", "Csa", "Csb", "Csc", "Cwa", "Cwb", "Cwc", "Cfa", "Cfb", "Cfc",
		"Dsa", "Dsb", "Dsc", "Dsd", "Dwa", "Dwb", "Dwc", "Dwd", "Dfa", "Dfb", "Dfc", "Dfd", "ET", "EF",
	}
}

// middleClasses holds the temperate and the continental classes, by dry season and then by warmth.
var middleClasses = [2][3][4]string{
	{{"Csa", "Csb", "Csc"}, {"Cwa", "Cwb", "Cwc"}, {"Cfa", "Cfb", "Cfc"}},
	{{"Dsa", "Dsb", "Dsc", "Dsd"}, {"Dwa", "Dwb", "Dwc", "Dwd"}, {"Dfa", "Dfb", "Dfc", "Dfd"}},
}

// halfYear sums up six months.
type halfYear struct{ celsius, rain, driest, wettest float64 }

func halfYearFrom(first int, celsius, rain *[months]float64) halfYear {
	h := halfYear{driest: rain[first]}
	for k := range months / 2 {
		m := (first + k) % months
		h.celsius += celsius[m] / (months / 2)
		h.rain, h.driest, h.wettest = h.rain+rain[m], min(h.driest, rain[m]), max(h.wettest, rain[m])
	}
	return h
}

// koppen classifies monthly means in °C and sums in mm, by the criteria of Kottek and others (2006). Summer is the
// warmer of April to September and October to March.
func koppen(celsius, rain *[months]float64) string {
	const april, october = 3, 9
	summer, winter := halfYearFrom(april, celsius, rain), halfYearFrom(october, celsius, rain)
	if summer.celsius < winter.celsius {
		summer, winter = winter, summer
	}
	coldest, warmest := slices.Min(celsius[:]), slices.Max(celsius[:])
	mean, total, driest := float64((summer.celsius+winter.celsius)/2), summer.rain+winter.rain, min(summer.driest, winter.driest)
	// Less rain than this is dry. Rain that falls in summer counts for less, since more of it evaporates.
	dry := float64(20 * mean)
	if 3*summer.rain >= 2*total {
		dry += 280
	} else if 3*winter.rain < 2*total {
		dry += 140
	}
	switch {
	case warmest < 0:
		return "EF"
	case warmest < 10:
		return "ET"
	case total <= max(dry/2, 0) && mean >= 18:
		return "BWh"
	case total <= max(dry/2, 0):
		return "BWk"
	case total < dry && mean >= 18:
		return "BSh"
	case total < dry:
		return "BSk"
	case coldest >= 18 && driest >= 60:
		return "Af"
	case coldest >= 18 && total >= 25*(100-driest):
		return "Am"
	case coldest >= 18:
		return "Aw"
	case coldest > -3:
		return middleClasses[0][drySeason(summer, winter)][warmth(celsius, coldest, warmest)]
	}
	return middleClasses[1][drySeason(summer, winter)][warmth(celsius, coldest, warmest)]
}

// drySeason returns the place of the second letter in "swf".
func drySeason(summer, winter halfYear) int {
	switch {
	case summer.driest < winter.driest && winter.wettest > 3*summer.driest && summer.driest < 40:
		return 0
	case winter.driest < summer.driest && summer.wettest > 10*winter.driest:
		return 1
	}
	return 2
}

// warmth returns the place of the third letter in "abcd".
func warmth(celsius *[months]float64, coldest, warmest float64) int {
	mild := 0
	for _, month := range celsius {
		if month >= 10 {
			mild++
		}
	}
	switch {
	case warmest >= 22:
		return 0
	case mild >= 4:
		return 1
	case coldest > -38:
		return 2
	}
	return 3
}
