// One burst of sparks. Each spark's whole flight is a function of its number and the burst's age.
VARYING vec2 v_offset;
VARYING float v_strength;

#ifdef VERTEX
uniform vec2 u_anchor;
uniform float u_age;
uniform float u_reach;

void main() {
    float spark = float(gl_InstanceID);
    vec3 chance = fract(vec3(0.618034, 0.754878, 0.569840) * spark + 0.37 * u_anchor.xyx);
    float rise = 2.0 * chance.y - 1.0;
    vec2 outward = vec2(cos(TAU * chance.x), sin(TAU * chance.x)) * sqrt(1.0 - rise * rise);
    float left = 1.0 - u_age;
    float flown = u_reach * (0.4 + 0.6 * chance.z) * (1.0 - left * left * left);
    mat4 frame = frame_at(u_anchor);
    vec3 position = (frame * vec4(flown * vec3(outward.x, rise, outward.y), 1.0)).xyz;
    v_offset = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0;
    v_strength = left;
    place(position, u_anchor, frame);
    gl_Position.xy += v_offset * u_focal * length(frame[1].xyz) * (0.08 + 0.07 * u_reach) * (0.5 + left);
}
#else
uniform vec3 u_colour;

void main() {
    clip();
    float core = max(1.0 - length(v_offset), 0.0);
    o_colour = vec4((2.0 * sqrt(u_colour) + core) * core * core * v_strength, 0.0);
}
#endif
