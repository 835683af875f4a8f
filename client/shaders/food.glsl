// An item: a round fruit, stretched to its width and height, with a leaf on top.
VARYING vec3 v_normal;
VARYING vec3 v_colour;

#ifdef VERTEX
layout(location = 0) in vec3 a_position;
// This is 1 on the leaf, and 0 on the fruit.
layout(location = 2) in float a_leaf;
layout(location = 3) in vec2 a_centre;
layout(location = 4) in float a_born;
layout(location = 5) in vec3 a_colour;
layout(location = 6) in vec2 a_size;

uniform vec3 u_leaf;

// Returns the leaf's axes: across it, along it and up. It points the same way in the picture wherever
// it lies, since it follows the light.
mat3 leaf_axes(vec3 top) {
    vec3 aside = cross(u_key_light, top);
    vec3 along = normalize(aside + 0.2 * cross(top, aside) + 0.001);
    return mat3(cross(along, top), along, top);
}

void main() {
    Footing footing = footing_at(a_centre);
    mat4 frame = footing.frame;
    float young = u_motion * (1.0 - clamp((u_time - a_born) / 0.35, 0.0, 1.0));
    float grown = 1.0 + young * young * (1.7 - 2.7 * young);
    float breath = 1.0 + 0.05 * u_motion * sin(4.0 * u_time + 1.7 * a_centre.x + 2.3 * a_centre.y);
    vec3 up = normalize(frame[1].xyz);
    // It rests on the side of the floor that is seen.
    float side = side_of_eye(frame);
    vec3 offset;
    if (a_leaf > 0.5) {
        mat3 axes = leaf_axes(side < 0.0 ? -up : up);
        // It narrows faster than a sphere does, to a point at each end.
        float across = 0.46 * a_position.x * length(a_position.xz);
        float rise = 1.05 + 0.22 * a_position.y + 0.16 * a_position.z;
        offset = axes * (a_size.xxy * vec3(across, 0.72 + 0.68 * a_position.y, rise));
        // Near the horizon it sinks into the fruit, or it would hide the cells behind.
        offset *= mix(0.5, 1.0, abs(side));
        v_normal = axes * (a_position + vec3(0.0, 0.0, 0.6));
        v_colour = u_leaf;
    } else {
        vec3 stretch = (a_size.y - a_size.x) * dot(a_position, up) * up;
        offset = a_size.x * a_position + stretch;
        v_normal = a_size.y * a_position - stretch;
        v_colour = a_colour;
    }
    vec3 middle = frame[3].xyz + 0.3 * side * frame[1].xyz;
    place(middle + 0.38 * grown * breath * length(frame[1].xyz) * offset, footing);
#ifndef FROM_INSIDE
    // A thin haze would turn gold to brown.
    v_haze *= mix(0.4, 1.0, smoothstep(0.4, 0.9, v_haze));
#endif
}
#else
void main() {
    clip();
    vec3 normal = normalize(v_normal);
    float facing = dot(normal, normalize(v_to_eye));
    // It is partly lit from within, so that it is as bright in the shade.
    vec3 lit = 0.5 * phong(normal, v_colour, 1.0) + 0.6 * v_colour;
    vec3 hue = v_colour / max(v_colour.r, max(v_colour.g, v_colour.b));
    vec3 colour = outlined(lit, 0.45 * v_colour * hue * hue * sqrt(u_shade), facing, 0.48);
    o_colour = vec4(finish(colour), 1.0);
}
#endif
