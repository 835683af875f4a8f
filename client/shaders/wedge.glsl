// A pane's stencil mask: the floor behind its entry, as seen from the viewer.
#ifdef VERTEX
// The viewer's right and forward, on the map.
uniform vec4 u_map_pose;
// The first angle, and the step from each pair of vertices to the next.
uniform vec2 u_angles;
uniform vec3 u_entry;
uniform float u_reach;

void main() {
    float angle = u_angles.x + u_angles.y * float(gl_VertexID >> 1);
    vec2 ray = sin(angle) * u_map_pose.xy + cos(angle) * u_map_pose.zw;
    float near = min(-u_entry.z / max(dot(ray, u_entry.xy), 1e-6), u_reach);
    ray *= (gl_VertexID & 1) == 1 ? u_reach : near;
    place_offset(vec3(ray.x, 0.0, ray.y));
}
#else
void main() {
}
#endif
