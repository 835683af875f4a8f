// This takes the place of flat_land.glsl, so that modes without land do not pay for it.
vec4 land_at(vec2 point, float border_cells) {
    return vec4(0.0);
}
