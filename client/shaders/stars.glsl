// Stars, placed by a hash of their number. Each is a disc inside a triangle, since sizing a point
// takes a switch in OpenGL that WebGL refuses.
VARYING vec3 v_colour;
VARYING vec2 v_offset;

#ifdef VERTEX
float chance(uint salt) {
    uint bits = (uint(gl_VertexID / 3) * 4u + salt) * 2654435761u;
    bits = (bits ^ (bits >> 15)) * 2246822519u;
    return float((bits ^ (bits >> 13)) & 0xFFFFu) / 65535.0;
}

void main() {
    float height = 2.0 * chance(0u) - 1.0;
    vec2 round_about = vec2(cos(TAU * chance(1u)), sin(TAU * chance(1u)));
    float brightness = pow(chance(2u), 6.0);
    v_colour = mix(vec3(0.65, 0.78, 1.0), vec3(1.0, 0.86, 0.7), chance(3u)) * (0.3 + brightness);
    float pixels = max((2.2 + 3.0 * brightness) * u_picture_size.y / 720.0, 2.0);
    vec3 direction = vec3(round_about * sqrt(1.0 - height * height), height);
    v_colour *= above_haze(direction);
    float corner = TAU * float(gl_VertexID % 3) / 3.0;
    v_offset = 2.0 * vec2(cos(corner), sin(corner));
    gl_Position = at_infinity(direction);
    gl_Position.xy += v_offset * pixels / u_picture_size * gl_Position.w;
}
#else
void main() {
    o_colour = vec4(v_colour * max(1.0 - length(v_offset), 0.0), 0.0);
}
#endif
