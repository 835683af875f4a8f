// One burst of confetti. Each scrap's whole flight is a function of its number and the burst's age.
VARYING vec3 v_colour;

#ifdef VERTEX
uniform float u_age;
uniform float u_reach;
uniform vec3 u_colour;

void main() {
    float scrap = float(gl_InstanceID);
    vec3 chance = fract(vec3(0.618034, 0.754878, 0.569840) * scrap + 0.37 * u_anchor.xyx);
    float left = 1.0 - u_age;
    // It starts clear of the head that set it off.
    float flown = 0.7 + u_reach * (0.1 + 0.6 * chance.z) * (1.0 - left * left * left);
    // It flies on both sides of the floor, since both are one place.
    float height = (2.0 * chance.y - 1.0) * (0.3 + 2.4 * u_reach * u_age * left);

    vec3 offset = vec3(flown * cos(TAU * chance.x), height, flown * sin(TAU * chance.x));
    place((u_frame * vec4(offset, 1.0)).xyz, rigid_footing());

    float turn = TAU * (chance.z + 0.8 * u_age);
    float tumble = cos(TAU * (chance.y + u_age));
    float angle = TAU * float(gl_VertexID) / 3.0;
    vec2 corner = mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) *
                  vec2(cos(angle) * (0.4 + 0.6 * abs(tumble)), sin(angle));
    float size = (0.13 + 0.05 * u_reach) * min(3.0 * left, 1.0);
    gl_Position.xy += corner * u_focal * length(u_frame[1].xyz) * size;
    v_colour = tumble > -0.3 ? u_colour : mix(u_colour, vec3(1.0), 0.45);
}
#else
void main() {
    clip();
    o_colour = vec4(finish(v_colour), 1.0);
}
#endif
