// One part of a model: a head, an eye, a trigger or its stand.
VARYING vec3 v_normal;
VARYING vec2 v_texture;

#ifdef VERTEX
layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec2 a_texture;
uniform mat4 u_model;
// Where the whole model stands, on the map and in space.
uniform vec2 u_anchor;
uniform mat4 u_frame;

void main() {
    mat3 axes = mat3(u_model);
    vec3 position = (u_model * vec4(a_position, 1.0)).xyz;
    v_normal = normalize(
        mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])) * a_normal);
    v_texture = a_texture;
    place(position, u_anchor, u_frame);
}
#else
uniform sampler2D u_pattern;
uniform vec4 u_colour;
// Gloss; light of its own; how strongly it is checkered.
uniform vec3 u_material;

void main() {
    vec3 albedo = u_colour.rgb * (1.0 - u_material.z * texture(u_pattern, v_texture).r);
    clip();
    vec3 normal = normalize(v_normal) * (gl_FrontFacing ? 1.0 : -1.0);
    vec3 colour = phong(normal, albedo, u_material.x) + u_material.y * albedo;
    o_colour = vec4(finish(colour), u_colour.a);
}
#endif
