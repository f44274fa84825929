//go:build !linux

package starlarkinit

func blockReservation() (release func()) { return func() {} }
