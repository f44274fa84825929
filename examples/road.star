# Lays a road between two places. It bends round hills and water, and its grade is eased.
#
#   planetview run examples/road.star world.toml --arg from=-30,10 --arg to=-25,18

start = arg("from", (-30.0, 10.0))
finish = arg("to", (-25.0, 18.0))
width = arg("width", 8.0)  # metres
steepest = arg("grade", 0.12)  # rise over run

STAGES = 40  # points along the way
LANES = 21  # ways to choose from at each, side by side

length = distance(start, finish)
if length < 2 * width:
    fail("the two places are too close for a road")
step = length / STAGES

def site(stage, lane):
    """A place that the road might pass, the height that it would have there, and whether that is on a causeway."""
    middle = between(start, finish, stage / STAGES)
    ahead = bearing(middle, finish) if stage < STAGES else 0
    at = travel(middle, ahead + 90, (lane - LANES // 2) * step / 2)
    ground = sample(at)
    wet = ground.water != None
    return {"at": at, "height": ground.water + 1.5 if wet else ground.height, "wet": wet or ground.hole}

def cost(a, b):
    run = distance(a["at"], b["at"])
    grade = abs(a["height"] - b["height"]) / run
    return run * (1 + math.pow(grade / steepest, 2) + (10 if b["wet"] else 0))

# For each lane of a stage, the cheapest way there: its cost and its sites.
ways = {LANES // 2: (0, [site(0, LANES // 2)])}
for stage in range(1, STAGES + 1):
    reached = {}
    for lane in range(LANES) if stage < STAGES else [LANES // 2]:
        before = [ways[near] for near in (lane - 1, lane, lane + 1) if near in ways]
        if before:
            here = site(stage, lane)
            options = [(spent + cost(sites[-1], here), sites + [here]) for spent, sites in before]
            reached[lane] = min(options, key = lambda way: way[0])
    ways = reached
route = ways[LANES // 2][1]

# Cuttings and embankments: each height moves toward its neighbours'.
heights = [s["height"] for s in route]
for _ in range(4):
    heights = heights[:1] + [(heights[i - 1] + 2 * heights[i] + heights[i + 1]) / 4 for i in range(1, STAGES)] + heights[-1:]

if "Road" not in [b.name for b in biomes()]:
    add_biome(name = "Road", material = {"color": (0.36, 0.33, 0.29)})

path = [{"at": s["at"], "height": math.round(h * 100) / 100} for s, h in zip(route, heights)]
bed = add_brush(name = "Road bed", group = "roads", path = path, radius = width / 2, inner_ratio = 1, border = 2 * width, operation = "flatten", flatten_to_path = True)
copy_brush(bed, name = "Road surface", border = 1, affect_height = False, biome = "Road")
print("Laid a road of %d m." % math.round(length))
