package main

import _ "example.com/planetview/internal/testing/winetest"
