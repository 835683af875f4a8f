// Stars, placed by a hash of their number.
VARYING vec3 v_colour;

#ifdef VERTEX
float chance(uint salt) {
    uint bits = (uint(gl_VertexID) * 4u + salt) * 2654435761u;
    bits = (bits ^ (bits >> 15)) * 2246822519u;
    return float((bits ^ (bits >> 13)) & 0xFFFFu) / 65535.0;
}

void main() {
    float height = 2.0 * chance(0u) - 1.0;
    vec2 round_about = vec2(cos(TAU * chance(1u)), sin(TAU * chance(1u)));
    float brightness = pow(chance(2u), 6.0);
    v_colour = mix(vec3(0.65, 0.78, 1.0), vec3(1.0, 0.86, 0.7), chance(3u)) * (0.3 + brightness);
    gl_PointSize = max((2.2 + 3.0 * brightness) * u_pixel_scale, 2.0);
    vec3 direction = vec3(round_about * sqrt(1.0 - height * height), height);
    v_colour *= above_haze(direction);
    gl_Position = (u_view_projection * vec4(direction, 0.0)).xyww;
}
#else
void main() {
    o_colour = vec4(v_colour * max(1.0 - 2.0 * length(gl_PointCoord - 0.5), 0.0), 0.0);
}
#endif
