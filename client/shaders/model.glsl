// One part of a model: a head, an eye, a trigger or its stand.
VARYING vec3 v_normal;

#ifdef VERTEX
layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
uniform mat4 u_model;

void main() {
    mat3 axes = mat3(u_model);
    vec3 position = (u_model * vec4(a_position, 1.0)).xyz;
    v_normal = normalize(
        mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])) * a_normal);
    place(position, rigid_footing());
}
#else
uniform vec4 u_colour;
// Its gloss, and the width of its outline.
uniform vec2 u_material;

void main() {
    clip();
    vec3 normal = normalize(v_normal) * (gl_FrontFacing ? 1.0 : -1.0);
    // Only what is glossy is outlined in ink. Paper has a darker shade of itself.
    vec3 line = u_material.x > 0.0 ? ink_of(u_colour.rgb) : 0.4 * u_colour.rgb * u_shade;
    vec3 colour = outlined(phong(normal, u_colour.rgb, u_material.x), line,
                           abs(dot(normal, normalize(v_to_eye))), u_material.y);
    o_colour = vec4(finish(colour), u_colour.a);
}
#endif
