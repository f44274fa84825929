package project

import _ "example.com/planetview/internal/testing/winetest"
