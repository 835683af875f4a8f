// This takes the place of flat_land.glsl, so that modes without land do not pay for it.
vec3 land_at(vec2 point, float texel) {
    return vec3(1.0);
}
