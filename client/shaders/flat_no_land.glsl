// In place of flat_land.glsl, so that the other modes do not pay for it.
vec4 land_at(vec2 point, float border_cells) {
    return vec4(0.0);
}
