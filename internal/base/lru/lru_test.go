package lru

import "testing"

func TestTheLeastRecentlyUsedGoesFirst(t *testing.T) {
	c := New[string, int](10)
	c.Put("a", 1, 4)
	c.Put("b", 2, 4)
	c.Put("b", 3, 4)
	c.Get("a")
	c.Put("c", 4, 4)
	for key, want := range map[string]int{"a": 1, "b": 0, "c": 4} {
		if got, _ := c.Get(key); got != want {
			t.Errorf("%s is %d, want %d", key, got, want)
		}
	}
	c.Put("huge", 5, 11)
	if _, held := c.Get("huge"); held || c.freeBytes != 10 {
		t.Errorf("a value past the budget is held, or %d bytes are free", c.freeBytes)
	}
}
