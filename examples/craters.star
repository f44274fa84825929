# Scatters craters over the dry land: many small ones and a few large.
#
#   planetview run examples/craters.star world.toml --arg count=500 --arg seed=7
#
# With drainage, each sample at a new place works out the valleys there. The default count then takes minutes, and needs --force.

count = arg("count", 10000)
smallest = arg("smallest", 8.0)  # radius, in metres
largest = arg("largest", 150.0)
seed(arg("seed", 1))

# A second run replaces the craters of the first.
remove_brush(brushes(group = "craters"))

def dry_place():
    for _ in range(1000):
        at = random_place()
        if sample(at).water == None:
            return at
    fail("the planet has hardly any dry land")

def centimetres(metres):
    return math.round(metres * 100) / 100

begin()  # so that sample does not compile each crater as it is added
for _ in range(count):
    # There are a quarter as many craters of twice the radius.
    radius = smallest / math.sqrt(uniform(math.pow(smallest / largest, 2), 1))
    add_brush(
        group = "craters",
        at = dry_place(),
        radius = centimetres(radius),
        inner_ratio = 0.9,
        texture = "builtin:crater",
        texture_rotation = randint(0, 359),
        height_delta = centimetres(radius / 6),
    )
end()
print("Added %d craters." % count)
