// The backdrop of the surface view. All its work is at the vertices, since it can fill the picture.
VARYING vec4 v_colour;

#ifdef VERTEX
// render/sky.c has the same numbers.
const int PART_DUSK = 0;
const int PART_STARS = 1;
const float DUSK_BANDS = 8.0;
const float CLOUDS = 12.0;


uniform int u_part;
uniform float u_aspect;
uniform float u_cloud_strips;

// Places run from 0 to 1 across the picture and up it. The sun has set at the bottom left.
vec3 dusk_at(vec2 place) {
    float height = 0.9 * place.y + 0.1 * place.x;
    vec3 colour = mix(sqrt(u_low_sky), sqrt(u_sky), smoothstep(0.3, 1.1, height));
    return mix(sqrt(u_glow), colour, smoothstep(-0.25, 0.55, height));
}

// Returns the size of a shape in the picture, given its size in the picture's shorter side.
vec2 on_picture(vec2 size) {
    return size * vec2(min(1.0 / u_aspect, 1.0), min(u_aspect, 1.0));
}

// A cloud's top is a row of round puffs. `along` runs from -1 to 1.
float cloud_height(float along, float chance) {
    vec4 middles = vec4(-0.76, -0.3 + 0.12 * chance, 0.24 + 0.1 * chance, 0.72);
    vec4 radii = vec4(0.24, 0.46 - 0.1 * chance, 0.33 + 0.16 * chance, 0.28);
    vec4 heights = radii * radii - (along - middles) * (along - middles);
    return sqrt(max(max(max(heights.x, heights.y), max(heights.z, heights.w)), 0.0));
}

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    float number = float(gl_InstanceID);
    vec3 chance = fract(vec3(0.618034, 0.754878, 0.569840) * number + 0.07);
    vec2 place;
    if (u_part == PART_DUSK) {
        place = vec2(corner.x, corner.y / DUSK_BANDS);
        v_colour = vec4(dusk_at(place), 1.0);
    } else if (u_part == PART_STARS) {
        vec2 diamond = vec2(corner.x - corner.y, corner.x + corner.y - 1.0);
        place = vec2(fract(chance.x + 0.13 * sin(number * number)), 1.0 - 0.6 * chance.y);
        place += on_picture(diamond * (0.0022 + 0.003 * pow(chance.z, 4.0)));
        v_colour = vec4(1.0, 1.0, 1.0, 0.8 * (1.0 - chance.y));
    } else {
        // The later clouds are lower, larger and brighter, as if nearer. Each thins out downwards.
        float nearness = number / (CLOUDS - 1.0);
        float along = 2.0 * corner.y / u_cloud_strips - 1.0;
        float height = corner.x * cloud_height(along, chance.z);
        place = vec2(chance.x, 0.84 - 0.9 * nearness);
        place += on_picture(vec2(along, 0.75 * height) * mix(0.13, 0.4, nearness));
        // Only the low ones catch the sun, since its colour would be grey against the dark.
        vec3 sunlit = mix(sqrt(u_glow), vec3(1.0), 0.4 * nearness);
        v_colour = vec4(mix(1.6 * sqrt(u_low_sky), sunlit, smoothstep(0.15, 0.8, nearness)),
                        mix(0.5, 1.5, nearness) * (0.04 + height));
    }
    // This is just short of the far plane, where rounding would clip it.
    gl_Position = vec4(2.0 * place - 1.0, 0.999999, 1.0);
}
#else
void main() {
    o_colour = v_colour;
}
#endif
