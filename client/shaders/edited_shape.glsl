// The editor's folded shape, with the picture of its flat sheet on it.
VARYING vec3 v_normal;
VARYING vec2 v_share;

#ifdef VERTEX
layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec2 a_share;
uniform mat4 u_turn;
// A scale and then a shift, for x and y.
uniform vec4 u_framing;

void main() {
    vec3 place = mat3(u_turn) * a_position;
    v_normal = mat3(u_turn) * a_normal;
    v_share = vec2(a_share.x, 1.0 - a_share.y);
    // The canvas has the first row of a picture at the top.
    gl_Position = vec4((place.xy * u_framing.xy + u_framing.zw) * vec2(1.0, -1.0), -0.3 * place.z, 1.0);
}
#else
uniform sampler2D u_image;
uniform vec3 u_ink;

void main() {
    vec3 normal = normalize(v_normal);
    if (normal.z < 0.0) {
        normal = -normal;
    }
    float light = 0.5 + 0.5 * dot(normal, vec3(-0.4, 0.5, 0.77));
    float shade = 0.55 * (1.0 - light) + 0.35 * smoothstep(0.35, 0.05, normal.z);
    o_colour = vec4(mix(texture(u_image, v_share).rgb, u_ink, shade), 1.0);
}
#endif
