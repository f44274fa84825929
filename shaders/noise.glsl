// Simplex noise with analytic derivatives, which keeps its precision on a planet of any size.
//
// A float cannot hold a position to the millimetre at the radius of the Earth, so a position is given in two parts:
// an anchor near the camera in whole lattice steps, and a float offset from it. Octave n has cells 2^n steps wide, so
// its cell and fraction come from the anchor by shifting, exactly.

const float LATTICE_STEPS = 64.0; // in a metre

// skew turns metres into steps on the simplex lattice.
vec3 skew(vec3 p) { return (p + (p.x + p.y + p.z) / 3.0) * LATTICE_STEPS; }

// octaveSize is the width of an octave's cells in metres. octaveOfSize undoes it.
float octaveSize(float octave) { return exp2(octave) / LATTICE_STEPS; }
float octaveOfSize(float size) { return log2(size * LATTICE_STEPS); }

uint mixHash(uint h) {
    h ^= h >> 15;
    return h * 0x2c1b3c6du;
}

// random3 turns a hash into three numbers in -1..1.
vec3 random3(uint h) { return vec3(ivec3(uvec3(h, h << 9, h << 18))) / 2147483648.0; }

const uvec3 HASH_PRIMES = uvec3(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);

uint hashCell(ivec3 cell) {
    uvec3 h = uvec3(cell) * HASH_PRIMES;
    return h.x + h.y + h.z;
}

// simplexCorner returns one corner's contribution to the gradient (xyz) and the value (w), at an offset from it. It adds
// the corner's random vector to blobs, and the square of its weight to blobs.w.
vec4 simplexCorner(vec3 offset, uint hash, inout vec4 blobs) {
    vec3 gradient = random3(mixHash(hash));
    float t = max(0.5 - dot(offset, offset), 0.0), t2 = t * t, along = dot(gradient, offset);
    blobs += vec4(gradient, t) * t;
    return t2 * vec4(gradient * t - offset * (6.0 * along), t * along);
}

// simplex gives the gradient per cell (xyz) and the value (w), which is within about -1..1 and has a deviation of 0.3.
// It sets values to three more noises, of unit variance: value noise on the same lattice, which unlike the gradient has no
// direction.
vec4 simplex(ivec3 anchor, vec3 steps, int octave, out vec3 values) {
    int span = 1 << octave;
    vec3 at = (vec3(anchor & (span - 1)) + steps) * intBitsToFloat((127 - octave) << 23);
    vec3 cell = floor(at), f = at - cell;
    uint hash = hashCell((anchor >> octave) + ivec3(cell)) + uint(octave) * 0x9e3779b9u;

    bvec3 ahead = bvec3(f.x >= f.y, f.y >= f.z, f.z > f.x);
    bvec3 first = bvec3(ahead.x && !ahead.z, ahead.y && !ahead.x, ahead.z && !ahead.y);
    bvec3 second = bvec3(ahead.x || !ahead.z, ahead.y || !ahead.x, ahead.z || !ahead.y);
    uint hash1 = first.x ? HASH_PRIMES.x : first.y ? HASH_PRIMES.y : HASH_PRIMES.z;
    uint skipped = !second.x ? HASH_PRIMES.x : !second.y ? HASH_PRIMES.y : HASH_PRIMES.z;
    uint last = hash + HASH_PRIMES.x + HASH_PRIMES.y + HASH_PRIMES.z;

    vec3 offset = f - (f.x + f.y + f.z) / 6.0;
    vec4 blobs = vec4(0.0);
    vec4 noise = simplexCorner(offset, hash, blobs);
    noise += simplexCorner(offset - vec3(first) + 1.0 / 6.0, hash + hash1, blobs);
    noise += simplexCorner(offset - vec3(second) + 1.0 / 3.0, last - skipped, blobs);
    noise += simplexCorner(offset - 0.5, last, blobs);
    values = blobs.xyz * inversesqrt(blobs.w / 3.0 + 1e-6);
    return 26.0 * noise;
}

vec4 simplex(ivec3 anchor, vec3 steps, int octave) {
    vec3 unused;
    return simplex(anchor, steps, octave, unused);
}
