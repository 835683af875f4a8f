// Clouds of gas on a sphere at infinity. They are soft, so they are coloured at the vertices.
VARYING vec3 v_colour;

#ifdef VERTEX
layout(location = 0) in vec3 a_position;

float clouds(vec3 direction) {
    float sum = 0.0;
    float weight = 0.5;
    for (int octave = 0; octave < 4; octave++) {
        direction = 1.7 * direction.yzx + 0.9 * sin(direction.zxy * 1.3 + 1.0);
        sum += weight * sin(direction.x) * cos(direction.y + direction.z);
        weight *= 0.6;
    }
    return sum;
}

void main() {
    float gas = smoothstep(-0.45, 0.7, clouds(1.3 * a_position));
    float wisp = smoothstep(0.0, 0.8, clouds(2.1 * a_position.zxy + 4.0));
    vec3 colour = u_sky_dark + u_sky_light * gas * gas + 0.09 * u_accent * wisp * wisp * gas;
    v_colour = sqrt(mix(haze_colour(), colour, above_haze(a_position)));
    gl_Position = at_infinity(a_position);
}
#else
void main() {
    o_colour = vec4(v_colour, 1.0);
}
#endif
